//! Which reviews will judge a capture's next snapshot.

use std::sync::Arc;

use super::{cluster::view::View, plan::review::own_capture_name};
use crate::{api::AcceptanceReview, pipeline::baseline::expected::Judge, server::Cached, store::Scope};

pub fn of_capture(views: &[Arc<View>], namespace: &str, capture: &str) -> Vec<Judge> {
    let Some(view) = views.iter().find(|view| view.covers(namespace)) else { return Vec::new() };
    let uses_it = |review: &Cached<AcceptanceReview>| {
        review.is_in(namespace)
            && review.outline.capture_ref.clone().unwrap_or_else(|| own_capture_name(review)) == capture
    };
    let judge = |review: AcceptanceReview| {
        let lender = review.spec.baseline.review.as_ref().and_then(|name| view.reviews.get(namespace, name));
        let lender = lender.map(|lender| Scope::of_review(&lender));
        Judge { spec: review.spec.baseline.clone(), scope: Scope::of_review(&review), lender }
    };
    view.reviews.select(uses_it).into_iter().map(judge).collect()
}
