//! Starting and approving runs for a caller. Each is an annotation, just as `kubectl annotate` would make it.

use axum::http::StatusCode;
use kube::{
    Api, ResourceExt,
    api::{Patch, PatchParams},
};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Caller, Refusal, Server,
    served::{Served, place},
};
use crate::{
    api::{
        AcceptanceReview,
        approver::APPROVER_ANNOTATION,
        lending::Voucher,
        request::{APPROVE_ANNOTATION, ApprovalRequest, RUN_ANNOTATION, RunRequest, new_id},
        status::ApprovalPhase,
    },
    base::Reason,
};

/// A request is echoed in status, whose size is bounded.
const LONGEST_REQUEST: usize = 16 << 10;

fn conflict(reason: Reason, message: String) -> Refusal {
    Refusal::new(StatusCode::CONFLICT, reason, message)
}

fn annotation(request: &impl Serialize) -> Result<String, Refusal> {
    let value = json!(request).to_string();
    let too_long = || Refusal::invalid(format!("a request may have {LONGEST_REQUEST} bytes at most"));
    (value.len() <= LONGEST_REQUEST).then_some(value).ok_or_else(too_long)
}

impl Server {
    /// Returns what `status.lastHandledRequest` will be once the run has started.
    pub(super) async fn start<K: Served>(
        &self,
        caller: &Caller,
        namespace: &str,
        name: &str,
        mut request: RunRequest,
    ) -> Result<String, Refusal> {
        self.require::<K>(caller, "patch", namespace, Some(name)).await?;
        let resource: K = self.live(namespace, name).await?;
        if resource.as_review().is_none() && !request.reviewers.is_empty() {
            return Err(Refusal::invalid("a capture has no reviewers"));
        }
        if let Some(capture) = resource.capture_spec() {
            capture.check_selection(&request.pages).map_err(|failure| Refusal::invalid(failure.message))?;
        }
        if request.id.is_empty() {
            request.id = new_id();
        }
        let value = annotation(&request)?;
        self.request_run(&resource, &value).await?;
        tracing::info!(namespace, name, user = caller.name, request = request.id, "a run was requested");
        Ok(value)
    }

    /// Nobody's rights are checked.
    pub(super) async fn request_run<K: Served>(&self, resource: &K, value: &str) -> Result<(), Refusal> {
        if resource.is_suspended() {
            let message = format!("{} is suspended. Set spec.suspend to false first.", resource.name_any());
            return Err(conflict(Reason::Suspended, message));
        }
        self.annotate(resource, json!({RUN_ANNOTATION: value})).await
    }

    /// Returns what `status.approval.request` will be.
    pub(super) async fn approve(
        &self,
        caller: &Caller,
        namespace: &str,
        name: &str,
        mut request: ApprovalRequest,
    ) -> Result<String, Refusal> {
        if !self.may_approve(caller, namespace, name).await? {
            return Err(Refusal::forbidden(format!(
                "{} may not approve {name} in {namespace}. Ask for a Role that may create acceptancereviews/approval.",
                caller.name
            )));
        }
        let review: AcceptanceReview = self.live(namespace, name).await?;
        let status = review.status.clone().unwrap_or_default();
        // Fixed now, so that a run which ends in the meantime is not approved unseen.
        let run = request.run.or(status.history.first().map(|last| last.run));
        request.run = Some(run.ok_or_else(|| conflict(Reason::NotApprovable, format!("{name} has no finished run")))?);
        if request.id.is_empty() {
            request.id = new_id();
        }
        let value = annotation(&request)?;
        match review.annotations().get(APPROVE_ANNOTATION).filter(|earlier| !earlier.is_empty()) {
            Some(earlier) if *earlier == value => return Ok(value),
            // There is one annotation, and to overwrite it now would lose the earlier approval.
            Some(earlier)
                if !status.approval.is_some_and(|it| it.request == *earlier && it.phase != ApprovalPhase::Pending) =>
            {
                return Err(conflict(
                    Reason::ApprovalPending,
                    "an earlier approval is being applied. Try again in a moment.".into(),
                ));
            }
            _ => {}
        }
        if let Some(Voucher { namespace, lender, key, value }) = review.voucher(&value)
            && let Some(found) = self.cached::<AcceptanceReview>(&namespace, &lender)
            && self.may_approve(caller, &namespace, &lender).await?
        {
            self.annotate(&found.open(), json!({key: value})).await?;
        }
        let approver = self.signer.vouch(&review, &value, &caller.name);
        self.annotate(&review, json!({APPROVE_ANNOTATION: value, APPROVER_ANNOTATION: approver})).await?;
        tracing::info!(namespace, name, user = caller.name, run, "an approval was requested");
        Ok(value)
    }

    /// Only this very resource is changed, and not a later one of the same name. A null value removes its annotation.
    pub(super) async fn annotate<K: Served>(&self, resource: &K, annotations: Value) -> Result<(), Refusal> {
        let (namespace, name) = place(resource);
        let patch = Patch::Merge(json!({"metadata": {"uid": resource.uid(), "annotations": annotations}}));
        let params = PatchParams { field_manager: Some("sightline-api".into()), ..Default::default() };
        match Api::<K>::namespaced(self.client.clone(), namespace).patch_metadata(name, &params, &patch).await {
            Err(kube::Error::Api(status)) if status.is_not_found() || status.is_conflict() || status.is_invalid() => {
                Err(conflict(Reason::Conflict, format!("{name} could not be annotated: {}", status.message)))
            }
            result => Ok(result.map(drop)?),
        }
    }
}
