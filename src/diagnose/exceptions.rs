//! Finds the exceptions in a server's log.

use std::sync::LazyLock;

use jiff::Timestamp;
use regex::Regex;
use serde_json::Value;

use super::{Frame, LogLine, frames, trace::is_frame};

const TRACEBACK: &str = "Traceback (most recent call last):";

/// A stack trace, or a line that starts with an exception. The mere word, as in an access log's URL, is not enough.
pub const DEFAULT_PATTERN: &str = r"Traceback \(most recent call last\)|^\s+at \S.*:\d+:\d+\)?( \{)?$|\.rb:\d+:in [`']|^[\w.:]*(Error|Exception)(:| \(| \[)|^panic: |^Exception in thread";

static NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b(\w+(\.|::))*\w*(Error|Exception)\b").expect("the pattern is valid"));

#[derive(Debug, PartialEq)]
pub struct Exception {
    pub at: Timestamp,
    /// Such as `KeyError: 'price'`.
    pub headline: String,
    pub text: String,
    /// The innermost frame that is not vendored.
    pub frame: Option<Frame>,
}

impl Exception {
    /// Its class, such as `KeyError`.
    pub fn name(&self) -> &str {
        NAME.find(&self.headline)
            .map_or_else(|| self.headline.split([':', ' ']).next().unwrap_or_default(), |name| name.as_str())
    }
}

/// The entries of the log in which some line matches `pattern`.
pub fn find(lines: &[LogLine], pattern: &Regex) -> Vec<Exception> {
    let mut entries: Vec<Vec<LogLine>> = Vec::new();
    for line in lines.iter().flat_map(unfold) {
        match entries.last_mut() {
            Some(entry) if continues(entry, &line) => entry.push(line),
            _ => entries.push(vec![line]),
        }
    }
    let exception = |entry: Vec<LogLine>| {
        let matched = entry.iter().find(|line| pattern.is_match(&line.text))?;
        let text = entry.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
        let frame = frames(&text).into_iter().find(|frame| !frame.is_vendored());
        let headline = headline(&text).unwrap_or(&entry[0].text).trim().to_owned();
        // Node prints a stack for a warning when it is asked to.
        (!headline.starts_with("(node:")).then(|| Exception {
            at: matched.at,
            headline,
            text: text.trim().to_owned(),
            frame,
        })
    };
    entries.into_iter().filter_map(exception).collect()
}

/// A JSON line as the lines of its texts, since that is where a structured log has its traces.
fn unfold(line: &LogLine) -> Vec<LogLine> {
    fn traces<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
        match value {
            Value::String(text) if text.contains('\n') => found.extend(text.lines()),
            Value::Object(fields) => fields.values().for_each(|field| traces(field, found)),
            _ => {}
        }
    }
    let json: Value =
        if line.text.starts_with('{') { serde_json::from_str(&line.text).unwrap_or_default() } else { Value::Null };
    let mut texts = Vec::new();
    traces(&json, &mut texts);
    [line.text.as_str()].into_iter().chain(texts).map(|text| LogLine { at: line.at, text: text.to_owned() }).collect()
}

fn continues(entry: &[LogLine], line: &LogLine) -> bool {
    let text = line.text.as_str();
    let Some(before) = entry.iter().rev().take(4).map(|line| line.text.as_str()).find(|text| !text.trim().is_empty())
    else {
        return false;
    };
    let chains =
        |text: &str| text.starts_with("During handling of the above") || text.starts_with("The above exception was");
    let in_traceback = || entry.iter().any(|line| line.text.contains(TRACEBACK));
    match () {
        _ if text.trim().is_empty() || text.starts_with([' ', '\t']) || chains(text) => true,
        // The line before a first traceback is the logger's own word on it, such as `Internal Server Error: /save`.
        _ if text.starts_with(TRACEBACK) => chains(before) || !in_traceback(),
        // Python names the exception on the first line after its frames.
        _ if before.starts_with("  ") && in_traceback() => true,
        // Rails lists frames with no indent, and plain Ruby starts an exception with one.
        _ => is_frame(text) && !text.contains("': "),
    }
}

fn headline(text: &str) -> Option<&str> {
    match text.rsplit_once(TRACEBACK) {
        Some((_, frames)) => frames.lines().find(|line| !line.trim().is_empty() && !line.starts_with(' ')),
        None => {
            let line = text.lines().find(|line| NAME.is_match(line) && !line.starts_with([' ', '\t', '{']))?;
            Some(line.split_once("': ").filter(|_| is_frame(line)).map_or(line, |(_frame, message)| message))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(log: &str, pattern: &str) -> Vec<String> {
        let lines: Vec<LogLine> =
            log.lines().map(|text| LogLine { at: Timestamp::UNIX_EPOCH, text: text.into() }).collect();
        let brief = |one: Exception| {
            format!("{} | {} | {}", one.name(), one.headline, one.frame.as_ref().map_or(0, |frame| frame.line))
        };
        find(&lines, &Regex::new(pattern).unwrap()).into_iter().map(brief).collect()
    }

    #[test]
    fn each_exception_is_found_once_among_ordinary_lines() {
        let log = r#"GET /search?q=TypeError:+x 200
Internal Server Error: /save
Traceback (most recent call last):
  File "/app/a.py", line 1, in f
    g()
KeyError: 'price'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/app/a.py", line 3, in f
    raise Stock.DoesNotExist()
shop.DoesNotExist: none left
Traceback (most recent call last):
  File "/app/b.py", line 4, in f
ValueError: again
INFO handled ValidationError: title is empty
TypeError: x is not a function
    at save (/app/a.js:5:1)
(node:7) DeprecationWarning: old
    at f (/app/a.js:6:1)
{"level":50,"err":{"stack":"RangeError: big\n    at f (/app/a.js:7:1)"}}
NoMethodError (undefined method `x' for nil):

app/controllers/a.rb:8:in `show'
a.rb:9:in 'f': boom (RuntimeError)
	from a.rb:20:in '<main>'
GET / 200"#;
        assert_eq!(
            found(log, DEFAULT_PATTERN),
            [
                "shop.DoesNotExist | shop.DoesNotExist: none left | 3",
                "ValueError | ValueError: again | 4",
                "TypeError | TypeError: x is not a function | 5",
                "RangeError | RangeError: big | 7",
                "NoMethodError | NoMethodError (undefined method `x' for nil): | 8",
                "RuntimeError | boom (RuntimeError) | 9",
            ]
        );
    }

    #[test]
    fn a_pattern_of_the_users_replaces_the_default() {
        assert_eq!(found("TypeError: known\nFATAL disk is full\nok", "^FATAL"), ["FATAL | FATAL disk is full | 0"]);
    }
}
