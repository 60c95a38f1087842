//! Compares two folders of PNGs by their relative names.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    explain::{Explained, explain},
    files::{self, PngFile},
    pixels::Tolerance,
};
use crate::{
    base::{Failure, Reason},
    evidence::{
        FORMAT_VERSION, Snapshot,
        comparison::{ChangeState, Comparison, Region, ShotChange},
    },
};

/// The name of the [`Outcome`] in the output folder.
pub const FILE: &str = "diff.json";

/// The subfolders of the output that hold the pictures.
const IMAGES: [&str; 5] = [".png", ".jpg", ".jpeg", ".gif", ".webp"];
const BEFORE: &str = "before";
const AFTER: &str = "after";
const DIFF: &str = "diff";

/// Every file's name, by what became of it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub format_version: u32,
    pub changed: Vec<String>,
    pub new: Vec<String>,
    pub deleted: Vec<String>,
    pub passed: Vec<String>,
    /// The files that could not be compared. They are in none of the lists.
    pub errors: BTreeMap<String, Failure>,
    /// The differences in each changed file, in image pixels.
    pub regions: BTreeMap<String, Vec<Region>>,
    /// Whether only the diff images were written, so that a report or a copied picture there is somebody else's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_report: bool,
}

pub struct Folders {
    before: PathBuf,
    after: PathBuf,
    out: PathBuf,
}

impl Folders {
    /// Makes `out` if need be. It may lie within the others, which are then read without it.
    pub fn new(before: &Path, after: &Path, out: &Path) -> Result<Self, Failure> {
        fs::create_dir_all(out).map_err(Failure::file(out))?;
        let out = out.canonicalize().map_err(Failure::file(out))?;
        // A missing one is refused later, when no earlier outcome is left to be taken for this one's.
        let inputs = Vec::from_iter([before, after].into_iter().flat_map(Path::canonicalize));
        let at_risk = |input: &&PathBuf| {
            **input == out || [BEFORE, AFTER, DIFF].iter().any(|written| input.starts_with(out.join(written)))
        };
        match inputs.iter().find(at_risk) {
            Some(input) => Err(Failure::invalid(format!(
                "the output would be written among the images in {}. Give --out a folder of its own.",
                input.display()
            ))),
            None => Ok(Self { before: before.to_owned(), after: after.to_owned(), out }),
        }
    }

    /// Writes the diff images and [`FILE`], in place of those of an earlier comparison.
    pub fn compare(&self, tolerance: Tolerance, no_report: bool) -> Result<Outcome, Failure> {
        self.clear()?;
        let (were, are) = (self.images(&self.before)?, self.images(&self.after)?);
        if were.is_empty() && are.is_empty() {
            let (before, after) = (self.before.display(), self.after.display());
            return Err(Failure::invalid(format!("there are no PNG files in {before} or in {after}")));
        }
        let names: Vec<&String> = were.union(&are).collect();
        let pictures = names.iter().flat_map(|name| written_for(name, no_report));
        let mut written = own_files(no_report).chain(pictures).map(|name| self.out.join(name));
        if let Some(foreign) = written.find(|path| path.symlink_metadata().is_ok()) {
            return Err(Failure::in_the_way(&foreign));
        }
        // If this is interrupted, the next comparison still knows the pictures for its own.
        let unfinished = |name: &&String| (name.to_string(), Failure::new(Reason::Interrupted, "it was not compared"));
        let mut outcome = Outcome { format_version: FORMAT_VERSION, no_report, ..Outcome::default() };
        outcome.errors.extend(names.iter().map(unfinished));
        self.write(&outcome)?;
        outcome.errors.clear();
        let results = names.par_iter().with_max_len(1).map(|&name| {
            let (before, after) = (self.before.join(name), self.after.join(name));
            let lone = |path, state| PngFile::read(path)?.check().map(|()| (state, Vec::new()));
            match (were.contains(name), are.contains(name)) {
                _ if !name.to_lowercase().ends_with(".png") => match (fs::read(&before), fs::read(&after)) {
                    (Ok(was), Ok(is)) if was == is => Ok((ChangeState::Same, Vec::new())),
                    _ => Err(Failure::new(
                        Reason::InvalidImage,
                        format!("{name} differs, and only PNGs can be compared"),
                    )),
                },
                (false, _) => lone(&after, ChangeState::New),
                (_, false) => lone(&before, ChangeState::Removed),
                _ => {
                    let diff = self.out.join(DIFF).join(name);
                    let patches = files::compare(&before, &after, Some(&diff), tolerance)?;
                    let state = if patches.is_empty() { ChangeState::Same } else { ChangeState::Changed };
                    Ok((state, explain(&patches, 1.0, None).iter().map(Explained::region).collect()))
                }
            }
        });
        for (result, &name) in results.collect::<Vec<_>>().into_iter().zip(&names) {
            outcome.add(name.clone(), result);
        }
        self.write(&outcome).map(|()| outcome)
    }

    fn write(&self, outcome: &Outcome) -> Result<(), Failure> {
        let path = self.out.join(FILE);
        fs::write(&path, serde_json::to_vec_pretty(outcome).map_err(Failure::file(&path))?)
            .map_err(Failure::file(&path))
    }

