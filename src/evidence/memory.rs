//! What is remembered of the model reviewers' findings from one run to the next.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Finding, INSPECTOR};

/// Starts the rule of a persona's finding.
pub const REVIEW: &str = "review/";

/// The rule of a finding that reports a criterion that is not met.
pub const CRITERION: &str = "criterion";

/// Starts a cause that is the fingerprint itself.
const PINNED: &str = "fingerprint:";

/// One reviewer's finding on one page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub finding: Finding,
    /// The page or flow with which it is ruled on. Empty for a criterion that no page shows.
    pub page: String,
    pub basis: Basis,
    /// The criterion that it cites.
    pub criterion: Option<String>,
    /// A digest of its basis when it was last seen; empty if that is not known.
    pub mark: String,
    /// For each of its places, a digest of the element's words, if no other element on that shot had the same.
    pub labels: Vec<Option<String>>,
}

/// What has to change before a finding can be cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// The elements that it cites, or what is near them.
    Elements,
    Page,
    Application,
}

/// The reviewers' findings that are open at the end of a run, whether or not the run looked at them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub sightings: Vec<Sighting>,
    /// The fingerprints of those whose reviewers owed a ruling and gave none.
    pub unruled: BTreeSet<String>,
}

/// A fingerprint. It starts with a letter that YAML cannot take for part of a number.
pub fn digest(reviewer: &str, rule: &str, cause: &str) -> String {
    format!("f{}", &hex::encode(Sha256::digest([reviewer, rule, cause].join("\0")))[..15])
}

/// The cause that gives a model's finding this fingerprint, whatever its reviewer and rule.
pub fn pinned(fingerprint: &str) -> String {
    format!("{PINNED}{fingerprint}")
}

/// Identifies a root cause from run to run.
pub fn fingerprint(finding: &Finding) -> String {
    match finding.cause.strip_prefix(PINNED).filter(|_| finding.reviewer != INSPECTOR) {
        Some(fingerprint) => fingerprint.to_owned(),
        None => digest(&finding.reviewer, &finding.rule, &finding.cause),
    }
}

impl Sighting {
    pub fn fingerprint(&self) -> String {
        fingerprint(&self.finding)
    }
}
