//! Finds the exceptions in a server's log.

use std::sync::LazyLock;

use jiff::Timestamp;
use regex::{Captures, Regex};

use super::{
    Frame, LogLine, ServerLog, frames,
    trace::{fixed, is_frame, own},
};
use crate::{
    api::change::{ServerLogs, pattern},
    evidence::Failure,
};

const TRACEBACK: &str = "Traceback (most recent call last):";

/// A stack trace, or a line that starts with an exception. The mere word, as in an access log's URL, is not enough;
/// nor is the `↳` line with which Rails follows each query.
const DEFAULT_PATTERN: &str = r"Traceback \(most recent call last\)|^\s+at \S.*:\d+:\d+\)?( \{)?$|^[^↳]*\.rb:\d+:in [`']|^[\w.:]*(Error|Exception)(:| \(| \[)|^panic: |^Exception in thread";

static NAME: LazyLock<Regex> = LazyLock::new(|| fixed(r"\b(\w+(\.|::))*\w*(Error|Exception)\b"));
static QUOTED: LazyLock<Regex> = LazyLock::new(|| fixed(r#""(?:[^"\\]|\\.)*""#));
/// What process managers and loggers put before each line: `web-1  | `, `[0] `, a time, `error: `.
static PREFIX: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"^(?:[\w.-]+ +\| |\[[\w.-]+\] |\d{4}-\d\d-\d\d[T ][\d:.,+Z]+ )*(?:error: |ERROR:? )?"));
/// A prefix which says that the application has dealt with it.
static CALM: LazyLock<Regex> = LazyLock::new(|| fixed(r"(?i)\b(?:trace|debug|info|notice|warn(?:ing)?)(?:\]| +\|)"));
/// Node's warnings, `console.trace`, and Rails' way of saying 404.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| fixed(r"^(?:\(node:|Trace(?::|$)|ActionController::RoutingError)"));
/// The browser went away before the server had finished its reply.
static HUNG_UP: LazyLock<Regex> = LazyLock::new(|| fixed(r"^(?:BrokenPipe|ConnectionReset)Error"));

#[derive(Debug, PartialEq)]
pub struct Exception {
    pub at: Timestamp,
    /// Such as `KeyError: 'price'`.
    pub headline: String,
    pub text: String,
    /// The frames that are not vendored, the innermost first.
    pub frames: Vec<Frame>,
}

impl Exception {
    /// Its class, such as `KeyError`.
    pub fn name(&self) -> &str {
        NAME.find(&self.headline)
            .map_or_else(|| self.headline.split([':', ' ']).next().unwrap_or_default(), |name| name.as_str())
    }
}

pub fn in_log(log: &ServerLog, settings: &ServerLogs) -> Result<Vec<Exception>, Failure> {
    let text = settings.exception_pattern.as_deref().unwrap_or(DEFAULT_PATTERN);
    Ok(find(&log.lines, &pattern("serverLogs.exceptionPattern", text)?))
}

/// The entries of the log in which some line matches `pattern`.
fn find(lines: &[LogLine], pattern: &Regex) -> Vec<Exception> {
    // Each with the time of its first line that matches.
    let mut entries: Vec<(Vec<LogLine>, Option<Timestamp>)> = Vec::new();
    for whole in lines.iter().flat_map(unfold) {
        let prefix = PREFIX.find(&whole.text).filter(|prefix| !CALM.is_match(prefix.as_str()));
        let line = LogLine { at: whole.at, text: whole.text[prefix.map_or(0, |prefix| prefix.end())..].to_owned() };
        let matched = (pattern.is_match(&whole.text) || pattern.is_match(&line.text)).then_some(line.at);
        match entries.last_mut() {
            Some((entry, at)) if continues(entry, &line) => {
                entry.push(line);
                *at = at.or(matched);
            }
            _ => entries.push((vec![line], matched)),
        }
    }
    let exception = |(entry, at): (Vec<LogLine>, Option<Timestamp>)| {
        let at = at?;
        let text = entry.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
        let frames = own(frames(&text));
        let headline = headline(&text).unwrap_or(&entry[0].text).trim().to_owned();
        let is_harmless = HARMLESS.is_match(&headline) || (frames.is_empty() && HUNG_UP.is_match(&headline));
        (!is_harmless).then(|| Exception { at, headline, text: text.trim().to_owned(), frames })
    };
    entries.into_iter().filter_map(exception).collect()
}

