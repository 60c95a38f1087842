//! Runs this program inside a user's image, which may have another C library or none: it brings its own.
//!
//! A static build would be plainer, but glibc resolves names only when it is linked dynamically, and musl needs a second
//! toolchain and a second build of the whole program.

use std::{collections::BTreeSet, env, fs, path::Path};

use crate::base::Failure;

const LOADER: &str = "ld.so";
const PROGRAM: &str = "sightline";

/// Copies this program into `folder`, with the libraries that it has loaded.
pub fn install(folder: &Path) -> Result<(), Failure> {
    let maps = Path::new("/proc/self/maps");
    let mapped = fs::read_to_string(maps).map_err(Failure::file(maps))?;
    let this = env::current_exe().map_err(Failure::file(folder))?;
    let files: BTreeSet<&str> = mapped.lines().filter_map(|line| Some(&line[line.find('/')?..])).collect();
    let libraries = files.into_iter().filter_map(|file| {
        let name = file.rsplit('/').next().filter(|name| name.contains(".so"))?;
        Some((Path::new(file), if name.starts_with("ld-") { LOADER } else { name }))
    });
    fs::create_dir_all(folder).map_err(Failure::file(folder))?;
    for (file, name) in libraries.chain([(this.as_path(), PROGRAM)]) {
        fs::copy(file, folder.join(name)).map_err(Failure::file(file))?;
    }
    Ok(())
}

/// Starts what [`install`] left in `folder`. The user's programs, which it starts in turn, keep their own libraries.
pub fn command(folder: &str) -> Vec<String> {
    vec![format!("{folder}/{LOADER}"), "--library-path".into(), folder.into(), format!("{folder}/{PROGRAM}")]
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn the_installed_program_loads_nothing_from_outside_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        install(folder.path()).unwrap();
        let name = folder.path().to_str().unwrap();
        let command = command(name);
        let listed = Command::new(&command[0]).arg("--list").args(&command[1..]).output().unwrap();
        let listed = String::from_utf8(listed.stdout).unwrap();
        let found: Vec<&str> = listed.lines().filter_map(|line| Some(line.split_once(" => ")?.1)).collect();
        assert!(found.len() > 1 && found.iter().all(|path| path.starts_with(name)), "{listed}");
    }
}
