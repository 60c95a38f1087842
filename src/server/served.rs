//! What the API needs of the two kinds of resource alike.

use std::{fmt::Debug, sync::Arc};

use k8s_openapi::NamespaceResourceScope;
use kube::{Resource, ResourceExt, runtime::reflector::ObjectRef};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Cache, Cached, Outlined, Server};
use crate::{
    api::{
        AcceptanceReview, CaptureSpec, VisualCapture,
        status::{CaptureStatus, Question, ReviewStatus, RunStatus},
    },
    store::Scope,
};

pub trait Served:
    Outlined + Resource<DynamicType = (), Scope = NamespaceResourceScope> + Debug + Send + Sync + 'static
{
    type Status: Clone + Default + Serialize + JsonSchema + Send;

    /// Its name in the API's paths.
    const ROUTE: &str;
    /// The folder of its scope that holds its finished runs.
    const FOLDER: &str;

    fn cache(server: &Server) -> &Cache<Self>;
    fn scope(&self) -> Scope;
    fn status(&self) -> Option<&Self::Status>;
    fn run_status(&self) -> Option<&RunStatus>;
    /// Whether the status is the result for the present spec and request.
    fn is_answered(&self) -> bool;
    fn as_review(&self) -> Option<&AcceptanceReview>;
    /// What it captures, unless that is another resource's to say.
    fn capture_spec(&self) -> Option<&CaptureSpec>;

    fn is_suspended(&self) -> bool {
        self.as_review().is_some_and(|review| review.spec.recurrence.suspend)
    }
}

impl Served for AcceptanceReview {
    type Status = ReviewStatus;
    const ROUTE: &str = "reviews";
    const FOLDER: &str = "runs";

    fn cache(server: &Server) -> &Cache<Self> {
        &server.reviews
    }

    fn scope(&self) -> Scope {
        Scope::of_review(self)
    }

    fn status(&self) -> Option<&ReviewStatus> {
        self.status.as_ref()
    }

    fn run_status(&self) -> Option<&RunStatus> {
        self.status().map(|status| &status.common)
    }

    fn is_answered(&self) -> bool {
        self.answer(&Question::default()).is_some()
    }

    fn as_review(&self) -> Option<&AcceptanceReview> {
        Some(self)
    }

    fn capture_spec(&self) -> Option<&CaptureSpec> {
        self.spec.capture.as_ref()
    }
}

impl Served for VisualCapture {
    type Status = CaptureStatus;
    const ROUTE: &str = "captures";
    const FOLDER: &str = "snapshots";

    fn cache(server: &Server) -> &Cache<Self> {
        &server.captures
    }

    fn scope(&self) -> Scope {
        Scope::of_capture(self)
    }

    fn status(&self) -> Option<&CaptureStatus> {
        self.status.as_ref()
    }

    fn run_status(&self) -> Option<&RunStatus> {
        self.status().map(|status| &status.common)
    }

    fn is_answered(&self) -> bool {
        self.answer(&Question::default()).is_some()
    }

    fn as_review(&self) -> Option<&AcceptanceReview> {
        None
    }

    fn capture_spec(&self) -> Option<&CaptureSpec> {
        Some(&self.spec)
    }
}

/// The namespace and the name, by which lists are ordered.
pub fn place(resource: &impl ResourceExt) -> (&str, &str) {
    let meta = resource.meta();
    (meta.namespace.as_deref().unwrap_or_default(), meta.name.as_deref().unwrap_or_default())
}

impl Server {
    /// As the operator last saw it. Nobody's rights are checked.
    pub(super) fn cached<K: Served>(&self, namespace: &str, name: &str) -> Option<Arc<Cached<K>>> {
        let reference = ObjectRef::new(name).within(namespace);
        K::cache(self).iter().find_map(|cache| cache.get(&reference))
    }
}
