//! `sightline diff`.

use std::path::PathBuf;

use console::style;

use super::{Exit, output};
use crate::{
    base::Failure,
    diff::{
        folders,
        folders::{Folders, Outcome},
        pixels::Tolerance,
    },
    evidence::{comparison::Region, text::one_line},
    report, say,
};

/// How many of a file's regions are printed.
const REGIONS_SHOWN: usize = 3;

/// Compare two folders of PNG images.
///
/// Images are paired by their names within the folders. Exits 0 if all are the same, 1 if any is changed, new or
/// deleted, and 2 if any is corrupt or has more than 100 million pixels.
#[derive(clap::Args)]
pub struct Args {
    /// The folder of earlier images.
    before: PathBuf,
    /// The folder of later images.
    after: PathBuf,
    /// Where to write the diff images, diff.json and report.html.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How far red, green or blue may differ, from 0 to 254, in a pixel that counts as the same.
    #[arg(long, value_name = "LEVELS", default_value_t = Tolerance::default().threshold)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=254))]
    threshold: u8,
    /// How many pixels may change in an image that counts as the same.
    #[arg(long, value_name = "COUNT", default_value_t = Tolerance::default().max_changed_pixels)]
    max_changed_pixels: usize,
    /// Count differences in how edges are smoothed as changes too.
    #[arg(long)]
    include_antialiasing: bool,
    /// Write only the diff images and diff.json.
    #[arg(long)]
    no_report: bool,
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let Args { threshold, max_changed_pixels, .. } = args;
    let folders = Folders::new(&args.before, &args.after, &args.out)?;
    let tolerance = Tolerance {
        threshold,
        max_changed_pixels,
        ignore_antialiasing: !args.include_antialiasing,
        ..Tolerance::default()
    };
    let outcome = folders.compare(tolerance, args.no_report)?;
    if !args.no_report {
        report::comparison(&folders.gather(&outcome)?, &args.out)?;
    }
    print(&outcome);
    say!("{}", args.out.join(if args.no_report { folders::FILE } else { "report.html" }).display());
    Ok(if !outcome.errors.is_empty() {
        Exit::NoVerdict
    } else if outcome.states().count() > outcome.passed.len() {
        Exit::Failed
    } else {
        Exit::Passed
    })
}

fn print(outcome: &Outcome) {
    let Outcome { changed, new, deleted, passed, errors, regions, .. } = outcome;
    for (name, regions) in regions {
        say!("{} {}: {}", style("changed").red(), one_line(name), in_brief(regions));
    }
    new.iter().for_each(|name| say!("{} {}", style("new    ").green(), one_line(name)));
    deleted.iter().for_each(|name| say!("{} {}", style("deleted").yellow(), one_line(name)));
    errors.values().for_each(output::failure);
    let unread = if errors.is_empty() { String::new() } else { format!(", {} not compared", errors.len()) };
    say!("{} changed, {} new, {} deleted, {} passed{unread}", changed.len(), new.len(), deleted.len(), passed.len());
}

fn in_brief(regions: &[Region]) -> String {
    let placed = |region: &Region| {
        let rect = region.after.or(region.before).unwrap_or_default();
        format!("{} at {},{}", region.explanation, rect.x, rect.y)
    };
    let more = (regions.len() > REGIONS_SHOWN).then(|| format!("{} more", regions.len() - REGIONS_SHOWN));
    regions.iter().take(REGIONS_SHOWN).map(placed).chain(more).collect::<Vec<_>>().join("; ")
}
