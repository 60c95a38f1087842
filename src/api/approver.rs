//! The signed annotation that says who approved a run.

use kube::ResourceExt;

use super::{AcceptanceReview, request::APPROVE_ANNOTATION};
use crate::base::Signer;

pub(crate) const APPROVER_ANNOTATION: &str = "sightline.dev/approved-by";

impl Signer {
    /// The value of [`APPROVER_ANNOTATION`] which says that `user` made the approval `request`.
    pub(crate) fn vouch(&self, review: &AcceptanceReview, request: &str, user: &str) -> String {
        format!("{user} {}", self.sign(&["approval", &review.uid().unwrap_or_default(), request, user]))
    }

    /// Who asked for the approval that `review` is annotated with, if they asked through the API.
    pub fn approver(&self, review: &AcceptanceReview) -> Option<String> {
        let request = review.annotations().get(APPROVE_ANNOTATION)?;
        let (user, signature) = review.annotations().get(APPROVER_ANNOTATION)?.rsplit_once(' ')?;
        self.verify(&["approval", &review.uid()?, request, user], signature).then(|| user.to_owned())
    }
}
