//! Takes the values of Secrets out of text. `browser/src/secrets/forms.json` defines their forms, for the driver too.

use std::{cmp::Reverse, collections::BTreeMap, iter::successors, sync::LazyLock};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use regex::{Regex, RegexBuilder, escape};
use serde::Deserialize;

/// Shorter values would match all over a log, and so give themselves away.
const SHORTEST: usize = 4;

pub const REDACTED: &str = "[redacted]";

pub struct Redactor(Option<Patterns>);

struct Patterns {
    any: Regex,
    /// Without the secrets that were cut short.
    whole: Regex,
}

impl Redactor {
    /// For what a program printed.
    pub fn new(secrets: impl Iterator<Item = String>) -> Self {
        Self::from_length(SHORTEST, secrets)
    }

    /// For a short message.
    pub fn of_any_length(secrets: impl Iterator<Item = String>) -> Self {
        Self::from_length(1, secrets)
    }

    fn from_length(shortest: usize, secrets: impl Iterator<Item = String>) -> Self {
        let mut parts: Vec<String> =
            secrets.flat_map(|secret| FORMS.parts_of(&secret)).filter(|part| part.len() >= shortest).collect();
        parts.sort_by_cached_key(|part| (Reverse(part.len()), part.clone()));
        parts.dedup();
        let either = |forms: Vec<String>| {
            RegexBuilder::new(&forms.join("|")).size_limit(usize::MAX).build().expect("escaped text is a valid pattern")
        };
        Self((!parts.is_empty()).then(|| Patterns {
            any: either(parts.iter().flat_map(|part| FORMS.whole(part).into_iter().chain(FORMS.cut(part))).collect()),
            whole: either(parts.iter().flat_map(|part| FORMS.whole(part)).collect()),
        }))
    }

    pub fn clean(&self, text: &str) -> String {
        let Some(Patterns { any, whole }) = &self.0 else { return text.to_owned() };
        // One match may end in the middle of another secret, whose rest must not be left.
        let overlapping =
            successors(whole.find(text), |found| whole.find_at(text, text.ceil_char_boundary(found.start() + 1)));
        let mut spans: Vec<_> = any.find_iter(text).chain(overlapping).collect();
        spans.sort_by_key(|span| span.start());
        let (mut clean, mut done) = (String::new(), 0);
        for span in spans {
            if span.start() >= done {
                clean.extend([&text[done..span.start()], REDACTED]);
            }
            done = done.max(span.end());
        }
        clean + &text[done..]
    }
}

/// Credentials that no Secret holds, since a login earned them or the browser put them together. The group is the secret.
static CREDENTIALS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    // The quotes may be those of JSON within JSON. Go writes a header's values in brackets.
    let assigned = r#"\\?["']?\s*(?:=>|[:=])\s*\[?\\?["']?"#;
    let name = r"(?:sess(?:ion)?(?:[-_]?id)?|\bsid|_sid|token|jwt|auth|secret|api[-_]?key|passw(?:or)?d)";
    let patterns = [
        format!(r#"(?i)cookie{assigned}([^\s"'=;]+=[^\s"';\\\]]*(?:; ?[^\s"'=;]+=[^\s"';\\\]]*)*)"#),
        format!(r#"(?i)authorization{assigned}(?:[a-z]+ )?([-\w.~+/=%]{{8,}})"#),
        format!(r#"(?i){name}{assigned}([-\w.~+/=%:|]*\d[-\w.~+/=%:|]*)"#),
        r"\b(?:Bearer|Basic) ([-\w.~+/]*[\d=][-\w.~+/=]*|[a-zA-Z]{20,})".into(),
        r"\b(eyJ[-\w]{8,}\.[-\w]{8,}\.[-\w]*)".into(),
    ];
    patterns.iter().map(|pattern| Regex::new(pattern).expect("the tests use this pattern")).collect()
});
/// A shorter value after a telling name is more likely a count or a line's number.
const SHORTEST_CREDENTIAL: usize = 8;

/// Takes out of a log's line what looks like a credential: cookies, an Authorization header, a token after its name.
pub fn hide_credentials(line: String) -> String {
    CREDENTIALS.iter().fold(line, |mut line, pattern| {
        let found = pattern.captures_iter(&line).filter_map(|found| Some(found.get(1)?.range()));
        let spans: Vec<_> = found.filter(|span| span.len() >= SHORTEST_CREDENTIAL).collect();
        spans.into_iter().rev().for_each(|span| line.replace_range(span, REDACTED));
        line
    })
}

static FORMS: LazyLock<Forms> = LazyLock::new(|| {
    let file = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/browser/src/secrets/forms.json"));
    serde_json::from_str(file).expect("the tests read this file")
});

/// `forms.js`, beside the file, says what each field means.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Forms {
    parts: Vec<Part>,
    shortest_derived: usize,
    percent: String,
    escapes: BTreeMap<char, Vec<String>>,
    longest_spelled_out: usize,
    kept_in_addresses: Vec<String>,
    telling_start: usize,
    after_start: String,
}

#[derive(Deserialize)]
struct Part {
    pattern: String,
    shortest: usize,
}

