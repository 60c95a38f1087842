//! Follows the workloads behind the target and in `triggers`, so that each release is reviewed once it is wholly out.

use std::{collections::BTreeMap, time::Duration};

use jiff::Timestamp;

use super::{ObservedReview, ReviewPlan};
use crate::{
    api::{
        self,
        recurrence::{Trigger, half_an_hour},
        status::{Phase, Release, ReviewStatus, RolloutStatus, TargetStatus, WorkloadRef},
    },
    base::{Failure, Reason},
    operator::plan::{Backends, Workload, WorkloadState, after},
};

/// A Deployment keeps saying that it is stuck for a moment after it has been repaired.
const STUCK_GRACE: Duration = Duration::from_secs(30);

/// The application's pods are not watched.
const LOOK_AT_PODS: Duration = Duration::from_secs(10);

pub enum Rollouts {
    Settled,
    Rolling,
    Failed(Failure),
}

/// A trigger's workload, or all that serves the target.
struct Followed<'a> {
    name: String,
    timeout: api::Duration,
    workload: Option<&'a Workload>,
}

fn is_settled(workload: Option<&Workload>) -> bool {
    is_in(WorkloadState::Settled, workload)
}

fn is_in(state: WorkloadState, workload: Option<&Workload>) -> bool {
    workload.is_some_and(|workload| workload.state == state)
}

/// A workload that only scales or loses a pod holds nothing up. Nor does one that is held or at zero, which may last.
fn holds_up(release: &Release, workload: Option<&Workload>) -> bool {
    release.is_owed() && workload.is_none_or(|workload| workload.state < WorkloadState::Held)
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

/// The workloads that a review follows, as they are now.
#[derive(Clone, Copy)]
pub struct Workloads<'a> {
    triggers: &'a [Trigger],
    /// The workload of each trigger, in order.
    triggered: &'a [Option<Workload>],
    backends: Option<&'a Backends>,
    pod_troubles: &'a BTreeMap<String, String>,
}

impl<'a> Workloads<'a> {
    pub fn new(triggers: &'a [Trigger], observed: &'a ObservedReview) -> Self {
        let ObservedReview { workloads, backends, pod_troubles, .. } = observed;
        Self { triggers, triggered: workloads, backends: backends.as_ref(), pod_troubles }
    }

    /// In the order of [`ReviewStatus::releases`].
    fn followed(&self) -> impl Iterator<Item = Followed<'a>> + use<'a> {
        let triggers = self.triggers().zip(self.triggers).map(|((id, workload), trigger)| Followed {
            name: id.to_string(),
            timeout: trigger.rollout.timeout,
            workload,
        });
        let triggers = Vec::from_iter(triggers);
        let target = self.backends.map(|backends| {
            let name = backends.slowest.as_ref().map(WorkloadRef::to_string).unwrap_or_default();
            let timeout = triggers.iter().find(|it| it.name == name).map_or_else(half_an_hour, |it| it.timeout);
            Followed { name, timeout, workload: Some(&backends.whole) }
        });
        triggers.into_iter().chain(target)
    }

    fn triggers(&self) -> impl Iterator<Item = (WorkloadRef, Option<&'a Workload>)> + use<'a> {
        let rollouts = self.triggers.iter().map(|trigger| &trigger.rollout);
        let ids = rollouts.map(|rollout| WorkloadRef { kind: rollout.kind, name: rollout.name.clone() });
        ids.zip(self.triggered.iter().map(Option::as_ref))
    }

    pub fn track(&self, status: &mut ReviewStatus, now: Timestamp) {
        let (known, target) = (std::mem::take(&mut status.rollouts), status.target.take());
        let (backends, never_ran) = (self.backends, status.common.inputs.is_none());
        let (target, former) = match target {
            Some(target) if backends.is_some_and(|it| it.service == target.service) => (Some(target.release), None),
            other => (None, other.map(|target| target.release)),
        };
        // Correcting a trigger or the target does not excuse the rollout that it was waiting for.
        let dropped = known.iter().filter(|record| !self.triggers().any(|(id, _)| id == record.workload));
        let is_owed = dropped.map(|record| &record.release).chain(&former).any(Release::is_owed);
        let track = |known: Option<Release>, workload: Option<&Workload>| {
            let template = workload.map(|workload| workload.template.clone());
            match known {
                Some(release) if template.is_none() || release.template == template => release,
                Some(release) => Release { template, pending_since: Some(now), unfinished: false, ..release },
                // Beginning to follow starts nothing unless it finds a rollout under way, or no workload at all.
                None => Release {
                    template,
                    images: Vec::new(),
                    pending_since: (never_ran || is_owed || workload.is_none()).then_some(now),
                    unfinished: !never_ran && !is_settled(workload),
                },
            }
        };
        status.rollouts = Vec::from_iter(self.triggers().map(|(id, workload)| {
            let known = known.iter().find(|record| record.workload == id).map(|record| record.release.clone());
            RolloutStatus { workload: id, release: track(known, workload) }
        }));
        status.target = backends.map(|backends| TargetStatus {
            service: backends.service.clone(),
            workloads: backends.workloads.clone(),
            release: track(target, Some(&backends.whole)),
        });
    }

    /// The workloads that have had another release since the latest run started.
    fn changed(&self, status: &ReviewStatus) -> impl Iterator<Item = Option<&'a Workload>> {
        let releases = status.releases().zip(self.followed());
        releases.filter(|(release, _)| release.pending_since.is_some()).map(|(_, followed)| followed.workload)
    }

