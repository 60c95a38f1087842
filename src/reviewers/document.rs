//! Personas, specifications and context as people save them.

use crate::{
    api::{Sources, ValueFrom},
    base::Failure,
};

/// The key that `from` names, which is usually a file's name.
pub fn name(from: &ValueFrom) -> &str {
    from.config_map_key_ref.as_ref().or(from.secret_key_ref.as_ref()).map_or("", |at| &at.key)
}

pub fn read(field: &str, from: &ValueFrom, sources: &Sources) -> Result<String, Failure> {
    text(&format!("{field}: {}", name(from)), sources.bytes(from)?)
}

/// UTF-8 with any line ends. Another encoding is refused, since a guess could change what a criterion asks for.
pub fn text(label: &str, bytes: &[u8]) -> Result<String, Failure> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0') && !text.starts_with("%PDF"));
    let refusal = || Failure::invalid(format!("{label} is not UTF-8 text. Save it as Markdown or text, in UTF-8."));
    let text = text.ok_or_else(refusal)?.trim_start_matches('\u{feff}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn a_mark_and_line_ends_do_not_matter_and_other_encodings_are_refused() {
        for saved in ["- 5 €\n- b\n", "\u{feff}- 5 €\r\n- b\r\n", "- 5 €\r- b"] {
            assert_eq!(text("spec.md", saved.as_bytes()).unwrap(), "- 5 €\n- b");
        }
        for saved in [&b"- 5 \x80"[..], b"-\0 \0a\0", b"%PDF-1.7"] {
            assert!(text("spec.md", saved).unwrap_err().message.starts_with("spec.md is not UTF-8"));
        }
    }
}
