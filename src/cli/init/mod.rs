//! `sightline init`.

mod look;
mod starter;

use std::{
    fs::OpenOptions,
    io::{ErrorKind, Write},
    path::PathBuf,
};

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
    /// Replace the file if it exists.
    #[arg(long)]
    force: bool,
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let taken = || {
        Failure::invalid(format!("{} exists. Choose another --out, or replace it with --force.", args.out.display()))
    };
    if args.out.exists() && !args.force {
        return Err(taken());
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
    let display = Display::start(&name);
    let seen = interruptible(look::look(&url, &display.progress)).await?;
    drop(display);
    seen.notes.iter().for_each(|note| output::warning(note));
    let text = starter::write(&name, &url, &seen);
    if args.out == *"-" {
        say!("{}", text.trim_end());
        return Ok(Exit::Passed);
    }
    let file = OpenOptions::new().write(true).truncate(true).create(true).create_new(!args.force).open(&args.out);
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => taken(),
        _ => Failure::file(&args.out)(error),
    })?;
    say!("Wrote {0}. Read it, then: sightline run {0}", args.out.display());
    Ok(Exit::Passed)
}
