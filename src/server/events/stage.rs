//! The events of a run, worked out from two sights of its resource.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{api::status::Phase, base::Failure, evidence::Verdict, server::served::Served};

/// In the order in which a run passes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Suspended,
    #[default]
    Queued,
    Started,
    Capturing,
    Captured,
    Reviewing,
    Completed,
    Failed,
}

crate::display_as_serialized!(Stage);

/// The data of a server-sent event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct RunEvent {
    /// The event's name. `completed` comes with any verdict; `failed` means that there is none.
    pub event: Stage,
    /// Null until the run starts.
    pub run: Option<u32>,
    /// The request that the run answers, as starting it returned.
    pub request: Option<String>,
    pub revision: Option<String>,
    pub verdict: Option<Verdict>,
    pub score: Option<u8>,
    pub error: Option<Failure>,
    /// The link to the report, or for a capture to the manifest.
    pub url: Option<String>,
}

impl RunEvent {
    /// What the status says, even if a request or an edit has since made it stale.
    fn reported<K: Served>(resource: &K) -> Self {
        let Some(status) = resource.run_status() else { return Self::default() };
        let event = match status.phase {
            None | Some(Phase::Waiting | Phase::Queued) => return Self::default(),
            Some(Phase::Suspended) => return Self { event: Stage::Suspended, ..Self::default() },
            Some(Phase::Capturing) => Stage::Capturing,
            Some(Phase::Reviewing) => Stage::Reviewing,
            Some(Phase::Completed) => Stage::Completed,
            Some(Phase::Failed) => Stage::Failed,
        };
        let review = resource.as_review().and_then(|review| review.status.as_ref());
        Self {
            event,
            run: status.run,
            request: status.last_handled_request.clone(),
            revision: review.and_then(|status| status.revision.clone()),
            verdict: review.and_then(|status| status.verdict),
            score: review.and_then(|status| status.score),
            error: status.error.clone(),
            url: status.artifact("report").or(status.artifact("manifest")).map(|artifact| artifact.url.clone()),
        }
    }

    /// The state for a client that has just come. It is never the result from before a request or an edit.
    pub fn current<K: Served>(resource: &K) -> Self {
        match Self::reported(resource) {
            reported if !reported.has_ended() || resource.is_answered() => reported,
            _ if resource.is_suspended() => Self { event: Stage::Suspended, ..Self::default() },
            _ => Self::default(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some() && !self.has_ended()
    }

    fn has_ended(&self) -> bool {
        self.event >= Stage::Completed
    }

    /// What a client that was last told `self` is owed, stages that passed between the two sights included.
    pub fn until<K: Served>(&self, resource: &K) -> Vec<Self> {
        let now = Self::current(resource);
        if now == *self {
            return Vec::new();
        }
        let same_run = now.run == self.run;
        let mut events: Vec<Self> =
            self.ending(resource).filter(|_| self.is_running() && !same_run).into_iter().collect();
        let captured = matches!(now.event, Stage::Reviewing | Stage::Completed);
        let judged = now.event == Stage::Completed && resource.as_review().is_some();
        for (event, happened) in
            [(Stage::Started, now.run.is_some()), (Stage::Captured, captured), (Stage::Reviewing, judged)]
        {
            if happened && (!same_run || self.event < event) {
                let (request, revision) = (now.request.clone(), now.revision.clone());
                events.push(Self { event, run: now.run, request, revision, ..Self::default() });
            }
        }
        events.push(now);
        events
    }

    /// How this run ended, when another is already due.
    fn ending<K: Served>(&self, resource: &K) -> Option<Self> {
        let reported = Self::reported(resource);
        if reported.run == self.run {
            return Some(reported);
        }
        let past = resource.as_review()?.status.as_ref()?.history.iter().find(|past| Some(past.run) == self.run)?;
        Some(Self {
            event: if past.verdict.is_some() { Stage::Completed } else { Stage::Failed },
            verdict: past.verdict,
            score: past.score,
            error: past.reason.clone().map(|reason| Failure::new(reason, "the run ended without a verdict")),
            ..self.clone()
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{api::AcceptanceReview, server::testing::review};

    /// The events for a client that first sees `sights[0]`, as `name:run`.
    fn told(sights: &[AcceptanceReview]) -> String {
        let mut events = vec![RunEvent::current(&sights[0])];
        for sight in &sights[1..] {
            events.extend(events[events.len() - 1].until(sight));
        }
        events.iter().map(|it| format!("{}:{}", it.event, it.run.unwrap_or(0))).collect::<Vec<_>>().join(" ")
    }

    fn at(phase: &str, run: u32) -> AcceptanceReview {
        review("shop", "a", json!({"phase": phase, "run": run}))
    }

    #[test]
    fn a_run_is_told_stage_by_stage_and_nothing_twice() {
        let sights =
            ["Queued", "Capturing", "Capturing", "Reviewing", "Completed", "Completed"].map(|phase| at(phase, 1));
        assert_eq!(told(&sights), "queued:0 started:1 capturing:1 captured:1 reviewing:1 completed:1");
    }

    #[test]
    fn a_late_client_gets_only_the_current_state() {
        assert_eq!(told(&[at("Reviewing", 2)]), "reviewing:2");
        assert_eq!(told(&[at("Failed", 2)]), "failed:2");
    }

    #[test]
    fn a_run_that_passed_between_two_sights_is_told_whole() {
        assert_eq!(
            told(&[at("Completed", 1), at("Completed", 2)]),
            "completed:1 started:2 captured:2 reviewing:2 completed:2"
        );
        assert_eq!(told(&[at("Queued", 1), at("Failed", 2)]), "queued:0 started:2 failed:2");
    }

    #[test]
    fn a_run_that_gave_way_at_once_to_the_next_still_ends() {
        let history = json!([{"run": 1, "verdict": "fail", "startedAt": "2026-12-25T00:00:00Z", "finishedAt": "2026-12-25T00:01:00Z"}]);
        let next = review("shop", "a", json!({"phase": "Capturing", "run": 2, "history": history}));
        assert_eq!(told(&[at("Reviewing", 1), next]), "reviewing:1 completed:1 started:2 capturing:2");
    }

    #[test]
    fn an_old_pass_is_not_the_answer_to_a_request_that_the_operator_has_not_seen() {
        let mut asked = at("Completed", 1);
        asked.metadata.annotations = Some([("sightline.dev/run".into(), "again".into())].into());
        assert_eq!(told(&[asked]), "queued:0");
    }
}
