//! Which shots a run is compared with.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    api::baseline::{BaselineSpec, CompareTo},
    base::{Failure, Reason},
    evidence::run::Accepted,
    pipeline::order::ReviewOrder,
    store::{
        Scope, Store,
        baseline::{Baseline, Reference, References, Seen, Series},
    },
};

pub struct Basis {
    /// The baseline in words.
    pub origin: String,
    pub shots: BTreeMap<String, Held>,
    pub awaited: BTreeSet<String>,
    /// The shots in which a borrower's own approvals have put another picture, or none.
    pub overlaid: BTreeSet<String>,
}

/// A reference, and the scope that has its files.
pub struct Held {
    pub scope: Scope,
    pub reference: Reference,
}

impl Basis {
    fn new(origin: String, scope: &Scope, shots: References, awaited: BTreeSet<String>) -> Self {
        let held = |(id, reference)| (id, Held { scope: scope.clone(), reference });
        Self { origin, shots: shots.into_iter().map(held).collect(), awaited, overlaid: BTreeSet::new() }
    }

    /// Lays a borrower's own approvals over the baseline. A shot that is as the lender has it needs none,
    /// so an approval does not outlive the lender's catching up.
    fn overlay(&mut self, own: Baseline, scope: &Scope, current: &References, spec: &BaselineSpec) {
        self.origin = format!("{}, with this review's {}", self.origin, own.origin);
        let removed = self.shots.extract_if(.., |id, _| !current.contains_key(id) && own.removed.contains(id));
        self.overlaid.extend(removed.map(|(id, _)| id));
        for (id, reference) in own.shots {
            let (lent, now) = (self.shots.get(&id), current.get(&id));
            let neutral = spec.ignores_volatile_text(&reference.page);
            let is_lent = |shot: &Reference| lent.is_some_and(|lent| lent.reference.is_same_picture(shot, neutral));
            if now.is_some_and(|now| !is_lent(now)) && !is_lent(&reference) {
                self.overlaid.insert(id.clone());
                self.shots.insert(id, Held { scope: scope.clone(), reference });
            }
        }
    }
}

/// The baseline for a run with the `current` shots; none if the review has none yet.
pub async fn basis(order: &ReviewOrder, store: &Store, current: &References) -> Result<Option<Basis>, Failure> {
    let spec = &order.spec.baseline;
    let Some(lender) = spec.lender_name() else { return kept_in(&order.scope, spec, Some(order), store).await };
    let missing = |why: &str| {
        Failure::new(
            Reason::BaselineMissing,
            format!("baseline.review names {lender}, {why}, or remove baseline.review."),
        )
    };
    let absent = || match spec.namespace.as_ref().and(order.context.namespace.as_ref()) {
        Some(own) => {
            missing(&format!("which does not exist or does not lend to {own}. Add that to its baseline.lendTo"))
        }
        None => missing("which does not exist. Create it and run it"),
    };
    let scope = order.borrowed_scope.as_ref().ok_or_else(absent)?;
    if !is_lent(spec, scope, &order.scope) {
        return Err(missing("which lends only its approved baseline to other namespaces. Take out compareTo"));
    }
    let basis = kept_in(scope, spec, Some(order), store).await?;
    let mut basis = basis.ok_or_else(|| missing("which has no baseline. Let it finish a complete run"))?;
    basis.origin = format!("{lender}'s {}", basis.origin);
    if let (_, Some(own)) = store.baseline(&order.scope, Series::Overlay).await? {
        basis.overlay(own, &order.scope, current, &order.spec.baseline);
    }
    Ok(Some(basis))
}

/// The lender's latest shots may be of anything that was deployed there, so they stay in its namespace.
pub fn is_lent(spec: &BaselineSpec, lender: &Scope, borrower: &Scope) -> bool {
    spec.compare_to != CompareTo::Previous || lender.namespace() == borrower.namespace()
}

/// What `scope` has to compare with. `order` is the run that asks, if one has begun.
pub async fn kept_in(
    scope: &Scope,
    spec: &BaselineSpec,
    order: Option<&ReviewOrder>,
    store: &Store,
) -> Result<Option<Basis>, Failure> {
    Ok(match spec.compare_to {
        CompareTo::None => None,
        CompareTo::Previous => previous(scope, order, store)
            .await?
            .map(|seen| Basis::new(format!("run {}, the previous run", seen.run), scope, seen.shots, seen.awaited)),
        CompareTo::Approved => {
            approved(scope, order, store).await?.1.map(|it| Basis::new(it.origin, scope, it.shots, it.awaited))
        }
    })
}

/// The scope's own baseline and its version. What an unfinished attempt at this very run adopted does not count.
pub async fn approved(
    scope: &Scope,
    order: Option<&ReviewOrder>,
    store: &Store,
) -> Result<(u32, Option<Baseline>), Failure> {
    let (version, baseline) = store.baseline(scope, Series::Own).await?;
    let is_own_attempt = |it: &Baseline| {
        it.approvals.is_empty() && order.is_some_and(|order| (scope, it.run) == (&order.scope, order.number))
    };
    Ok((version, baseline.filter(|baseline| !is_own_attempt(baseline))))
}

/// The shots of the latest run that has a verdict and another snapshot: judging one again, as after an edit to the
/// gate, must not compare it with itself.
pub async fn previous(scope: &Scope, order: Option<&ReviewOrder>, store: &Store) -> Result<Option<Seen>, Failure> {
    let Some(recent) = store.recent_shots(scope).await? else { return Ok(None) };
    let is_own_snapshot = order.is_some_and(|it| *scope == it.scope && recent.latest.snapshot == snapshot_key(it));
    if is_own_snapshot { Ok(recent.earlier) } else { store.last_seen(scope, recent).await }
}

pub fn snapshot_key(order: &ReviewOrder) -> String {
    order.snapshot_scope.snapshot(order.snapshot)
}

/// The findings that approvals have accepted, the lender's among them.
pub async fn accepted(order: &ReviewOrder, store: &Store) -> Result<Vec<Accepted>, Failure> {
    let own = Some((&order.scope, series(order)));
    let mut accepted = Vec::new();
    for (scope, series) in own.into_iter().chain(order.borrowed_scope.as_ref().map(|scope| (scope, Series::Own))) {
        accepted.extend(store.baseline(scope, series).await?.1.into_iter().flat_map(|baseline| baseline.accepted));
    }
    Ok(accepted)
}

/// Where the review's approvals go.
pub fn series(order: &ReviewOrder) -> Series {
    if order.spec.baseline.review.is_some() { Series::Overlay } else { Series::Own }
}
