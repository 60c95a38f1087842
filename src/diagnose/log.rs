//! A server's log, with the time of each line.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Redactor;

/// The most log that one run reads. A longer one cannot be searched in full, and the run then has no verdict.
pub const MAX_LOG_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ServerLog {
    /// The lines of each container stay together, so that a trace is not split by another's output.
    pub lines: Vec<LogLine>,
    /// Whether the server is this run's own, so that whatever it logs is the run's doing.
    pub own: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogLine {
    pub at: Timestamp,
    pub text: String,
}

impl ServerLog {
    /// Reads lines that each start with a time and a space, as Kubernetes gives them.
    pub fn parse(text: &str, own: bool, redactor: &Redactor) -> Self {
        let line = |line: &str| {
            let (at, text) = line.split_once(' ').unwrap_or((line, ""));
            Some(LogLine { at: at.parse().ok()?, text: redactor.clean(&console::strip_ansi_codes(text)) })
        };
        Self { lines: text.lines().filter_map(line).collect(), own }
    }

    pub fn to_text(&self) -> String {
        self.lines.iter().map(|line| format!("{} {}\n", line.at, line.text)).collect()
    }
}
