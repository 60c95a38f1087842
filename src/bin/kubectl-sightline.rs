//! Makes `kubectl sightline` work: kubectl looks for a program of this name, and this one becomes `sightline`.

use std::{
    env,
    os::unix::process::CommandExt,
    process::{Command, ExitCode},
};

fn main() -> ExitCode {
    let beside = env::current_exe().unwrap_or_default().with_file_name("sightline");
    let error = Command::new(&beside).arg0("kubectl sightline").args(env::args_os().skip(1)).exec();
    eprintln!("error: {}: {error}. kubectl-sightline needs sightline in the same folder.", beside.display());
    ExitCode::from(2)
}
