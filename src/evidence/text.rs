//! Making text from pages, logs and models safe to show.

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_and_line_breaks_do_not_reach_a_terminal() {
        assert_eq!(one_line("a\x1b[2J\r\nb\u{202e}c\u{9b}"), "a [2J b c");
    }

    #[test]
    fn clipping_counts_characters_and_says_that_it_cut() {
        assert_eq!((clip("日本語です", 3).as_str(), clip("日本語", 3).as_str()), ("日本…", "日本語"));
    }
}
