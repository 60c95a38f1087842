//! `sightline open`.

use super::{
    Exit, output,
    place::{Artifacts, Place, Purpose, RunName},
};
use crate::{base::Failure, report, say};

/// Open a run's report in the browser, forwarding a port if need be
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunName,
    /// Only print the address.
    #[arg(long)]
    no_browser: bool,
    /// The local port to forward; by default any free one.
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
    #[command(flatten)]
    place: Place,
}

pub async fn run(mut args: Args) -> Result<Exit, Failure> {
    args.place.locate(Some(&args.run.name), Purpose::Read).await;
    let (address, forwarded) = match args.place.artifacts(&args.run, args.port).await? {
        Artifacts::Linked(links) => {
            links.json::<crate::store::Index<serde::de::IgnoredAny>>("").await?.files.get(report::HTML).ok_or_else(
                || {
                    Failure::invalid(format!(
                        "{} has no report. `sightline download` saves its screenshots.",
                        args.run.name
                    ))
                },
            )?;
            (links.url(report::HTML).to_string(), links.forwarded)
        }
        stored @ Artifacts::Stored { .. } => {
            let folder = args.place.store.clone().unwrap_or_default().join("opened");
            stored.download(&folder).await?;
            let path = std::path::absolute(folder.join(report::HTML)).map_err(Failure::file(&folder))?;
            (url::Url::from_file_path(path).expect("the path is absolute").to_string(), false)
        }
    };
    say!("{address}");
    if !args.no_browser && open::that_detached(&address).is_err() {
        output::warning("no browser could be started; open that address yourself");
    }
    if forwarded {
        output::aside("Forwarding to the operator until you press Ctrl-C.");
        super::interrupt::stopped().cancelled().await;
    }
    Ok(Exit::Passed)
}
