//! Measures a panel on pages whose defects are known.

mod labels;
mod pages;

use axum::{Router, http::header::CONTENT_TYPE, response::Html, routing::get};
pub use labels::labelled;
use serde::Serialize;
use serde_json::json;

use self::pages::{CLEAN, DEFECTS, Defect, Page};
use super::{Briefing, Circumstances, Opinion, Session, persona::Persona, review};
use crate::{
    api::CaptureSpec,
    base::{Failure, Progress, Reason},
    evidence::{Finding, Manifest, Rect, Severity, Shot, Snapshot, Weight, manifest::PageInfo},
};

/// One page by itself, and all that is wrong with it.
pub struct Trial {
    snapshot: Snapshot,
    defects: Vec<Known>,
}

struct Known {
    name: String,
    /// Shots, and the boxes in them that hold it.
    places: Vec<(String, Rect)>,
    /// The reviewers whose business it is; empty means all.
    concerns: Vec<String>,
    /// Whether it is also the business of every persona that is not built in.
    concerns_own: bool,
}

impl Known {
    fn concerns(&self, reviewer: &String) -> bool {
        self.concerns.is_empty()
            || self.concerns.contains(reviewer)
            || (self.concerns_own && Persona::built_in(reviewer).is_none())
    }

    fn is_cited_by(&self, finding: &Finding) -> bool {
        let holds = |shot: &String, rect: Rect| {
            self.places.iter().any(|(at, place)| at == shot && place.grown(2.0).contains(&rect))
        };
        finding.occurrences.iter().any(|at| at.rect.is_some_and(|rect| holds(&at.shot, rect)))
    }
}

/// How one reviewer did.
#[derive(Default, Serialize)]
pub struct Mark {
    pub reviewer: String,
    pub detected: Vec<String>,
    pub missed: Vec<String>,
    /// Verified findings on the clean pages that would block by default.
    pub false_alarms: usize,
    /// Findings whose citation did not check out, on any page.
    pub unverified: usize,
    pub clean_scores: Vec<u8>,
    pub broken_scores: Vec<u8>,
    /// The widest on any page.
    pub spread: Option<u8>,
    /// One for each page on which it gave no usable answer. A defect there counts as missed.
    pub errors: Vec<Failure>,
}

/// Each page's name in the capture, with its defect. The clean ones come first.
fn variants() -> impl Iterator<Item = (&'static str, &'static Page, Option<&'static Defect>)> {
    let defects: &[Defect] = &DEFECTS;
    let clean = CLEAN.into_iter().map(|page| (page.name, page, None));
    clean.chain(defects.iter().map(|defect| (defect.name, defect.page, Some(defect))))
}

/// Serves the pages and their data.
pub fn site() -> Router {
    let site = variants().fold(Router::new(), |site, (name, page, defect)| {
        site.route(&format!("/{name}"), get(Html(page.html(defect))))
    });
    CLEAN.iter().fold(site, |site, page| {
        site.route(&format!("/api/{}", page.name), get(([(CONTENT_TYPE, "application/json")], page.data)))
    })
}

/// Captures the [`site`] at `url`.
pub fn capture_spec(url: &str) -> CaptureSpec {
    let pages = variants().map(
        |(name, page, _)| json!({"name": name, "path": format!("/{name}"), "api": [format!("/api/{}", page.name)]}),
    );
    let spec = json!({
        "target": {"url": url, "healthPath": "/overview"},
        "viewports": [{"name": "desktop", "width": 1120, "height": 640}],
        "evidence": ["layout"],
        "pages": pages.collect::<Vec<_>>(),
    });
    serde_json::from_value(spec).expect("it is a valid spec")
}

/// A trial for each page of the captured [`site`], under the clean page's name.
pub fn bundled(captured: &Snapshot) -> Result<Vec<Trial>, Failure> {
    let mut trials = Vec::new();
    for (name, page, defect) in variants() {
        let snapshot = disguised(captured, name, page)?;
        let mut defects = Vec::new();
        if let Some(defect) = defect {
            let places = vec![(page.name.to_owned(), place_of(defect, &snapshot)?)];
            let concerns = defect.concerns.iter().map(ToString::to_string).collect();
            defects.push(Known { name: defect.name.into(), places, concerns, concerns_own: true });
        }
        trials.push(Trial { snapshot, defects });
    }
    Ok(trials)
}

