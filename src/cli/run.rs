//! `sightline run`: the same YAML with no cluster.

use std::path::{Path, PathBuf};

use kube::ResourceExt;

use super::{
    Exit, interruptible,
    local::{self, Assignment, Laptop, NamedCapture},
    out_folder,
    output::{self, Output},
    progress::Display,
};
use crate::{
    api::{AcceptanceReview, ReviewSpec, Sources, request::RunRequest},
    base::{Failure, Reason},
    evidence::{Run, manifest, run::RunSummary, text},
    load::{Loaded, load},
    pipeline::{fix, order::RunContext, sequence::Sequence},
    report, reviewers, say,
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
    #[arg(long, value_name = "DIR", default_value = super::DEFAULT_STORE)]
    store: PathBuf,
    /// Capture this address in place of the spec's target.
    #[arg(long, value_parser = super::http_url)]
    url: Option<String>,
    #[command(flatten)]
    request: super::Request,
    /// Add a reviewer from this Markdown file, or one from each in this folder.
    #[arg(long = "persona", value_name = "FILE")]
    personas: Vec<PathBuf>,
    /// Let the reviewers read the application's source in this folder, in place of the spec's.
    #[arg(long, value_name = "DIR")]
    source: Option<String>,
    /// Search what this file gains during the capture for the server's exceptions.
    #[arg(long, value_name = "FILE")]
    server_log: Option<PathBuf>,
    /// Begin a loop of fixes, which later runs continue. A review with `fix` always does.
    #[arg(long)]
    restart_loop: bool,
    /// Judge the latest stored snapshot again, as after you edit a waiver or a persona. The verdict says nothing of the
    /// application as it is now.
    #[arg(long, conflicts_with_all = ["headed", "pages", "server_log"])]
    stored_snapshot: bool,
    /// Show the browser's window.
    #[arg(long)]
    headed: bool,
    /// With no browser, warn and exit 0 with no verdict.
    #[arg(long)]
    skip_if_no_browser: bool,
    #[command(flatten)]
    output: Output,
}

struct Runner<'a> {
    args: &'a Args,
    captures: &'a [NamedCapture<'a>],
    laptop: Laptop,
    sources: Sources,
    request: RunRequest,
}

impl Args {
    /// Makes a review what the flags ask for.
    fn amend(&self, spec: &mut ReviewSpec, sources: &mut Sources) -> Result<(), Failure> {
        if let Some((url, capture)) = self.url.as_ref().zip(spec.capture.as_mut()) {
            (capture.target.url, spec.environment) = (Some(url.clone()), None);
        }
        if self.server_log.is_some() {
            spec.server_logs.get_or_insert_default().enabled = None;
        }
        if let Some(folder) = &self.source {
            spec.panel.source.get_or_insert_default().folder = Some(folder.clone());
        }
        reviewers::add_persona_files(&self.personas, &mut spec.panel, sources)
    }

    /// A stored snapshot shows the application as it once was, so it says nothing of an address, a commit or a fix.
    fn needs_its_capture(&self, review: &AcceptanceReview, captures: &[NamedCapture]) -> Result<(), Failure> {
        let ReviewSpec { capture_ref, pull_request, fix, environment, .. } = &review.spec;
        let absent = capture_ref.as_ref().filter(|_| !captures.iter().any(|it| it.is_judged_by(review)));
        let advice = absent.map_or("Leave out --stored-snapshot".into(), |absent| {
            format!("Add the file of the VisualCapture {}", absent.name)
        });
        let message = |what| format!("{what} needs a new capture. {advice}.");
        if !self.stored_snapshot {
            return absent.map_or(Ok(()), |_| Err(Failure::new(Reason::CaptureNotFound, message(review.name_any()))));
        }
        // What a server logged is not in the snapshot, and the verdict would lose its exceptions.
        let options = [
            ("--url", self.url.is_some()),
            ("pullRequest", pull_request.is_some()),
            ("fix", fix.is_some()),
            ("environment", environment.is_some()),
            ("serverLogs", review.spec.logs().is_some()),
        ];
        let used = options.into_iter().find(|(_, is_used)| *is_used);
        used.map_or(Ok(()), |(option, _)| Err(Failure::invalid(message(option.into()))))
    }
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    // An earlier verdict must not be left there, however early this run ends.
    out_folder::clear_all(&args.out)?;
    let (args, Loaded { mut captures, mut reviews, mut sources, .. }) = (&args, load(&args.files)?);
    reviews.iter_mut().try_for_each(|review| args.amend(&mut review.spec, &mut sources))?;
    for capture in &mut captures {
        capture.spec.target.url = args.url.clone().or(capture.spec.target.url.take());
    }
    let captures: Vec<_> = captures.iter().map(|capture| NamedCapture::new(capture, &reviews)).collect();
    reviews.iter().try_for_each(|review| args.needs_its_capture(review, &captures))?;
    let runner = Runner {
        args,
        captures: &captures,
        laptop: Laptop::open(&args.store)?,
        sources,
        request: RunRequest { headed: args.headed, ..args.request.clone().into() },
    };

