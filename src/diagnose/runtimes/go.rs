//! Go's panics: those that end the program, and those that a server recovers from and logs.

use std::sync::LazyLock;

use regex::Regex;

use super::{Frame, Runtime, fixed, last_line};

pub const RUNTIME: Runtime = Runtime {
    marks: &[
        r"^ ?panic: |^fatal error: ",
        r"http2?: panic serving |\[Recovery\] .* panic recovered:|\[PANIC RECOVER\]",
        // A stack that a handler of the application's own prints after `recover`.
        r"^panic\(.*\)$|^runtime\.gopanic$",
    ],
    continues,
    frames,
    headline,
    harmless: &[],
};

static GOROUTINE: LazyLock<Regex> = LazyLock::new(|| fixed(r"(?m)goroutine \d+ [^\[\n]*\[.+\]:$"));
/// `main.(*Cart).First(...)`. zap leaves out the arguments.
static CALL: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"^(?:created by .+|(?<function>panic|[\w./-]+\.\S+?)(?:\([^()]*\))?)$"));
/// The line below a call. Gin puts it first, with the address in brackets, and chi marks one with an arrow.
static PLACE: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"^\s*(?:-> +)?(?<path>\S+\.(?:go|s)):(?<line>\d+)(?: \+0x[[:xdigit:]]+.*| \(0x[[:xdigit:]]+\))?$")
});
static MESSAGE: LazyLock<Regex> = LazyLock::new(|| {
    fixed(
        r"(?m)(?:^ ?panic:|^fatal error:|panic serving \S+:|\[PANIC RECOVER\]) (?<message>.+)|^(?<above_frames>.+)\n\S+\.go:\d+ \(0x",
    )
});

fn continues(entry: &[String], line: &str) -> bool {
    let before = last_line(entry);
    // Gin prints the request and the message between its first line and the frames.
    let before_frames =
        || entry.len() < 50 && entry[0].ends_with("panic recovered:") && !entry.iter().any(|line| PLACE.is_match(line));
    (line.starts_with("goroutine ") && GOROUTINE.is_match(line))
        || line.starts_with("[signal ")
        || PLACE.is_match(line)
        || (CALL.is_match(line) && (PLACE.is_match(before) || GOROUTINE.is_match(before)))
        || before_frames()
}

/// The frames above `panic` are those of the handler that recovered.
fn frames(trace: &str) -> Vec<Frame> {
    let lines: Vec<&str> = trace.lines().collect();
    let start = lines.iter().position(|line| line.starts_with("panic(") || *line == "runtime.gopanic").unwrap_or(0);
    let frame = |pair: &[&str]| {
        let frame = Frame::read(&PLACE, pair[1])?;
        let function = CALL
            .captures(pair[0].trim_start_matches([' ', '-', '>']))
            .and_then(|call| Some(call.name("function")?.as_str().to_owned()));
        Some(Frame { function, ..frame })
    };
    lines[start..].windows(2).filter_map(frame).collect()
}

fn headline(trace: &str) -> Option<String> {
    let message = match MESSAGE.captures(trace) {
        Some(found) => found.name("message").or(found.name("above_frames"))?.as_str(),
        None => trace.lines().next().filter(|line| GOROUTINE.is_match(trace) && !line.starts_with("Error: "))?,
    };
    Some(format!("panic: {message}"))
}
