//! What differs between reconciling a review and a capture.

use std::{borrow::Cow, collections::BTreeSet};

use jiff::Timestamp;
use kube::ResourceExt;

use super::{
    Operator,
    apply::Error,
    cluster::{
        pod_trouble,
        resources::{Resources, Watched},
        service::target_of,
        view::View,
    },
    home,
    plan::{
        self, Observed, Plan, Setup,
        capture::{KEPT_SNAPSHOTS, ObservedCapture, unmet_want},
        conditions::Status,
        review::{ObservedReview, own_capture_name},
    },
    queue::Ticket,
    storage::Storage,
};
use crate::{
    api::{
        AcceptanceReview, VisualCapture,
        status::{CaptureStatus, Cause, Phase, ReviewStatus, RunStatus},
    },
    base::Failure,
    server::Outlined,
    store::{Scope, prune::Retention},
};

pub trait Reconciled: Watched + Outlined {
    type Status: Status + Send + Sync;
    type Observed: Send + Sync;

    fn among(view: &View) -> &Resources<Self>;
    fn status(&self) -> Option<&Self::Status>;
    fn with_status(&self, status: Self::Status) -> Self;
    /// The place that its status says it needs among the concurrent runs.
    fn ticket(&self) -> Option<Ticket>;
    /// Whether it must know which life of its namespace this is.
    fn needs_tenancy(&self) -> bool {
        false
    }
    /// The resource with its profiles merged in, which is what plans are made from.
    fn in_effect(&self, _: &View) -> Cow<'_, Self> {
        Cow::Borrowed(self)
    }
    /// Adds what the caches know of related objects.
    fn observe(&self, common: Observed, view: &View) -> Self::Observed;
    /// Adds what is in another namespace, or in no cache.
    fn look_up(
        &self,
        _: &Operator,
        _: &View,
        _: &mut Self::Observed,
    ) -> impl Future<Output = Result<(), Error>> + Send {
        async { Ok(()) }
    }
    fn read(
        &self,
        storage: &Storage,
        observed: &mut Self::Observed,
    ) -> impl Future<Output = Result<(), Failure>> + Send;
    fn common(observed: &mut Self::Observed) -> &mut Observed;
    fn plan(&self, observed: &Self::Observed, setup: &Setup, now: Timestamp) -> Plan<Self::Status>;
    fn retention(&self) -> (Scope, Retention);
}

fn ticket(status: &RunStatus) -> Option<Ticket> {
    let phase = status.phase.filter(|phase| *phase == Phase::Queued || phase.is_running())?;
    Some(Ticket { queued_at: status.queued_at?, running: phase.is_running() })
}

impl Reconciled for AcceptanceReview {
    type Status = ReviewStatus;
    type Observed = ObservedReview;

    fn among(view: &View) -> &Resources<Self> {
        &view.reviews
    }

    fn status(&self) -> Option<&ReviewStatus> {
        self.status.as_ref()
    }

    fn with_status(&self, status: ReviewStatus) -> Self {
        Self { metadata: self.metadata.clone(), spec: self.spec.clone(), status: Some(status) }
    }

    fn ticket(&self) -> Option<Ticket> {
        ticket(&self.status.as_ref()?.common)
    }

    fn needs_tenancy(&self) -> bool {
        home::is_sought(self)
    }

