//! Making rejections, and ending them.

use super::conclude::Assessment;
use crate::{
    base::{Failure, Reason},
    evidence::{
        Approval, Run,
        approval::Rejection,
        text::{clip, one_line},
    },
    store::{Scope, Store},
};

/// Those that the approval makes.
pub async fn made_by(approval: &Approval, run: &Run, scope: &Scope, store: &Store) -> Result<Vec<Rejection>, Failure> {
    let refuse = |why: String| Failure::new(Reason::NotApprovable, format!("{why}, so nothing was recorded."));
    let changes = run.comparison.as_ref().map(|comparison| comparison.changes()).unwrap_or_default();
    let mut made = Vec::new();
    for remark in approval.remarks.iter().filter(|remark| remark.rejected) {
        let id = remark.change.as_ref().ok_or_else(|| refuse("a rejection names no change".into()))?;
        let shots = run.comparison.as_ref().map(|comparison| comparison.awaiting(id)).unwrap_or_default();
        if shots.is_empty() {
            return Err(refuse(format!("run {} has no change {} that awaits a decision", run.run, one_line(id))));
        }
        if let Some(shot) = shots.iter().find(|&&shot| approval.shots.contains(shot)) {
            return Err(refuse(format!("{shot} was to be approved, but it shows the rejected change {id}")));
        }
        let general = approval.remarks.iter().filter(|other| other.change.is_none());
        let comments = [remark].into_iter().chain(general).map(|it| it.comment.trim()).filter(|it| !it.is_empty());
        made.push(Rejection {
            change: id.clone(),
            description: changes.iter().find(|it| it.id == *id).map_or(shots[0], |it| &it.wordings[0]).clone(),
            shots: shots.into_iter().cloned().collect(),
            comment: clip(&Vec::from_iter(comments).join("; "), 1000),
            run: run.run,
            at: approval.at,
            by: approval.by.clone(),
        });
    }
    if !made.is_empty() {
        // Only this run is judged again, so the later one would go on passing.
        let rows = store.history(scope, store.last_run(scope).await?.saturating_sub(run.run) as usize).await?;
        if let Some(later) =
            rows.iter().rev().filter(|row| row.verdict.is_some()).find_map(|row| row.run.filter(|&it| it > run.run))
        {
            return Err(refuse(format!(
                "run {later} has finished since. A change can be rejected only in the latest run"
            )));
        }
    }
    Ok(made)
}

/// Takes the shots that run `number` shows to be unchanged or approved out of each rejection, and adds those that it
/// has spread to.
pub async fn settle(number: u32, assessment: &Assessment, scope: &Scope, store: &Store) -> Result<(), Failure> {
    for rejection in assessment.rejections.iter().filter(|rejection| rejection.run <= number) {
        let mut shots = rejection.shots.clone();
        for shot in assessment.comparison.iter().flat_map(|comparison| &comparison.shots) {
            if rejection.holds(shot) {
                shots.insert(shot.shot.clone())
            } else {
                shots.remove(&shot.shot)
            };
        }
        if shots != rejection.shots {
            store.put_rejection(scope, &Rejection { shots, ..rejection.clone() }).await?;
        }
    }
    Ok(())
}
