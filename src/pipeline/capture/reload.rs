//! Loads a page again if it differs from its baseline, so that the review can tell a change from what never holds still.

use std::path::Path;

use crate::{
    base::Failure,
    capture::{Driver, Outcome, Task},
    evidence::{Shot, Snapshot},
    pipeline::baseline::expected::Expected,
    store::Blob,
};

/// The second load's files are in this folder of the snapshot.
const FOLDER: &str = "reload/";

/// The shots of a second load, if any of `first` differs. If that load fails, so does the page. Never call it for a flow.
pub async fn if_changed(
    driver: &Driver,
    task: &Task,
    first: &mut Outcome,
    expected: &Expected,
    folder: &Path,
) -> Result<Vec<Shot>, Failure> {
    // Without a layout, live content cannot be told from a broken page.
    if first.failure.is_some() || first.shots.iter().any(|shot| shot.evidence.is_none()) {
        return Ok(Vec::new());
    }
    let mut changed = Vec::new();
    for shot in first.shots.iter().filter(|shot| expected.has(&shot.id)) {
        if expected.differs(&shot.id, &digests(shot, folder).await?) {
            changed.push(shot);
        }
    }
    if changed.is_empty() || task.by_layout.iter().any(|selector| selector == "body") {
        return Ok(Vec::new());
    }
    let mut again = Task { stem: format!("{FOLDER}{}", task.stem), reload: true, ..task.clone() };
    (again.video, again.sweep, again.api) = (false, None, Vec::new());
    again.explore.take_if(|_| changed.iter().all(|shot| shot.state.is_none()));
    again.explore.iter_mut().for_each(|explore| explore.keyboard = false);

    let Outcome { mut shots, failure, files, .. } = driver.capture(&again).await?;
    first.files.extend(files);
    first.failure = failure.map(|mut failure| {
        failure.message = format!("it loaded once, but not a second time: {}", failure.message);
        failure
    });
    for shot in &mut shots {
        for id in shot.state.iter_mut().map(|state| &mut state.closed_shot).chain([&mut shot.id]) {
            *id = id.replacen(FOLDER, "", 1);
        }
    }
    shots.retain(|shot| first.shots.iter().any(|twin| twin.id == shot.id));
    Ok(shots)
}

async fn digests(shot: &Shot, folder: &Path) -> Result<Vec<String>, Failure> {
    let mut digests = Vec::new();
    for file in [Some(&shot.file), shot.neutral.as_ref().map(|take| &take.file)].into_iter().flatten() {
        let path = Snapshot::path_in(folder, file)?;
        digests.push(Blob::of(&tokio::fs::read(&path).await.map_err(Failure::file(&path))?).digest);
    }
    Ok(digests)
}