    /// Copies the pictures that differ into the output folder, so that it is whole by itself, and describes the outcome
    /// for a report of it.
    pub fn gather(&self, outcome: &Outcome) -> Result<Comparison, Failure> {
        let copy = |from: &Path, to: &str, name: &str| {
            let (source, target) = (from.join(name), self.out.join(to).join(name));
            files::make_room(&target)?;
            fs::copy(source, &target).map(|_| format!("{to}/{name}")).map_err(Failure::file(&target))
        };
        let shot = |&(state, name): &(ChangeState, &String)| {
            let changed = state == ChangeState::Changed;
            let (was, is) = (changed || state == ChangeState::Removed, changed || state == ChangeState::New);
            Ok(ShotChange {
                before: was.then(|| copy(&self.before, BEFORE, name)).transpose()?,
                after: is.then(|| copy(&self.after, AFTER, name)).transpose()?,
                diff: changed.then(|| format!("{DIFF}/{name}")),
                regions: outcome.regions.get(name).cloned().unwrap_or_default(),
                ..ShotChange::new(name, name, state)
            })
        };
        let shots = Vec::from_iter(outcome.states()).par_iter().map(shot).collect::<Result<_, Failure>>()?;
        let notes = outcome.errors.values().map(|failure| format!("Not compared. {failure}")).collect();
        Ok(Comparison { baseline: self.before.display().to_string(), shots, notes })
    }

    /// Removes what an earlier comparison wrote, and nothing else, so that none of it is taken for this one's.
    fn clear(&self) -> Result<(), Failure> {
        let json = fs::read(self.out.join(FILE)).unwrap_or_default();
        let Ok(earlier) = serde_json::from_slice::<Outcome>(&json) else { return Ok(()) };
        let differing = earlier.states().filter(|(state, _)| *state != ChangeState::Same);
        let names = differing.map(|(_, name)| name).chain(earlier.errors.keys());
        let pictures = names.flat_map(|name| written_for(name, earlier.no_report));
        for name in pictures.chain(own_files(earlier.no_report)) {
            let path = Snapshot::path_in(&self.out, &name)?;
            if path.exists() {
                fs::remove_file(&path).map_err(Failure::file(&path))?;
            }
        }
        Ok(())
    }

    /// The images below `root`, by their names within it.
    fn images(&self, root: &Path) -> Result<BTreeSet<String>, Failure> {
        if !root.is_dir() {
            return Err(Failure::invalid(format!("{} is not a folder", root.display())));
        }
        let mut names = BTreeSet::new();
        // Each folder comes with those that it lies in, since a link may lead back to one of them.
        let mut folders = vec![(String::new(), vec![self.out.clone()])];
        while let Some((prefix, mut closed)) = folders.pop() {
            let folder = root.join(&prefix);
            let real = folder.canonicalize().map_err(Failure::file(&folder))?;
            if closed.contains(&real) {
                continue;
            }
            closed.push(real);
            for entry in fs::read_dir(&folder).map_err(Failure::file(&folder))? {
                let entry = entry.map_err(Failure::file(&folder))?;
                let own = entry.file_name().to_string_lossy().into_owned();
                // macOS leaves a `._` file of attributes beside each file on other systems' disks.
                if entry.path().is_dir() {
                    folders.push((format!("{prefix}{own}/"), closed.clone()));
                } else if IMAGES.iter().any(|ending| own.to_lowercase().ends_with(ending)) && !own.starts_with("._") {
                    names.insert(format!("{prefix}{own}"));
                }
            }
        }
        Ok(names)
    }
}

fn own_files(no_report: bool) -> impl Iterator<Item = String> {
    [FILE].into_iter().chain((!no_report).then_some("report.html")).map(String::from)
}

/// The pictures that the image `name` has in the output if it differs.
fn written_for(name: &str, no_report: bool) -> Vec<String> {
    let folders: &[&str] = if no_report { &[DIFF] } else { &[BEFORE, AFTER, DIFF] };
    folders.iter().map(|folder| format!("{folder}/{name}")).collect()
}

impl Outcome {
    fn add(&mut self, name: String, result: Result<(ChangeState, Vec<Region>), Failure>) {
        match result {
            Ok((ChangeState::Changed, regions)) => {
                self.regions.insert(name.clone(), regions);
                self.changed.push(name);
            }
            Ok((ChangeState::New, _)) => self.new.push(name),
            Ok((ChangeState::Removed, _)) => self.deleted.push(name),
            Ok((ChangeState::Same, _)) => self.passed.push(name),
            Err(failure) => drop(self.errors.insert(name, failure)),
        }
    }

    /// Every file that was compared, those that differ first.
    pub fn states(&self) -> impl Iterator<Item = (ChangeState, &String)> {
        use ChangeState::{Changed, New, Removed, Same};
        let lists = [(Changed, &self.changed), (New, &self.new), (Removed, &self.deleted), (Same, &self.passed)];
        lists.into_iter().flat_map(|(state, names)| names.iter().map(move |name| (state, name)))
    }
}