impl Forms {
    /// A secret, and the parts of it that may show alone.
    fn parts_of(&self, secret: &str) -> Vec<String> {
        let long_enough = |part: &String| part.len() >= self.shortest_derived;
        let mut parts = vec![secret.to_owned()];
        for Part { pattern, shortest } in &self.parts {
            let pattern = Regex::new(&format!("(?i){pattern}")).expect("the tests use this pattern");
            let found = pattern.captures_iter(secret).map(|found| found[1].to_owned());
            parts.extend(found.filter(|part| part.len() >= *shortest));
        }
        parts.extend(url::Url::parse(secret).ok().and_then(|url| url.password().map(Into::into)).filter(long_enough));
        let decoded = parts.iter().map(|part| percent_encoding::percent_decode_str(part).decode_utf8_lossy().into());
        decoded.filter(long_enough).chain(parts.iter().cloned()).collect()
    }

    /// Patterns for all of a part, as it is and as addresses, JSON, HTML and base64 write it.
    fn whole(&self, part: &str) -> Vec<String> {
        let mut forms = if part.chars().count() > self.longest_spelled_out {
            self.encodings(part).iter().map(|form| escape(form)).collect()
        } else {
            vec![part.chars().map(|character| self.spell(character)).collect::<String>()]
        };
        forms.extend((part.len() >= self.shortest_derived).then(|| escape(&STANDARD_NO_PAD.encode(part))));
        forms
    }

    /// The pattern for a long part that was cut short.
    fn cut(&self, part: &str) -> Option<String> {
        let start: String = part.chars().take(self.telling_start).map(|character| self.spell(character)).collect();
        (part.chars().count() > self.telling_start).then(|| start + &self.after_start)
    }

    fn spell(&self, character: char) -> String {
        let plain = character.to_string();
        if character.is_ascii_alphanumeric() {
            return plain;
        }
        let mut forms =
            vec![plain.bytes().map(|byte| format!("{}(?i-u:{byte:02X})", self.percent)).collect::<String>()];
        forms.extend(self.escapes.get(&character).into_iter().flatten().cloned());
        forms.extend([in_json(&in_json(&plain)), in_json(&plain), plain].map(|form| escape(&form)));
        forms.dedup();
        format!("(?:{})", forms.join("|"))
    }

    fn encodings(&self, part: &str) -> Vec<String> {
        let in_address = |kept: &String| {
            let encode = |byte: u8| match char::from(byte) {
                plain if plain.is_ascii_alphanumeric() || kept.contains(plain) => plain.to_string(),
                _ => format!("%{byte:02X}"),
            };
            let encoded: String = part.bytes().map(encode).collect();
            [encoded.replace("%20", "+"), encoded]
        };
        let mut forms: Vec<_> =
            self.kept_in_addresses.iter().flat_map(in_address).chain([in_json(part), part.to_owned()]).collect();
        forms.dedup();
        forms
    }
}

fn in_json(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json[1..json.len() - 1].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Deserialize)]
    struct Case {
        name: String,
        secrets: Vec<String>,
        text: String,
        clean: String,
        log: Option<String>,
    }

    #[test]
    fn a_log_loses_the_credentials_that_no_secret_holds_and_keeps_its_traces() {
        for (line, clean) in [
            ("Authorization: Basic Y2xlcms6aHVudGVyMg==", "Authorization: Basic [redacted]"),
            (r#"{"cookie":"a=b; shop=k3Jd9sLq0P","path":"/"}"#, r#"{"cookie":"[redacted]","path":"/"}"#),
            ("map[Cookie:[shop=k3Jd9sLq0P] Accept:[*/*]]", "map[Cookie:[[redacted]] Accept:[*/*]]"),
            ("'HTTP_AUTHORIZATION': 'abcdefghijkl'", "'HTTP_AUTHORIZATION': '[redacted]'"),
            (
                "GET /a?access_token=k3Jd9sLq0P&page=2 sessionid=9f8e7d6c5b",
                "GET /a?access_token=[redacted]&page=2 sessionid=[redacted]",
            ),
            (
                "refused Bearer k3Jd9sLq0P and eyJhbGciOiJI.eyJzdWIiOiIx.c2ln",
                "refused Bearer [redacted] and [redacted]",
            ),
        ] {
            assert_eq!(hide_credentials(line.into()), clean);
        }
        for line in [
            "    at Session.load (/app/session.js:120:17)",
            "Basic authentication failed",
            "InvalidToken: unexpected end",
            "tokens: 12",
        ] {
            assert_eq!(hide_credentials(line.into()), line);
        }
    }

    #[test]
    fn a_secret_is_hidden_in_the_same_forms_as_the_driver_hides() {
        let table = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/capture/redaction.json")).unwrap();
        for Case { name, secrets, text, clean, log } in serde_json::from_slice::<Vec<Case>>(&table).unwrap() {
            assert_eq!(Redactor::of_any_length(secrets.iter().cloned()).clean(&text), clean, "{name}");
            assert_eq!(Redactor::new(secrets.into_iter()).clean(&text), log.unwrap_or(clean), "{name}");
        }
    }
}
