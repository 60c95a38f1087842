//! Sightline looks at a running web application and says whether it is fit to ship.
//!
//! Each module depends only on those in the rows below it:
//!
//! | Module | Its job |
//! |---|---|
//! | [`cli`] | Arguments, progress, exit codes |
//! | [`operator`], [`server`] | Reconcilers; the HTTP API and dashboard |
//! | [`pipeline`] | The stages of a run, in order, for a worker pod or a laptop |
//! | [`report`] | A run as HTML, Markdown, JUnit and SARIF |
//! | [`inspect`], [`diff`], [`reviewers`], [`verdict`] | Evidence to findings; findings to a verdict |
//! | [`capture`], [`store`] | Plan and run the browser driver; keep artifacts |
//! | [`evidence`], [`api`] | Plain types: snapshots, findings, runs; the custom resources |

pub mod api;
pub mod capture;
pub mod cli;
pub mod diff;
pub mod evidence;
pub mod inspect;
pub mod operator;
pub mod pipeline;
pub mod report;
pub mod reviewers;
pub mod server;
pub mod store;
pub mod verdict;
