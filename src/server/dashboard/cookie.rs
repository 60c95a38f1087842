//! Encrypted cookies.
//!
//! Cookies know no ports: through a forwarded port, any other server on the visitor's machine is sent them too.

use axum::http::{HeaderMap, HeaderName, header};
use jiff::SignedDuration;
use serde::{Serialize, de::DeserializeOwned};

use super::HOME;
use crate::{
    base::Signer,
    server::{sealed, session},
};

pub const SESSION: Cookie = Cookie { name: "sightline-session", path: HOME, lifetime: session::LIFETIME };

pub struct Cookie<'a> {
    pub name: &'a str,
    pub path: &'a str,
    pub lifetime: SignedDuration,
}

impl Cookie<'_> {
    /// With `secure`, the browser keeps it off plain HTTP.
    pub fn set(&self, signer: &Signer, value: &impl Serialize, secure: bool) -> (HeaderName, String) {
        self.header(&sealed::seal(signer, &self.purpose(), value), self.lifetime, secure)
    }

    pub fn remove(&self) -> (HeaderName, String) {
        self.header("", SignedDuration::ZERO, false)
    }

    pub fn read<T: DeserializeOwned>(&self, signer: &Signer, request: &HeaderMap) -> Option<T> {
        let pairs = request.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|&it| it == b';'));
        let mut values =
            pairs.filter_map(|pair| pair.trim_ascii().strip_prefix(self.name.as_bytes())?.strip_prefix(b"="));
        values.find_map(|value| sealed::open(signer, &self.purpose(), value))
    }

    fn purpose(&self) -> String {
        format!("cookie {}", self.name)
    }

    fn header(&self, value: &str, age: SignedDuration, secure: bool) -> (HeaderName, String) {
        let (Self { name, path, .. }, age, secure) = (self, age.as_secs(), if secure { "; Secure" } else { "" });
        (header::SET_COOKIE, format!("{name}={value}; Path={path}; Max-Age={age}; HttpOnly; SameSite=Lax{secure}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Store;

    #[tokio::test]
    async fn a_cookie_is_of_no_use_to_another_operator_or_under_another_name() {
        let signer = async || Signer::open(&Store::memory(), "").await.unwrap();
        let (ours, theirs) = (signer().await, signer().await);
        let (_, set) = SESSION.set(&ours, &"secret", true);
        let value = set.split(['=', ';']).nth(1).unwrap();
        let line = format!("other=é; sightline-session=stale; sightline-session={value}; renamed={value}");
        let request = HeaderMap::from_iter([(header::COOKIE, line.into_bytes().try_into().unwrap())]);
        assert_eq!(SESSION.read::<String>(&ours, &request).as_deref(), Some("secret"));
        assert_eq!(SESSION.read::<String>(&theirs, &request), None);
        assert_eq!(Cookie { name: "renamed", ..SESSION }.read::<String>(&ours, &request), None);
    }
}
