//! The backtraces of Ruby and Rails.

use std::sync::LazyLock;

use regex::Regex;

use super::{Frame, NAME, Runtime, fixed};

pub const RUNTIME: Runtime = Runtime {
    // Rails follows each query with a `↳` line that says where it was made.
    marks: &[r"^[^↳]*\.rb:\d+:in [`']"],
    // Rails lists frames with no indent, and plain Ruby starts an exception with one.
    continues: |_, line| FRAME.is_match(line) && !line.contains("': "),
    frames: |trace| trace.lines().filter_map(|line| Frame::read(&FRAME, line)).collect(),
    headline,
    harmless: &[r"^\s*ActionController::RoutingError"],
};

static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    fixed(
        r"(?:^|\s)(?<path>[^\s:]+\.(?:rb|erb|haml|slim|rake|ru|jbuilder)):(?<line>\d+)(?::in [`'](?<function>[^']*)'|\s*$)",
    )
});

fn headline(trace: &str) -> Option<String> {
    let line = trace.lines().next().filter(|line| FRAME.is_match(line) && NAME.is_match(line))?;
    line.split_once("': ").map(|(_frame, message)| message.to_owned())
}
