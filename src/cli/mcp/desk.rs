//! Carries out an agent's requests, one at a time.

use std::collections::{BTreeMap, BTreeSet};

use base64::{Engine, prelude::BASE64_STANDARD};
use kube::ResourceExt;
use rmcp::model::ContentBlock;

use super::{
    requests::{Compare, Get, List, Recheck, Request, Review},
    words,
};
use crate::{
    api::{AcceptanceReview, check::Check, request::RunRequest},
    base::{Failure, Progress, Reason},
    cli::{
        check::Setup,
        local::{Assignment, Laptop, NamedCapture},
        out_folder,
    },
    evidence::{Image, Issue, Manifest, Rect, Run, Shot, manifest, run, run::Standing},
    load::{Loaded, load},
    report,
    store::{Files, Scope},
};

/// No model takes a larger picture without shrinking it.
const LONGEST_SIDE: u32 = 1568;

type Answer = Result<Vec<ContentBlock>, Failure>;

pub struct Desk {
    setup: Setup,
    /// How each review was asked for, by its name.
    asked: BTreeMap<String, Review>,
    last: Option<String>,
}

/// One stored run.
struct Stored {
    scope: Scope,
    files: Files,
    run: Run,
    manifest: Manifest,
}

fn text(lines: &[String]) -> ContentBlock {
    ContentBlock::text(lines.join("\n"))
}

fn not_found(message: String) -> Failure {
    Failure::new(Reason::NotFound, message)
}

impl Desk {
    pub fn new(setup: Setup) -> Self {
        Self { setup, asked: BTreeMap::new(), last: None }
    }

    pub async fn answer(&mut self, request: Request, progress: &Progress) -> Answer {
        let laptop = Laptop::open(&self.setup.store)?;
        match request {
            Request::Review(review) => {
                let run = self.run(&laptop, review, Vec::new(), progress).await?;
                let report = format!("Report: {}", self.setup.out.join(report::HTML).display());
                Ok(vec![text(&[words::outcome(&run), vec![report]].concat())])
            }
            Request::List(list) => self.list(&laptop, list).await,
            Request::Get(get) => self.get(&laptop, get).await,
            Request::Recheck(recheck) => self.recheck(&laptop, recheck, progress).await,
            Request::Compare(compare) => self.compare(&laptop, compare).await,
        }
    }

    fn load(&self, Review { url, files, expect, viewports, reviewers }: &Review) -> Result<Loaded, Failure> {
        if files.is_empty() {
            let url = url.as_ref().ok_or_else(|| Failure::invalid("give url or files"))?;
            return self.setup.load(&Check { url, viewports, criteria: expect }, reviewers);
        }
        if [expect, viewports, reviewers].iter().any(|given| !given.is_empty()) {
            return Err(Failure::invalid("expect, viewports and reviewers go with a url alone. A file has its own."));
        }
        // Standard input carries the protocol.
        if let Some(odd) = files.iter().find(|file| *file == "-" || !(file.is_file() || file.is_dir())) {
            return Err(Failure::invalid(format!("{} is not a file or a folder", odd.display())));
        }
        let mut loaded = load(files)?;
        let [review] = &mut loaded.reviews[..] else {
            return Err(Failure::invalid("the files must hold exactly one AcceptanceReview"));
        };
        // The agent is the fixer, and its working folder is not the pull request's head.
        (review.spec.fix, review.spec.pull_request) = (None, None);
        if let Some(url) = url {
            let (url, spec) = (crate::cli::http_url(url).map_err(Failure::invalid)?, &mut review.spec);
            spec.environment = None;
            let captures = spec.capture.iter_mut().chain(loaded.captures.iter_mut().map(|capture| &mut capture.spec));
            captures.for_each(|capture| capture.target.url = Some(url.clone()));
        }
        Ok(loaded)
    }

    /// A run with no verdict is a failure, so that no agent takes its empty list for a pass.
    async fn run(
        &mut self,
        laptop: &Laptop,
        asked: Review,
        pages: Vec<String>,
        progress: &Progress,
    ) -> Result<Run, Failure> {
        out_folder::clear(&self.setup.out)?;
        let Loaded { captures, reviews, sources, .. } = self.load(&asked)?;
        let review @ AcceptanceReview { spec, .. } = &reviews[0];
        let captures = Vec::from_iter(captures.iter().map(|capture| NamedCapture::new(capture, &reviews)));
        let shared = captures.iter().find(|capture| capture.is_judged_by(review));
        if let Some(absent) = spec.capture_ref.as_ref().filter(|_| shared.is_none()) {
            return Err(Failure::new(
                Reason::CaptureNotFound,
                format!("add the file of the VisualCapture {}", absent.name),
            ));
        }
        let (name, request) = (review.name_any(), RunRequest { pages, ..RunRequest::default() });
        let assignment =
            Assignment { shared, files: &asked.files, ..Assignment::plain(name.clone(), spec.clone(), &request) };
        let (run, _) = laptop.review_into(&self.setup.out, &assignment, &laptop.host(sources, progress)).await?;
        self.asked.insert(name.clone(), asked);
        self.last = Some(name);
        with_verdict(run)
    }

