//! The changes that people have rejected. They are kept with the baseline, since they say what must not become it.
//! Each has a file of its own, so that a run which settles one cannot overwrite another that is being made.

use std::collections::BTreeMap;

use super::{Entry, Scope, Store, baseline::baseline_lost};
use crate::{base::Failure, evidence::approval::Rejection};

/// Where they are, and where their copies are. The loss of one would otherwise open the gate unnoticed.
fn folders(scope: &Scope) -> [String; 2] {
    [scope.key("baseline/rejected"), format!("{}/rejected", scope.marks())]
}

impl Store {
    /// Those that are not over. A damaged one may have kept the gate shut, so it is a loss of the baseline.
    pub async fn rejections(&self, scope: &Scope) -> Result<Vec<Rejection>, Failure> {
        let (all, damaged) = self.read_rejections(scope).await?;
        damaged.first().map_or(Ok(all), |key| Err(baseline_lost(&format!("the rejection {key} is damaged"))))
    }

    /// The readable ones that are not over, and the keys of the damaged ones that have no readable copy.
    pub async fn read_rejections(&self, scope: &Scope) -> Result<(Vec<Rejection>, Vec<String>), Failure> {
        let (mut read, mut damaged) = (BTreeMap::new(), BTreeMap::new());
        for (place, folder) in folders(scope).iter().enumerate() {
            for Entry { key, .. } in self.list(folder).await?.into_iter().filter(|it| it.key.ends_with(".json")) {
                let name = key[folder.len()..].to_owned();
                match self.readable_json::<Rejection>(&key).await? {
                    Some(rejection) => _ = read.entry(name).or_insert(rejection),
                    None => damaged.extend((place == 0).then_some((name, key))),
                }
            }
        }
        damaged.retain(|name, _| !read.contains_key(name));
        Ok((read.into_values().filter(|it| !it.shots.is_empty()).collect(), damaged.into_values().collect()))
    }

    pub async fn put_rejection(&self, scope: &Scope, rejection: &Rejection) -> Result<(), Failure> {
        for folder in folders(scope) {
            self.put_json(&format!("{folder}/{}.json", rejection.change), rejection).await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_rejection_outlasts_the_loss_of_its_folder() {
        let (store, scope) = (Store::memory(), Scope::of_key("reviews", "shop"));
        let rejection = serde_json::json!({
            "change": "c1", "description": "", "shots": ["home"], "comment": "", "run": 2, "at": "2026-05-03T09:05:00Z",
        });
        let rejection: Rejection = serde_json::from_value(rejection).unwrap();
        store.put_rejection(&scope, &rejection).await.unwrap();
        store.delete_where(scope.as_str(), |_| true).await.unwrap();
        assert_eq!(store.rejections(&scope).await.unwrap(), [rejection]);
    }
}