    // A capture that a review judges is taken and written as part of that review.
    let unjudged: Vec<_> =
        captures.iter().filter(|capture| capture.reviews.is_empty() && !args.stored_snapshot).collect();
    if reviews.is_empty() && args.stored_snapshot {
        return Err(Failure::invalid("--stored-snapshot needs an AcceptanceReview to judge the snapshot"));
    }
    let several = reviews.len() + unjudged.len() > 1;
    let out = |name: String| if several { args.out.join(name) } else { args.out.clone() };
    reviews.iter().try_for_each(|review| out_folder::clear(&out(review.name_any())))?;
    let folder_of = |capture: &&NamedCapture| {
        let name = capture.resource.name_any();
        if reviews.iter().any(|review| review.name_any() == name) { format!("{name}_capture") } else { name }
    };
    if several {
        let names = Vec::from_iter(reviews.iter().map(ResourceExt::name_any).chain(unjudged.iter().map(folder_of)));
        out_folder::note_folders(&args.out, &names)?;
    }
    let mut exit = Exit::Passed;
    for capture in &unjudged {
        exit = exit.max(runner.capture(capture, &out(folder_of(capture))).await?);
    }
    for review in &reviews {
        exit = exit.max(runner.review(review, &out(review.name_any())).await?);
    }
    Ok(exit)
}

impl Runner<'_> {
    async fn capture(&self, capture: &NamedCapture<'_>, out: &Path) -> Result<Exit, Failure> {
        out_folder::reserve(out)?;
        let name = capture.resource.name_any();
        let (scope, display) = (Laptop::capture_scope(&name), Display::start(&name));
        let host = self.laptop.host(self.sources.clone(), &display.progress);
        let (_, index) = interruptible(capture.take(&self.laptop, &self.request, &host)).await?;
        drop(display);
        out_folder::fill(out, &host.store, &scope, &index.files).await?;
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

    /// Reviews, and for as long as the review's fixer should try, fixes and reviews again.
    async fn review(&self, review: &AcceptanceReview, out: &Path) -> Result<Exit, Failure> {
        let sequence = Sequence { spec: &review.spec, reviewers: &self.request.reviewers };
        if !review.spec.notifications.notify.is_empty() {
            output::warning("notify is not used: notifications are sent only in a cluster");
        }
        let mut assignment = Assignment {
            name: review.name_any(),
            spec: review.spec.clone(),
            request: &self.request,
            context: RunContext {
                restart: review.spec.fix.is_some() || self.args.restart_loop,
                ..RunContext::default()
            },
            shared: self.captures.iter().find(|capture| capture.is_judged_by(review)),
            stored: self.args.stored_snapshot,
            server_log: self.args.server_log.as_deref(),
            files: &self.args.files,
        };
        loop {
            let (run, summary) = self.review_once(&assignment, out).await?;
            let Some(fix) = sequence.fixer_after(&summary) else {
                self.args.output.print(&run, || {
                    output::outcome(&run);
                    say!("Report: {}", out.join(report::HTML).display());
                });
                return Ok(run.error.map_or(run.verdict.into(), |failure| self.no_verdict(&failure)));
            };
            output::aside(&format!(
                "{}: review {} of {}: {}",
                run.name,
                run.iteration,
                run.max_iterations,
                text::one_line(&run.summary)
            ));
            let display = Display::start(&run.name);
            let result = local::fix(fix, out, &self.laptop.host(self.sources.clone(), &display.progress)).await?;
            drop(display);
            self.captures.iter().for_each(NamedCapture::outdate);
            fix::follow(&mut assignment.spec, &result);
            assignment.context = RunContext { fix: Some(result), ..RunContext::default() };
        }
    }

    async fn review_once(&self, assignment: &Assignment<'_>, out: &Path) -> Result<(Run, RunSummary), Failure> {
        let display = Display::start(&assignment.name);
        self.laptop.review_into(out, assignment, &self.laptop.host(self.sources.clone(), &display.progress)).await
    }

    fn no_verdict(&self, failure: &Failure) -> Exit {
        if self.args.skip_if_no_browser && failure.reason == Reason::BrowserMissing {
            output::warning(&format!("skipped, so nothing was reviewed: {}", failure.message));
            return Exit::Passed;
        }
        output::failure(failure);
        Exit::NoVerdict
    }
}
