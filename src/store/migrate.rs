//! Brings an operator's store of an earlier version up to date. It only adds records, so no link changes.

use futures::{StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use serde::Deserialize;

use super::{
    Scope, Store,
    title::{Title, title_key},
};
use crate::{base::Failure, evidence::run};

/// Written once every history has a title and every baseline a mark.
const LAYOUT: &str = "layout.json";
const VERSION: u32 = 2;
const SCOPES_AT_ONCE: usize = 8;

#[derive(Deserialize)]
struct Named {
    name: String,
    started_at: Timestamp,
}

impl Store {
    /// It can be repeated, interrupted, and run by several replicas at once.
    pub async fn migrate(&self) -> Result<(), Failure> {
        if self.readable_json::<u32>(LAYOUT).await? >= Some(VERSION) {
            return Ok(());
        }
        for namespace in self.namespaces().await? {
            let scopes = stream::iter(self.scopes(&namespace).await?);
            let mut titles: Vec<Option<(String, Title)>> =
                scopes.map(|scope| self.title_for(scope)).buffer_unordered(SCOPES_AT_ONCE).try_collect().await?;
            // Of the reviews that have had one name, the latest carries on.
            titles.sort_by_key(|title| std::cmp::Reverse(title.as_ref().map(|(_, title)| title.last_run)));
            for (key, title) in titles.into_iter().flatten() {
                if !self.exists(&key).await? {
                    self.put_title(&key, &title).await?;
                }
            }
        }
        self.put_json(LAYOUT, &VERSION).await
    }

    /// Only its runs say whose a scope is.
    async fn title_for(&self, scope: Scope) -> Result<Option<(String, Title)>, Failure> {
        self.mark_baselines(&scope).await?;
        let damage = &mut Vec::new();
        for number in self.numbers(&scope, "runs").await?.into_iter().rev() {
            let Some(index) = Self::unless_damaged(self.run(&scope, number).await, damage)? else { continue };
            let named = Self::unless_damaged(self.file_json(&scope, &index.files, run::FILE).await, damage)?;
            if let Some(Named { name, started_at }) = named {
                let title = Title { folder: scope.folder().into(), last_run: Some(started_at), ..Title::default() };
                return Ok(Some((title_key(&scope, &name), title)));
            }
        }
        Ok(None)
    }
}
