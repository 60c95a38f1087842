//! `sightline calibrate`.

use std::path::PathBuf;

use jiff::Timestamp;
use tokio::net::TcpListener;

use super::{
    Exit,
    local::Laptop,
    output::{self, Output},
    progress::Display,
};
use crate::{
    api::{
        Sources,
        panel::{PanelSpec, Reviewer},
        request::RunRequest,
    },
    base::{Failure, Progress, Reason},
    evidence::Snapshot,
    load::{Loaded, load},
    pipeline::scratch,
    reviewers,
    reviewers::{Briefing, Session, calibration, calibration::Mark},
    say,
    store::{Scope, Store},
};

const NAME: &str = "calibration";

/// Measure a review's model on pages with known defects
#[derive(clap::Args)]
pub struct Args {
    /// YAML with one AcceptanceReview that has a model, and its Secrets and ConfigMaps. Its target is not visited.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only these reviewers, or all. The default is the review's, or all if it lists none.
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    reviewers: Vec<String>,
    /// Also the persona in this file, or those in this folder.
    #[arg(long, value_name = "FILE")]
    persona: Vec<PathBuf>,
    /// Use the snapshot in this folder, with its labels.yaml, in place of the bundled pages. Give it once for each.
    #[arg(long, value_name = "DIR")]
    labelled: Vec<PathBuf>,
    /// How often each page is shown to each reviewer.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=9))]
    samples: u8,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let (briefing, sources) = brief(&args)?;
    // Stored replies would hide the spread, so the store is a new one.
    let session = Session::new(&briefing.model, &sources, Store::memory(), Scope::of_key(NAME, NAME), Timestamp::now());
    let (display, folder) = (Display::start(NAME), scratch()?);
    let measure = async {
        let mut trials = Vec::new();
        for folder in &args.labelled {
            trials.extend(calibration::labelled(folder)?);
        }
        if trials.is_empty() {
            trials = calibration::bundled(&capture(folder.path(), &display.progress).await?)?;
        }
        calibration::calibrate(briefing, &session, trials, &display.progress).await
    };
    let marks = super::interruptible(measure).await?;
    drop(display);
    args.output.print(&serde_json::json!({"reviewers": marks, "tokens": session.tokens()}), || {
        print(&marks, session.tokens())
    });
    let Some(error) = marks.iter().flat_map(|mark| &mark.errors).next() else { return Ok(Exit::Passed) };
    output::failure(error);
    Ok(Exit::NoVerdict)
}

/// The review's model and personas, with its documents only if the pages are those of its own application.
fn brief(args: &Args) -> Result<(Briefing, Sources), Failure> {
    let Loaded { reviews, mut sources, .. } = load(&args.files)?;
    let panels: Vec<_> =
        reviews.into_iter().map(|review| review.spec.panel).filter(|panel| panel.model.is_some()).collect();
    let needs_one = || Failure::invalid("the files must hold exactly one AcceptanceReview that has a model");
    let [panel] = <[PanelSpec; 1]>::try_from(panels).map_err(|_| needs_one())?;
    let reviewers = panel.reviewers.into_iter().map(|reviewer| Reviewer { samples: None, ..reviewer }).collect();
    let mut spec = PanelSpec { model: panel.model, reviewers, samples: Some(args.samples), ..Default::default() };
    if !args.labelled.is_empty() {
        (spec.context_from, spec.mockups_from) = (panel.context_from, panel.mockups_from);
    }
    reviewers::add_persona_files(&args.persona, &mut spec, &mut sources)?;
    let only = if args.reviewers.is_empty() && spec.reviewers.is_empty() {
        vec!["all".into()]
    } else {
        args.reviewers.clone()
    };
    reviewers::check(&spec, &only, &sources)?;
    Ok((Briefing::read(&spec, &only, &sources)?.ok_or_else(needs_one)?, sources))
}

async fn capture(folder: &std::path::Path, progress: &Progress) -> Result<Snapshot, Failure> {
    let no_port =
        |error| Failure::new(Reason::ListenFailed, format!("the bundled pages cannot be served on loopback: {error}"));
    let listener = TcpListener::bind("127.0.0.1:0").await.map_err(no_port)?;
    let spec = calibration::capture_spec(&format!("http://{}", listener.local_addr().map_err(no_port)?));
    tokio::spawn(axum::serve(listener, calibration::site()).into_future());
    let (laptop, scope) = (Laptop::open(&folder.join("store"))?, Laptop::capture_scope(NAME));
    let host = laptop.host(Sources::default(), progress);
    let (_, index) = laptop.capture(&scope, NAME, &spec, &RunRequest::default(), &[], &host).await?;
    index.summary.error.map_or(Ok(()), Err)?;
    laptop.store.download(&scope, &index.files, &folder.join("snapshot")).await?;
    Snapshot::open(&folder.join("snapshot"))
}

fn print(marks: &[Mark], tokens: u64) {
    let or_dash = |number: Option<usize>| number.map_or("-".into(), |number| number.to_string());
    let mean = |scores: &[u8]| {
        or_dash(scores.iter().map(|&score| usize::from(score)).sum::<usize>().checked_div(scores.len()))
    };
    let row = |mark: &Mark| {
        let (found, planted) = (mark.detected.len(), mark.detected.len() + mark.missed.len());
        vec![
            mark.reviewer.clone(),
            format!("{found}/{planted} ({}%)", or_dash((100 * found).checked_div(planted))),
            mark.false_alarms.to_string(),
            or_dash(mark.spread.map(Into::into)),
            mean(&mark.clean_scores),
            mean(&mark.broken_scores),
            mark.unverified.to_string(),
            mark.errors.len().to_string(),
            mark.missed.join(", "),
        ]
    };
    let header =
        ["REVIEWER", "DETECTED", "FALSE ALARMS", "SPREAD", "CLEAN", "BROKEN", "UNVERIFIED", "ERRORS", "MISSED"];
    output::table(&header, marks.iter().map(row));
    say!("\nCLEAN and BROKEN are mean scores. {tokens} tokens were used.");
}
