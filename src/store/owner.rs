//! Which scope a resource's artifacts belong to.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use kube::{Resource, ResourceExt};

use super::Scope;
use crate::api::{AcceptanceReview, VisualCapture, status::Wanted};

impl Scope {
    /// Where the review's runs go. Until the operator has found its history, that is a folder of its own.
    pub fn of_review(review: &AcceptanceReview) -> Self {
        Self::known_for(review).unwrap_or_else(|| Self::of_owner(review.namespace(), review.uid(), None))
    }

    /// The scope that the review's status names for its present `historyKey`.
    pub fn known_for(review: &AcceptanceReview) -> Option<Self> {
        let (status, usual) = (review.status.as_ref()?, Self::usual_for(review));
        match &status.home {
            Some(home) if home.history_key == review.spec.history_key => Self::named(usual.namespace(), &home.folder),
            Some(_) => None,
            // An earlier version wrote the status.
            None => status.common.inputs.as_ref().filter(|inputs| inputs.folder == usual.folder()).map(|_| usual),
        }
    }

    /// The scope that the review gets if there is no earlier history.
    pub fn usual_for(review: &AcceptanceReview) -> Self {
        Self::of_owner(review.namespace(), review.uid(), review.spec.history_key.as_deref())
    }

    /// A capture that a review owns stores into that review's scope.
    pub fn of_capture(capture: &VisualCapture) -> Self {
        let Some(owner) = capture.owning_review() else {
            return Self::of_owner(capture.namespace(), capture.uid(), None);
        };
        let Wanted { folder, history_key, .. } = Wanted::on(capture).unwrap_or_default();
        let named = folder.and_then(|folder| Self::named(&capture.namespace()?, &folder));
        named.unwrap_or_else(|| Self::of_owner(capture.namespace(), Some(owner.uid.clone()), history_key.as_deref()))
    }

    pub fn is_keyed(&self) -> bool {
        self.folder().starts_with("key-")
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
