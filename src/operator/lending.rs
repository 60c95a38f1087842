//! Finds the review that a review borrows its baseline from, which may be in another namespace.

use k8s_openapi::api::core::v1::Namespace;
use kube::{Api, ResourceExt};

use super::{
    Operator,
    apply::{Error, call},
    reconciled::Reconciled,
};
use crate::{
    api::{AcceptanceReview, lending::Voucher},
    store::Scope,
};

impl Operator {
    fn review(&self, namespace: &str, name: &str) -> Option<AcceptanceReview> {
        let view = self.views.iter().find(|view| view.covers(namespace))?;
        Some(view.reviews.get(namespace, name)?.in_effect(view).into_owned())
    }

    /// The scope of the review in `baseline.review`, if that exists and lends to this one's namespace.
    pub(super) async fn borrowed_scope(&self, borrower: &AcceptanceReview) -> Result<Option<Scope>, Error> {
        let Some(lender) = borrower.lender().and_then(|(namespace, name)| self.review(&namespace, name)) else {
            return Ok(None);
        };
        let (namespace, to) = (borrower.namespace().unwrap_or_default(), lender.spec.baseline.lend_to.as_ref());
        let lends = match to {
            _ if lender.metadata.namespace == borrower.metadata.namespace => true,
            Some(to) if to.names(&namespace) => true,
            Some(to) if !to.selector.is_empty() => {
                let found = call(Api::<Namespace>::all(self.client.clone()).get_metadata(&namespace)).await?;
                found.is_some_and(|found| to.selects(found.labels()))
            }
            _ => false,
        };
        Ok(lends.then(|| Scope::of_review(&lender)))
    }

    /// The voucher for the borrower's latest approval, if its lender has that.
    pub(super) fn voucher_for(&self, borrower: &AcceptanceReview) -> Option<Voucher> {
        let voucher = borrower.voucher(&borrower.status.as_ref()?.approval.as_ref()?.request)?;
        self.review(&voucher.namespace, &voucher.lender)?.annotations().contains_key(&voucher.key).then_some(voucher)
    }
}
