//! What an approval on a borrower means for its lender.
//!
//! The host does this and not a worker, which can write nothing in another review's scope. It goes by the judgement
//! that the approver saw, which was sealed before the approval's worker began.

use super::{
    effect::Approved,
    offer::{Decision, Left, Offer},
};
use crate::{
    api::baseline::CompareTo,
    base::Failure,
    evidence::{Approval, Manifest, Run, manifest, run, text::count},
    pipeline::{baseline::coverage, conclude::Record},
    store::{
        RunIndex, Scope, Store,
        precedents::{Appearance, Borrower, Precedents},
    },
};

#[derive(Clone, Debug)]
pub struct HandOn {
    pub lender: Scope,
    borrower: Scope,
    /// Whether the approver could have approved the lender.
    is_entitled: bool,
    offer: Precedents,
    left: Left,
    /// How many approved shots show a change that the lender has rejected.
    refused: usize,
    /// The records and shots that are rejected or whose approval is undone.
    taken_back: Vec<(String, String)>,
    /// Those that the borrower has moved on from.
    replaced: Vec<(String, String)>,
    /// Whether a look that the lender had earlier is rejected.
    rejects_return: bool,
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
        let (Some(record), Some(run), Some(mut manifest)) = (
            store.file_json::<Record>(scope, &files, Record::FILE).await?,
            store.file_json::<Run>(scope, &files, run::FILE).await?,
            store.file_json::<Manifest>(scope, &files, manifest::FILE).await?,
        ) else {
            return Ok(None);
        };
        let Record { order, assessment, .. } = &record;
        if order.borrowed_scope.as_ref() != Some(loan.lender) || order.spec.baseline.compare_to != CompareTo::Approved {
            return Ok(None);
        }
        coverage::leave_out(&mut manifest, order, &assessment.skipped);
        let current = coverage::references(number, &manifest, &files)?;
        let rejections = [store.rejections(scope).await?, run.rejections.clone()].concat();
        let approved = Approved::new(approval, &run, &manifest, current.clone(), &rejections)?;
        let known = store.precedents(loan.lender).await?;

        let decision = Decision {
            approval,
            approved: &approved,
            record: &record,
            run: &run,
            manifest: &manifest,
            current: &current,
            known: &known,
        };
        let Offer { mut shots, mut terms, left } = decision.offer();
        // A rollback would end the lender's rejection, and the next deploy would then pass on this approval.
        let standing = store.rejections(loan.lender).await?;
        let refused = approved.included().filter(|shot| standing.iter().any(|it| shot.awaits(&it.change)));
        let refused = refused.filter(|it| terms.remove(&it.shot).and(shots.remove(&it.shot)).is_some()).count();
        let by = approval.by.as_ref().map(|name| format!(" by {name}")).unwrap_or_default();
        let words = format!("in run {number} of {}{by}", loan.name);
        let borrower = Borrower { scope: scope.clone(), run: number, words, terms };
        let offer = Precedents::new(&format!("{scope} {}", approval.id), Some(borrower), shots);
        // The proof of the right is removed once it has been used, which a crash may make the host do twice.
        let is_entitled = loan.is_entitled || known.iter().any(|record| record.id == offer.id);

        // Anybody can take back what this borrower has offered. What the lender had earlier is for its approvers.
        let (mut taken_back, mut replaced, mut rejects_return) = (Vec::new(), Vec::new(), false);
        for record in &known {
            let own = record.borrower.as_ref().filter(|it| it.scope == *scope);
            for shot in record.shots.keys() {
                let (is_rejected, place) = (approved.rejects(record, shot), (record.id.clone(), shot.clone()));
                let is_undone = own.is_some_and(|it| it.run > number) && approved.includes(shot);
                rejects_return |= is_rejected && record.borrower.is_none();
                if is_undone || (is_rejected && (own.is_some() || is_entitled)) {
                    taken_back.push(place);
                } else if own.is_some() && decision.replaces(record, shot) {
                    replaced.push(place);
                }
            }
        }
        let (lender, borrower) = (loan.lender.clone(), scope.clone());
        Ok(Some(Self { lender, borrower, is_entitled, offer, left, refused, taken_back, replaced, rejects_return }))
    }

    /// Can be repeated. Nothing may be pruning the lender's scope.
    pub async fn carry_out(&self, store: &Store) -> Result<(), Failure> {
        let take_back = |record: &mut Precedents| {
            record.shots.retain(|shot, _| !self.taken_back.contains(&(record.id.clone(), shot.clone())));
            record.spent.extend(self.replaced.iter().filter(|(id, _)| *id == record.id).map(|(_, shot)| shot.clone()));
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

    /// What the approver should know. None if nothing concerns the lender.
    pub fn words(&self, lender: &str) -> Option<String> {
        let (offered, Left { unfounded, behind, unchanged }) = (self.offer.shots.len(), self.left);
        if !self.is_entitled {
            let approves = offered + self.refused + unfounded + behind + unchanged > 0;
            let needed = approves.then_some("an approval").or(self.rejects_return.then_some("a rejection"))?;
            return Some(format!(
                "{lender} will need {needed} of its own, because nothing shows that the approver may approve it."
            ));
        }
        let shots = |number| count(number, "screenshot");
        let sentences = [
            (offered, format!("{lender} will accept the change to {}.", shots(offered))),
            (
                self.refused,
                format!("{lender} has rejected the change to {}, and still blocks it.", shots(self.refused)),
            ),
            (
                unfounded,
                format!(
                    "{lender} will need its own approval of {}, whose earlier change none of its approvers has seen. \
                     Or approve the run that first showed it.",
                    shots(unfounded)
                ),
            ),
            (behind, format!("{lender} is not told of the return of {} to a look that it had earlier.", shots(behind))),
            (unchanged, format!("{lender} does not get the findings accepted on {}.", count(unchanged, "other page"))),
        ];
        let said = sentences.into_iter().filter(|(number, _)| *number > 0).map(|(_, words)| words);
        said.reduce(|first, second| format!("{first} {second}"))
    }
}
