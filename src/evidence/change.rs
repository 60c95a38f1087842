//! Changes as a person reviews them: one for each cause, however many shots show it.

use std::collections::{BTreeSet, HashMap};

use sha2::{Digest, Sha256};

use super::{
    approval::Rejection,
    comparison::{ChangeState, Comparison, Region, ShotChange},
};

/// A shot with more causes than this is easier to judge as a whole.
const MOST_CAUSES: usize = 6;

pub struct Change<'a> {
    pub id: String,
    /// What it is on each shot, once each. A price may have changed by another amount on each.
    pub wordings: Vec<String>,
    pub places: Vec<Place<'a>>,
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub shot: &'a ShotChange,
    /// The first of the shot's regions that shows the change.
    pub region: Option<usize>,
}

pub fn id_of(cause: &str) -> String {
    hex::encode(&Sha256::digest(cause)[..6])
}

impl ShotChange {
    pub fn is_pending(&self) -> bool {
        self.state != ChangeState::Same && !self.approved
    }

    /// Whether it shows the change with this id, and has not been approved.
    pub fn awaits(&self, change: &str) -> bool {
        let mut causes = self.regions.iter().flat_map(|region| &region.causes);
        self.is_pending() && (causes.any(|cause| cause.id == change) || self.as_a_whole().0 == change)
    }

    fn as_a_whole(&self) -> (String, String) {
        let (subject, words) = match (self.state, &*self.regions) {
            (ChangeState::New, _) => (&self.page, format!("a new shot of {}", self.page)),
            (ChangeState::Removed, _) => (&self.page, format!("a shot of {} is no longer taken", self.page)),
            (_, [only]) => (&self.shot, format!("{}: {}", self.shot, only.explanation)),
            (_, all) => (&self.shot, format!("{} differs in {} places", self.shot, all.len())),
        };
        (id_of(&format!("{:?} {subject}", self.state)), words)
    }

    /// The id, the words and the region of each of its changes.
    fn parts(&self) -> Vec<(String, String, Option<usize>)> {
        let mut parts: Vec<(String, String, _)> = Vec::new();
        for (at, region) in self.regions.iter().enumerate() {
            for cause in &region.causes {
                if parts.iter().all(|(id, words, _)| (id, words) != (&cause.id, &cause.words)) {
                    parts.push((cause.id.clone(), cause.words.clone(), Some(at)));
                }
            }
        }
        let causes = BTreeSet::from_iter(parts.iter().map(|(id, ..)| id)).len();
        if causes > MOST_CAUSES {
            parts.clear();
        }
        // A shot becomes wider or narrower with what is in it, so that is no change of its own beside a cause.
        let is_edge = |region: &Region| region.gap.is_some_and(|gap| gap.width <= 0.0);
        let is_told = |region: &Region| (1..Region::MOST_CAUSES).contains(&region.causes.len()) || is_edge(region);
        let is_untold = |at: &usize| parts.is_empty() || !is_told(&self.regions[*at]);
        let size = |at: &usize| self.regions[*at].after.or(self.regions[*at].before).map_or(0.0, |rect| rect.area());
        let largest = (0..self.regions.len()).filter(is_untold).max_by(|a, b| size(a).total_cmp(&size(b)));
        if parts.is_empty() || largest.is_some() {
            let (id, words) = self.as_a_whole();
            parts.push((id, words, largest));
        }
        parts
    }
}

impl Comparison {
    /// Those on most shots first.
    pub fn changes(&self) -> Vec<Change<'_>> {
        let (mut changes, mut known) = (Vec::<Change>::new(), HashMap::new());
        for shot in self.shots.iter().filter(|shot| shot.state != ChangeState::Same) {
            for (id, words, region) in shot.parts() {
                let at = *known.entry(id.clone()).or_insert_with(|| {
                    changes.push(Change { id, wordings: Vec::new(), places: Vec::new() });
                    changes.len() - 1
                });
                let Change { wordings, places, .. } = &mut changes[at];
                if !wordings.contains(&words) {
                    wordings.push(words);
                }
                if places.last().is_none_or(|last| last.shot.shot != shot.shot) {
                    places.push(Place { shot, region });
                }
            }
        }
        changes.sort_by_key(|change| std::cmp::Reverse(change.places.len()));
        changes
    }

    /// The ids of the shots that any of these holds.
    pub fn held_by(&self, rejections: &[Rejection]) -> BTreeSet<String> {
        let held = self.shots.iter().filter(|shot| rejections.iter().any(|rejection| rejection.holds(shot)));
        held.map(|shot| shot.shot.clone()).collect()
    }

    /// The ids of the shots that cannot be approved without this change.
    pub fn awaiting(&self, change: &str) -> Vec<&String> {
        self.shots.iter().filter(|shot| shot.awaits(change)).map(|shot| &shot.shot).collect()
    }
}