    async fn name(&self, laptop: &Laptop, given: Option<String>) -> Result<String, Failure> {
        if let Some(name) = given.or(self.last.clone()) {
            return Ok(name);
        }
        let latest = laptop.latest_runs().await?.into_iter().max_by_key(|(_, run)| run.started_at);
        latest
            .map(|(name, _)| name)
            .ok_or_else(|| Failure::new(Reason::NoRun, "nothing has run yet. Call review first."))
    }

    async fn list(&self, laptop: &Laptop, List { review, severity, page, blocking, offset }: List) -> Answer {
        let run = with_verdict(Stored::open(laptop, &self.name(laptop, review).await?, None).await?.run)?;
        let is_wanted = |issue: &&Issue| {
            Some(issue.severity) >= severity
                && page.as_ref().is_none_or(|page| issue.occurrences.iter().any(|at| at.page == *page))
                && (issue.standing == Standing::Blocking || !blocking)
        };
        let lines = words::list(run.issues.iter().filter(is_wanted).skip(offset).map(words::line));
        Ok(vec![text(&[words::verdict(&run), lines, words::earlier(&run)].concat())])
    }

    async fn get(&self, laptop: &Laptop, Get { id, review }: Get) -> Answer {
        let name = self.name(laptop, review).await?;
        let latest = Stored::open(laptop, &name, None).await?;
        let (stored, issue) = Stored::last_with(laptop, &name, &id).await?;
        let mut lines = words::in_full(&issue);
        if stored.run.run != latest.run.run {
            lines.push(format!(
                "This is as of run {}. Since then: {}",
                stored.run.run,
                words::fate(&latest.run, &issue.id)
            ));
        }
        let mut blocks = vec![text(&lines)];
        if let Some((at, area)) = issue.focus() {
            blocks.extend(stored.picture(laptop, &at.shot, at.image.as_deref(), area).await?);
        }
        Ok(blocks)
    }

    async fn recheck(&mut self, laptop: &Laptop, Recheck { mut ids, review }: Recheck, progress: &Progress) -> Answer {
        let name = self.name(laptop, review).await?;
        let Stored { run: latest, manifest, .. } = Stored::open(laptop, &name, None).await?;
        if ids.is_empty() {
            ids.clone_from(&latest.pass_if_fixed);
        }
        let (mut pages, mut needs_all) = (BTreeSet::new(), ids.is_empty());
        for id in &mut ids {
            let (_, issue) = Stored::last_with(laptop, &name, id).await?;
            // A criterion may span pages, and so may be broken by a fix on one of them.
            needs_all |= issue.occurrences.is_empty() || issue.rule == crate::evidence::memory::CRITERION;
            let unchecked = latest.unchecked.iter().filter(|it| it.id == issue.id).flat_map(|it| it.pages.clone());
            pages.extend(issue.occurrences.into_iter().map(|at| at.page).chain(unchecked));
            *id = issue.id;
        }
        needs_all |= !latest.partial && manifest.shots.iter().all(|shot| pages.contains(&shot.page));
        let asked = match self.asked.get(&name) {
            Some(asked) => asked.clone(),
            None => {
                return Err(not_found(format!("{name} has not been reviewed since this server started. Call review.")));
            }
        };
        let run = self.run(laptop, asked, pages.into_iter().filter(|_| !needs_all).collect(), progress).await?;
        let others =
            run.issues.iter().filter(|it| !ids.contains(&it.id) && (it.new || it.standing == Standing::Blocking));
        let fates = ids.iter().map(|id| words::fate(&run, id)).collect();
        Ok(vec![text(&[words::verdict(&run), fates, words::list(others.map(words::line))].concat())])
    }

