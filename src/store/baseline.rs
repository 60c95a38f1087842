//! The pictures that runs are compared with, and the findings that approvals have accepted.
//!
//! ```text
//! baseline/own/N.json        the Nth state of the review's baseline; the highest holds
//! baseline/overlay/N.json    the same for what a review has approved on top of a baseline that it borrows
//! baseline/recent.json       the shots of the last two runs, for `compareTo: Previous`
//! ```
//!
//! Each names its files by digest and refers to no run's index, so pruning runs cannot harm it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Blob, Scope, Store};
use crate::{
    base::Failure,
    evidence::{
        Rect,
        manifest::BrowserInfo,
        run::{Accepted, ScoreRow},
    },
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

    fn into_blobs(self) -> impl Iterator<Item = Blob> {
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
    fn folder(self) -> &'static str {
        match self {
            Self::Own => "baseline/own",
            Self::Overlay => "baseline/overlay",
        }
    }

    fn key(self, scope: &Scope, version: u32) -> String {
        scope.key(&format!("{}/{version}.json", self.folder()))
    }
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
    /// The latest state of a series, and its version; 0 if there is none.
    async fn latest_baseline(&self, scope: &Scope, series: Series) -> Result<(u32, Option<Baseline>), Failure> {
        match self.numbers(scope, series.folder()).await?.last() {
            Some(&version) => Ok((version, self.get_json(&series.key(scope, version)).await?)),
            None => Ok((0, None)),
        }
    }

    /// The baseline that holds, and the version to give [`Store::replace_baseline`].
    ///
    /// A first run is adopted just before it is sealed, so it counts only once it has a verdict.
    pub async fn baseline(&self, scope: &Scope, series: Series) -> Result<(u32, Option<Baseline>), Failure> {
        let (version, Some(baseline)) = self.latest_baseline(scope, series).await? else { return Ok((0, None)) };
        let holds = !baseline.approvals.is_empty() || self.has_verdict(scope, baseline.run).await?;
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
        self.create_json(&series.key(scope, version + 1), baseline).await
    }

    pub async fn recent_shots(&self, scope: &Scope) -> Result<Option<Recent>, Failure> {
        self.get_json(&scope.key(RECENT)).await
    }

    pub async fn put_recent_shots(&self, scope: &Scope, recent: &Recent) -> Result<(), Failure> {
        self.put_json(&scope.key(RECENT), recent).await
    }

    /// Whether `run` ended with a verdict. Its score row tells, since that outlives the run.
    pub async fn has_verdict(&self, scope: &Scope, run: u32) -> Result<bool, Failure> {
        Ok(self.get_json::<ScoreRow>(&scope.score_row(run)).await?.is_some_and(|row| row.verdict.is_some()))
    }

    /// Everything that the scope's baselines need.
    pub async fn baseline_pins(&self, scope: &Scope) -> Result<Pins, Failure> {
        let mut references = Vec::new();
        for series in [Series::Own, Series::Overlay] {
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
