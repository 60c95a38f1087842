//! The operator's key and what it vouches for: links, its own Jobs, and who approved a run.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use kube::ResourceExt;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use sha2::Sha256;

use crate::{
    api::{AcceptanceReview, request::APPROVE_ANNOTATION},
    evidence::{Failure, Reason},
    pipeline::order::Order,
    store::{Scope, Store, unavailable},
};

/// Outside every scope, so no worker and no link can name it.
const KEY: &str = "signing-key";
const KEY_BYTES: usize = 32;
const SIGNATURE_BYTES: usize = 18;

const ORDER_ANNOTATION: &str = "sightline.dev/order";
const ORDER_SIGNATURE_ANNOTATION: &str = "sightline.dev/order-signature";
pub(super) const APPROVER_ANNOTATION: &str = "sightline.dev/approved-by";

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.');

#[derive(Clone)]
pub struct Signer {
    key: Hmac<Sha256>,
    pub(super) base_url: String,
}

impl Signer {
    /// Reads the key, which the first replica to start makes. Links begin with `base_url`.
    pub async fn open(store: &Store, base_url: &str) -> Result<Self, Failure> {
        if !store.exists(KEY).await? {
            store.create(KEY, random::<KEY_BYTES>()?.to_vec().into()).await?;
        }
        let key = store.get(KEY).await?.filter(|key| key.len() == KEY_BYTES);
        let key = key.and_then(|key| Hmac::new_from_slice(&key).ok()).ok_or_else(|| {
            Failure::new(
                Reason::StoreCorrupt,
                format!("{KEY} is damaged. Delete it from the store to have a new one made."),
            )
        })?;
        Ok(Self { key, base_url: base_url.trim_end_matches('/').to_owned() })
    }

    /// The link to `file` of a run's latest judgement, without a host.
    pub fn run_path(&self, scope: &Scope, run: u32, file: &str) -> String {
        self.path(&scope.key(&format!("runs/{run}")), file)
    }

    pub fn run_url(&self, scope: &Scope, run: u32, file: &str) -> String {
        format!("{}{}", self.base_url, self.run_path(scope, run, file))
    }

    pub fn snapshot_url(&self, scope: &Scope, number: u32, file: &str) -> String {
        format!("{}{}", self.base_url, self.path(&scope.key(&format!("snapshots/{number}")), file))
    }

    fn path(&self, subject: &str, file: &str) -> String {
        format!("/artifacts/{subject}/{}/{}", self.sign(&["link", subject]), utf8_percent_encode(file, ESCAPED))
    }

    pub(super) fn opens(&self, subject: &str, signature: &str) -> bool {
        self.verify(&["link", subject], signature)
    }

    /// What the Job `job` must carry for its pods to be given `order`. A copy under another name gets nothing.
    pub fn job_annotations(&self, order: &Order, job: &str) -> BTreeMap<String, String> {
        let signature = self.sign(&["job", &order.key(), job]);
        [(ORDER_ANNOTATION.into(), order.key()), (ORDER_SIGNATURE_ANNOTATION.into(), signature)].into()
    }

    /// The key of the order that the operator gave to `job`.
    pub(super) fn order_of<'a>(&self, job: &'a impl ResourceExt) -> Option<&'a str> {
        let (key, signature) =
            (job.annotations().get(ORDER_ANNOTATION)?, job.annotations().get(ORDER_SIGNATURE_ANNOTATION)?);
        let at_home = key.split('/').next() == job.namespace().as_deref();
        (at_home && self.verify(&["job", key, &job.name_any()], signature)).then_some(key)
    }

    /// The value of [`APPROVER_ANNOTATION`] which says that `user` made the approval `request`.
    pub(super) fn vouch(&self, review: &AcceptanceReview, request: &str, user: &str) -> String {
        format!("{user} {}", self.sign(&["approval", &review.uid().unwrap_or_default(), request, user]))
    }

    /// Who asked for the approval that `review` is annotated with, if they asked through the API.
    pub fn approver(&self, review: &AcceptanceReview) -> Option<String> {
        let request = review.annotations().get(APPROVE_ANNOTATION)?;
        let (user, signature) = review.annotations().get(APPROVER_ANNOTATION)?.rsplit_once(' ')?;
        self.verify(&["approval", &review.uid()?, request, user], signature).then(|| user.to_owned())
    }

    /// A key for another use, which every replica arrives at.
    pub(super) fn derive(&self, purpose: &str) -> [u8; 32] {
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

    fn sign(&self, parts: &[&str]) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(&self.mac(parts).finalize().into_bytes()[..SIGNATURE_BYTES])
    }

    fn verify(&self, parts: &[&str], signature: &str) -> bool {
        let signature = BASE64_URL_SAFE_NO_PAD.decode(signature).unwrap_or_default();
        signature.len() == SIGNATURE_BYTES && self.mac(parts).verify_truncated_left(&signature).is_ok()
    }
}

pub(super) fn random<const N: usize>() -> Result<[u8; N], Failure> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(unavailable)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn link(store: &Store) -> String {
        Signer::open(store, "https://s.example/").await.unwrap().run_url(&Scope::of_uid("a", "1"), 3, "é #1.png")
    }

    #[tokio::test]
    async fn replicas_of_one_store_give_the_same_links_and_another_store_does_not() {
        let store = Store::memory();
        let first = link(&store).await;
        assert!(first.starts_with("https://s.example/artifacts/a/uid-1/runs/3/"), "{first}");
        assert!(first.ends_with("/%C3%A9%20%231.png"), "{first}");
        assert_eq!(first, link(&store).await);
        assert_ne!(first, link(&Store::memory()).await);
    }

    #[tokio::test]
    async fn an_emptied_key_is_an_error_and_not_a_key_that_anyone_knows() {
        let store = Store::memory();
        store.put(KEY, "".into()).await.unwrap();
        assert_eq!(Signer::open(&store, "").await.err().unwrap().reason, Reason::StoreCorrupt);
    }

    #[tokio::test]
    async fn the_start_of_a_signature_is_not_enough() {
        let signer = Signer::open(&Store::memory(), "").await.unwrap();
        let signature = signer.sign(&["link", "a"]);
        assert!(signer.opens("a", &signature));
        assert!(!signer.opens("a", &signature[..4]) && !signer.opens("a", "") && !signer.opens("b", &signature));
    }
}
