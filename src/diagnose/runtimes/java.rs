//! The stack traces of the JVM.

use std::sync::LazyLock;

use regex::Regex;

use super::{Frame, Runtime, continues_message, fixed};

const CAUSE: &str = "Caused by: ";

pub const RUNTIME: Runtime = Runtime {
    marks: &[r"^Exception in thread ", r"^\s+at [\w$./@<>-]+\([\w$-]+\.\w+:\d+\)"],
    continues: |entry, line| line.starts_with(CAUSE) || continues_message(entry, line),
    frames,
    headline,
    harmless: &[
        // `Thread.dumpStack`, and a dump of every thread.
        r"^java\.lang\.Exception: Stack trace\n|\n\s+java\.lang\.Thread\.State: ",
        // A client that hung up, and Spring's ways of saying 404.
        r"^[\w.]+\.(?:ClientAbort|AsyncRequestNotUsable|Eof|NoResourceFound|NoHandlerFound)Exception\b",
    ],
};

/// `at java.base/java.util.Objects.checkIndex(Objects.java:361)`.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"^\s+at (?:[\w.@-]*/)*(?<function>[\w$.<>]+)\((?<path>[\w$-]+\.(?:java|kt|scala|groovy|clj)):(?<line>\d+)\)")
});
static CLASS: LazyLock<Regex> = LazyLock::new(|| fixed(r"\b(?:[a-z]\w*\.)+[A-Z][\w$]*(?:: .*|$)"));

/// The last cause is the root, so its frames come first.
fn frames(trace: &str) -> Vec<Frame> {
    let frame = |line: &str| {
        let frame = Frame::read(&FRAME, line)?;
        // A frame names only its file. The folders are those of the class's package.
        let package = frame.function.as_ref()?.rsplitn(3, '.').nth(2);
        let folders = package.map(|package| package.replace('.', "/") + "/").unwrap_or_default();
        Some(Frame { path: folders + &frame.path, ..frame })
    };
    trace.rsplit(CAUSE).flat_map(str::lines).filter_map(frame).collect()
}

fn headline(trace: &str) -> Option<String> {
    trace.lines().find(|line| FRAME.is_match(line))?;
    let root = trace.rsplit(&format!("\n{CAUSE}")).next()?;
    Some(CLASS.find(root.lines().next()?)?.as_str().to_owned())
}
