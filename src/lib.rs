//! Sightline looks at a running web application and says whether it is fit to ship.
//!
//! Each module depends only on those in the rows below it:
//!
//! | Module | Its job |
//! |---|---|
//! | [`cli`] | Arguments, progress, exit codes |
//! | [`operator`], [`server`] | Reconcilers; the HTTP API and dashboard |
//! | [`pipeline`] | The stages of a run, in order, for a worker pod or a laptop |
//! | [`report`], [`github`] | A run as HTML, Markdown, JUnit and SARIF; as a pull-request review |
//! | [`inspect`], [`proof`], [`diff`], [`diagnose`], [`reviewers`], [`verdict`] | Evidence to findings; findings to a verdict |
//! | [`capture`], [`store`] | Plan and run the browser driver; keep artifacts |
//! | [`evidence`], [`api`] | Plain types: snapshots, findings, runs; the custom resources |

pub mod api;
pub mod capture;
pub mod cli;
pub mod diagnose;
pub mod diff;
pub mod evidence;
pub mod github;
pub mod inspect;
pub mod operator;
pub mod pipeline;
pub mod proof;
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
