//! Sightline looks at a running web application and says whether it is fit to ship.
//!
//! `docs/architecture.md` says what each module does, and which others it may use.

pub mod api;
pub mod base;
pub mod capture;
pub mod cli;
pub mod diagnose;
pub mod diff;
pub mod evidence;
pub mod generate;
pub mod inspect;
pub mod load;
pub mod operator;
pub mod pipeline;
pub mod proof;
pub mod regress;
pub mod report;
pub mod reviewers;
pub mod server;
pub mod store;
pub mod verdict;

/// Property tests draw the same cases every time, so that a failure in CI can be had again.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
