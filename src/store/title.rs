//! Which scope holds the history of a review's name, or of a history key, and which namespace may have it.
//!
//! A review that is made again carries on. A namespace that is made again may be somebody else's, so the earlier one's
//! histories are withheld from it until an administrator hands them over.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    Scope, Store,
    baseline::{Mark, Series},
};
use crate::{
    api::names::shorten,
    base::{Failure, Reason},
};

/// Within a scope: its [`TitleCopy`].
const COPY: &str = "title.json";

/// One life of a namespace.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tenancy {
    pub uid: String,
    pub created: Timestamp,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Title {
    pub folder: String,
    /// The UID of the namespace that has it. A store of an earlier version does not say.
    pub namespace: Option<String>,
    /// With no `namespace`, when its latest run started. A namespace that was there by then is the one that ran it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_run: Option<Timestamp>,
    /// The folder that an earlier namespace had under this title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<String>,
    /// The folder that its review used until this one was handed over. Its status names that until its next run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interim: Option<String>,
}

/// What a scope keeps of the title that leads to it.
#[derive(Serialize, Deserialize)]
pub(super) struct TitleCopy {
    pub key: String,
    pub title: Title,
    pub written: Timestamp,
}

/// A review that looks for its history.
pub struct Seeker<'a> {
    pub name: &'a str,
    pub tenancy: &'a Tenancy,
    /// As in [`Scope::usual_for`].
    pub usual: Scope,
    /// Where its own status says that its runs are.
    pub known: Option<Scope>,
    /// Whether any change fails it, so that even a baseline which nobody approved is what its gate stands on.
    pub fails_on_change: bool,
}

/// The key of the title of the review `name`, which would begin in the scope `usual`.
pub(super) fn title_key(usual: &Scope, name: &str) -> String {
    let title = if usual.is_keyed() { usual.folder().to_owned() } else { format!("name-{}", shorten(name, 120)) };
    format!("{}/titles/{title}.json", usual.namespace())
}

impl Store {
    pub async fn find_history(&self, seeker: Seeker<'_>, now: Timestamp) -> Result<Title, Failure> {
        let Seeker { name, tenancy, usual, known, fails_on_change } = seeker;
        let (key, namespace, damage) = (title_key(&usual, name), usual.namespace(), &mut Vec::new());
        let mut stored: Option<Title> = Self::unless_damaged(self.get_json(&key).await, damage)?;
        if stored.is_none() && known.is_none() {
            self.restore_titles(namespace).await?;
            stored = self.readable_json(&key).await?;
        }
        let ours = |scope: &Scope| Title {
            folder: scope.folder().into(),
            namespace: Some(tenancy.uid.clone()),
            ..Title::default()
        };
        let title = match (stored, &known) {
            (Some(title), _) if title.namespace.as_ref() == Some(&tenancy.uid) => return Ok(title),
            (None | Some(Title { namespace: None, .. }), Some(known)) => ours(known),
            (None, None) => {
                if !damage.is_empty() && !usual.is_keyed() {
                    // There was a history, and nothing says where it is.
                    self.raise_mark(&usual, Series::Own, Mark { version: 1, withheld: false }).await?;
                }
                ours(&usual)
            }
            (Some(title), None) if title.namespace.is_none() && title.last_run >= Some(tenancy.created) => {
                ours(&Scope::of_folder(namespace, &title.folder))
            }
            (Some(title), _) => {
                let fresh = Scope::of_folder(namespace, &format!("{}_{}", usual.folder(), tenancy.uid));
                let earlier = self.inheritance(namespace, &title, now).await?;
                let is_missed = match self.baseline(&earlier, Series::Own).await {
                    Ok((_, baseline)) => baseline.is_some_and(|it| fails_on_change || !it.approvals.is_empty()),
                    Err(failure) if failure.reason == Reason::BaselineMissing => true,
                    Err(failure) => return Err(failure),
                };
                if is_missed {
                    self.raise_mark(&fresh, Series::Own, Mark { version: 1, withheld: true }).await?;
                }
                self.withhold(&earlier, now).await?;
                Title { withheld: Some(earlier.folder().into()), ..ours(&fresh) }
            }
        };
        self.put_title(&key, &title).await.map(|()| title)
    }