    pub fn is_rolling_out(&self, status: &ReviewStatus) -> bool {
        self.changed(status).any(|workload| !is_in(WorkloadState::Idle, workload))
    }

    /// Whether a release was made at zero replicas, so that there is nothing to look at yet.
    pub fn release_awaits_pods(&self, status: &ReviewStatus) -> bool {
        self.changed(status).any(|workload| is_in(WorkloadState::Idle, workload))
    }

    pub fn has_unreviewed_rollout(&self, status: &ReviewStatus) -> bool {
        let mut releases = status.releases().zip(self.followed());
        self.is_rolling_out(status)
            || releases.any(|(release, followed)| release.unfinished && is_settled(followed.workload))
    }

    /// Moves a due run to Waiting while a workload is between templates.
    pub fn wait(&self, plan: &mut ReviewPlan, revision: Option<&str>, now: Timestamp) -> Rollouts {
        let revision = revision.unwrap_or_default();
        let mut images = self.followed().filter_map(|it| it.workload).flat_map(|workload| &workload.images);
        let awaited = repository(revision).filter(|_| !images.any(|image| is_named_by(image, revision)));
        let is_behind = |workload: Option<&Workload>| {
            // The old pods of a held rollout do not run the image that its template names.
            let awaited = if is_in(WorkloadState::Held, workload) { repository(revision) } else { awaited };
            awaited.is_some() && workload.iter().flat_map(|it| &it.images).any(|image| repository(image) == awaited)
        };
        let holding = (plan.status.releases().zip(self.followed()))
            .find(|(release, followed)| holds_up(release, followed.workload) || is_behind(followed.workload));
        let Some((release, Followed { name, timeout, workload })) = holding else { return Rollouts::Settled };
        let pending_since = release.pending_since;
        plan.enter(Phase::Waiting, now);
        let (limit, waiting, problem) = match workload.map(|workload| workload.state) {
            None => (timeout.0, "to exist", "does not exist. Create it, or correct spec.triggers".into()),
            Some(WorkloadState::Settled | WorkloadState::Idle | WorkloadState::Held) => (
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
        let deadline = after(pending_since.max(plan.status.common.phase_since).unwrap_or(now), limit);
        let trouble = self.pod_troubles.get(&name).map(|trouble| format!(" {trouble}")).unwrap_or_default();
        if now >= deadline {
            return Rollouts::Failed(Failure::new(Reason::RolloutFailed, format!("{name} {problem}.{trouble}")));
        }
        plan.wake_by(deadline.min(after(now, LOOK_AT_PODS)));
        let message = format!("Waiting for {name} {waiting}.");
        if plan.status.common.progress().is_none_or(|shown| !shown.message.starts_with(&message)) {
            plan.tell("WaitingForRollout", &message);
        }
        plan.working("WaitingForRollout", &format!("{message}{trouble}"), now);
        Rollouts::Rolling
    }

    /// Notes what the run that is starting reviews. Only one that `captures_all` anew vouches for the workloads.
    pub fn record(&self, status: &mut ReviewStatus, captures_all: bool) {
        let followed = self.followed();
        for (release, Followed { workload, .. }) in status.releases_mut().zip(followed) {
            let is_stopped = is_in(WorkloadState::Idle, workload) || is_in(WorkloadState::Held, workload);
            release.unfinished = is_stopped || holds_up(release, workload);
            release.pending_since = None;
            if captures_all {
                release.images = workload.map(|workload| workload.images.clone()).unwrap_or_default();
            }
        }
    }
}
