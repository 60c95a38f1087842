//! Unpacks the embedded driver into the user's cache and installs its packages, on first use.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use sha2::{Digest, Sha256};
use tokio::process::Command;

use crate::{
    base::{Failure, Progress, Reason},
    evidence::text::clip,
};

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/browser/src");
const PACKAGES: [(&str, &str); 2] = [
    ("package.json", include_str!("../../browser/package.json")),
    ("package-lock.json", include_str!("../../browser/package-lock.json")),
];

/// A folder with the driver's `src` and `node_modules`.
pub async fn driver_folder(progress: &Progress) -> Result<PathBuf, Failure> {
    if let Some(given) = env::var_os("SIGHTLINE_DRIVER_DIR").filter(|given| !given.is_empty()) {
        return Ok(given.into());
    }
    let no_cache =
        || Failure::new(Reason::DriverMissing, "there is no cache folder. Set HOME, or SIGHTLINE_DRIVER_DIR.");
    let cache = dirs::cache_dir().ok_or_else(no_cache)?.join("sightline");
    let mut hash = Sha256::new_with_prefix(PACKAGES[1].1);
    digest(&SOURCE, &mut hash);
    let folder = cache.join(format!("driver-{}", hex::encode(&hash.finalize()[..8])));
    if folder.exists() {
        return Ok(folder);
    }

    progress.step("Installing the browser driver", "once, with npm", 0, 0);
    fs::create_dir_all(&cache).map_err(Failure::file(&cache))?;
    let draft = tempfile::tempdir_in(&cache).map_err(Failure::file(&cache))?;
    unpack(draft.path()).map_err(Failure::file(draft.path()))?;
    install_packages(draft.path()).await?;
    // The folder appears whole or not at all. If another run got there first, its copy is as good.
    match fs::rename(draft.path(), &folder) {
        Err(error) if !folder.exists() => Err(Failure::file(&folder)(error)),
        _ => Ok(folder),
    }
}

fn digest(folder: &Dir, hash: &mut Sha256) {
    for file in folder.files() {
        hash.update(file.path().as_os_str().as_encoded_bytes());
        hash.update(file.contents());
    }
    folder.dirs().for_each(|inner| digest(inner, hash));
}

fn unpack(folder: &Path) -> std::io::Result<()> {
    fs::create_dir(folder.join("src"))?;
    SOURCE.extract(folder.join("src"))?;
    PACKAGES.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))
}

async fn install_packages(folder: &Path) -> Result<(), Failure> {
    let failed = |cause: String| {
        let advice = "Check that Node.js 20 or later is installed, with npm, and that npm can reach its registry.";
        Failure::new(
            Reason::DriverMissing,
            format!("the browser driver's packages could not be installed: {cause}. {advice}"),
        )
    };
    let mut npm = Command::new(which::which("npm").map_err(|_| failed("npm is not on PATH".into()))?);
    npm.args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]).current_dir(folder).kill_on_drop(true);
    let output = npm.output().await.map_err(|error| failed(error.to_string()))?;
    output
        .status
        .success()
        .then_some(())
        .ok_or_else(|| failed(clip(String::from_utf8_lossy(&output.stderr).trim(), 500)))
}