    fn in_effect(&self, view: &View) -> Cow<'_, Self> {
        if self.spec.profiles.is_empty() {
            return Cow::Borrowed(self);
        }
        let namespace = self.namespace().unwrap_or_default();
        Cow::Owned(Self { spec: self.spec.with_profiles(|profile| view.profile(&namespace, profile)), ..self.clone() })
    }

    fn observe(&self, common: Observed, view: &View) -> ObservedReview {
        let (namespace, spec) = (self.namespace().unwrap_or_default(), &self.spec);
        let rollouts = spec.recurrence.triggers.iter().map(|trigger| &trigger.rollout);
        let shared = spec.capture_ref.as_ref().and_then(|it| view.captures.get(&namespace, &it.name));
        ObservedReview {
            common,
            shares_key_with: home::rival_of(self, || {
                view.reviews.select(|other| other.is_in(&namespace) && other.outline.history_key == spec.history_key)
            }),
            own_capture: view.captures.get(&namespace, &own_capture_name(self)),
            backends: target_of(self, shared.as_deref()).map(|service| view.backends(&namespace, &service)),
            referenced_capture: shared,
            workloads: rollouts.map(|rollout| view.workload(&namespace, rollout.kind, &rollout.name)).collect(),
            ..Default::default()
        }
    }

    async fn look_up(&self, operator: &Operator, view: &View, observed: &mut ObservedReview) -> Result<(), Error> {
        (observed.borrowed_scope, observed.voucher) =
            (operator.borrowed_scope(self).await?, operator.voucher_for(self));
        let Some(status) = self.status.as_ref().filter(|status| status.common.phase == Some(Phase::Waiting)) else {
            return Ok(());
        };
        let (namespace, mut followed) = (self.namespace().unwrap_or_default(), BTreeSet::new());
        followed.extend(status.rollouts.iter().map(|it| it.workload.clone()));
        followed.extend(observed.backends.as_ref().and_then(|backends| backends.slowest.clone()));
        for workload in followed {
            if let Some(labels) = view.labels_while_rolling(&namespace, &workload)
                && let Some(trouble) = pod_trouble::among(operator.api(&namespace), &labels).await
            {
                observed.pod_troubles.insert(workload.to_string(), trouble);
            }
        }
        Ok(())
    }

    async fn read(&self, storage: &Storage, observed: &mut ObservedReview) -> Result<(), Failure> {
        storage.read_for_review(self, observed).await
    }

    fn common(observed: &mut ObservedReview) -> &mut Observed {
        &mut observed.common
    }

    fn plan(&self, observed: &ObservedReview, setup: &Setup, now: Timestamp) -> Plan<ReviewStatus> {
        plan::review::plan(self, observed, setup, now)
    }

    fn retention(&self) -> (Scope, Retention) {
        (Scope::of_review(self), Retention::of_review(self.spec.recurrence.keep_runs))
    }
}

impl Reconciled for VisualCapture {
    type Status = CaptureStatus;
    type Observed = ObservedCapture;

    fn among(view: &View) -> &Resources<Self> {
        &view.captures
    }

    fn status(&self) -> Option<&CaptureStatus> {
        self.status.as_ref()
    }

    fn with_status(&self, status: CaptureStatus) -> Self {
        Self { metadata: self.metadata.clone(), spec: self.spec.clone(), status: Some(status) }
    }

    /// A capture for a review runs in that review's place.
    fn ticket(&self) -> Option<Ticket> {
        let status = &self.status.as_ref()?.common;
        let for_review = |ticket: &Ticket| match ticket.running {
            true => status.cause == Some(Cause::Review),
            false => unmet_want(self).is_some(),
        };
        ticket(status).filter(|ticket| !for_review(ticket))
    }

    fn observe(&self, common: Observed, _: &View) -> ObservedCapture {
        ObservedCapture { common, result: None }
    }

    async fn read(&self, storage: &Storage, observed: &mut ObservedCapture) -> Result<(), Failure> {
        storage.read_for_capture(self, observed).await
    }

    fn common(observed: &mut ObservedCapture) -> &mut Observed {
        &mut observed.common
    }

    fn plan(&self, observed: &ObservedCapture, setup: &Setup, now: Timestamp) -> Plan<CaptureStatus> {
        plan::capture::plan(self, observed, setup, now)
    }

    fn retention(&self) -> (Scope, Retention) {
        (Scope::of_capture(self), Retention { snapshots: KEPT_SNAPSHOTS, ..Retention::of_review(0) })
    }
}
