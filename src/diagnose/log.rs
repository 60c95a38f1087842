//! A server's log, with the time of each line.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Redactor;
use crate::evidence::{Failure, text::clip};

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
    pub fn parse(text: &str, own: bool, redactor: &Redactor) -> Result<Self, Failure> {
        if text.len() > MAX_LOG_BYTES {
            let message = format!(
                "the server logged more than {} MiB during the capture, so it was not searched. Make it log less.",
                MAX_LOG_BYTES >> 20
            );
            return Err(Failure::new("ServerLogTooLong", message));
        }
        let line = |line: &str| {
            let (at, text) = line.split_once(' ').unwrap_or((line, ""));
            // A kubelet that has lost a container's log says so in its place, with no time and no error status.
            let at = at.parse().map_err(|_| {
                let said = clip(&redactor.clean(line), 200);
                Failure::new(
                    "ServerLogUnavailable",
                    format!("in place of the server's log came {said:?}. Start a new run."),
                )
            })?;
            Ok(LogLine { at, text: redactor.clean(&console::strip_ansi_codes(text)) })
        };
        Ok(Self { lines: text.lines().filter(|line| !line.is_empty()).map(line).collect::<Result<_, Failure>>()?, own })
    }

    pub fn to_text(&self) -> String {
        self.lines.iter().map(|line| format!("{} {}\n", line.at, line.text)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<ServerLog, Failure> {
        ServerLog::parse(text, true, &Redactor::new(["hunter2".to_owned()].into_iter()))
    }

    #[test]
    fn lines_keep_their_time_and_indent_and_lose_colours_and_secrets() {
        let log = parse("2026-01-02T03:04:05.5Z   at hun\x1b[1mter2\r\n\n2026-01-02T03:04:06Z \n").unwrap();
        assert_eq!(log.to_text(), "2026-01-02T03:04:05.5Z   at [redacted]\n2026-01-02T03:04:06Z \n");
    }

    #[test]
    fn an_excuse_in_place_of_the_log_and_a_log_past_the_limit_are_not_taken_for_a_clean_one() {
        assert_eq!(
            parse("unable to retrieve container logs for containerd://1f").unwrap_err().reason,
            "ServerLogUnavailable"
        );
        assert_eq!(parse(&"\n".repeat(MAX_LOG_BYTES + 1)).unwrap_err().reason, "ServerLogTooLong");
    }
}
