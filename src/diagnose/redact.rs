//! Takes the values of Secrets out of what a program printed.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use regex::Regex;

use crate::api::Sources;

/// Shorter values would match all over the text, and so give themselves away.
const SHORTEST: usize = 4;

pub const REDACTED: &str = "[redacted]";

pub struct Redactor(Option<Regex>);

impl Redactor {
    pub fn of(sources: &Sources) -> Self {
        Self::new(sources.secrets())
    }

    pub fn new(secrets: impl Iterator<Item = String>) -> Self {
        let mut forms: Vec<String> =
            secrets.flat_map(|secret| forms(&secret)).filter(|form| form.len() >= SHORTEST).collect();
        forms.sort_by_key(|form| std::cmp::Reverse(form.len()));
        let any = forms.iter().map(|form| regex::escape(form)).collect::<Vec<_>>().join("|");
        let build =
            || regex::RegexBuilder::new(&any).size_limit(usize::MAX).build().expect("escaped text is a valid pattern");
        Self((!forms.is_empty()).then(build))
    }

    pub fn clean(&self, text: &str) -> String {
        self.0.as_ref().map_or_else(|| text.to_owned(), |secrets| secrets.replace_all(text, REDACTED).into_owned())
    }
}

/// A log has one line at a time, and may show a value encoded, or only the password of a connection string.
fn forms(secret: &str) -> Vec<String> {
    let password = url::Url::parse(secret).ok().and_then(|url| url.password().map(str::to_owned));
    let parts = secret.lines().map(|line| line.trim().to_owned()).chain(password);
    let spellings = |part: String| {
        let json = serde_json::Value::from(part.as_str()).to_string();
        let form: String = url::form_urlencoded::byte_serialize(part.as_bytes()).collect();
        let unescaped = percent_encoding::percent_decode_str(&part).decode_utf8_lossy().into_owned();
        [
            json[1..json.len() - 1].to_owned(),
            form.replace('+', "%20"),
            form,
            STANDARD_NO_PAD.encode(&part),
            unescaped,
            part,
        ]
    };
    parts.filter(|part| part.len() >= SHORTEST).flat_map(spellings).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_goes_in_every_spelling_that_a_log_gives_it() {
        let secrets = ["p@ss \"word", "postgres://shop:hunter2@db/shop", "line one\nline two", "ab"].map(String::from);
        let log = r#"p@ss "word p@ss \"word p%40ss+%22word p%40ss%20%22word cEBzcyAid29yZA hunter2 line two about"#;
        assert_eq!(Redactor::new(secrets.into_iter()).clean(log), "[redacted] ".repeat(7) + "about");
    }
}