    /// Gives the earlier namespace's histories to the present one, and returns the names of their titles.
    pub async fn hand_over(&self, namespace: &str, tenancy: &Tenancy, now: Timestamp) -> Result<Vec<String>, Failure> {
        self.restore_titles(namespace).await?;
        let mut handed = Vec::new();
        for entry in self.list(&format!("{namespace}/titles")).await? {
            let Some(title) = self.readable_json::<Title>(&entry.key).await? else { continue };
            let scope = match (&title.withheld, title.namespace.as_ref() == Some(&tenancy.uid)) {
                (None, true) => continue,
                (Some(withheld), true) => {
                    self.let_go(&Scope::of_folder(namespace, &title.folder), now).await?;
                    Scope::of_folder(namespace, withheld)
                }
                (_, false) => self.inheritance(namespace, &title, now).await?,
            };
            let (folder, namespace) = (scope.folder().to_owned(), Some(tenancy.uid.clone()));
            let interim = Some(title.folder).filter(|interim| *interim != folder);
            self.put_title(&entry.key, &Title { folder, namespace, interim, ..Title::default() }).await?;
            self.take_back(&scope).await?;
            handed.push(entry.key.rsplit('/').next().unwrap_or_default().trim_end_matches(".json").to_owned());
        }
        Ok(handed)
    }

    /// What an earlier namespace's title leaves to the next. If that namespace was itself still waiting for a baseline,
    /// it is the one that it waited for. The other folder is let go.
    async fn inheritance(&self, namespace: &str, title: &Title, now: Timestamp) -> Result<Scope, Failure> {
        let own = Scope::of_folder(namespace, &title.folder);
        let Some(withheld) = title.withheld.as_ref().map(|folder| Scope::of_folder(namespace, folder)) else {
            return Ok(own);
        };
        let was_waiting = self.mark(&own, Series::Own).await?.withheld;
        let (left, other) = if was_waiting { (withheld, own) } else { (own, withheld) };
        self.let_go(&other, now).await.map(|()| left)
    }

    pub(super) async fn put_title(&self, key: &str, title: &Title) -> Result<(), Failure> {
        let namespace = key.split('/').next().unwrap_or_default();
        let copy = TitleCopy { key: key.into(), title: title.clone(), written: Timestamp::now() };
        self.put_json(&Scope::of_folder(namespace, &title.folder).key(COPY), &copy).await?;
        self.put_json(key, title).await
    }

    pub(super) async fn title_copy(&self, scope: &Scope) -> Result<Option<TitleCopy>, Failure> {
        let copy: Option<TitleCopy> = self.readable_json(&scope.key(COPY)).await?;
        Ok(copy.filter(|copy| copy.key.starts_with(&format!("{}/titles/", scope.namespace()))))
    }

    /// The scope in whose place `scope` was handed over, if it was.
    pub async fn interim_of(&self, scope: &Scope) -> Result<Option<Scope>, Failure> {
        let interim = self.title_copy(scope).await?.and_then(|copy| copy.title.interim);
        Ok(interim.map(|folder| Scope::of_folder(scope.namespace(), &folder)))
    }

    /// Takes a scope that is about to be removed out of its title.
    pub(super) async fn drop_from_title(&self, scope: &Scope) -> Result<(), Failure> {
        let Some(TitleCopy { key, .. }) = self.title_copy(scope).await? else { return Ok(()) };
        match self.readable_json::<Title>(&key).await? {
            Some(title) if title.folder == scope.folder() => self.delete(&key).await,
            Some(title) if title.withheld.as_deref() == Some(scope.folder()) => {
                self.put_title(&key, &Title { withheld: None, ..title }).await
            }
            _ => Ok(()),
        }
    }
}
