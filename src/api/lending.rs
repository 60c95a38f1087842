//! Which review a review borrows its baseline from, and how an approver shows a right over that one too.

use std::collections::BTreeMap;

use kube::ResourceExt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{AcceptanceReview, request::ApprovalRequest};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LendTo {
    /// Namespaces by name. A final `*` matches any ending, as in `pr-*`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100), inner(length(min = 1, max = 63), pattern(r"^[-a-z0-9]*\*?$")))]
    pub namespaces: Vec<String>,
    /// Also the namespaces that have all of these labels.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub selector: BTreeMap<String, String>,
}

impl LendTo {
    pub fn names(&self, namespace: &str) -> bool {
        let fits =
            |name: &String| name.strip_suffix('*').map_or(name == namespace, |start| namespace.starts_with(start));
        self.namespaces.iter().any(fits)
    }

    pub fn selects(&self, labels: &BTreeMap<String, String>) -> bool {
        !self.selector.is_empty() && self.selector.iter().all(|(key, value)| labels.get(key) == Some(value))
    }
}

/// An annotation on a lender, which says that one approval of a borrower holds for it too.
///
/// Only somebody who could have approved the lender can put it there, or have the API do so. Nothing that is written
/// on the borrower could prove that. The operator removes it once the approval is settled.
#[derive(Clone, Debug, PartialEq)]
pub struct Voucher {
    pub namespace: String,
    pub lender: String,
    pub key: String,
    /// For people to read.
    pub value: String,
}

impl AcceptanceReview {
    /// The namespace and the name of the review in `baseline.review`.
    pub fn lender(&self) -> Option<(String, &str)> {
        let baseline = &self.spec.baseline;
        Some((baseline.namespace.clone().or(self.namespace())?, baseline.review.as_deref()?))
    }

    /// The voucher for the approval `request`, if this review borrows and the request names one of its finished runs.
    /// It is good for no other history, which could have another run of that number.
    pub fn voucher(&self, request: &str) -> Option<Voucher> {
        let ((namespace, lender), status) = (self.lender()?, self.status.as_ref()?);
        let latest = status.history.first()?.run;
        let run = ApprovalRequest::from_annotation(request).ok()?.run.filter(|run| *run <= latest)?;
        let digest = Sha256::digest(format!("{}\n{}\n{request}", self.uid()?, status.common.inputs.as_ref()?.folder));
        Some(Voucher {
            namespace,
            lender: lender.into(),
            key: format!("accept.sightline.dev/{}", hex::encode(&digest[..24])),
            value: format!("run {run} of {}/{}", self.namespace()?, self.name_any()),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_baseline_is_lent_only_to_the_namespaces_that_are_named_or_have_every_label() {
        let to: LendTo =
            serde_json::from_value(json!({"namespaces": ["qa", "pr-*"], "selector": {"a": "1", "b": "2"}})).unwrap();
        assert_eq!(["qa", "pr-7", "qa-2", "prod"].map(|name| to.names(name)), [true, true, false, false]);
        let labels = |value| serde_json::from_value(value).unwrap();
        assert!(to.selects(&labels(json!({"a": "1", "b": "2", "c": "3"}))));
        assert!(!to.selects(&labels(json!({"a": "1"}))));
        assert!(!LendTo::default().selects(&labels(json!({"a": "1"}))));
    }

    #[test]
    fn a_voucher_is_for_one_finished_run_of_one_history_and_one_request() {
        let key = |uid: &str, folder: &str, request: &str| {
            let finished = json!({"run": 2, "startedAt": "2026-01-01T00:00:00Z", "finishedAt": "2026-01-01T00:00:00Z"});
            let review: AcceptanceReview = serde_json::from_value(json!({
                "metadata": {"namespace": "pr-7", "name": "shop", "uid": uid},
                "spec": {"baseline": {"review": "shop", "namespace": "staging"}},
                "status": {"history": [finished], "inputs": {"generation": 1, "capture": "", "folder": folder}},
            }))
            .unwrap();
            review.voucher(request).map(|voucher| voucher.key)
        };
        let given = key("1", "uid-1", "2").unwrap();
        for other in [key("9", "uid-1", "2"), key("1", "key-a", "2"), key("1", "uid-1", "1")] {
            assert_ne!(other.unwrap(), given);
        }
        assert_eq!([key("1", "uid-1", "3"), key("1", "uid-1", "latest")], [None, None]);
    }
}
