//! Searches a server's log as it arrives, so that its length does not matter.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::mpsc::{Sender, SyncSender, channel, sync_channel},
};

use jiff::Timestamp;
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::exceptions::{Exception, Scanner};
use crate::{
    api::server_logs::ServerLogs,
    base::{Failure, Reason, Redactor, redact::hide_credentials},
};

/// How much a run keeps of the log's end, and as much again of its exceptions.
const KEPT_BYTES: usize = 16 << 20;
const QUEUED_LINES: usize = 1024;

/// What a search found. Everything in it is redacted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ServerLog {
    pub exceptions: Vec<Exception>,
    /// The last lines, each after its time.
    pub text: String,
}

/// A search in progress. Its clones feed the same one.
///
/// It has a thread of its own. On a laptop a line's time is when it is read, so reading must not wait for the search.
#[derive(Clone)]
pub struct LogSearch(SyncSender<Message>);

enum Message {
    Line { source: String, at: Timestamp, text: String },
    Fail(Failure),
    Finish(Sender<Result<ServerLog, Failure>>),
}

struct State {
    pattern: Option<Regex>,
    redactor: Redactor,
    /// One for each container or file, so that a trace is not split by another's output.
    scanners: BTreeMap<String, Scanner>,
    exceptions: Vec<Exception>,
    exception_bytes: usize,
    lines: VecDeque<String>,
    line_bytes: usize,
    dropped_lines: usize,
    failure: Option<Failure>,
}

/// The log, or a part of it, could not be read. A run that was to search it has no verdict.
pub fn log_unavailable(message: impl Into<String>) -> Failure {
    Failure::new(Reason::ServerLogUnavailable, message)
}

impl LogSearch {
    pub fn new(settings: &ServerLogs, redactor: Redactor) -> Result<Self, Failure> {
        let mut state = State {
            pattern: settings.pattern()?,
            redactor,
            scanners: BTreeMap::new(),
            exceptions: Vec::new(),
            exception_bytes: 0,
            lines: VecDeque::new(),
            line_bytes: 0,
            dropped_lines: 0,
            failure: None,
        };
        let (sender, messages) = sync_channel(QUEUED_LINES);
        std::thread::spawn(move || {
            for message in messages {
                match message {
                    Message::Line { source, at, text } => state.read(source, at, &text),
                    Message::Fail(failure) => state.failure = state.failure.or(Some(failure)),
                    Message::Finish(reply) => return drop(reply.send(state.finish())),
                }
            }
        });
        Ok(Self(sender))
    }

    /// Takes the next line of `source`. One that comes after the search has finished is passed over.
    pub fn read(&self, source: &str, at: Timestamp, line: &str) {
        let _ = self.0.send(Message::Line { source: source.into(), at, text: line.into() });
    }

    /// Notes that some of the log was not read.
    pub fn fail(&self, failure: Failure) {
        let _ = self.0.send(Message::Fail(failure));
    }

    /// Waits until every line given so far has been searched.
    pub fn finish(self) -> Result<ServerLog, Failure> {
        let (reply, result) = channel();
        let _ = self.0.send(Message::Finish(reply));
        result.recv().map_err(|_| log_unavailable("the search of the server's log crashed. Please report this."))?
    }
}

impl State {
    fn read(&mut self, source: String, at: Timestamp, line: &str) {
        let line = hide_credentials(self.redactor.clean(&console::strip_ansi_codes(line.trim_end())));
        let scanner = self.scanners.entry(source).or_insert_with(|| Scanner::new(self.pattern.clone()));
        scanner.read(at, &line).into_iter().for_each(|exception| self.keep_exception(exception));
        self.keep_line(format!("{at} {line}\n"));
    }

    fn finish(mut self) -> Result<ServerLog, Failure> {
        for mut scanner in std::mem::take(&mut self.scanners).into_values() {
            scanner.finish().into_iter().for_each(|exception| self.keep_exception(exception));
        }
        self.failure.map_or(Ok(()), Err)?;
        let dropped = self.dropped_lines;
        let notice = (dropped > 0).then(|| format!("{dropped} earlier lines were searched, and are not kept.\n"));
        Ok(ServerLog { exceptions: self.exceptions, text: notice.into_iter().chain(self.lines).collect() })
    }

    fn keep_exception(&mut self, exception: Exception) {
        self.exception_bytes += exception.text.len() + size_of::<Exception>();
        if self.exception_bytes <= KEPT_BYTES {
            return self.exceptions.push(exception);
        }
        let message = format!(
            "the server logged more than {} MiB of exceptions, too many to keep. One of them is: {}",
            KEPT_BYTES >> 20,
            exception.headline
        );
        self.failure.get_or_insert(Failure::new(Reason::ServerLogTooLong, message));
    }

    fn keep_line(&mut self, line: String) {
        self.line_bytes += line.len();
        self.lines.push_back(line);
        while self.line_bytes > KEPT_BYTES {
            self.line_bytes -= self.lines.pop_front().map_or(0, |line| line.len());
            self.dropped_lines += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT: Timestamp = Timestamp::UNIX_EPOCH;

    fn search() -> LogSearch {
        LogSearch::new(&ServerLogs::default(), Redactor::new(["hunter2".to_owned()].into_iter())).unwrap()
    }

    #[test]
    fn lines_keep_their_time_and_indent_and_lose_colours_and_secrets() {
        let search = search();
        search.read("web", AT, "  at hun\x1b[1mter2\r\n");
        assert_eq!(search.finish().unwrap().text, "1970-01-01T00:00:00Z   at [redacted]\n");
    }

    #[test]
    fn a_trace_is_not_split_by_the_lines_of_another_source() {
        let search = search();
        for (source, line) in [("web", "TypeError: x"), ("db", "checkpoint"), ("web", "    at f (/app/a.js:3:9)")] {
            search.read(source, AT, line);
        }
        assert!(matches!(&search.finish().unwrap().exceptions[..], [one] if one.frames[0].line == 3));
    }
}
