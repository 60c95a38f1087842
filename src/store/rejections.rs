//! The changes that people have rejected. They are kept with the baseline, since they say what must not become it.
//! Each has a file of its own, so that a run which settles one cannot overwrite another that is being made.

use super::{Scope, Store};
use crate::{base::Failure, evidence::approval::Rejection};

const FOLDER: &str = "baseline/rejected";

impl Store {
    /// Those that are not over.
    pub async fn rejections(&self, scope: &Scope) -> Result<Vec<Rejection>, Failure> {
        let mut all = Vec::new();
        for entry in self.list(&scope.key(FOLDER)).await?.iter().filter(|entry| entry.key.ends_with(".json")) {
            all.extend(self.get_json::<Rejection>(&entry.key).await?.filter(|rejection| !rejection.shots.is_empty()));
        }
        Ok(all)
    }

    pub async fn put_rejection(&self, scope: &Scope, rejection: &Rejection) -> Result<(), Failure> {
        self.put_json(&scope.key(&format!("{FOLDER}/{}.json", rejection.change)), rejection).await
    }
}
