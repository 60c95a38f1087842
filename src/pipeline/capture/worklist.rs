//! What the shards of one capture leave for one another in the store.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{
    base::Failure,
    capture::{Outcome, Prepared},
    evidence::{
        Shot,
        manifest::{BrowserInfo, PageFailure, PageInfo},
        proof::Coverage,
    },
    pipeline::order::CaptureOrder,
    store::{Files, Store},
};

#[derive(Clone, Copy)]
pub struct Worklist<'a> {
    pub order: &'a CaptureOrder,
    pub store: &'a Store,
    pub shard: u32,
}

/// What the first shard worked out.
#[derive(Default, Serialize, Deserialize)]
pub struct Outline {
    pub browser: BrowserInfo,
    pub pages: Vec<PageInfo>,
    #[serde(default)]
    pub coverage: Option<Coverage>,
    pub failures: Vec<PageFailure>,
    pub notes: Vec<String>,
    /// The name of each task.
    pub tasks: Vec<String>,
    /// The tasks themselves and the logins' state, encrypted, since both hold secrets.
    pub encrypted: String,
}

impl Outline {
    pub fn new(prepared: &Prepared, browser: BrowserInfo, encrypted: String) -> Self {
        let (pages, failures, notes) = (prepared.pages.clone(), prepared.failures.clone(), prepared.notes.clone());
        Self {
            browser,
            pages,
            coverage: prepared.coverage,
            failures,
            notes,
            tasks: prepared.tasks.iter().map(|task| task.stem.clone()).collect(),
            encrypted,
        }
    }
}

/// A task whose files are in the store.
#[derive(Serialize, Deserialize)]
pub struct Done {
    pub outcome: Outcome,
    #[serde(default)]
    pub reloads: Vec<Shot>,
    pub files: Files,
}

impl Worklist<'_> {
    pub async fn is_sealed(&self) -> Result<bool, Failure> {
        Ok(self.store.snapshot(&self.order.scope, self.order.number).await?.is_some())
    }

    /// Whether `turn` falls to this shard: it does to the first that asks, and to the pods that replace it.
    pub async fn takes_turn(&self, turn: &str) -> Result<bool, Failure> {
        let key = self.order.work(&format!("turns/{turn}.json"));
        Ok(self.store.create_json(&key, &self.shard).await? || self.store.get_json(&key).await? == Some(self.shard))
    }

    /// False if any pod has started this flow before.
    pub async fn claim_flow(&self, task: usize) -> Result<bool, Failure> {
        // A write that succeeded may be sent again and be refused, so the claim is one that this call can recognise.
        let (key, claim) = (self.order.work(&format!("claims/{task}.json")), jiff::Timestamp::now());
        Ok(self.store.create_json(&key, &claim).await? || self.store.get_json(&key).await? == Some(claim))
    }

    pub async fn outline(&self) -> Result<Option<Outline>, Failure> {
        self.store.get_json(&self.order.work("outline.json")).await
    }

    pub async fn publish(&self, outline: &Outline) -> Result<bool, Failure> {
        self.store.create_json(&self.order.work("outline.json"), outline).await
    }

    pub async fn finish(&self, task: usize, done: &Done) -> Result<(), Failure> {
        self.store.put_json(&self.order.work(&format!("done/{task}.json")), done).await
    }

    pub async fn done(&self, task: usize) -> Result<Option<Done>, Failure> {
        self.store.get_json(&self.order.work(&format!("done/{task}.json"))).await
    }

    /// The numbers of the tasks that are done.
    pub async fn finished(&self) -> Result<BTreeSet<usize>, Failure> {
        let entries = self.store.list(&self.order.work("done")).await?;
        Ok(entries
            .iter()
            .filter_map(|entry| entry.key.rsplit('/').next()?.strip_suffix(".json")?.parse().ok())
            .collect())
    }
}
