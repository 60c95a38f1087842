//! Which rejections stand after a person's decision.

use crate::{
    base::{Failure, Reason},
    evidence::{
        Approval, Run,
        approval::Rejection,
        text::{clip, one_line},
    },
};

/// Adds the approval's own to `standing`, and lifts each one whose shots it has all named.
pub fn after(approval: &Approval, run: &Run, mut standing: Vec<Rejection>) -> Result<Vec<Rejection>, Failure> {
    let refuse = |why: String| Failure::new(Reason::NotApprovable, format!("{why}, so nothing was recorded."));
    let awaiting = |change: &str| run.comparison.as_ref().map(|it| it.awaiting(change)).unwrap_or_default();
    standing.retain(|rejection| {
        let shots = awaiting(&rejection.change);
        shots.is_empty() || !shots.iter().all(|&shot| approval.shots.contains(shot))
    });
    let changes = run.comparison.as_ref().map(|comparison| comparison.changes()).unwrap_or_default();
    for remark in approval.remarks.iter().filter(|remark| remark.rejected) {
        let id = remark.change.as_ref().ok_or_else(|| refuse("a rejection names no change".into()))?;
        let shots = awaiting(id);
        if shots.is_empty() {
            return Err(refuse(format!("run {} has no change {} that awaits a decision", run.run, one_line(id))));
        }
        if let Some(shot) = shots.iter().find(|&&shot| approval.shots.contains(shot)) {
            return Err(refuse(format!("{shot} was to be approved, but it shows the rejected change {id}")));
        }
        let words = changes.iter().find(|change| change.id == *id).map_or(shots[0], |change| &change.wordings[0]);
        standing.retain(|earlier| earlier.change != *id);
        standing.push(Rejection {
            change: id.clone(),
            description: words.clone(),
            comment: clip(&remark.comment, 1000),
            run: run.run,
            at: approval.at,
            by: approval.by.clone(),
        });
    }
    Ok(standing)
}
