//! A VisualCapture of the files. It is taken once, when it is first needed, however many reviews judge it.

use std::cell::Cell;

use kube::ResourceExt;

use super::Laptop;
use crate::{
    api::{AcceptanceReview, VisualCapture, request::RunRequest},
    base::Failure,
    pipeline::Host,
    store::{SnapshotIndex, prune::Retention},
};

/// How many of its snapshots the store keeps. Reviews keep their own copies.
const SNAPSHOTS_KEPT: u32 = 10;

pub struct NamedCapture<'a> {
    pub resource: &'a VisualCapture,
    /// The reviews that judge it.
    pub reviews: Vec<&'a AcceptanceReview>,
    taken: Cell<Option<u32>>,
}

impl<'a> NamedCapture<'a> {
    pub fn new(resource: &'a VisualCapture, reviews: &'a [AcceptanceReview]) -> Self {
        let mut named = Self { resource, reviews: Vec::new(), taken: Cell::default() };
        named.reviews = reviews.iter().filter(|review| named.is_judged_by(review)).collect();
        named
    }

    pub fn is_judged_by(&self, review: &AcceptanceReview) -> bool {
        review.spec.capture_ref.as_ref().is_some_and(|by| by.name == self.resource.name_any())
    }

    /// Takes a new snapshot.
    pub async fn take(
        &self,
        laptop: &Laptop,
        request: &RunRequest,
        host: &Host,
    ) -> Result<(u32, SnapshotIndex), Failure> {
        let name = self.resource.name_any();
        let scope = Laptop::capture_scope(&name);
        let _lock = laptop.lock(&scope).await?;
        let mut judges = Vec::new();
        for review in &self.reviews {
            judges.push(laptop.judge(&review.name_any(), &review.spec).await?);
        }
        let (number, index) = laptop.capture(&scope, &name, &self.resource.spec, request, &judges, host).await?;
        laptop.prune(&scope, &Retention { snapshots: SNAPSHOTS_KEPT, ..Retention::of_review(0) }).await;
        self.taken.set(Some(number));
        Ok((number, index))
    }

    /// The number of a snapshot that shows the application as it is now.
    pub async fn fresh(&self, laptop: &Laptop, request: &RunRequest, host: &Host) -> Result<u32, Failure> {
        match self.taken.get() {
            Some(number) => Ok(number),
            None => Ok(self.take(laptop, request, host).await?.0),
        }
    }

    /// Call when the application may have changed.
    pub fn outdate(&self) {
        self.taken.set(None);
    }
}
