//! A review's score rows.

use super::{Scope, Store};
use crate::evidence::{Failure, run::ScoreRow};

impl Store {
    /// The latest `limit` rows, the oldest first.
    pub async fn history(&self, scope: &Scope, limit: usize) -> Result<Vec<ScoreRow>, Failure> {
        let runs = self.numbers(scope, "history").await?;
        let mut rows = Vec::new();
        for &run in &runs[runs.len().saturating_sub(limit)..] {
            rows.extend(self.get_json(&scope.score_row(run)).await?);
        }
        Ok(rows)
    }
}
