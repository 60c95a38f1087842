//! Messages and addresses with their changing parts taken out, so that one error keeps one cause.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use url::Url;

use crate::evidence::text::clip;

/// How many characters of an error's message a finding quotes.
pub const MAX_MESSAGE: usize = 300;
/// How many tell one error from another. Further on, a message tends to hold data.
const MAX_CAUSE: usize = 160;
/// How many of an address are shown, and how many of one that holds its own data.
const MAX_ADDRESS: (usize, usize) = (200, 40);

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// Numbers, hashes and keys: any word with a digit in it.
static CHANGING: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|\w*\d\w*"));
/// The hash that a bundler puts in a file's name.
static BUNDLE_HASH: LazyLock<Regex> = LazyLock::new(|| pattern(r"[-.][\w-]?\w*[A-Z\d][\w-]*(\.(?:m?js|css))$"));
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:https?|wss?)://[^\s'"()]+"#));

/// The path alone: hosts differ between environments, and queries hold data.
pub fn stable_path(address: &str) -> String {
    let url = Url::parse(address).ok().filter(Url::has_host);
    let path = url.as_ref().map_or("", Url::path);
    CHANGING.replace_all(&BUNDLE_HASH.replace(path, "$1"), "*").into_owned()
}

pub fn stable_message(message: &str) -> String {
    let first_line = message.trim().lines().next().unwrap_or_default();
    let without_hosts = ADDRESS.replace_all(first_line, |address: &Captures| stable_path(&address[0]));
    clip(&CHANGING.replace_all(&without_hosts, "*"), MAX_CAUSE)
}

/// An address for people to read. Its query and credentials may be secret.
pub fn shown_address(address: &str) -> String {
    match Url::parse(address) {
        Ok(url) if url.has_host() => {
            clip(&format!("{}{}", url.origin().ascii_serialization(), url.path()), MAX_ADDRESS.0)
        }
        _ => clip(address, MAX_ADDRESS.1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_keeps_its_cause_across_hosts_records_and_builds() {
        assert_eq!(stable_path("http://a:1/api/orders/17?t=1"), stable_path("https://b/api/orders/9021"));
        assert_eq!(stable_path("http://a/assets/index-BxQkLmZa.js"), stable_path("http://a/assets/index-4f9c01aa.js"));
        assert_ne!(stable_path("http://a/api/orders"), stable_path("http://a/api/users"));
    }

    #[test]
    fn a_message_keeps_its_cause_when_its_numbers_change() {
        let message = |id: &str, port: u16| stable_message(&format!("No order {id} at http://x:{port}/o\n  at a.js"));
        assert_eq!(message("17", 80), message("3f2b8c1e-aaaa-4bbb-8ccc-0123456789ab", 8080));
    }

    #[test]
    fn credentials_and_queries_are_not_shown() {
        assert_eq!(shown_address("https://me:pw@shop.test/a?token=1"), "https://shop.test/a");
    }
}
