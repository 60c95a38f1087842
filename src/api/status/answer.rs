//! Tells a finished answer from the leftovers of an earlier run, for everything that gates on a status.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::ResourceExt;

use super::{ApprovalPhase, CaptureStatus, Phase, ReviewStatus, RunStatus};
use crate::api::{
    AcceptanceReview, VisualCapture,
    request::{APPROVE_ANNOTATION, RUN_ANNOTATION},
};

/// What an answer must be about, besides the resource's present spec and its present `sightline.dev/run`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question<'a> {
    /// The run reviewed this revision, in full.
    pub revision: Option<&'a str>,
    /// The run started with this value of the annotation.
    pub request: Option<&'a str>,
    /// The run's number is above this.
    pub after_run: Option<u32>,
}

impl RunStatus {
    fn answers(&self, meta: &ObjectMeta, question: &Question) -> bool {
        let annotation = meta.annotations.as_ref().and_then(|all| all.get(RUN_ANNOTATION)).map(String::as_str);
        let handled = |request: &str| self.last_handled_request.as_deref() == Some(request);
        self.phase.is_some_and(Phase::is_finished)
            // A suspended review observes an edit without running it, so `observedGeneration` is not enough.
            && self.inputs.as_ref().map(|inputs| inputs.generation) == meta.generation
            && annotation.filter(|value| !value.is_empty()).is_none_or(handled)
            && question.request.is_none_or(|asked| handled(asked) && self.inputs.as_ref().is_some_and(|it| !it.past_request))
            && self.run > question.after_run
    }
}

impl AcceptanceReview {
    /// The status, if it is the finished answer to `question`. Its verdict is absent if the run failed.
    pub fn answer(&self, question: &Question) -> Option<&ReviewStatus> {
        self.status.as_ref().filter(|status| {
            let is_of = |revision: &str| {
                let standing = status.standing_run().and_then(|run| run.revision.as_deref());
                status.revision.as_deref() == Some(revision) && (!status.partial || standing == Some(revision))
            };
            status.common.answers(&self.metadata, question)
                && status.revision == self.spec.revision
                && !status.missed_change
                && status.releases().all(|release| release.pending_since.is_none())
                && !self.awaits_approval()
                && question.revision.is_none_or(is_of)
        })
    }

    /// Whether an approval has been asked for, and has been neither applied nor refused.
    pub fn awaits_approval(&self) -> bool {
        let known = self.status.as_ref().and_then(|status| status.approval.as_ref());
        let asked = self.annotations().get(APPROVE_ANNOTATION).filter(|value| !value.is_empty());
        known.is_some_and(|known| known.phase == ApprovalPhase::Pending)
            || asked.is_some_and(|asked| known.is_none_or(|known| known.request != *asked))
    }
}

impl VisualCapture {
    /// The status, if it is the finished answer to `question`.
    pub fn answer(&self, question: &Question) -> Option<&CaptureStatus> {
        self.status.as_ref().filter(|status| status.common.answers(&self.metadata, question))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn passed() -> AcceptanceReview {
        serde_json::from_value(json!({
            "metadata": {"generation": 2, "annotations": {RUN_ANNOTATION: "a"}},
            "spec": {"captureRef": {"name": "shop"}, "revision": "v1"},
            "status": {
                "observedGeneration": 2, "phase": "Completed", "run": 3, "verdict": "pass", "revision": "v1",
                "lastHandledRequest": "a", "inputs": {"generation": 2, "capture": ""},
            },
        }))
        .unwrap()
    }

    #[test]
    fn a_finished_run_answers_only_for_its_own_revision_and_request() {
        let answers = |question| passed().answer(&question).is_some();
        assert!(answers(Question { revision: Some("v1"), request: Some("a"), after_run: Some(2) }));
        assert!(!answers(Question { revision: Some("v2"), ..Default::default() }));
        assert!(!answers(Question { request: Some("b"), ..Default::default() }));
        assert!(!answers(Question { after_run: Some(3), ..Default::default() }));
    }

    #[test]
    fn an_old_pass_does_not_answer_for_an_edit_or_a_request_that_has_not_run() {
        let (mut edited, mut asked) = (passed(), passed());
        edited.metadata.generation = Some(3);
        edited.status.as_mut().unwrap().common.observed_generation = 3;
        asked.metadata.annotations = Some([(RUN_ANNOTATION.into(), "b".into())].into());
        assert_eq!((edited.answer(&Question::default()), asked.answer(&Question::default())), (None, None));
    }

    #[test]
    fn a_run_of_some_pages_does_not_answer_for_a_revision() {
        let mut review = passed();
        review.status.as_mut().unwrap().partial = true;
        assert!(review.answer(&Question { revision: Some("v1"), ..Default::default() }).is_none());
    }
}
