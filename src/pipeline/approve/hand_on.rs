//! What an approval on a borrower means for its lender.
//!
//! The host does this and not a worker, which can write nothing in another review's scope. It goes by the judgement
//! that the approver saw, which was sealed before the approval's worker began.

use std::collections::{BTreeMap, BTreeSet};

use super::effect::Approved;
use crate::{
    api::baseline::CompareTo,
    base::Failure,
    evidence::{Approval, Manifest, Run, comparison::ChangeState, manifest, run, text::count},
    pipeline::{baseline::coverage, conclude::Record},
    store::{
        RunIndex, Scope, Store,
        baseline::References,
        precedents::{Appearance, Borrower, Precedents},
    },
};

#[derive(Clone, Debug)]
pub struct HandOn {
    pub lender: Scope,
    borrower: Scope,
    run: u32,
    /// Whether the approver could have approved the lender.
    is_entitled: bool,
    offer: Precedents,
    /// How many approved changes were from a picture that no such approver has seen.
    unfounded: usize,
    /// What later runs offered of these is taken back, whoever approves.
    approved: BTreeSet<String>,
    rejected: References,
}

/// The two reviews, as the host knows them.
pub struct Loan<'a> {
    pub borrower: &'a Scope,
    /// The borrower as the lender's reports will name it.
    pub name: &'a str,
    pub lender: &'a Scope,
    pub is_entitled: bool,
}

impl HandOn {
    /// `judged` is the judgement that `approval` made. None if the run was not compared with this lender's baseline.
    pub async fn of(
        loan: Loan<'_>,
        approval: &Approval,
        judged: &RunIndex,
        store: &Store,
    ) -> Result<Option<Self>, Failure> {
        let read = Self::read(loan, approval, judged.summary.judgement.saturating_sub(1), store).await;
        read.or_else(|failure| if failure.is_transient() { Err(failure) } else { Ok(None) })
    }

    async fn read(loan: Loan<'_>, approval: &Approval, seen: u32, store: &Store) -> Result<Option<Self>, Failure> {
        let (scope, number) = (loan.borrower, approval.run);
        let Some(RunIndex { files, .. }) = store.get_json(&scope.judgement(number, seen)).await? else {
            return Ok(None);
        };
        let (Some(Record { order, assessment, .. }), Some(run), Some(mut manifest)) = (
            store.file_json(scope, &files, Record::FILE).await?,
            store.file_json::<Run>(scope, &files, run::FILE).await?,
            store.file_json::<Manifest>(scope, &files, manifest::FILE).await?,
        ) else {
            return Ok(None);
        };
        if order.borrowed_scope.as_ref() != Some(loan.lender) || order.spec.baseline.compare_to != CompareTo::Approved {
            return Ok(None);
        }
        coverage::leave_out(&mut manifest, &order, &assessment.skipped);
        let current = coverage::references(number, &manifest, &files)?;
        let rejections = [store.rejections(scope).await?, run.rejections.clone()].concat();
        let approved = Approved::new(approval, &run, &manifest, current.clone(), &rejections)?;
        let known = store.precedents(loan.lender).await?;

        let (mut shots, mut unfounded) = (BTreeMap::new(), 0);
        for change in approved.included().filter(|it| it.state != ChangeState::Same && it.precedent.is_none()) {
            // An approver is shown what differs. If the earlier picture was approved by somebody who has no say over
            // the lender, the rest of the shot would get in unseen.
            let mut earlier = known.iter().filter_map(|record| record.shots.get(&change.shot)?.reference());
            if assessment.overlaid.contains(&change.shot)
                && !earlier.any(|it| Some(&it.image.digest) == change.baseline_digest.as_ref())
            {
                unfounded += 1;
                continue;
            }
            let shown = current.get(&change.shot).map(|reference| Appearance::Shown(reference.clone().into()));
            let appearance = shown.or_else(|| change.baseline_digest.clone().map(Appearance::Removed));
            shots.extend(appearance.map(|appearance| (change.shot.clone(), appearance)));
        }
        let mut accepted = Vec::new();
        if approval.accept_findings {
            approved.accept_into(&mut accepted);
        }
        let by = approval.by.as_ref().map(|name| format!(" by {name}")).unwrap_or_default();
        let words = format!("in run {number} of {}{by}", loan.name);
        let borrower = Borrower { scope: scope.clone(), run: number, words, accepted };
        let offer = Precedents::new(&format!("{scope} {}", approval.id), Some(borrower), shots);
        Ok(Some(Self {
            lender: loan.lender.clone(),
            borrower: scope.clone(),
            run: number,
            // The proof of the right is removed once it has been used, which a crash may make the host do twice.
            is_entitled: loan.is_entitled || known.iter().any(|record| record.id == offer.id),
            offer,
            unfounded,
            approved: approved.included().map(|change| change.shot.clone()).collect(),
            rejected: current.into_iter().filter(|(id, _)| approved.rejects(id)).collect(),
        }))
    }

    /// Can be repeated. Nothing may be pruning the lender's scope.
    pub async fn carry_out(&self, store: &Store) -> Result<(), Failure> {
        let take_back = |record: &mut Precedents| {
            let Some(run) = record.borrower.as_ref().filter(|it| it.scope == self.borrower).map(|it| it.run) else {
                return;
            };
            record.shots.retain(|id, appearance| {
                let pictures = appearance.reference().zip(self.rejected.get(id));
                let is_rejected = pictures.is_some_and(|(then, now)| then.is_same_picture(now, true));
                !(is_rejected || (run > self.run && self.approved.contains(id)))
            });
        };
        store.amend_precedents(&self.lender, take_back).await?;
        if !self.is_entitled {
            return Ok(());
        }
        // The borrower and its files are often gone by the time of the merge.
        let references = self.offer.shots.values().filter_map(Appearance::reference);
        let blobs = Vec::from_iter(references.flat_map(|reference| reference.clone().into_blobs()));
        for blob in blobs {
            if !store.holds(&self.lender.blob(&blob.digest), blob.size).await?
                && let Some(bytes) =
                    Store::unless_damaged(store.get_blob(&self.borrower, &blob).await.map(Some), &mut Vec::new())?
            {
                store.put_blob(&self.lender, bytes).await?;
            }
        }
        store.add_precedents(&self.lender, &self.offer).await
    }

    /// What the approver should know. None if no change was approved.
    pub fn words(&self, lender: &str) -> Option<String> {
        let (offered, unfounded) = (self.offer.shots.len(), self.unfounded);
        if !self.is_entitled && offered + unfounded > 0 {
            return Some(format!(
                "{lender} will need an approval of its own, because nothing shows that the approver may approve it."
            ));
        }
        let accepted =
            (offered > 0).then(|| format!("{lender} will accept the change to {}.", count(offered, "screenshot")));
        let left = (unfounded > 0).then(|| {
            let shots = count(unfounded, "screenshot");
            format!(
                "{lender} will need its own approval of {shots}, whose earlier change none of its approvers has seen."
            )
        });
        accepted.into_iter().chain(left).reduce(|first, second| format!("{first} {second}"))
    }
}
