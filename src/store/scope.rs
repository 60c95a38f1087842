//! Where one resource's artifacts are kept.
//!
//! ```text
//! NAMESPACE/OWNER/
//!   blobs/SHA256               every file, stored once
//!   snapshots/N.json           a snapshot's index
//!   runs/N/J.json              the index of a run's Jth judgement
//!   history/…                  score rows, never pruned
//!   issues/N.json              the ids given out up to run N
//!   baseline/…                 baselines and approvals
//!   replies/…                  model replies
//!   errands/N/…                what was gathered for run N, until it is judged
//!   orders/NAME.json           what a worker is to do
//!   work/NAME/…                that worker's unfinished state
//!   damaged/…                  records that could not be read
//!   title.json                 a copy of the title that leads here
//! NAMESPACE/titles/…           the owner that holds the history of each name and history key
//! NAMESPACE/orphans/OWNER.json since when no resource has used the owner
//! _marks/NAMESPACE/OWNER/…     how far its baselines have come, and its rejections, kept apart so that a loss shows
//! ```

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::api::names::shorten;

/// No namespace can have this name.
pub(super) const MARKS: &str = "_marks";

/// The prefix of one owner's keys. It is named after the UID or the history key of the resource that first used it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scope(String);

impl Scope {
    pub fn of_uid(namespace: &str, uid: &str) -> Self {
        Self(format!("{namespace}/uid-{uid}"))
    }

    pub fn of_key(namespace: &str, history_key: &str) -> Self {
        Self(format!("{namespace}/key-{}", shorten(history_key, 120)))
    }

    /// The scope in the namespace's `folder`, if that is one.
    pub fn named(namespace: &str, folder: &str) -> Option<Self> {
        let is_plain = folder.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
        let is_owner = folder.starts_with("uid-") || folder.starts_with("key-");
        (is_plain && is_owner).then(|| Self(format!("{namespace}/{folder}")))
    }

    /// The folder of the marks of its baselines.
    pub fn marks(&self) -> String {
        format!("{MARKS}/{self}")
    }

    /// The scope that `key` lies in.
    pub fn containing(key: &str) -> Option<Self> {
        let mut parts = key.split('/');
        Some(Self(format!("{}/{}", parts.next()?, parts.next()?)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn namespace(&self) -> &str {
        self.0.split('/').next().unwrap_or_default()
    }

    /// The key of `path` within the scope.
    pub fn key(&self, path: &str) -> String {
        format!("{}/{path}", self.0)
    }

    pub fn blob(&self, digest: &str) -> String {
        self.key(&format!("blobs/{}", digest.trim_start_matches("sha256:")))
    }

    pub fn snapshot(&self, number: u32) -> String {
        self.key(&format!("snapshots/{number}.json"))
    }

    pub fn judgement(&self, run: u32, judgement: u32) -> String {
        self.key(&format!("runs/{run}/{judgement}.json"))
    }

    pub fn score_row(&self, run: u32) -> String {
        self.key(&format!("history/{run}.json"))
    }

    pub fn order(&self, name: &str) -> String {
        self.key(&format!("orders/{name}.json"))
    }

    /// The folder for the unfinished state of the order `name`.
    pub fn work(&self, name: &str) -> String {
        self.key(&format!("work/{name}"))
    }

    /// The folder of what was gathered for `run`.
    pub fn step_result(&self, run: u32, name: &str) -> String {
        format!("{}/{name}.json", self.steps(run))
    }

    pub fn steps(&self, run: impl fmt::Display) -> String {
        self.key(&format!("errands/{run}"))
    }

    pub fn issues(&self, run: u32) -> String {
        self.key(&format!("issues/{run}.json"))
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