    async fn compare(&self, laptop: &Laptop, Compare { review, before, after, show }: Compare) -> Answer {
        let name = self.name(laptop, review).await?;
        let after = Stored::open(laptop, &name, after).await?;
        if before.is_none() && after.run.run == 1 {
            return Err(Failure::invalid(format!("{name} has had only one run, so there is nothing to compare")));
        }
        let before = Stored::open(laptop, &name, Some(before.unwrap_or(after.run.run.saturating_sub(1)))).await?;
        let lacks = |run: &Run, issue: &Issue| run.issues.iter().all(|other| other.id != issue.id);
        let came =
            after.run.issues.iter().filter(|it| lacks(&before.run, it)).map(|it| format!("came: {}", words::line(it)));
        let went =
            before.run.issues.iter().filter(|it| lacks(&after.run, it)).map(|it| words::fate(&after.run, &it.id));
        let differs =
            |shot: &&Shot| before.shot(&shot.id).is_some_and(|old| before.likeness(old) != after.likeness(shot));
        let changed = after.manifest.shots.iter().filter(differs).map(|shot| format!("changed: {}", shot.id));
        let lines = [&before, &after].map(|it| words::verdict(&it.run)).concat();
        let mut blocks = vec![text(&[lines, words::list(came), words::list(went), words::list(changed)].concat())];
        let Some(shown) = show else { return Ok(blocks) };
        let issue = before.run.issues.iter().chain(&after.run.issues).find(|it| it.id.eq_ignore_ascii_case(&shown));
        let place = issue.and_then(Issue::focus).map(|(at, area)| (at.shot.as_str(), area));
        let whole = after.shot(&shown).map(|shot| (shot.id.as_str(), Rect::new(0.0, 0.0, 8000.0, 3000.0)));
        let (shot, area) =
            place.or(whole).ok_or_else(|| not_found(format!("{shown} is no shot, and no finding on one")))?;
        for stored in [&before, &after] {
            let picture = stored.picture(laptop, shot, None, area).await?;
            let remark = if picture.is_some() { ":" } else { " does not show it." };
            blocks.extend([ContentBlock::text(format!("Run {}{remark}", stored.run.run))].into_iter().chain(picture));
        }
        Ok(blocks)
    }
}

fn with_verdict(run: Run) -> Result<Run, Failure> {
    match run.error {
        Some(Failure { reason, message }) => {
            Err(Failure::new(reason, format!("run {} has no verdict: {message}", run.run)))
        }
        None => Ok(run),
    }
}

impl Stored {
    /// By default the latest.
    async fn open(laptop: &Laptop, name: &str, number: Option<u32>) -> Result<Self, Failure> {
        let scope = laptop.scope(name).await?;
        let files = laptop.run(name, &scope, number).await?.files;
        let run = laptop.store.file_json(&scope, &files, run::FILE).await?.unwrap_or_default();
        let manifest = laptop.store.file_json(&scope, &files, manifest::FILE).await?.unwrap_or_default();
        Ok(Self { scope, files, run, manifest })
    }

    /// The latest run that found the issue `id`.
    async fn last_with(laptop: &Laptop, name: &str, id: &str) -> Result<(Self, Issue), Failure> {
        for number in laptop.store.numbers(&laptop.scope(name).await?, "runs").await?.into_iter().rev() {
            let stored = Self::open(laptop, name, Some(number)).await?;
            if let Some(issue) = stored.run.issues.iter().find(|issue| issue.id.eq_ignore_ascii_case(id)).cloned() {
                return Ok((stored, issue));
            }
        }
        Err(not_found(format!("{name} has no finding {id}. Call list_findings.")))
    }

    fn shot(&self, id: &str) -> Option<&Shot> {
        self.manifest.shots.iter().find(|shot| shot.id == id)
    }

    /// The digest of the shot, less its dates and ids.
    fn likeness(&self, shot: &Shot) -> Option<&str> {
        Some(&self.files.get(shot.neutral.as_ref().map_or(&shot.file, |take| &take.file))?.digest)
    }

    /// `area` of the shot, or of the other picture `file` that was taken with it.
    async fn picture(
        &self,
        laptop: &Laptop,
        shot: &str,
        file: Option<&str>,
        area: Rect,
    ) -> Result<Option<ContentBlock>, Failure> {
        let Some(shot) = self.shot(shot) else { return Ok(None) };
        let Some(blob) = self.files.get(file.unwrap_or(&shot.file)) else { return Ok(None) };
        let image =
            Image::decode(&laptop.store.get_blob(&self.scope, blob).await?).map_err(|error| error.of(&shot.file))?;
        let crop = image.crop(&area.scaled(shot.viewport.scale)).map(|crop| crop.fit(LONGEST_SIDE, LONGEST_SIDE));
        Ok(crop.map(|crop| ContentBlock::image(BASE64_STANDARD.encode(crop.to_png()), "image/png")))
    }
}
