//! Follows the workloads in `triggers`, so that each new template is reviewed once, when it is wholly out.

use std::time::Duration;

use super::Planner;
use crate::{
    api::{
        recurrence::Rollout,
        status::{Phase, RolloutStatus},
    },
    evidence::Failure,
    operator::plan::{Workload, WorkloadState, after},
};

/// A Deployment keeps saying that it is stuck for a moment after it has been repaired.
const STUCK_GRACE: Duration = Duration::from_secs(30);

pub enum Rollouts {
    Settled,
    Rolling,
    Failed(Failure),
}

fn is_settled(workload: Option<&Workload>) -> bool {
    workload.is_some_and(|workload| workload.state == WorkloadState::Settled)
}

/// A workload that only scales or loses a pod holds nothing up.
fn holds_up(record: &RolloutStatus, workload: Option<&Workload>) -> bool {
    (record.pending_since.is_some() || record.unfinished) && !is_settled(workload)
}

fn repository(image: &str) -> Option<&str> {
    let name = image.split_once('@').map(|(name, _digest)| name);
    let tagged = name.unwrap_or(image).rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
    tagged.map(|(repository, _)| repository).or(name)
}

/// Whether `image` is the one that `revision` names, by its tag or by its digest.
fn is_named_by(image: &str, revision: &str) -> bool {
    match revision.split_once('@') {
        Some((_, digest)) => image.ends_with(digest),
        None => image.split('@').next() == Some(revision),
    }
}

impl<'a> Planner<'a> {
    fn triggers(&self) -> impl Iterator<Item = (&'a Rollout, Option<&'a Workload>)> + use<'a> {
        let rollouts = self.review.spec.recurrence.triggers.iter().map(|trigger| &trigger.rollout);
        rollouts.zip(self.observed.workloads.iter().map(Option::as_ref))
    }

    pub(super) fn track_rollouts(&mut self) {
        let (known, now) = (std::mem::take(&mut self.plan.status.rollouts), self.at.now);
        let never_ran = self.plan.status.common.inputs.is_none();
        // Correcting a trigger does not excuse the rollout that it was waiting for.
        let is_kept =
            |record: &RolloutStatus| self.triggers().any(|(it, _)| it.kind == record.kind && it.name == record.name);
        let is_owed = known.iter().any(|it| (it.pending_since.is_some() || it.unfinished) && !is_kept(it));
        let track = |(rollout, workload): (&Rollout, Option<&Workload>)| {
            let template = workload.map(|workload| workload.template.clone());
            match known.iter().find(|record| record.kind == rollout.kind && record.name == rollout.name).cloned() {
                Some(record) if template.is_none() || record.template == template => record,
                Some(record) => RolloutStatus { template, pending_since: Some(now), unfinished: false, ..record },
                // Adding a trigger starts nothing unless it finds a rollout under way, or no workload at all.
                None => RolloutStatus {
                    kind: rollout.kind,
                    name: rollout.name.clone(),
                    template,
                    images: Vec::new(),
                    pending_since: (never_ran || is_owed || workload.is_none()).then_some(now),
                    unfinished: !never_ran && !is_settled(workload),
                },
            }
        };
        self.plan.status.rollouts = self.triggers().map(track).collect();
    }

    /// Whether a template has changed since the latest run started.
    pub(super) fn is_rolling_out(&self) -> bool {
        self.plan.status.rollouts.iter().any(|rollout| rollout.pending_since.is_some())
    }

    pub(super) fn has_unreviewed_rollout(&self) -> bool {
        let mut records = self.plan.status.rollouts.iter().zip(self.triggers());
        records
            .any(|(record, (_, workload))| record.pending_since.is_some() || record.unfinished && is_settled(workload))
    }

    /// Moves a due run to Waiting while a workload is between templates.
    pub(super) fn wait_for_rollouts(&mut self) -> Rollouts {
        let mut records = self.plan.status.rollouts.iter().zip(self.triggers());
        let revision = self.review.spec.revision.as_deref().unwrap_or_default();
        let mut images = self.observed.workloads.iter().flatten().flat_map(|workload| &workload.images);
        let awaited = repository(revision).filter(|_| !images.any(|image| is_named_by(image, revision)));
        let is_behind = |workload: Option<&Workload>| {
            awaited.is_some() && workload.iter().flat_map(|it| &it.images).any(|image| repository(image) == awaited)
        };
        let Some((record, (rollout, workload))) =
            records.find(|(record, (_, workload))| holds_up(record, *workload) || is_behind(*workload))
        else {
            return Rollouts::Settled;
        };
        let (pending_since, now) = (record.pending_since, self.at.now);
        self.plan.enter(Phase::Waiting, now);
        let Rollout { kind, name, timeout } = rollout;
        let (limit, waiting, problem) = match workload.map(|workload| workload.state) {
            None => (timeout.0, "to exist", "does not exist. Create it, or correct spec.triggers".into()),
            Some(WorkloadState::Settled) => (
                timeout.0,
                "to have the image that spec.revision names",
                format!("did not get the image {revision}, which spec.revision names, within {timeout}"),
            ),
            Some(WorkloadState::Stuck) => (
                STUCK_GRACE.min(timeout.0),
                "to finish rolling out",
                "has passed its progress deadline. See its pods; it is reviewed once it finishes".into(),
            ),
            Some(WorkloadState::Rolling) => (
                timeout.0,
                "to finish rolling out",
                format!("did not finish rolling out within {timeout}. See its pods; it is reviewed once it finishes"),
            ),
        };
        let deadline = after(pending_since.max(self.plan.status.common.phase_since).unwrap_or(now), limit);
        if now >= deadline {
            return Rollouts::Failed(Failure::new("RolloutFailed", format!("{kind} {name} {problem}.")));
        }
        self.plan.wake_by(deadline);
        let message = format!("Waiting for {kind} {name} {waiting}.");
        if self.plan.status.common.progress().is_none_or(|shown| shown.message != message) {
            self.plan.tell("WaitingForRollout", &message);
        }
        self.plan.working("WaitingForRollout", &message, now);
        Rollouts::Rolling
    }

    /// Notes what the run that is starting reviews.
    pub(super) fn record_rollouts(&mut self) {
        let triggers = self.triggers();
        for (record, (_, workload)) in self.plan.status.rollouts.iter_mut().zip(triggers) {
            record.unfinished = holds_up(record, workload);
            record.pending_since = None;
            record.images = workload.map(|workload| workload.images.clone()).unwrap_or_default();
        }
    }
}
