//! A run as a pull-request review.

mod client;
mod compose;
mod files;
mod post;

pub use client::GitHub;
pub use compose::Draft;
