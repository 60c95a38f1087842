//! Temporary folders that do not outlast their process for long, even one that was killed.

use std::{
    fs::{self, File},
    path::Path,
    sync::Once,
    time::Duration,
};

use tempfile::TempDir;

use super::Failure;

const PREFIX: &str = "sightline-scratch-";
/// A folder is locked just after it is made, so a younger one may be in use though it has no lock.
const SURELY_LOCKED: Duration = Duration::from_secs(5);

/// An empty folder that is removed when dropped. The system ends its lock with the process, which shows it to be unused.
pub struct Scratch {
    folder: TempDir,
    _lock: File,
}

impl Scratch {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub fn scratch() -> Result<Scratch, Failure> {
    static SWEPT: Once = Once::new();
    let parent = std::env::temp_dir();
    SWEPT.call_once(|| remove_abandoned(&parent));
    within(&parent).map_err(Failure::file(&parent))
}

fn within(parent: &Path) -> std::io::Result<Scratch> {
    let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
    let lock = File::open(folder.path())?;
    // Where folders cannot be locked, none is taken for abandoned either.
    lock.try_lock().ok();
    Ok(Scratch { folder, _lock: lock })
}

fn remove_abandoned(parent: &Path) {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        let age = entry.metadata().ok().filter(fs::Metadata::is_dir).and_then(|it| it.modified().ok()?.elapsed().ok());
        if age > Some(SURELY_LOCKED) && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok()) {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_killed_process_s_folder_is_removed_and_one_in_use_or_another_program_s_is_not() {
        let parent = tempfile::tempdir().unwrap();
        let used = within(parent.path()).unwrap();
        let [killed, other] = [format!("{PREFIX}killed"), "sightline-other".into()].map(|it| parent.path().join(it));
        for folder in [&killed, &other, used.path()] {
            fs::create_dir_all(folder.join("inner")).unwrap();
            File::open(folder).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        remove_abandoned(parent.path());
        assert_eq!([killed.exists(), other.exists(), used.path().exists()], [false, true, true]);
    }
}
