//! Getting by a record that cannot be read, where a result does not depend on it.

use std::{fs, path::Path};

use serde::de::DeserializeOwned;

use super::{Scope, Store};
use crate::base::{Failure, Reason};

impl Store {
    /// What was read, or none if it was damaged. That is then added to `damage`.
    pub fn unless_damaged<T>(
        read: Result<Option<T>, Failure>,
        damage: &mut Vec<Failure>,
    ) -> Result<Option<T>, Failure> {
        match read {
            Err(failure) if failure.reason == Reason::StoreCorrupt => {
                damage.push(failure);
                Ok(None)
            }
            read => read,
        }
    }

    /// Takes a damaged record for an absent one.
    pub async fn readable_json<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Failure> {
        Self::unless_damaged(self.get_json(key).await, &mut Vec::new())
    }

    /// Moves `key` into its scope's `damaged/`, where nothing reads it and a person still can. A run's earlier
    /// judgements go with it, or the one before would hold again.
    pub async fn set_aside(&self, key: &str) -> Result<(), Failure> {
        let Some(scope) = Scope::containing(key) else { return Ok(()) };
        let path = |key: &str| key.get(scope.as_str().len() + 1..).unwrap_or("record").to_owned();
        let numbers = |key: &str| {
            let path = path(key);
            let (run, judgement) = path.strip_prefix("runs/")?.strip_suffix(".json")?.split_once('/')?;
            run.parse::<u32>().ok().zip(judgement.parse::<u32>().ok())
        };
        let earlier = numbers(key).into_iter().flat_map(|(run, last)| (1..last).map(move |it| (run, it)));
        for key in Vec::from_iter(earlier.map(|(run, it)| scope.judgement(run, it)).chain([key.to_owned()])) {
            let Some(bytes) = self.get(&key).await? else { continue };
            self.put(&scope.key(&format!("damaged/{}", path(&key))), bytes).await?;
            self.delete(&key).await?;
        }
        Ok(())
    }
}

/// Removes what writes below `folder` left when their process was killed. They are named `KEY#N`, and no listing shows
/// them. Nothing may be writing there.
pub fn remove_unfinished_writes(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            remove_unfinished_writes(&entry.path());
        } else if name.rsplit_once('#').is_some_and(|(_, number)| number.parse::<u32>().is_ok()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
