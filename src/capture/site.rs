//! Turns the spec's paths into addresses.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;

use crate::base::Failure;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// The target's address.
#[derive(Clone, Debug)]
pub struct Site(Url);

impl Site {
    pub fn parse(address: Option<&str>) -> Result<Self, Failure> {
        let address = address.ok_or_else(|| Failure::invalid("target.url is required"))?;
        let url =
            Url::parse(address).map_err(|error| Failure::invalid(format!("target.url is not an address: {error}")))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(Failure::invalid("target.url must start with http:// or https://"));
        }
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Failure::invalid("target.url must not hold a user name or password; use target.basicAuth"));
        }
        Ok(Self(url))
    }

    pub fn home(&self) -> &Url {
        &self.0
    }

    fn base_path(&self) -> &str {
        self.0.path().trim_end_matches('/')
    }

    /// `path` below the target. `/` is the target's address just as it was given.
    pub fn at(&self, path: &str) -> Url {
        if path == "/" {
            return self.0.clone();
        }
        let address =
            format!("{}{}/{}", self.0.origin().ascii_serialization(), self.base_path(), path.trim_start_matches('/'));
        Url::parse(&address).expect("any path may follow an origin")
    }

    /// The path that `at` would turn into `url`, if `url` is within the target.
    pub fn path_of(&self, url: &Url) -> Option<String> {
        let rest = url[url::Position::BeforePath..].strip_prefix(self.base_path())?;
        let below = rest.is_empty() || rest.starts_with(['/', '?', '#']);
        (url.origin() == self.0.origin() && below).then(|| format!("/{}", rest.trim_start_matches('/')))
    }

    /// The path for an address of another environment, such as a sitemap gives.
    pub fn rehost(&self, address: &str) -> Option<String> {
        let url = self.0.join(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
        let path = format!("/{}", url[url::Position::BeforePath..].trim_start_matches('/'));
        self.path_of(&self.0.join(&path).ok()?).or(Some(path))
    }
}

pub fn encode(value: &str) -> String {
    utf8_percent_encode(value, RESERVED).to_string()
}

/// `path` with each `{name}` filled in. A slash in a value stays one, as in `owner/repository`.
pub fn fill(path: &str, params: &BTreeMap<String, String>) -> String {
    let filled = |path: String, (name, value): (&String, &String)| {
        path.replace(&format!("{{{name}}}"), &encode(value).replace("%2F", "/"))
    };
    params.iter().fold(path.to_owned(), filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_lie_below_a_target_that_has_a_path_of_its_own() {
        let site = Site::parse(Some("http://shop/app/?tenant=1")).unwrap();
        assert_eq!(site.at("/").as_str(), "http://shop/app/?tenant=1");
        assert_eq!(site.at("/orders?x=1").as_str(), "http://shop/app/orders?x=1");
        assert_eq!(site.path_of(&"http://shop/application".parse().unwrap()), None);
        assert_eq!(site.rehost("https://example.com/app/a").as_deref(), Some("/a"));
        assert_eq!(site.rehost("https://example.com//other.example/a").as_deref(), Some("/other.example/a"));
    }

    #[test]
    fn a_parameter_cannot_change_the_shape_of_an_address() {
        let params = [("id".to_owned(), "a b?c#{d}".to_owned())].into();
        assert_eq!(fill("/orders/{id}", &params), "/orders/a%20b%3Fc%23%7Bd%7D");
    }

    #[test]
    fn a_password_in_the_address_is_refused_and_not_repeated() {
        let message = Site::parse(Some("http://me:hunter2@shop")).unwrap_err().message;
        assert!(message.contains("basicAuth") && !message.contains("hunter2"));
    }
}
