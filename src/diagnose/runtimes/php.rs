//! PHP's fatal errors and exceptions, as PHP and Monolog print them. Warnings and deprecations are neither.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Frame, Runtime, fixed, last_line};

pub const RUNTIME: Runtime = Runtime {
    marks: &[
        r"(?:^|PHP )(?:Fatal|Parse) error: ",
        r"^#\d+ \{main\}$",
        // Symfony attaches exceptions to its notices too, so the level counts.
        r"\.(?:ERROR|CRITICAL|ALERT|EMERGENCY): .*\[object\] \(",
        r#""exception":\{"class":.*"level_name":"(?:ERROR|CRITICAL|ALERT|EMERGENCY)""#,
    ],
    continues,
    frames,
    headline,
    // Symfony's ways of saying 403, 404 and 405.
    harmless: &[r"HttpKernel\\+Exception\\+(?:AccessDenied|NotFound|MethodNotAllowed)HttpException"],
};

/// What was thrown, and where.
static THROWN: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    [
        r"\[object\] \((?<class>[\w\\]+)\(code: [^)]*\): (?s:(?<message>.*?)) at (?<path>\S+\.php):(?<line>\d+)\)",
        r#""class":"(?<class>[\w\\]+)","message":"(?<message>.*?)","code":[^,]*,"file":"(?<path>[^"]+\.php):(?<line>\d+)""#,
        r"Uncaught (?<class>[\w\\]+): (?s:(?<message>.*?)) in (?<path>\S+\.php):(?<line>\d+)",
        r"(?<class>(?:Fatal|Parse) error): +(?<message>.*?) in (?<path>\S+\.php) on line (?<line>\d+)",
        r"\b(?<class>[A-Z][a-z][\w\\]*): (?<message>.*?) in (?<path>\S+\.php):(?<line>\d+)",
    ]
    .map(fixed)
});
static CALL: LazyLock<Regex> = LazyLock::new(|| fixed(r"#\d+ (?<path>\S+\.php)\((?<line>\d+)\): (?<called>[^(\s]+)"));
static PART: LazyLock<Regex> =
    LazyLock::new(|| fixed(r#"^(?:Stack trace:$|\[stacktrace\]|\[previous exception\]|#\d+ |"\}\s*(?:\[\])?$)"#));

fn continues(entry: &[String], line: &str) -> bool {
    PART.is_match(line) || (line.starts_with("Next ") && last_line(entry).starts_with('#'))
}

fn thrown(trace: &str) -> Option<Captures<'_>> {
    trace.contains(".php").then(|| THROWN.iter().find_map(|pattern| pattern.captures(trace)))?
}

/// Each call names the function in which the place before it lies.
fn frames(trace: &str) -> Vec<Frame> {
    let trace = trace.replace(r"\/", "/").replace(r"\\", r"\");
    let mut frames = Vec::from_iter(thrown(&trace).and_then(|found| Frame::of(&found)));
    for call in CALL.captures_iter(&trace) {
        if let Some(inner) = frames.last_mut() {
            inner.function = Some(call["called"].to_owned());
        }
        frames.extend(Frame::of(&call));
    }
    frames
}

fn headline(trace: &str) -> Option<String> {
    let found = thrown(trace)?;
    Some(format!("{}: {}", found["class"].replace(r"\\", r"\"), found["message"].lines().next().unwrap_or_default()))
}
