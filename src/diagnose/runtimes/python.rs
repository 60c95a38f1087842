//! Python's tracebacks.

use std::sync::LazyLock;

use regex::Regex;

use super::{Frame, Runtime, fixed, last_line};

const TRACEBACK: &str = "Traceback (most recent call last):";

pub const RUNTIME: Runtime =
    Runtime { marks: &[r"Traceback \(most recent call last\)"], continues, frames, headline, harmless: &[] };

static FRAME: LazyLock<Regex> =
    LazyLock::new(|| fixed(r#"^[\s|>]*File "(?<path>[^"]+)", line (?<line>\d+)(?:, in (?<function>.+))?"#));

fn continues(entry: &[String], line: &str) -> bool {
    let chains =
        |text: &str| text.starts_with("During handling of the above") || text.starts_with("The above exception was");
    let in_traceback = || entry.iter().any(|line| line.contains(TRACEBACK));
    match () {
        _ if chains(line) => true,
        // The line before a first traceback is the logger's own word on it, such as `Internal Server Error: /save`.
        _ if line.starts_with(TRACEBACK) => chains(last_line(entry)) || !in_traceback(),
        // The exception is named on the first line after its frames.
        _ => last_line(entry).starts_with("  ") && in_traceback(),
    }
}

/// Of chained exceptions, the one raised last comes first.
fn frames(trace: &str) -> Vec<Frame> {
    let lines: Vec<&str> = trace.lines().collect();
    let frame = |(index, line): (usize, &&str)| {
        let frame = Frame::read(&FRAME, line)?;
        let source = lines.get(index + 1).filter(|next| next.starts_with("    ") && !FRAME.is_match(next));
        Some(Frame { code: source.map(|code| code.trim_start_matches([' ', '|']).trim().to_owned()), ..frame })
    };
    lines.iter().enumerate().rev().filter_map(frame).collect()
}

fn headline(trace: &str) -> Option<String> {
    let (_, frames) = trace.rsplit_once(TRACEBACK)?;
    frames.lines().find(|line| !line.trim().is_empty() && !line.starts_with(' ')).map(str::to_owned)
}
