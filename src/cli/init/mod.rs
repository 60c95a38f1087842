//! `sightline init`.

mod look;
mod pages;
mod signed_in;
mod starter;

use std::{
    fs::{OpenOptions, Permissions},
    io::{ErrorKind, Write},
    os::unix::fs::{OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
};

use signed_in::Account;
use url::Url;

use super::{Exit, interruptible, output, progress::Display};
use crate::{base::Failure, say};

/// Look at an application and write a starter review for it
#[derive(clap::Args)]
pub struct Args {
    /// The application's address.
    #[arg(value_parser = super::http_url)]
    url: String,
    /// The file to write, or - for standard output.
    #[arg(long, value_name = "FILE", default_value = "review.yaml")]
    out: PathBuf,
    /// The review's name; by default taken from the address.
    #[arg(long)]
    name: Option<String>,
    /// Sign in with this name, and find the pages behind the login. The password is asked for, or read from
    /// SIGHTLINE_PASSWORD or standard input, and is written to a Secret's file beside the review.
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// The path of the login's form, if it is not found.
    #[arg(long, value_name = "PATH")]
    login: Option<String>,
    /// Replace the files if they exist.
    #[arg(long)]
    force: bool,
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let secret_file = args.out.with_extension("secret.yaml");
    let mut files = [&args.out].into_iter().chain(args.user.as_ref().map(|_| &secret_file));
    if let Some(file) = files.find(|file| file.exists() && !args.force) {
        return Err(taken(file));
    }
    if args.login.as_ref().is_some_and(|path| !path.starts_with('/')) {
        return Err(Failure::invalid("--login takes a path, such as /login"));
    }
    let url = Url::parse(&args.url).map_err(|error| Failure::invalid(error.to_string()))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(Failure::invalid(
            "the address has a user or password in it. Leave them out, and add target.basicAuth to the review.",
        ));
    }
    let name = starter::slug(
        args.name
            .as_deref()
            .or(url.domain().and_then(|host| host.split('.').find(|part| !["www", "localhost"].contains(part))))
            .unwrap_or_default(),
        "app",
    );
    let account = args.user.map(Account::ask).transpose()?;
    let display = Display::start(&name);
    let seen = interruptible(async {
        let mut seen = look::look(&url, args.login.as_deref(), &display.progress).await?;
        if let Some(account) = &account {
            signed_in::look(&url, account, &mut seen, &display.progress).await?;
        }
        Ok(seen)
    })
    .await?;
    drop(display);
    seen.notes.iter().for_each(|note| output::warning(note));
    if account.is_none() && seen.login.is_some() {
        output::aside("It has a login. To find the pages behind it, run init with --user NAME.");
    }
    let text = starter::write(&name, &url, &seen, account.as_ref().map(|account| account.user.as_str()));
    if args.out == *"-" {
        say!("{}", text.trim_end());
        return Ok(Exit::Passed);
    }
    write(&args.out, &text, args.force, false)?;
    let (review, secret) = (args.out.display(), secret_file.display());
    match account {
        Some(account) => {
            write(&secret_file, &starter::secret(&name, &account.password), args.force, true)?;
            say!("Wrote {review}, and the password to {secret}, which you should keep out of Git.");
            say!("Read the review, then: sightline run {review} {secret}");
        }
        None => say!("Wrote {review}. Read it, then: sightline run {review}"),
    }
    Ok(Exit::Passed)
}

fn taken(file: &Path) -> Failure {
    Failure::invalid(format!("{} exists. Choose another --out, or replace it with --force.", file.display()))
}

fn write(path: &Path, text: &str, replaces: bool, is_private: bool) -> Result<(), Failure> {
    let mode = if is_private { 0o600 } else { 0o666 };
    let file = OpenOptions::new().write(true).truncate(true).create(true).create_new(!replaces).mode(mode).open(path);
    let written = file.and_then(|mut file| {
        // A file that is replaced keeps the permissions that it had.
        if is_private {
            file.set_permissions(Permissions::from_mode(mode))?;
        }
        file.write_all(text.as_bytes())
    });
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => taken(path),
        _ => Failure::file(path)(error),
    })
}
