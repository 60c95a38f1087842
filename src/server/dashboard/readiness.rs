//! Whether a review is ready as it is now, which is not always what its latest run said.

use maud::{Markup, html};

use crate::{
    api::{
        AcceptanceReview,
        status::{Phase, Question, Standing},
    },
    evidence::Verdict,
    report::look,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Readiness {
    Unfinished(Phase),
    /// What a gate would act on.
    Judged(Option<Verdict>),
    /// The latest run has ended, and does not speak for the review.
    Unsettled {
        badge: &'static str,
        why: &'static str,
    },
}

impl Readiness {
    pub fn of(review: &AcceptanceReview) -> Self {
        let unsettled = |badge, why| Self::Unsettled { badge, why };
        let phase = review.status.as_ref().and_then(|status| status.common.phase).unwrap_or(Phase::Queued);
        let Some(status) = review.status.as_ref().filter(|_| phase.is_finished()) else {
            return Self::Unfinished(phase);
        };
        let is_current = review.answer(&Question::default()).is_some() && status.standing != Some(Standing::Outdated);
        let verdict = status.standing_verdict();
        let passes = |verdict: Option<Verdict>| verdict.is_some_and(Verdict::passes);
        match () {
            () if review.awaits_approval() => unsettled("Approving", "An approval is being applied"),
            () if !is_current => {
                unsettled("Outdated", "The latest run is from before the latest edit, rollout or request")
            }
            () if !passes(status.verdict) => Self::Judged(status.verdict),
            () if passes(verdict) => Self::Judged(verdict),
            () if status.is_of_unapplied_fix() => {
                unsettled("Unapplied", "Only a fixer's work passed, which the spec does not name")
            }
            () => unsettled("Partial", "Only some pages or reviewers passed, and the latest whole run did not"),
        }
    }

    /// The verdict under which the list counts it, unless it is still at work.
    pub fn tally(self) -> Option<Option<Verdict>> {
        match self {
            Self::Unfinished(_) => None,
            Self::Judged(verdict) => Some(verdict),
            Self::Unsettled { .. } => Some(Some(Verdict::Fail)),
        }
    }

    pub fn badge(self) -> Markup {
        match self {
            Self::Judged(verdict) => look::verdict(verdict),
            Self::Unsettled { badge, .. } => html! { span.badge.caution { (badge) } },
            Self::Unfinished(Phase::Suspended) => html! { span.badge { "Suspended" } },
            Self::Unfinished(phase) => html! { span.badge.note.busy { (phase) } },
        }
    }
}
