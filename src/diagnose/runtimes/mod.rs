//! How each runtime prints an exception. A log does not say which one wrote it, so every one is tried.

mod dotnet;
mod go;
mod java;
mod javascript;
mod php;
mod python;
mod ruby;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use regex::Regex;

use super::Frame;

pub struct Runtime {
    /// Patterns for a line that only an exception has. The mere word, as in an access log's URL, is not enough.
    pub marks: &'static [&'static str],
    /// Whether a line with no indent still belongs to the entry that has these lines so far.
    pub continues: fn(&[String], &str) -> bool,
    /// The frames of a trace, the innermost first.
    pub frames: fn(&str) -> Vec<Frame>,
    /// A trace's class and message, such as `KeyError: 'price'`, if this runtime printed it.
    pub headline: fn(&str) -> Option<String>,
    /// Patterns for a trace that shows no fault, such as a warning, a 404 or a client that hung up.
    pub harmless: &'static [&'static str],
}

/// The first that knows a trace gives its headline.
pub const ALL: [Runtime; 7] =
    [python::RUNTIME, go::RUNTIME, php::RUNTIME, java::RUNTIME, dotnet::RUNTIME, ruby::RUNTIME, javascript::RUNTIME];

pub static MARKS: LazyLock<Regex> = LazyLock::new(|| any_of(|runtime| runtime.marks));
pub static HARMLESS: LazyLock<Regex> = LazyLock::new(|| any_of(|runtime| runtime.harmless));
/// The name of an exception's class.
pub static NAME: LazyLock<Regex> = LazyLock::new(|| fixed(r"\b(\w+(\.|::))*\w*(Error|Exception)\b"));

pub fn fixed(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

fn any_of(patterns: fn(&Runtime) -> &'static [&'static str]) -> Regex {
    fixed(&ALL.iter().flat_map(patterns).map(|pattern| format!("(?:{pattern})")).collect::<Vec<_>>().join("|"))
}

/// The entry's last line that is not blank.
fn last_line(entry: &[String]) -> &str {
    entry.iter().rev().take(4).find(|line| !line.trim().is_empty()).map_or("", String::as_str)
}

/// Whether `line` goes on with the message of a Java or .NET exception whose frames have not begun.
fn continues_message(entry: &[String], line: &str) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        fixed(r#"^(?:Caused by: | ---> |Exception in thread ".*" )?(?:\w+\.)+[A-Z][\w$]*(?: \(\w+\))?: "#)
    });
    static NEXT_ENTRY: LazyLock<Regex> = LazyLock::new(|| fixed(r"^(?:[\[{]|\d\d[\d:/-]{4}|[a-z]{4}: )"));
    let mut message = entry.iter().rev().take(12).take_while(|line| !line.trim_start().starts_with("at "));
    message.any(|line| START.is_match(line)) && !NEXT_ENTRY.is_match(line) && !MARKS.is_match(line)
}
