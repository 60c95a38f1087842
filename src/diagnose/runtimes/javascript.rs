//! The stack traces of Node and of browsers.

use std::sync::LazyLock;

use regex::Regex;

use super::{Frame, NAME, Runtime, fixed};

pub const RUNTIME: Runtime = Runtime {
    marks: &[r"^\s+at \S.*:\d+:\d+\)?( \{)?$", r"^[\w.:]*(Error|Exception)(:| \(| \[)"],
    continues: |_, line| frame(line).is_some(),
    frames: |trace| trace.lines().filter_map(frame).collect(),
    headline: |trace| {
        trace.lines().find(|line| NAME.is_match(line) && !line.starts_with([' ', '\t', '{'])).map(str::to_owned)
    },
    // Node's warnings, `console.trace`, a browser that hung up, and an address that does not exist.
    harmless: &[r"^\(node:", r"^Trace(?::|\n)", "^BadRequestError: request aborted", "^NotFoundException: Cannot GET "],
};

static FRAMES: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"^\s*at (?:async )?(?<function>.+?) \((?<path>.+?):(?<line>\d+):(?<column>\d+)\)(?: \{)?\s*$",
        r"^\s*at (?:async )?(?<path>\S.*?):(?<line>\d+):(?<column>\d+)(?: \{)?\s*$",
        r"^(?<function>[^@\s]*)@(?<path>\S+):(?<line>\d+):(?<column>\d+)\s*$",
    ]
    .map(fixed)
});

fn frame(line: &str) -> Option<Frame> {
    FRAMES.iter().find_map(|pattern| Frame::read(pattern, line))
}
