//! Which scope a resource's artifacts belong to.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use kube::{Resource, ResourceExt};

use super::Scope;
use crate::api::{AcceptanceReview, VisualCapture, status::Wanted};

impl Scope {
    pub fn of_review(review: &AcceptanceReview) -> Self {
        Self::of_owner(review.namespace(), review.uid(), review.spec.history_key.as_deref())
    }

    /// A capture that a review owns stores into that review's scope.
    pub fn of_capture(capture: &VisualCapture) -> Self {
        match capture.owning_review() {
            Some(owner) => {
                let history_key = Wanted::on(capture).and_then(|wanted| wanted.history_key);
                Self::of_owner(capture.namespace(), Some(owner.uid.clone()), history_key.as_deref())
            }
            None => Self::of_owner(capture.namespace(), capture.uid(), None),
        }
    }

    /// The scope's name within its namespace, which is how status records it.
    pub fn folder(&self) -> &str {
        self.as_str().rsplit('/').next().unwrap_or_default()
    }

    /// The inverse of [`Scope::folder`]. Whatever a status says, it cannot name another namespace's artifacts.
    pub fn of_folder(namespace: &str, folder: &str) -> Self {
        Self::containing(&format!("{namespace}/{folder}")).expect("the key has two parts")
    }

    fn of_owner(namespace: Option<String>, uid: Option<String>, history_key: Option<&str>) -> Self {
        // Annotations and owner references are free text, and must not reach outside the namespace's folder.
        let segment = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '.', "_");
        let namespace = namespace.unwrap_or_default();
        match history_key {
            Some(key) => Self::of_key(&namespace, &segment(key)),
            None => Self::of_uid(&namespace, &segment(&uid.unwrap_or_default())),
        }
    }
}

impl VisualCapture {
    /// The review that made this capture from its `spec.capture`.
    pub fn owning_review(&self) -> Option<&OwnerReference> {
        let is_review = |owner: &&OwnerReference| {
            owner.kind == AcceptanceReview::kind(&()) && owner.api_version == AcceptanceReview::api_version(&())
        };
        self.owner_references().iter().find(is_review)
    }
}
