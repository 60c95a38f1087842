//! The pictures that runs are compared with, and the findings that approvals have accepted.
//!
//! ```text
//! baseline/own/N.json        the Nth state of the review's baseline; the highest holds
//! baseline/overlay/N.json    the same for what a review has approved on top of a baseline that it borrows
//! baseline/precedents/…      the appearances that it has had before
//! baseline/offers/…          those that were approved on its borrowers
//! baseline/recent.json       the shots of the last two runs, for `compareTo: Previous`
//! ```
//!
//! Each names its files by digest and refers to no run's index, so pruning runs cannot harm it. A [`Mark`] outside
//! the scope says how far each series has come, so that a lost baseline is not taken for none.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Blob, Scope, Store};
use crate::{
    base::{Failure, Reason},
    evidence::{Rect, manifest::BrowserInfo, run::Accepted},
};

/// One shot as later runs should find it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// The run that took it.
    pub run: u32,
    pub page: String,
    /// The picture's name in that run's folder.
    pub file: String,
    pub image: Blob,
    pub evidence: Option<Blob>,
    pub browser: BrowserInfo,
    #[serde(default)]
    pub masks: Vec<Rect>,
    /// The shot with stand-ins for its volatile text, if it shows any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub neutral: Option<Neutral>,
    /// Whether a person is known to have approved it, unlike a shot that was only the first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub approved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neutral {
    pub image: Blob,
    pub evidence: Option<Blob>,
    pub masks: Vec<Rect>,
}

impl Reference {
    /// The pictures by which a shot is known to be this one without a look at its pixels.
    pub fn pictures(&self, ignore_volatile_text: bool) -> impl Iterator<Item = &Blob> {
        let neutral = self.neutral.iter().filter(move |_| ignore_volatile_text);
        neutral.map(|neutral| &neutral.image).chain([&self.image])
    }

    pub fn is_same_picture(&self, other: &Self, ignore_volatile_text: bool) -> bool {
        self.pictures(ignore_volatile_text).any(|own| other.pictures(ignore_volatile_text).any(|theirs| own == theirs))
    }

    pub fn into_blobs(self) -> impl Iterator<Item = Blob> {
        let neutral = self.neutral.into_iter().flat_map(|neutral| [Some(neutral.image), neutral.evidence]);
        neutral.chain([Some(self.image), self.evidence]).flatten()
    }
}

/// References by the id of their shot.
pub type References = BTreeMap<String, Reference>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// The run that changed it last.
    pub run: u32,
    /// Where it came from, in words.
    pub origin: String,
    pub shots: References,
    /// Shots that it lacks because they failed their proof. The first of each that does not is adopted.
    #[serde(default)]
    pub awaited: BTreeSet<String>,
    /// Shots of a borrowed baseline whose removal was approved.
    pub removed: BTreeSet<String>,
    pub accepted: Vec<Accepted>,
    /// The id of every approval so far. Empty if the baseline is only the first run.
    pub approvals: BTreeSet<String>,
}

/// Which of a review's baselines is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Own,
    Overlay,
}

impl Series {
    pub const ALL: [Self; 2] = [Self::Own, Self::Overlay];

    fn folder(self) -> &'static str {
        match self {
            Self::Own => "baseline/own",
            Self::Overlay => "baseline/overlay",
        }
    }

    pub(super) fn mark(self, scope: &Scope) -> String {
        format!("{}/{}.json", scope.marks(), self.folder().trim_start_matches("baseline/"))
    }

    fn key(self, scope: &Scope, version: u32) -> String {
        scope.key(&format!("{}/{version}.json", self.folder()))
    }
}

/// The highest version that a series is known to have reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub version: u32,
    /// Whether that baseline belongs to an earlier namespace of the same name.
    #[serde(default)]
    pub withheld: bool,
}

const START_AGAIN: &str =
    "start again from the present look: run once with baseline.compareTo: None, then take that out.";

/// The failure of a run whose baseline is gone. `what` says how that is known.
pub fn baseline_lost(what: &str) -> Failure {
    Failure::new(Reason::BaselineMissing, format!("{what}. Restore the store, or {START_AGAIN}"))
}

fn baseline_withheld(scope: &Scope) -> Failure {
    let message = format!(
        "the baseline belongs to an earlier namespace of the same name. To carry on, ask an administrator to run \
         `sightline store hand-over {}` in the operator's pod. Or {START_AGAIN}",
        scope.namespace()
    );
    Failure::new(Reason::BaselineMissing, message)
}

/// The shots as one run left them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    pub run: u32,
    /// The key of the snapshot that the run judged.
    pub snapshot: String,
    pub shots: References,
    /// As in [`Baseline::awaited`].
    #[serde(default)]
    pub awaited: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recent {
    pub latest: Seen,
    /// What `latest` was compared with.
    pub earlier: Option<Seen>,
}

/// What retention must keep.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pins {
    /// Blobs, as in [`Blob::digest`].
    pub digests: BTreeSet<String>,
    /// The runs that the baseline's shots came from.
    pub runs: BTreeSet<u32>,
}

const RECENT: &str = "baseline/recent.json";

impl Store {
    /// The latest state of a series, and its version; 0 if there never was one. Fails if it is lost or damaged.
    pub(super) async fn latest_baseline(
        &self,
        scope: &Scope,
        series: Series,
    ) -> Result<(u32, Option<Baseline>), Failure> {
        // A mark is written after its baseline, so it is read before.
        let (mark, version) = (self.mark(scope, series).await?, self.baseline_version(scope, series).await?);
        if version < mark.version {
            let lost = || baseline_lost(&format!("the store no longer has the latest baseline of {scope}"));
            return Err(if mark.withheld { baseline_withheld(scope) } else { lost() });
        }
        if version == 0 {
            return Ok((0, None));
        }
        let key = series.key(scope, version);
        let baseline = self.readable_json(&key).await?.ok_or_else(|| baseline_lost(&format!("{key} is damaged")))?;
        Ok((version, Some(baseline)))
    }

