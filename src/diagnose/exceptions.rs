//! Finds the exceptions in one program's output, a line at a time.

use std::sync::LazyLock;

use jiff::Timestamp;
use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use super::{
    Frame, frames, records,
    runtimes::{self, HARMLESS, MARKS, NAME, fixed},
    trace::own,
};
use crate::evidence::text::clip;

const LONGEST_TRACE: usize = 20_000;
/// More than the JVM prints for a stack that has overflowed.
const MOST_LINES: usize = 4000;

static QUOTED: LazyLock<Regex> = LazyLock::new(|| fixed(r#""(?:[^"\\]|\\.)*""#));
/// What process managers and loggers put before each line: `web-1  | `, `[0] `, a time, `error: `.
static PREFIX: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"^(?:[\w.-]+ +\| |\[[\w.-]+\] |\d{4}-\d\d-\d\d[T ][\d:.,+Z]+ )*(?:error: |ERROR:? )?"));
/// A prefix which says that the application has dealt with it.
static CALM: LazyLock<Regex> = LazyLock::new(|| fixed(r"(?i)\b(?:trace|debug|info|notice|warn(?:ing)?)(?:\]| +\|)"));
/// The level of a logger's line, if that is below an error's.
static WARNING: LazyLock<Regex> = LazyLock::new(|| {
    fixed(
        r#"^.{0,80}\b(?:WARN|WARNING|DEBUG|TRACE)\b|^(?:warn|info|dbug|trce): |(?i:level(?:_name)?"?[:=] ?"?(?:warn|info|debug|trace))"#,
    )
});
/// A process manager may pass on a crash as a warning of its own.
static CRASH: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"(?i)fatal error|uncaught|unhandled|panic|^Exception in thread"));
/// The browser went away before the server had finished its reply.
static HUNG_UP: LazyLock<Regex> = LazyLock::new(|| fixed(r"^(?:BrokenPipe|ConnectionReset)Error"));

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exception {
    pub at: Timestamp,
    /// Such as `KeyError: 'price'`.
    pub headline: String,
    pub text: String,
    /// The frames that are not vendored, the innermost first.
    pub frames: Vec<Frame>,
    /// Whether the application logged it below the level of an error.
    pub is_warning: bool,
}

impl Exception {
    /// Its class, such as `KeyError`.
    pub fn name(&self) -> &str {
        NAME.find(&self.headline)
            .map_or_else(|| self.headline.split([':', ' ']).next().unwrap_or_default(), |name| name.as_str())
    }
}

/// Groups lines into entries. An entry in which some line matches the pattern is an exception.
pub struct Scanner {
    /// The user's, in place of the marks of the runtimes.
    pattern: Option<Regex>,
    entry: Vec<String>,
    /// The time of the entry's first line that matches.
    matched: Option<Timestamp>,
    /// The first line of the entry before, where many loggers put the level.
    heading: String,
}

impl Scanner {
    pub fn new(pattern: Option<Regex>) -> Self {
        Self { pattern, entry: Vec::new(), matched: None, heading: String::new() }
    }

    /// Returns the exceptions that have ended with this line.
    pub fn read(&mut self, at: Timestamp, line: &str) -> Vec<Exception> {
        let mut ended = Vec::new();
        for whole in records::as_trace(line).unwrap_or_else(|| unfold(line)) {
            let prefix = PREFIX.find(&whole).filter(|prefix| !CALM.is_match(prefix.as_str()));
            let line = &whole[prefix.map_or(0, |prefix| prefix.end())..];
            if self.entry.len() >= MOST_LINES || !self.continues(line) {
                ended.extend(self.finish());
            }
            let pattern = self.pattern.as_ref().unwrap_or(&MARKS);
            if self.matched.is_none() && (pattern.is_match(line) || (line != whole && pattern.is_match(&whole))) {
                self.matched = Some(at);
            }
            self.entry.push(clip(line, LONGEST_TRACE));
        }
        ended
    }

    fn continues(&self, line: &str) -> bool {
        self.entry.iter().rev().take(4).any(|line| !line.trim().is_empty())
            && (line.trim().is_empty()
                || line.starts_with([' ', '\t'])
                || runtimes::ALL.iter().any(|runtime| (runtime.continues)(&self.entry, line)))
    }

    /// Ends the entry in hand.
    pub fn finish(&mut self) -> Option<Exception> {
        let entry = std::mem::take(&mut self.entry);
        let heading = std::mem::replace(&mut self.heading, entry.first()?.clone());
        let (at, text) = (self.matched.take()?, entry.join("\n"));
        let frames = own(frames(&text));
        let headline = runtimes::ALL.iter().find_map(|runtime| (runtime.headline)(&text));
        let headline = headline.as_ref().unwrap_or(&entry[0]).trim().to_owned();
        let is_harmless = HARMLESS.is_match(&text) || HARMLESS.is_match(&headline);
        if is_harmless || (frames.is_empty() && HUNG_UP.is_match(&headline)) {
            return None;
        }
        let is_warning = [&heading, &entry[0]].iter().any(|line| WARNING.is_match(line)) && !CRASH.is_match(&text);
        Some(Exception { at, headline, text: clip(text.trim(), LONGEST_TRACE), frames, is_warning })
    }
}

/// A line, and then the lines of the traces that are quoted in it, as JSON and logfmt have them.
fn unfold(line: &str) -> Vec<String> {
    if !line.contains(r"\n") {
        return vec![line.to_owned()];
    }
    let mut traces = Vec::new();
    // Left in the line as well, a trace would be found twice.
    let rest = QUOTED.replace_all(line, |quoted: &Captures| {
        match serde_json::from_str::<String>(&quoted[0]).ok().filter(|text| text.contains('\n')) {
            Some(text) => {
                traces.extend(text.lines().map(String::from));
                "\"\"".to_owned()
            }
            None => quoted[0].to_owned(),
        }
    });
    [rest.into_owned()].into_iter().chain(traces).collect()
}
