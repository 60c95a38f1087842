//! Signed links to artifacts, and the stored key that signs them.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Scope, Store, unavailable};
use crate::base::{Failure, Reason, Signer};

/// Outside every scope, so no worker and no link can name it.
const KEY: &str = "signing-key";
const KEY_BYTES: usize = 32;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.');

impl Signer {
    /// Reads the key, which the first replica to start makes. Links begin with `base_url`.
    pub async fn open(store: &Store, base_url: &str) -> Result<Self, Failure> {
        if !store.exists(KEY).await? {
            store.create(KEY, random::<KEY_BYTES>()?.to_vec().into()).await?;
        }
        let key = store.get(KEY).await?.filter(|key| key.len() == KEY_BYTES);
        key.and_then(|key| Self::new(&key, base_url)).ok_or_else(|| {
            Failure::new(
                Reason::StoreCorrupt,
                format!("{KEY} is damaged. Delete it from the store to have a new one made."),
            )
        })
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

    pub(crate) fn opens(&self, subject: &str, signature: &str) -> bool {
        self.verify(&["link", subject], signature)
    }
}

fn random<const N: usize>() -> Result<[u8; N], Failure> {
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
