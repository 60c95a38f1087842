//! A review's score rows: one for each run, and those that were imported.

use super::{Scope, Store};
use crate::{base::Failure, evidence::run::ScoreRow};

fn imported(scope: &Scope) -> String {
    scope.key("history/imported.json")
}

impl Store {
    /// The latest `limit` rows, the oldest first.
    pub async fn history(&self, scope: &Scope, limit: usize) -> Result<Vec<ScoreRow>, Failure> {
        self.history_noting(scope, limit, &mut Vec::new()).await
    }

    /// A damaged row is made again from its run. One that cannot be is left out, and added to `damage`.
    pub async fn history_noting(
        &self,
        scope: &Scope,
        limit: usize,
        damage: &mut Vec<Failure>,
    ) -> Result<Vec<ScoreRow>, Failure> {
        let runs = self.numbers(scope, "history").await?;
        let imported: Option<Vec<ScoreRow>> = Self::unless_damaged(self.get_json(&imported(scope)).await, damage)?;
        let mut imported = imported.into_iter().flatten().peekable();
        let mut rows = Vec::new();
        // Runs keep the order of their numbers, whatever the clocks said.
        for &run in &runs[runs.len().saturating_sub(limit)..] {
            if let Some(row) = Self::unless_damaged(self.score_row(scope, run).await, damage)? {
                rows.extend(std::iter::from_fn(|| imported.next_if(|earlier| earlier.at <= row.at)));
                rows.push(row);
            }
        }
        rows.extend(imported);
        Ok(rows.split_off(rows.len().saturating_sub(limit)))
    }

    /// The row of `run`, from the run itself if the row is lost or damaged.
    pub(super) async fn score_row(&self, scope: &Scope, run: u32) -> Result<Option<ScoreRow>, Failure> {
        let row = self.get_json(&scope.score_row(run)).await;
        if row.as_ref().map_or_else(Failure::is_transient, Option::is_some) {
            return row;
        }
        let index = Self::unless_damaged(self.run(scope, run).await, &mut Vec::new())?;
        index.map_or(row, |index| Ok(Some(ScoreRow::from(&index.summary))))
    }

    /// Adds scores that were kept elsewhere. They replace a reviewer's imported score of the same time and snapshot, so a
    /// corrected file can be imported again; a row that is one of the review's own runs is left out.
    pub async fn import_history(&self, scope: &Scope, rows: &[ScoreRow]) -> Result<(), Failure> {
        if self.readable_json::<Vec<ScoreRow>>(&imported(scope)).await?.is_none() {
            self.set_aside(&imported(scope)).await?;
        }
        let is_same = |a: &ScoreRow, b: &ScoreRow| a.at.as_second() == b.at.as_second() && a.snapshot == b.snapshot;
        let (runs, mut kept): (Vec<_>, Vec<_>) =
            self.history(scope, usize::MAX).await?.into_iter().partition(|row| row.run.is_some());
        let replaced: Vec<_> = kept.extract_if(.., |earlier| rows.iter().any(|row| is_same(row, earlier))).collect();
        let new = rows.iter().filter(|row| !runs.iter().any(|run| is_same(row, run)));
        kept.extend(new.map(|row| {
            let earlier = replaced.iter().find(|earlier| is_same(row, earlier)).into_iter().flat_map(|it| &it.scores);
            let others = earlier.filter(|score| row.scores.iter().all(|new| new.reviewer != score.reviewer));
            ScoreRow { run: None, scores: others.chain(&row.scores).cloned().collect(), ..row.clone() }
        }));
        kept.sort_by_key(|row| row.at);
        self.put_json(&imported(scope), &kept).await
    }
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;

    use super::*;

    fn row(run: Option<u32>, day: i64) -> ScoreRow {
        ScoreRow { run, at: Timestamp::from_second(day * 86_400).unwrap(), ..Default::default() }
    }

    #[tokio::test]
    async fn imported_rows_fall_into_time_order_once_and_take_no_run_number() {
        let (store, scope) = (Store::memory(), Scope::of_key("shop", "nightly"));
        store.put_json(&scope.score_row(1), &row(Some(1), 10)).await.unwrap();
        store.put_json(&scope.score_row(2), &row(Some(2), 20)).await.unwrap();
        for _ in 0..2 {
            store.import_history(&scope, &[row(Some(7), 15), row(None, 5), row(Some(1), 10)]).await.unwrap();
        }
        let all = [row(None, 5), row(Some(1), 10), row(None, 15), row(Some(2), 20)];
        assert_eq!(store.history(&scope, usize::MAX).await.unwrap(), all);
        assert_eq!(store.history(&scope, 2).await.unwrap(), all[2..]);
        assert_eq!(store.last_run(&scope).await.unwrap(), 2);
    }
}
