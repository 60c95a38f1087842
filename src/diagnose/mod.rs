//! From a server's log and a page's stack traces to findings, and the code behind them.

mod exceptions;
mod log;
mod records;
mod responses;
mod runtimes;
mod source_map;
mod steps;
mod trace;

use std::collections::BTreeMap;

pub use log::{LogSearch, ServerLog, log_unavailable};
use serde::{Deserialize, Serialize};
pub use source_map::{map_reference, original_frame};
pub use steps::{SERVER_EXCEPTION, add_browser_faults, add_server_exceptions, has_blocking_exception};
pub use trace::{Frame, frames};

use crate::evidence::pull_request::FaultKind;

/// What is known of the code behind a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// The exception as it was printed.
    pub text: Option<String>,
    /// The frames that are not known to be vendored, the innermost first.
    #[serde(default)]
    pub frames: Vec<Frame>,
}

/// By the fingerprint of the finding.
pub type Faults = BTreeMap<String, Fault>;
