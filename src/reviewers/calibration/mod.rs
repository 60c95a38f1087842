//! Measures a panel on pages whose defects are known.

mod pages;

use axum::{Router, http::header::CONTENT_TYPE, response::Html, routing::get};
use serde::Serialize;
use serde_json::json;

use self::pages::{CLEAN, DEFECTS, Defect, Page};
use super::{Briefing, Circumstances, Opinion, Session, persona::Persona, review};
use crate::{
    api::CaptureSpec,
    base::{Failure, Progress, Reason},
    evidence::{Finding, Manifest, Rect, Severity, Shot, Snapshot, Weight, manifest::PageInfo},
};

/// How one reviewer did.
#[derive(Default, Serialize)]
pub struct Mark {
    pub reviewer: String,
    pub detected: Vec<&'static str>,
    pub missed: Vec<&'static str>,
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

/// Shows each page by itself, under the clean page's name and without the inspector's findings.
pub async fn calibrate(
    mut briefing: Briefing,
    session: &Session,
    captured: &Snapshot,
    progress: &Progress,
) -> Result<Vec<Mark>, Failure> {
    let mut seats = std::mem::take(&mut briefing.seats);
    seats.iter_mut().for_each(|seat| seat.persona.pages.clear());
    let mut marks: Vec<Mark> =
        seats.iter().map(|seat| Mark { reviewer: seat.name.clone(), ..Default::default() }).collect();
    let mut said_of_clean: Vec<(&str, Finding)> = Vec::new();
    for (done, (name, page, defect)) in variants().enumerate() {
        progress.step("Asking the reviewers", name, done, variants().count());
        let is_concerned = |name: &str| {
            defect.is_none_or(|defect| defect.concerns.contains(&name) || Persona::built_in(name).is_none())
        };
        briefing.seats = seats.iter().filter(|seat| is_concerned(&seat.name)).cloned().collect();
        let snapshot = disguised(captured, name, page)?;
        let place = defect.map(|defect| place_of(defect, &snapshot)).transpose()?;
        let (_, opinions) =
            review(&briefing, session, &snapshot, &Circumstances::default(), &Progress::default()).await?;
        for Opinion { review, findings, .. } in opinions {
            let mark = marks.iter_mut().find(|mark| mark.reviewer == review.reviewer).expect("each seat has a mark");
            let (unverified, verified): (Vec<_>, Vec<_>) =
                findings.into_iter().partition(|found| found.weight == Weight::Unverified);
            mark.unverified += unverified.len();
            mark.spread = mark.spread.max(review.spread);
            mark.errors.extend(review.error);
            let Some((defect, place)) = defect.zip(place) else {
                mark.clean_scores.extend(review.score);
                mark.false_alarms += verified.iter().filter(|found| found.severity >= Severity::High).count();
                said_of_clean.extend(verified.into_iter().map(|found| (page.name, found)));
                continue;
            };
            // What a reviewer says of the clean page too is no detection.
            let is_new = |found: &&Finding| {
                let same = |old: &Finding| {
                    (&old.reviewer, &old.rule, &old.cause) == (&found.reviewer, &found.rule, &found.cause)
                };
                !said_of_clean.iter().any(|(name, old)| *name == page.name && same(old))
            };
            let mut boxes =
                verified.iter().filter(is_new).flat_map(|found| &found.occurrences).filter_map(|at| at.rect);
            if boxes.any(|rect| place.grown(2.0).contains(&rect)) { &mut mark.detected } else { &mut mark.missed }
                .push(defect.name);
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
