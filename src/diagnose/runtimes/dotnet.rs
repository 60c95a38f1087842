//! The stack traces of .NET, also where a logger has put them on one line.

use std::sync::LazyLock;

use regex::Regex;

use super::{Frame, Runtime, continues_message, fixed};

pub const RUNTIME: Runtime = Runtime {
    marks: &[
        r"^Unhandled exception\. ",
        r"^ {3,}at [A-Z][\w`+<>]*\.\S+\(.*\)(?: in .+:line \d+)?$",
        r"Exception(?: \(\w+\))?: .* {3}at [A-Z][\w`+<>]*\.\S+\(",
    ],
    continues: |entry, line| line.starts_with("--- End of ") || continues_message(entry, line),
    // An inner exception's frames are printed first. Those of code with no symbols name no file.
    frames: |trace| trace.split("   at ").skip(1).filter_map(|frame| Frame::read(&FRAME, frame)).collect(),
    headline,
    harmless: &[
        r"at System\.Environment\.get_StackTrace\(",
        r"Microsoft\.AspNetCore\.Connections\.Connection(?:Reset|Aborted)Exception: ",
    ],
};

static FRAME: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"^(?<function>[^\s(]+)\(.*\)\S* in (?<path>.+?):line (?<line>\d+)"));
static CLASS: LazyLock<Regex> = LazyLock::new(|| fixed(r"\b(?:[A-Z]\w*\.)+\w*Exception(?: \(\w+\))?: .*"));

/// The innermost exception is the root.
fn headline(trace: &str) -> Option<String> {
    let (messages, _frames) = trace.split_once("   at ")?;
    Some(CLASS.find(messages.rsplit(" ---> ").next()?)?.as_str().to_owned())
}
