//! The visitor's token, encrypted in cookies, so that every replica can read it and nobody else.
//!
//! Cookies know no ports: through a forwarded port, any other server on the visitor's machine is sent them too.

use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use axum::http::{HeaderMap, header};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jiff::{SignedDuration, Timestamp};

use super::HOME;
use crate::{base::Signer, server::Refusal};

const LIFETIME: SignedDuration = SignedDuration::from_hours(12);

/// A browser keeps 4096 bytes of one cookie, and an OIDC token with many groups is longer.
const NAMES: [&str; 3] = ["sightline-0", "sightline-1", "sightline-2"];
const COOKIE_BYTES: usize = 3800;

fn key(signer: &Signer) -> RandomizedNonceKey {
    RandomizedNonceKey::new(&AES_256_GCM, &signer.derive("dashboard session")).expect("the key has 256 bits")
}

/// The headers that start a session. With `secure`, the browser keeps it off plain HTTP.
pub fn begin(signer: &Signer, token: &str, secure: bool, now: Timestamp) -> Result<HeaderMap, Refusal> {
    let too_long = || Refusal::invalid("the token is too long for a browser to keep. Use a service account's.");
    let mut encrypted = format!("{} {token}", now + LIFETIME).into_bytes();
    let nonce = key(signer).seal_in_place_append_tag(Aad::empty(), &mut encrypted).map_err(|_| too_long())?;
    let value = BASE64_URL_SAFE_NO_PAD.encode([&nonce.as_ref()[..], &encrypted].concat());
    if value.len() > NAMES.len() * COOKIE_BYTES { Err(too_long()) } else { Ok(cookies(&value, secure)) }
}

pub fn end() -> HeaderMap {
    cookies("", false)
}

fn cookies(value: &str, secure: bool) -> HeaderMap {
    let secure = if secure { "; Secure" } else { "" };
    let cookie = |(index, name): (usize, &str)| {
        let part: String = value.chars().skip(index * COOKIE_BYTES).take(COOKIE_BYTES).collect();
        let age = if part.is_empty() { 0 } else { LIFETIME.as_secs() };
        let cookie = format!("{name}={part}; Path={HOME}; Max-Age={age}; HttpOnly; SameSite=Lax{secure}");
        (header::SET_COOKIE, cookie.parse().expect("the value is base64"))
    };
    NAMES.into_iter().enumerate().map(cookie).collect()
}

/// The token of the request's session, if it has one that is whole and has not run out.
pub fn token(signer: &Signer, request: &HeaderMap, now: Timestamp) -> Option<String> {
    let lines: Vec<_> =
        request.get_all(header::COOKIE).iter().map(|it| String::from_utf8_lossy(it.as_bytes())).collect();
    let cookies = || lines.iter().flat_map(|line| line.split(';')).filter_map(|pair| pair.trim().split_once('='));
    let value: String = NAMES.iter().filter_map(|name| Some(cookies().find(|(it, _)| it == name)?.1)).collect();
    let mut bytes = BASE64_URL_SAFE_NO_PAD.decode(value).ok()?;
    let (nonce, encrypted) = bytes.split_first_chunk_mut::<NONCE_LEN>()?;
    let opened = key(signer).open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), encrypted).ok()?;
    let (until, token) = str::from_utf8(opened).ok()?.split_once(' ')?;
    (now < until.parse().ok()?).then(|| token.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Store;

    const NOW: Timestamp = Timestamp::UNIX_EPOCH;

    async fn signer() -> Signer {
        Signer::open(&Store::memory(), "").await.unwrap()
    }

    /// What a browser sends back.
    fn returned(response: &HeaderMap) -> HeaderMap {
        let pairs: Vec<_> = response.values().map(|set| set.to_str().unwrap().split(';').next().unwrap()).collect();
        assert!(pairs.iter().all(|pair| pair.len() < 4096));
        HeaderMap::from_iter([(
            header::COOKIE,
            format!("other=é; {}", pairs.join("; ")).into_bytes().try_into().unwrap(),
        )])
    }

    #[tokio::test]
    async fn a_token_longer_than_one_cookie_comes_back_whole() {
        let (signer, long) = (signer().await, "x".repeat(7000));
        assert_eq!(token(&signer, &returned(&begin(&signer, &long, true, NOW).unwrap()), NOW), Some(long));
        assert!(begin(&signer, &"x".repeat(9000), true, NOW).is_err());
    }

    #[tokio::test]
    async fn a_session_is_of_no_use_to_another_operator_or_after_its_time() {
        let (ours, theirs) = (signer().await, signer().await);
        let request = returned(&begin(&ours, "secret", false, NOW).unwrap());
        assert_eq!((token(&theirs, &request, NOW), token(&ours, &request, NOW + LIFETIME)), (None, None));
        assert_eq!(token(&ours, &returned(&end()), NOW), None);
    }
}
