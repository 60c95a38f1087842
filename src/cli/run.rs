//! `sightline run`: the same YAML with no cluster.

use std::path::{Path, PathBuf};

use kube::ResourceExt;

use super::{
    Exit,
    local::Laptop,
    out_folder,
    output::{self, Output},
    progress::Display,
};
use crate::{
    api::{
        AcceptanceReview, Sources, VisualCapture,
        load::{Loaded, load},
        request::RunRequest,
    },
    evidence::{Failure, Run, manifest, run, text},
    say,
    store::Files,
};

/// Capture and review on this machine, with no cluster
#[derive(clap::Args)]
pub struct Args {
    /// YAML files, folders of them, or - for standard input. Secrets and ConfigMaps come from the same files.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Gets the run as plain files; with several resources, in a folder each.
    #[arg(long, value_name = "DIR", default_value = super::DEFAULT_OUT)]
    out: PathBuf,
    /// Keeps history, baselines and model replies.
    #[arg(long, value_name = "DIR", default_value = ".sightline")]
    store: PathBuf,
    /// Capture this address in place of the spec's target.
    #[arg(long, value_parser = super::http_url)]
    url: Option<String>,
    #[command(flatten)]
    request: super::Request,
    /// With no browser, warn and exit 0 with no verdict.
    #[arg(long)]
    skip_if_no_browser: bool,
    #[command(flatten)]
    output: Output,
}

struct Runner<'a> {
    args: &'a Args,
    laptop: Laptop,
    sources: Sources,
    request: RunRequest,
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let interrupted = || Failure::new("Interrupted", "the run was stopped before it reached a verdict");
    super::until_stopped(run_all(&args, load(&args.files)?)).await.ok_or_else(interrupted)?
}

async fn run_all(args: &Args, Loaded { mut captures, mut reviews, sources }: Loaded) -> Result<Exit, Failure> {
    if let Some(url) = &args.url {
        let own = reviews.iter_mut().filter_map(|review| review.spec.capture.as_mut());
        own.chain(captures.iter_mut().map(|capture| &mut capture.spec))
            .for_each(|spec| spec.target.url = Some(url.clone()));
    }
    let runner = Runner { args, laptop: Laptop::open(&args.store)?, sources, request: args.request.clone().into() };

    // A capture that a review judges is written as part of that review.
    let judged = |capture: &VisualCapture| {
        reviews.iter().filter_map(|review| review.spec.capture_ref.as_ref()).any(|by| by.name == capture.name_any())
    };
    let several = reviews.len() + captures.iter().filter(|capture| !judged(capture)).count() > 1;
    let out = |name: String| if several { args.out.join(name) } else { args.out.clone() };
    let mut exit = Exit::Passed;
    for capture in &captures {
        let name = capture.name_any();
        let folder =
            if reviews.iter().any(|review| review.name_any() == name) { format!("{name}_capture") } else { name };
        exit = exit.max(runner.capture(capture, (!judged(capture)).then(|| out(folder)).as_deref()).await?);
    }
    for review in &reviews {
        exit = exit.max(runner.review(review, &out(review.name_any())).await?);
    }
    Ok(exit)
}

impl Runner<'_> {
    async fn capture(&self, capture: &VisualCapture, out: Option<&Path>) -> Result<Exit, Failure> {
        out.map_or(Ok(()), |out| out_folder::prepare(out, &Files::new()))?;
        let name = capture.name_any();
        let scope = Laptop::capture_scope(&name);
        let _lock = self.laptop.lock(&scope).await?;
        let display = Display::start(&name);
        let host = self.laptop.host(self.sources.clone(), &display.progress);
        let (_, index) = self.laptop.capture(&scope, &name, &capture.spec, &self.request, &host).await?;
        drop(display);
        let Some(out) = out else { return Ok(Exit::Passed) };
        out_folder::prepare(out, &index.files)?;
        host.store.download(&scope, &index.files, out).await?;
        let manifest: Option<manifest::Manifest> = host.store.file_json(&scope, &index.files, manifest::FILE).await?;
        self.args.output.print(&manifest, || {
            manifest
                .iter()
                .flat_map(|manifest| &manifest.notes)
                .for_each(|note| say!("note: {}", text::one_line(note)));
            say!(
                "Snapshot {}: {} in {}",
                index.summary.name,
                text::count(index.summary.shots as usize, "shot"),
                out.display()
            );
        });
        Ok(index.summary.error.map_or(Exit::Passed, |failure| self.no_verdict(&failure)))
    }

    async fn review(&self, review: &AcceptanceReview, out: &Path) -> Result<Exit, Failure> {
        // An earlier verdict must not be left there if this run is killed.
        out_folder::prepare(out, &Files::new())?;
        let display = Display::start(&review.name_any());
        let host = self.laptop.host(self.sources.clone(), &display.progress);
        let (scope, index) = self.laptop.review(review, &self.request, &host).await?;
        drop(display);
        out_folder::prepare(out, &index.files)?;
        host.store.download(&scope, &index.files, out).await?;
        let run: Run = host.store.file_json(&scope, &index.files, run::FILE).await?.unwrap_or_default();
        self.args.output.print(&run, || {
            output::outcome(&run);
            say!("Report: {}", out.join("report.html").display());
        });
        Ok(run.error.map_or(run.verdict.into(), |failure| self.no_verdict(&failure)))
    }

    fn no_verdict(&self, failure: &Failure) -> Exit {
        if self.args.skip_if_no_browser && failure.reason == "BrowserMissing" {
            output::warning(&format!("skipped, so nothing was reviewed: {}", failure.message));
            return Exit::Passed;
        }
        output::failure(failure);
        Exit::NoVerdict
    }
}
