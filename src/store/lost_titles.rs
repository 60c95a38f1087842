//! Writes titles again from the scopes that they led to. A store of version 0.1 has none, so this also migrates it.
//! It only adds records, so no link changes, and it can be repeated, interrupted or run by several replicas at once.

use std::collections::BTreeMap;

use futures::{StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use serde::Deserialize;

use super::{
    Scope, Store,
    title::{Title, TitleCopy, title_key},
};
use crate::{base::Failure, evidence::run};

const SCOPES_AT_ONCE: usize = 32;

#[derive(Deserialize)]
struct Named {
    name: String,
    started_at: Timestamp,
}

impl Store {
    pub async fn restore_titles(&self, namespace: &str) -> Result<(), Failure> {
        for (key, title) in self.lost_titles(namespace).await? {
            self.mark_baselines(&Scope::of_folder(namespace, &title.folder)).await?;
            self.put_title(&key, &title).await?;
        }
        Ok(())
    }

    /// The titles that are absent or damaged, by their keys.
    pub(super) async fn lost_titles(&self, namespace: &str) -> Result<BTreeMap<String, Title>, Failure> {
        let copies = stream::iter(self.scopes(namespace).await?).map(|scope| self.lost_title(scope));
        let copies: Vec<Option<TitleCopy>> = copies.buffer_unordered(SCOPES_AT_ONCE).try_collect().await?;
        let mut copies = Vec::from_iter(copies.into_iter().flatten());
        // Of the scopes that have had one title, the latest carries on.
        copies.sort_by_key(|copy| copy.written);
        Ok(copies.into_iter().map(|copy| (copy.key, copy.title)).collect())
    }

    async fn lost_title(&self, scope: Scope) -> Result<Option<TitleCopy>, Failure> {
        let copy = match self.title_copy(&scope).await? {
            None => self.title_from_runs(&scope).await?,
            copy => copy,
        };
        let Some(copy) = copy else { return Ok(None) };
        Ok(self.readable_json::<Title>(&copy.key).await?.is_none().then_some(copy))
    }

    async fn title_from_runs(&self, scope: &Scope) -> Result<Option<TitleCopy>, Failure> {
        let damage = &mut Vec::new();
        for number in self.numbers(scope, "runs").await?.into_iter().rev() {
            let Some(index) = Self::unless_damaged(self.run(scope, number).await, damage)? else { continue };
            let named = Self::unless_damaged(self.file_json(scope, &index.files, run::FILE).await, damage)?;
            if let Some(Named { name, started_at }) = named {
                let title = Title { folder: scope.folder().into(), last_run: Some(started_at), ..Title::default() };
                return Ok(Some(TitleCopy { key: title_key(scope, &name), title, written: started_at }));
            }
        }
        Ok(None)
    }
}