/// A line, and then the lines of the traces that are quoted in it, as JSON and logfmt have them.
fn unfold(line: &LogLine) -> Vec<LogLine> {
    let mut traces = Vec::new();
    // Left in the line as well, a trace would be found twice.
    let rest = QUOTED.replace_all(&line.text, |quoted: &Captures| {
        match serde_json::from_str::<String>(&quoted[0]).ok().filter(|text| text.contains('\n')) {
            Some(text) => {
                traces.extend(text.lines().map(String::from));
                "\"\"".to_owned()
            }
            None => quoted[0].to_owned(),
        }
    });
    [rest.into_owned()].into_iter().chain(traces).map(|text| LogLine { at: line.at, text }).collect()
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
    use proptest::prelude::*;

    use super::*;

    fn found(log: &str, pattern: &str) -> Vec<String> {
        let lines: Vec<LogLine> =
            log.lines().map(|text| LogLine { at: Timestamp::UNIX_EPOCH, text: text.into() }).collect();
        let brief = |one: Exception| {
            format!("{} | {} | {}", one.name(), one.headline, one.frames.first().map_or(0, |frame| frame.line))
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
GET / 200
  Order Load (0.2ms)  SELECT "orders".* FROM "orders"
  ↳ app/controllers/a.rb:7:in 'index'"#;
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
    fn a_trace_is_found_behind_a_prefix_or_in_quotes_and_a_harmless_one_is_not() {
        for log in [
            "web-1  | TypeError: x\nweb-1  |     at save (/app/a.js:3:9)",
            "[0] TypeError: x\n[0]     at save (/app/a.js:3:9)",
            "2026-12-26T09:00:00: TypeError: x\n2026-12-26T09:00:00:     at save (/app/a.js:3:9)",
            r#"error: Failed {"service":"shop","stack":"TypeError: x\n    at save (/app/a.js:3:9)"}"#,
            r#"level=error msg="failed" stack="TypeError: x\n    at save (/app/a.js:3:9)""#,
        ] {
            assert_eq!(found(log, DEFAULT_PATTERN), ["TypeError | TypeError: x | 3"], "{log}");
        }
        let harmless = "Trace: here\n    at save (/app/a.js:3:9)\nActionController::RoutingError (No route matches):\n\
                        BrokenPipeError: [Errno 32] Broken pipe\n[warn] TimeoutError: retrying";
        assert_eq!(found(harmless, DEFAULT_PATTERN), [""; 0]);
        assert_eq!(found("[FATAL] disk", r"^\[FATAL").len(), 1);
    }

    #[test]
    fn a_pattern_of_the_users_replaces_the_default() {
        assert_eq!(found("TypeError: known\nFATAL disk is full\nok", "^FATAL"), ["FATAL | FATAL disk is full | 0"]);
    }

    /// An exception whose own innermost frame is at `line`, beneath a vendored one.
    fn printed(language: usize, name: &str, line: u32) -> String {
        match language {
            0 => format!(
                "{TRACEBACK}\n  File \"/app/a.py\", line 1, in f\n    g()\n  File \"/app/b.py\", line {line}, in g\n    h()\n  \
                 File \"/venv/c.py\", line 2, in h\n    raise x\n{name}: bad"
            ),
            1 => format!(
                "{name}: bad\n    at h (/app/node_modules/c.js:2:1)\n    at g (/app/b.js:{line}:1)\n    at /app/a.js:1:1"
            ),
            _ => {
                format!("/gems/c.rb:2:in 'h': bad ({name})\n\tfrom /app/b.rb:{line}:in 'g'\n\tfrom /app/a.rb:1:in 'f'")
            }
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn each_exception_in_any_mix_of_languages_json_and_noise_is_found_once_at_its_line(
            events in prop::collection::vec((0..3_usize, "[A-Z][a-z]{2,6}Error", 3..9999_u32, any::<bool>(), "(GET /[a-z?=é]{0,12} 200\n){1,3}"), 0..6),
        ) {
            let entry = |(language, name, line, as_json, noise): &(usize, String, u32, bool, String)| {
                let trace = printed(*language, name, *line);
                let trace = if *as_json { serde_json::json!({"level": "error", "trace": trace}).to_string() } else { trace };
                format!("{noise}{trace}\n")
            };
            let all = found(&events.iter().map(entry).collect::<String>(), DEFAULT_PATTERN);
            prop_assert_eq!(all.len(), events.len(), "{:?}", all);
            for (one, (_, name, line, ..)) in all.iter().zip(&events) {
                prop_assert!(one.starts_with(&format!("{name} |")) && one.ends_with(&format!("| {line}")), "{}", one);
            }
        }
    }
}
