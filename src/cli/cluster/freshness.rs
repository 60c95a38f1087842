//! Tells whether a verdict is of a capture that was made for the deploy that a gate follows.

use jiff::{SignedDuration, Timestamp};

use crate::api::status::{Cause, Phase, ReviewStatus};

/// Applying a review starts its run a moment before the gate can look.
const HEAD_START: SignedDuration = SignedDuration::from_secs(10);

/// The review's status when the wait began.
pub struct Beginning {
    pub status: ReviewStatus,
    pub at: Timestamp,
}

/// The operator moves this on for each run that may not reuse a snapshot.
fn fresh_since(status: &ReviewStatus) -> Option<Timestamp> {
    status.common.inputs.as_ref()?.fresh_since
}

impl Beginning {
    /// Whether the verdict in `status` is of a capture that began after this, or only seconds before.
    pub fn precedes_capture(&self, status: &ReviewStatus) -> bool {
        // After a partial pass an earlier run stands, and the status no longer tells of its capture.
        let is_latest = !status.partial || status.standing_run().map(|it| it.run) == status.common.run;
        let is_later = status.common.run > self.status.common.run && fresh_since(status) > fresh_since(&self.status);
        is_latest && (is_later || self.had_just_started())
    }

    /// Only this compares the caller's clock with the operator's. If they differ, the gate asks for one more run.
    fn had_just_started(&self) -> bool {
        let run = &self.status.common;
        let is_recent = |time: Option<Timestamp>| time.is_some_and(|it| self.at.duration_since(it).abs() <= HEAD_START);
        run.phase == Some(Phase::Capturing)
            // These know nothing of a deploy.
            && !matches!(run.cause, Some(Cause::Schedule | Cause::NewSnapshot))
            && is_recent(run.started_at)
            && is_recent(fresh_since(&self.status))
    }
}

#[cfg(test)]
mod tests {
    use super::{Cause::*, Phase::*, *};
    use crate::api::status::{FinishedRun, Inputs};

    /// Times are in seconds after the wait began.
    fn status(run: u32, phase: Phase, cause: Cause, started: i64, fresh_since: i64) -> ReviewStatus {
        let mut status = ReviewStatus::default();
        (status.common.run, status.common.phase, status.common.cause) = (Some(run), Some(phase), Some(cause));
        status.common.started_at = Timestamp::from_second(started).ok();
        status.common.inputs =
            Some(Inputs { fresh_since: Timestamp::from_second(fresh_since).ok(), ..Default::default() });
        status
    }

    fn is_fresh(before: ReviewStatus, after: &ReviewStatus) -> bool {
        Beginning { status: before, at: Timestamp::UNIX_EPOCH }.precedes_capture(after)
    }

    #[test]
    fn a_run_in_progress_counts_only_if_its_capture_began_seconds_before_and_not_by_a_schedule() {
        for (cause, started, fresh_since, expected) in [
            (Created, -2, -2, true),
            (Requested, -90, -90, false),
            (Requested, 90, 90, false),
            (Requested, -90, -2, false),
            (SpecChanged, -2, -600, false),
            (Schedule, -2, -2, false),
        ] {
            let [before, after] = [Capturing, Completed].map(|phase| status(1, phase, cause, started, fresh_since));
            assert_eq!(is_fresh(before, &after), expected, "{cause:?} {started} {fresh_since}");
        }
    }

    #[test]
    fn a_later_run_counts_only_if_it_took_a_whole_new_snapshot() {
        let old = || status(1, Completed, Created, -600, -600);
        assert!(is_fresh(ReviewStatus::default(), &status(1, Completed, Created, 1, 1)));
        assert!(is_fresh(old(), &status(2, Completed, SpecChanged, 1, 1)));
        assert!(!is_fresh(old(), &status(2, Completed, SpecChanged, 1, -600)));
        let history = vec![FinishedRun { run: 2, ..Default::default() }];
        assert!(!is_fresh(old(), &ReviewStatus { partial: true, history, ..status(3, Completed, Requested, 9, 9) }));
    }
}
