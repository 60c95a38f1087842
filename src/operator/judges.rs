//! Which reviews will judge a capture's next snapshot.

use super::{Operator, apply::Error, plan::review::own_capture_name, reconciled::Reconciled};
use crate::{api::AcceptanceReview, pipeline::baseline::expected::Judge, server::Cached, store::Scope};

impl Operator {
    pub(super) async fn judges_of(&self, namespace: &str, capture: &str) -> Result<Vec<Judge>, Error> {
        let Some(view) = self.views.iter().find(|view| view.covers(namespace)) else { return Ok(Vec::new()) };
        let uses_it = |review: &Cached<AcceptanceReview>| {
            review.is_in(namespace)
                && review.outline.capture_ref.clone().unwrap_or_else(|| own_capture_name(review)) == capture
        };
        let mut judges = Vec::new();
        for review in view.reviews.select(uses_it) {
            let (spec, scope) = (review.in_effect(view).spec.baseline.clone(), Scope::of_review(&review));
            judges.push(Judge { spec, scope, lender: self.borrowed_scope(&review).await? });
        }
        Ok(judges)
    }
}
