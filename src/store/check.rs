//! Reads a whole store to find what is damaged or lost, and mends what can be mended.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, de::IgnoredAny};

use super::{
    Entry, Index, Scope, Store,
    baseline::{Mark, Reference, Series},
    scope::MARKS,
};
use crate::{
    base::{Failure, Reason},
    evidence::run::ScoreRow,
};

#[derive(Debug, PartialEq, Serialize)]
pub struct Fault {
    pub key: String,
    pub problem: String,
    /// What mending does about it; none if only a person can help.
    pub remedy: Option<&'static str>,
}

const SET_ASIDE: Option<&str> = Some("set aside");

struct Checker<'a> {
    store: &'a Store,
    mends: bool,
    faults: Vec<Fault>,
}

impl Store {
    /// With `mends`, each fault's remedy is carried out. A run whose files are not all there is never removed.
    pub async fn check(&self, mends: bool) -> Result<Vec<Fault>, Failure> {
        let (mut checker, mut scopes) = (Checker { store: self, mends, faults: Vec::new() }, BTreeSet::new());
        // A scope that is wholly lost is known only by its marks.
        for namespace in BTreeSet::from_iter([self.namespaces().await?, self.folders(MARKS).await?].concat()) {
            let marked = self.folders(&format!("{MARKS}/{namespace}")).await?;
            scopes.extend(marked.iter().filter_map(|folder| Scope::named(&namespace, folder)));
            scopes.extend(self.scopes(&namespace).await?);
            // A laptop's reviews, and those of version 0.1, have had no title.
            for (key, _) in self.lost_titles(&namespace).await?.iter().filter(|(_, it)| it.namespace.is_some()) {
                checker.note(key, "it is lost or cannot be read", Some("written again from its copy"));
            }
            if mends && !checker.faults.is_empty() {
                self.restore_titles(&namespace).await?;
            }
        }
        for scope in &scopes {
            checker.scope(scope).await?;
        }
        Ok(checker.faults)
    }
}

impl Checker<'_> {
    fn note(&mut self, key: &str, problem: impl Into<String>, remedy: Option<&'static str>) {
        self.faults.push(Fault { key: key.into(), problem: problem.into(), remedy });
    }

    async fn scope(&mut self, scope: &Scope) -> Result<(), Failure> {
        for key in Series::ALL.map(|series| series.mark(scope)) {
            if self.store.exists(&key).await? && self.store.readable_json::<Mark>(&key).await?.is_none() {
                self.note(&key, "it cannot be read", Some("written again from its baseline"));
            }
        }
        if self.mends {
            self.store.mark_baselines(scope).await?;
        }
        for key in self.store.read_rejections(scope).await?.1 {
            self.note(&key, "this rejection cannot be read. Restore it, or give up the baseline", None);
        }
        // Indexes are listed before blobs, so that a run which ends meanwhile does not seem to lack its files.
        let mut indexes = Vec::new();
        for folder in ["runs", "snapshots"] {
            indexes.extend(self.store.indexes(scope, folder).await?.into_values().flatten());
        }
        let pictures = self.baselines(scope).await?;
        let blobs = self.blobs(scope).await?;
        let lacks = |digest: &str| !blobs.contains(&scope.blob(digest));
        for (shot, digests) in pictures {
            if digests.iter().any(|digest| lacks(digest)) {
                let problem = format!("a file of {shot} is lost; it comes back if the page is captured as it was");
                self.note(&scope.key("baseline"), problem, None);
            }
        }
        for key in indexes {
            let Some(index) = self.record::<Index<IgnoredAny>>(&key).await? else { continue };
            let lost = index.files.values().filter(|blob| lacks(&blob.digest)).count();
            if lost > 0 && self.store.exists(&key).await? {
                self.note(&key, format!("{lost} of its {} files cannot be opened", index.files.len()), None);
            }
        }
        self.scores(scope).await?;
        for folder in ["issues", "replies", "claims"] {
            for Entry { key, .. } in self.store.list(&scope.key(folder)).await? {
                if key.ends_with(".json") {
                    self.record::<IgnoredAny>(&key).await?;
                }
            }
        }
        self.record::<IgnoredAny>(&scope.key("baseline/recent.json")).await?;
        self.record::<Vec<ScoreRow>>(&scope.key("history/imported.json")).await.map(drop)
    }

    async fn record<T: serde::de::DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, Failure> {
        let damage = &mut Vec::new();
        let record = Store::unless_damaged(self.store.get_json(key).await, damage)?;
        if !damage.is_empty() {
            self.note(key, "it cannot be read", SET_ASIDE);
            if self.mends {
                self.store.set_aside(key).await?;
            }
        }
        Ok(record)
    }

    /// The digests that each shot of the baselines needs.
    async fn baselines(&mut self, scope: &Scope) -> Result<BTreeMap<String, Vec<String>>, Failure> {
        let mut pictures = BTreeMap::new();
        let digests = |(shot, it): (String, Reference)| (shot, it.into_blobs().map(|blob| blob.digest).collect());
        for series in Series::ALL {
            match self.store.latest_baseline(scope, series).await {
                Ok((_, baseline)) => pictures.extend(baseline.into_iter().flat_map(|it| it.shots).map(digests)),
                Err(failure) if failure.reason != Reason::BaselineMissing => return Err(failure),
                Err(_) if self.store.mark(scope, series).await?.withheld => {}
                Err(failure) => self.note(&scope.key("baseline"), failure.message, None),
            }
        }
        Ok(pictures)
    }

    /// The keys of those that are whole. With a damaged one out of the way, the same bytes can be stored again.
    async fn blobs(&mut self, scope: &Scope) -> Result<BTreeSet<String>, Failure> {
        let mut whole = BTreeSet::new();
        let is_blob = |entry: &Entry| entry.key.rsplit('/').next().is_some_and(|name| name.len() == 64);
        for Entry { key, .. } in self.store.list(&scope.key("blobs")).await?.into_iter().filter(is_blob) {
            if self.store.matches_its_name(&key).await? {
                whole.insert(key);
            } else if self.store.exists(&key).await? {
                self.note(&key, "it does not match its digest", SET_ASIDE);
                if self.mends {
                    self.store.set_aside(&key).await?;
                }
            }
        }
        Ok(whole)
    }

    async fn scores(&mut self, scope: &Scope) -> Result<(), Failure> {
        let (rows, runs) = (self.store.numbers(scope, "history").await?, self.store.numbers(scope, "runs").await?);
        for run in BTreeSet::from_iter(rows.into_iter().chain(runs)) {
            let key = scope.score_row(run);
            if self.store.readable_json::<ScoreRow>(&key).await?.is_some() {
                continue;
            }
            let Some(row) = Store::unless_damaged(self.store.score_row(scope, run).await, &mut Vec::new())? else {
                self.record::<ScoreRow>(&key).await?;
                continue;
            };
            self.note(&key, "it is lost or cannot be read", Some("written again from its run"));
            if self.mends {
                self.store.put_json(&key, &row).await?;
            }
        }
        Ok(())
    }
}
