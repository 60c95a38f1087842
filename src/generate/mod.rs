//! The pages of the manual that are written from the types.

pub mod reference;
pub mod troubleshooting;
