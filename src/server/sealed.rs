//! Values that every replica can read, and that nobody else can read or change.

use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Serialize, de::DeserializeOwned};

use crate::base::Signer;

fn key(signer: &Signer, purpose: &str) -> RandomizedNonceKey {
    RandomizedNonceKey::new(&AES_256_GCM, &signer.derive(purpose)).expect("the key has 256 bits")
}

/// Text that is fit for a cookie, and opens only for the same `purpose`.
pub fn seal(signer: &Signer, purpose: &str, value: &impl Serialize) -> String {
    let mut bytes = serde_json::to_vec(value).expect("the value is plain data");
    let nonce = key(signer, purpose).seal_in_place_append_tag(Aad::empty(), &mut bytes).expect("the value is small");
    BASE64_URL_SAFE_NO_PAD.encode([&nonce.as_ref()[..], &bytes].concat())
}

pub fn open<T: DeserializeOwned>(signer: &Signer, purpose: &str, sealed: &[u8]) -> Option<T> {
    let mut bytes = BASE64_URL_SAFE_NO_PAD.decode(sealed).ok()?;
    let (nonce, encrypted) = bytes.split_first_chunk_mut::<NONCE_LEN>()?;
    let nonce = Nonce::assume_unique_for_key(*nonce);
    serde_json::from_slice(key(signer, purpose).open_in_place(nonce, Aad::empty(), encrypted).ok()?).ok()
}

/// 256 bits that nobody can guess, in 43 characters that need no escaping.
pub fn secret() -> String {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}
