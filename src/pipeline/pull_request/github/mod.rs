//! A run as a pull-request review.

mod client;
mod compose;
mod files;
mod post;
mod status;

pub use client::GitHub;
pub use compose::Draft;
pub use status::{State, Status};
