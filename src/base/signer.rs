//! The operator's key. What it vouches for is with each subject: `store::links`, `pipeline::grant` and `api::approver`.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

const SIGNATURE_BYTES: usize = 18;

#[derive(Clone)]
pub struct Signer {
    key: Hmac<Sha256>,
    pub(crate) base_url: String,
}

impl Signer {
    /// Links begin with `base_url`.
    pub(crate) fn new(key: &[u8], base_url: &str) -> Option<Self> {
        Some(Self { key: Hmac::new_from_slice(key).ok()?, base_url: base_url.trim_end_matches('/').to_owned() })
    }

    /// A key for another use, which every replica arrives at.
    pub(crate) fn derive(&self, purpose: &str) -> [u8; 32] {
        self.mac(&["key", purpose]).finalize().into_bytes().into()
    }

    fn mac(&self, parts: &[&str]) -> Hmac<Sha256> {
        let mut mac = self.key.clone();
        for part in parts {
            mac.update(&(part.len() as u64).to_be_bytes());
            mac.update(part.as_bytes());
        }
        mac
    }

    pub(crate) fn sign(&self, parts: &[&str]) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(&self.mac(parts).finalize().into_bytes()[..SIGNATURE_BYTES])
    }

    pub(crate) fn verify(&self, parts: &[&str], signature: &str) -> bool {
        let signature = BASE64_URL_SAFE_NO_PAD.decode(signature).unwrap_or_default();
        signature.len() == SIGNATURE_BYTES && self.mac(parts).verify_truncated_left(&signature).is_ok()
    }
}
