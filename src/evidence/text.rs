//! Making text from pages, logs and models safe to show.

use std::{borrow::Cow, sync::LazyLock};

use regex::Regex;

/// How Azure Pipelines, TeamCity and GitHub Actions find commands anywhere in a line of a log.
static LOG_COMMAND: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)##((?:vso|teamcity)?\[)").expect("it is valid"));
/// GitHub's other kind begins a line.
static LINE_COMMAND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^([ \t]*):(:\S)").expect("it is valid"));

/// `text` with nothing that a CI system would take for a command in its log.
pub fn inert(text: &str) -> Cow<'_, str> {
    if !text.contains("##") && !text.contains("::") {
        return text.into();
    }
    LINE_COMMAND.replace_all(&LOG_COMMAND.replace_all(text, "## $1"), "$1: $2").into_owned().into()
}

/// The same for JSON, whose values stay as they are.
pub fn inert_json(json: &str) -> String {
    LOG_COMMAND.replace_all(json, r"#\u0023$1").into_owned()
}

/// `text` cut to at most `limit` characters, with an ellipsis if any were left out.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        None => text.to_owned(),
        Some(_) => text.chars().take(limit.saturating_sub(1)).chain(['…']).collect(),
    }
}

/// `text` on one line, with nothing that a terminal would obey and nothing that reorders what follows it.
pub fn one_line(text: &str) -> String {
    let unsafe_to_show = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(unsafe_to_show, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `1 page`, `2 pages`: for nouns whose plural adds an s.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A review as a command names it, such as `shop -n staging`.
pub fn review_argument(name: &str, namespace: Option<&str>) -> String {
    namespace.map_or(name.into(), |namespace| format!("{name} -n {namespace}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_and_line_breaks_do_not_reach_a_terminal() {
        assert_eq!(one_line("a\x1b[2J\r\nb\u{202e}c\u{9b}"), "a [2J b c");
    }

    #[test]
    fn a_page_gives_a_ci_system_no_command_and_json_keeps_its_values() {
        let text = "a ##vso[task.complete] ##[error] ##teamcity[x]\n ::add-mask::b\n## Title a::before";
        assert_eq!(
            inert(text),
            "a ## vso[task.complete] ## [error] ## teamcity[x]\n : :add-mask::b\n## Title a::before"
        );
        let json = inert_json(&serde_json::to_string(text).unwrap());
        assert_eq!((inert(&json).as_ref(), serde_json::from_str::<String>(&json).unwrap().as_str()), (&*json, text));
    }

    #[test]
    fn clipping_counts_characters_and_says_that_it_cut() {
        assert_eq!((clip("日本語です", 3).as_str(), clip("日本語", 3).as_str()), ("日本…", "日本語"));
    }
}
