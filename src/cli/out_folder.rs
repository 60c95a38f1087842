//! The folder that gets a run as plain files.

use std::{fs, path::Path};

use crate::{base::Failure, evidence::Snapshot, store::Files};

/// Lists what was written last time, so that it can be removed without touching the user's own files.
const LISTING: &str = ".sightline-files";

/// Clears `folder`, and notes that `files` are about to be written.
pub fn prepare(folder: &Path, files: &Files) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(Failure::file(folder))?;
    clear(folder)?;
    let listing = folder.join(LISTING);
    fs::write(&listing, files.keys().map(|name| format!("{name}\n")).collect::<String>())
        .map_err(Failure::file(&listing))
}

/// Removes the files of the run that was written here before, so that none is mistaken for the new run's.
pub fn clear(folder: &Path) -> Result<(), Failure> {
    let listing = folder.join(LISTING);
    for name in fs::read_to_string(&listing).unwrap_or_default().lines().chain([LISTING]) {
        let path = Snapshot::path_in(folder, name)?;
        if path.is_file() {
            fs::remove_file(&path).map_err(Failure::file(&path))?;
            // Only a folder that is now empty goes.
            let _ = path.ancestors().skip(1).take_while(|parent| *parent != folder).try_for_each(fs::remove_dir);
        }
    }
    Ok(())
}