/// Shows each trial to the reviewers whom it concerns, without the inspector's findings.
pub async fn calibrate(
    mut briefing: Briefing,
    session: &Session,
    mut trials: Vec<Trial>,
    progress: &Progress,
) -> Result<Vec<Mark>, Failure> {
    let mut seats = std::mem::take(&mut briefing.seats);
    seats.iter_mut().for_each(|seat| seat.persona.pages.clear());
    let mut marks: Vec<Mark> =
        seats.iter().map(|seat| Mark { reviewer: seat.name.clone(), ..Default::default() }).collect();
    let mut said_of_clean: Vec<Finding> = Vec::new();
    trials.sort_by_key(|trial| !trial.defects.is_empty());
    for (done, Trial { snapshot, defects }) in trials.iter().enumerate() {
        progress.step("Asking the reviewers", &snapshot.manifest.shots[0].page, done, trials.len());
        let is_concerned = |name: &String| defects.is_empty() || defects.iter().any(|defect| defect.concerns(name));
        briefing.seats = seats.iter().filter(|seat| is_concerned(&seat.name)).cloned().collect();
        let reviewed = review(&briefing, session, snapshot, &Circumstances::default(), &Progress::default()).await?;
        for Opinion { review, findings, .. } in reviewed.opinions {
            let mark = marks.iter_mut().find(|mark| mark.reviewer == review.reviewer).expect("each seat has a mark");
            let (unverified, mut verified): (Vec<_>, Vec<_>) =
                findings.into_iter().partition(|found| found.weight == Weight::Unverified);
            mark.unverified += unverified.len();
            mark.spread = mark.spread.max(review.spread);
            mark.errors.extend(review.error);
            if defects.is_empty() {
                mark.clean_scores.extend(review.score);
                mark.false_alarms += verified.iter().filter(|found| found.severity >= Severity::High).count();
                said_of_clean.extend(verified);
                continue;
            }
            // What a reviewer says of the clean page too is no detection.
            let is_same =
                |a: &Finding, b: &Finding| (&a.reviewer, &a.rule, &a.cause) == (&b.reviewer, &b.rule, &b.cause);
            verified.retain(|found| !said_of_clean.iter().any(|old| is_same(old, found)));
            for defect in defects.iter().filter(|defect| defect.concerns(&review.reviewer)) {
                let is_found = verified.iter().any(|found| defect.is_cited_by(found));
                if is_found { &mut mark.detected } else { &mut mark.missed }.push(defect.name.clone());
            }
            mark.broken_scores.extend(review.score);
        }
    }
    Ok(marks)
}

/// A snapshot of the variant `name` alone, in which nothing tells that it is one.
fn disguised(captured: &Snapshot, name: &str, page: &Page) -> Result<Snapshot, Failure> {
    let shot = captured.manifest.shots.iter().find(|shot| shot.page == name).ok_or_else(|| not_captured(name))?;
    let manifest = Manifest {
        name: "watchtower".into(),
        pages: vec![PageInfo { name: page.name.into(), description: Some(page.description.into()), settings: None }],
        shots: vec![Shot { id: page.name.into(), page: page.name.into(), ..shot.clone() }],
        ..Default::default()
    };
    Ok(Snapshot { folder: captured.folder.clone(), manifest })
}

fn place_of(defect: &Defect, snapshot: &Snapshot) -> Result<Rect, Failure> {
    let elements = snapshot.evidence(&snapshot.manifest.shots[0])?.layout.unwrap_or_default().elements;
    let holder = elements.iter().find(|element| element.attribute("id") == defect.within);
    holder.map(|element| element.rect).ok_or_else(|| not_captured(defect.name))
}

fn not_captured(name: &str) -> Failure {
    Failure::new(
        Reason::CaptureIncomplete,
        format!("the bundled page {name} was not captured whole. Run `sightline doctor`."),
    )
}
