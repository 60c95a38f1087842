//! Small pictures of the blocking issues: for a fixer, and to show each iteration before and after.

use std::{fs, path::Path};

use crate::{
    base::Failure,
    evidence::{
        Image, Rect, Run, Snapshot,
        fix_loop::{Attempt, Iteration},
    },
    store::Files,
};

const CROPS: &str = "crops/";
const ITERATIONS: &str = "iterations/";
const MOST_CROPS: usize = 30;

fn side(run: u32, id: &str, side: &str) -> String {
    format!("{ITERATIONS}run-{run}/{id}-{side}.png")
}

/// The pictures of the previous run that its successor in a loop keeps, under their new names.
pub fn carried(previous: u32, files: &Files, iterations: &[Iteration]) -> Files {
    let renamed = |name: &String| match name.strip_prefix(CROPS) {
        Some(crop) => iterations.last().filter(|last| last.run == previous).and(Some(side(
            previous,
            crop.strip_suffix(".png")?,
            "before",
        ))),
        None => (name.starts_with(ITERATIONS) && !iterations.is_empty()).then(|| name.clone()),
    };
    files.iter().filter_map(|(name, blob)| Some((renamed(name)?, blob.clone()))).collect()
}

/// Writes `crops/ID.png` for the blocking issues and the "after" of the latest fix, and names each iteration's pictures.
pub fn draw(run: &mut Run, snapshot: &Snapshot) -> Result<(), Failure> {
    let mut wanted: Vec<(&str, Rect, String)> = Vec::new();
    let pixels =
        |shot: &str, area: Rect| snapshot.shot(shot).map(|shot| (shot.file.as_str(), area.scaled(shot.viewport.scale)));
    for issue in run.issues.iter().filter(|issue| run.pass_if_fixed.contains(&issue.id)).take(MOST_CROPS) {
        let Some((at, (file, area))) = issue.focus().and_then(|(at, area)| Some((at, pixels(&at.shot, area)?))) else {
            continue;
        };
        wanted.push((at.image.as_deref().unwrap_or(file), area, format!("{CROPS}{}.png", issue.id)));
    }
    if let Some(iteration) = run.iterations.last() {
        let place = |attempt: &Attempt| pixels(attempt.shot.as_ref()?, attempt.area?);
        let afters = iteration
            .blocking
            .iter()
            .take(MOST_CROPS)
            .filter_map(|attempt| Some((place(attempt)?, side(iteration.run, &attempt.id, "after"))));
        wanted.extend(
            afters
                .filter(|(_, name)| !snapshot.folder.join(name).exists())
                .map(|((file, area), name)| (file, area, name)),
        );
    }
    wanted.sort_by_key(|(file, ..)| *file);
    for group in wanted.chunk_by(|a, b| a.0 == b.0) {
        let image = snapshot.image(group[0].0)?;
        group.iter().try_for_each(|(_, area, name)| save(&image, area, &snapshot.path(name)?))?;
    }
    for iteration in &mut run.iterations {
        for attempt in &mut iteration.blocking {
            let there = |which| {
                Some(side(iteration.run, &attempt.id, which)).filter(|name| snapshot.folder.join(name).exists())
            };
            (attempt.before, attempt.after) = (there("before"), there("after"));
        }
    }
    Ok(())
}

fn save(image: &Image, area: &Rect, path: &Path) -> Result<(), Failure> {
    let Some(crop) = image.crop(area) else { return Ok(()) };
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, crop.to_png()))
        .map_err(Failure::file(path))
}