    async fn baseline_version(&self, scope: &Scope, series: Series) -> Result<u32, Failure> {
        Ok(self.numbers(scope, series.folder()).await?.pop().unwrap_or(0))
    }

    pub async fn mark(&self, scope: &Scope, series: Series) -> Result<Mark, Failure> {
        Ok(self.readable_json(&series.mark(scope)).await?.unwrap_or_default())
    }

    /// Notes that a series has reached `mark`, unless more is known. Returns the version that is known.
    pub async fn raise_mark(&self, scope: &Scope, series: Series, mark: Mark) -> Result<u32, Failure> {
        let known = self.mark(scope, series).await?.version;
        if known < mark.version {
            self.put_json(&series.mark(scope), &mark).await?;
        }
        Ok(known.max(mark.version))
    }

    /// Gives marks to the scope's baselines that have none, as those of an earlier version.
    pub async fn mark_baselines(&self, scope: &Scope) -> Result<(), Failure> {
        for series in Series::ALL {
            let version = self.baseline_version(scope, series).await?;
            self.raise_mark(scope, series, Mark { version, withheld: false }).await?;
        }
        Ok(())
    }

    /// The baseline that holds, and the version to give [`Store::replace_baseline`].
    ///
    /// A first run is adopted just before it is sealed, so it does not count if it was then sealed with no verdict.
    pub async fn baseline(&self, scope: &Scope, series: Series) -> Result<(u32, Option<Baseline>), Failure> {
        let (version, Some(baseline)) = self.latest_baseline(scope, series).await? else { return Ok((0, None)) };
        let holds = !baseline.approvals.is_empty()
            || (baseline.run > 0 && self.has_verdict(scope, baseline.run).await? != Some(false));
        Ok((version, holds.then_some(baseline)))
    }

    /// Writes the state that follows `version`, unless another writer has, and says whether it did.
    pub async fn replace_baseline(
        &self,
        scope: &Scope,
        series: Series,
        version: u32,
        baseline: &Baseline,
    ) -> Result<bool, Failure> {
        let is_written = self.create_json(&series.key(scope, version + 1), baseline).await?;
        self.raise_mark(scope, series, Mark { version: version + 1, withheld: false }).await?;
        Ok(is_written)
    }

    /// Ends a series' baseline with an empty one, so that the next complete run is a first run again.
    pub async fn give_up_baseline(&self, scope: &Scope, series: Series) -> Result<(), Failure> {
        let version = self.baseline_version(scope, series).await?.max(self.mark(scope, series).await?.version);
        self.replace_baseline(scope, series, version, &Baseline::default()).await?;
        self.amend_precedents(scope, |record| record.shots.clear()).await?;
        self.put_json(&scope.key(RECENT), &None::<Recent>).await
    }

    /// None if they are damaged. A run that needs them then finds its baseline lost.
    pub async fn recent_shots(&self, scope: &Scope) -> Result<Option<Recent>, Failure> {
        Ok(self.readable_json::<Option<Recent>>(&scope.key(RECENT)).await?.flatten())
    }

    pub async fn put_recent_shots(&self, scope: &Scope, recent: &Recent) -> Result<(), Failure> {
        self.put_json(&scope.key(RECENT), recent).await
    }

    /// The shots of the latest run that has a verdict. If nothing tells of the only run, it is taken to have one.
    pub async fn last_seen(&self, scope: &Scope, Recent { latest, earlier }: Recent) -> Result<Option<Seen>, Failure> {
        let counts = self.has_verdict(scope, latest.run).await?.unwrap_or(earlier.is_none());
        Ok(if counts { Some(latest) } else { earlier })
    }

    /// Whether `run` ended with a verdict, if the store can tell. Its score row outlives the run.
    async fn has_verdict(&self, scope: &Scope, run: u32) -> Result<Option<bool>, Failure> {
        let row = Self::unless_damaged(self.score_row(scope, run).await, &mut Vec::new())?;
        Ok(row.map(|row| row.verdict.is_some()))
    }

    /// The number for the scope's next run. It is never that of the baseline's run, even if that run has been lost.
    pub async fn next_run(&self, scope: &Scope) -> Result<u32, Failure> {
        let version = self.baseline_version(scope, Series::Own).await?;
        let baseline: Option<Baseline> = self.readable_json(&Series::Own.key(scope, version)).await?;
        Ok(self.last_run(scope).await?.max(baseline.map_or(0, |baseline| baseline.run)) + 1)
    }

    /// Everything that the scope's baselines need.
    pub async fn baseline_pins(&self, scope: &Scope) -> Result<Pins, Failure> {
        let mut references = Vec::new();
        for series in Series::ALL {
            let (_, baseline) = self.latest_baseline(scope, series).await?;
            references.extend(baseline.into_iter().flat_map(|baseline| baseline.shots.into_values()));
        }
        let runs = references.iter().map(|reference| reference.run).collect();
        if let Some(Recent { latest, earlier }) = self.recent_shots(scope).await? {
            references.extend(earlier.into_iter().chain([latest]).flat_map(|seen| seen.shots.into_values()));
        }
        let blobs = references.into_iter().flat_map(Reference::into_blobs);
        Ok(Pins { digests: blobs.map(|blob| blob.digest).collect(), runs })
    }
}
