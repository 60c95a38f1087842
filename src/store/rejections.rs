//! The changes that people have rejected. They are kept with the baseline, since they say what must not become it.
//! Each has a file of its own, so that a run which settles one cannot overwrite another that is being made.

use super::{Entry, Scope, Store, baseline::baseline_lost};
use crate::{base::Failure, evidence::approval::Rejection};

const FOLDER: &str = "baseline/rejected";

impl Store {
    /// Those that are not over. A damaged one may have kept the gate shut, so it is a loss of the baseline.
    pub async fn rejections(&self, scope: &Scope) -> Result<Vec<Rejection>, Failure> {
        let (all, damaged) = self.read_rejections(scope).await?;
        damaged.first().map_or(Ok(all), |key| Err(baseline_lost(&format!("the rejection {key} is damaged"))))
    }

    /// The readable ones that are not over, and the keys of the damaged ones.
    pub async fn read_rejections(&self, scope: &Scope) -> Result<(Vec<Rejection>, Vec<String>), Failure> {
        let (mut all, mut damaged) = (Vec::new(), Vec::new());
        for Entry { key, .. } in self.list(&scope.key(FOLDER)).await?.into_iter().filter(|it| it.key.ends_with(".json"))
        {
            match self.readable_json::<Rejection>(&key).await? {
                Some(rejection) => all.extend((!rejection.shots.is_empty()).then_some(rejection)),
                None => damaged.push(key),
            }
        }
        Ok((all, damaged))
    }

    pub async fn put_rejection(&self, scope: &Scope, rejection: &Rejection) -> Result<(), Failure> {
        self.put_json(&scope.key(&format!("{FOLDER}/{}.json", rejection.change)), rejection).await
    }
}
