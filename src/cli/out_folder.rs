//! The folder that gets a run as plain files.

use std::{fs, path::Path};

use crate::{
    base::Failure,
    evidence::{Snapshot, manifest, run},
    pipeline::conclude::Record,
    report,
    store::{Blob, Files, Scope, Store},
};

/// Lists what was written last time, so that it can be removed without touching the user's own files. Once a file
/// is whole, a tab and its digest follow its name.
const LISTING: &str = ".sightline-files";
const FOLDERS: &str = ".sightline-folders";

/// Clears `folder` for a run that is about to start, so that a folder which cannot take it is refused at once.
pub fn reserve(folder: &Path) -> Result<(), Failure> {
    prepare(folder, &Files::new())?;
    refuse_overwriting(folder, [manifest::FILE, run::FILE, report::HTML, report::JUNIT, report::SARIF, report::BRIEF])
}

/// Writes a stored run's files and says how many there are. Its record has the whole spec, and stays in the store.
pub async fn fill(folder: &Path, store: &Store, scope: &Scope, files: &Files) -> Result<usize, Failure> {
    let mut files = files.clone();
    files.remove(Record::FILE);
    prepare(folder, &files)?;
    store.download(scope, &files, folder).await?;
    let (listing, lines) =
        (folder.join(LISTING), files.iter().map(|(name, blob)| format!("{name}\t{}\n", blob.digest)));
    fs::write(&listing, String::from_iter(lines)).map_err(Failure::file(&listing)).map(|()| files.len())
}

/// Fails if `folder`, which has been cleared, still has one of `names`.
pub fn refuse_overwriting<'a>(folder: &Path, names: impl IntoIterator<Item = &'a str>) -> Result<(), Failure> {
    let own = names.into_iter().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok());
    own.map_or(Ok(()), |own| Err(Failure::in_the_way(&own)))
}

/// Clears `folder`, and notes that `files` are about to be written.
pub fn prepare(folder: &Path, files: &Files) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(Failure::file(folder))?;
    clear(folder)?;
    refuse_overwriting(folder, files.keys().map(String::as_str))?;
    let listing = folder.join(LISTING);
    fs::write(&listing, files.keys().map(|name| format!("{name}\n")).collect::<String>())
        .map_err(Failure::file(&listing))
}

/// Clears `folder`, and the folders in it that several resources were written to.
pub fn clear_all(folder: &Path) -> Result<(), Failure> {
    let inner = fs::read_to_string(folder.join(FOLDERS)).unwrap_or_default();
    for name in inner.lines() {
        let path = Snapshot::path_in(folder, name)?;
        clear(&path)?;
        let _ = fs::remove_dir(path);
    }
    let _ = fs::remove_file(folder.join(FOLDERS));
    clear(folder)
}

/// Notes that resources are about to be written to these folders within `folder`.
pub fn note_folders(folder: &Path, names: &[String]) -> Result<(), Failure> {
    let listing = folder.join(FOLDERS);
    fs::create_dir_all(folder).and_then(|()| fs::write(&listing, names.join("\n"))).map_err(Failure::file(&listing))
}

/// Removes the files of the run that was written here before, so that none is mistaken for the new run's.
pub fn clear(folder: &Path) -> Result<(), Failure> {
    let listing = folder.join(LISTING);
    for line in fs::read_to_string(&listing).unwrap_or_default().lines().chain([LISTING]) {
        let (name, digest) = line.split_once('\t').map_or((line, None), |(name, digest)| (name, Some(digest)));
        let path = Snapshot::path_in(folder, name)?;
        let is_as_written = |digest| fs::read(&path).is_ok_and(|bytes| Blob::of(&bytes).digest == digest);
        if path.is_file() && digest.is_none_or(is_as_written) {
            fs::remove_file(&path).map_err(Failure::file(&path))?;
            // Only a folder that is now empty goes.
            let _ = path.ancestors().skip(1).take_while(|parent| *parent != folder).try_for_each(fs::remove_dir);
        }
    }
    Ok(())
}
