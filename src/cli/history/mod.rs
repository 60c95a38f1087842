//! `sightline history`.

mod cells;
mod export;
mod import;

use std::path::PathBuf;

use super::{
    Exit, output,
    place::{Place, Purpose},
};
use crate::{base::Failure, evidence::text::count, say};

/// Print a review's scores over time, or add earlier ones
#[derive(clap::Args)]
pub struct Args {
    /// The review.
    name: String,
    /// How to print the table.
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    /// First add the scores in this file: CSV, a Markdown table or JSON, with a date and a column for each reviewer.
    #[arg(long, value_name = "FILE")]
    import: Option<PathBuf>,
    /// How the file writes its dates, such as %d/%m/%Y, where that is not plain.
    #[arg(long, value_name = "FORMAT", requires = "import")]
    date_format: Option<String>,
    #[command(flatten)]
    place: Place,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Yaml,
    Csv,
}

pub async fn run(mut args: Args) -> Result<Exit, Failure> {
    let purpose = if args.import.is_some() { Purpose::Write } else { Purpose::Read };
    args.place.locate(Some(&args.name), purpose).await;
    if let Some(file) = &args.import {
        let rows = import::read(file, args.date_format.as_deref())?;
        args.place.import_history(&args.name, &rows).await?;
        output::aside(&format!("Imported {} from {}", count(rows.len(), "row"), file.display()));
    }
    let rows = args.place.history(&args.name).await?;
    match args.output {
        Format::Text if rows.is_empty() => output::aside(&format!("{} has no finished run yet", args.name)),
        Format::Text => export::print_table(&rows),
        Format::Json => say!("{:#}", serde_json::json!(rows)),
        Format::Yaml => say!("{}", serde_saphyr::to_string(&rows).expect("rows are plain data").trim_end()),
        Format::Csv => say!("{}", export::csv(&rows).trim_end()),
    }
    Ok(Exit::Passed)
}
