//! An error, a stand-in or raw data in place of the page.

mod phrases;

use phrases::{AWAY, ERROR_TITLE, FAILURE, STOCK_PAGE};

use crate::{
    evidence::{
        Severity,
        manifest::Simulated,
        proof::{Claim, Content, Line},
        text::clip,
    },
    inspect::{defect::Defect, scene::Scene},
    proof::waiver,
};

/// A page with more words or items than this is about something else, and only mentions an error.
const SMALL: (u32, u32) = (60, 2);
/// A line of no more bytes than this is a headline, and not a paragraph that mentions an error.
const HEADLINE: usize = 80;
/// On a page of no more lines than this, any of them is its message.
const FEW_LINES: usize = 4;
/// How much of a line a finding quotes.
const QUOTED: usize = 120;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let shot = scene.shot;
    let is_whole_page = shot.expected_status.is_none_or(|status| status < 400)
        && shot.element.is_none()
        && !shot.simulated.contains(&Simulated::Error);
    let by_content = || {
        let defect = raw_data(scene, &scene.content).or_else(|| message(scene, &scene.content))?;
        let meant = waiver("error-page", shot);
        Some(defect.advise(format!(
            "Look in the console and the server's log for the cause. If the page is meant to show this, {meant}."
        )))
    };
    let found = by_status(scene).or_else(|| is_whole_page.then(by_content)?);
    Vec::from_iter(found.map(|defect| defect.disproves(Claim::Application)))
}

fn by_status(scene: &Scene) -> Option<Defect> {
    let (shot, status) = (scene.shot, scene.shot.status?);
    if shot.expected_status.map_or((200..400).contains(&status), |expected| expected == status) {
        return None;
    }
    let expected = shot.expected_status.map_or("under 400".into(), |expected| expected.to_string());
    let meant = match shot.flow {
        Some(_) => "add its address to `ignoreRequests`".into(),
        None => format!("give it `expectStatus: {status}`"),
    };
    let defect =
        Defect::new(Severity::High, format!("status {status}"), format!("The page answered with status {status}"))
            .measured(format!("status {status}, expected {expected}"))
            .advise(format!("Look in the server's log for this request. If the page is meant to answer so, {meant}."));
    Some(Defect { requests: vec![shot.url.clone()], ..defect.on_whole(scene) })
}

/// An address that ends as a file's name does asks for that file.
fn raw_data(scene: &Scene, content: &Content) -> Option<Defect> {
    let name = scene.shot.url.split(['?', '#']).next()?.splitn(4, '/').nth(3)?.rsplit('/').next()?;
    let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    let asks_for_file = ending.is_some_and(|ending| {
        ["txt", "md", "json", "xml", "pdf", "svg", "png", "jpg", "jpeg", "gif", "webp"].contains(&ending.as_str())
    });
    let starts_as_source =
        |line: &Line| ["{\"", "[{", "<?php", "<!DOCTYPE", "<!doctype"].iter().any(|start| line.text.starts_with(start));
    let what = match () {
        () if asks_for_file => return None,
        () if !content.media_type.contains("html") => &content.media_type,
        () if !content.framed && content.lines.first().is_some_and(starts_as_source) => "source text",
        () => return None,
    };
    let defect = Defect::new(Severity::High, "raw data", format!("The page is raw data ({what}), not the application"));
    Some(defect.on_whole(scene).measured(content.lines.first().map_or(String::new(), |line| clip(&line.text, QUOTED))))
}

fn message(scene: &Scene, content: &Content) -> Option<Defect> {
    let report = |cause, what: &str, text: &str, how: &str| {
        let defect = Defect::new(Severity::High, cause, format!("The page shows {what}: {:?}", clip(text, QUOTED)))
            .measured(how);
        let shown = scene.texts().find(|mark| {
            let own = scene.element(mark.element).text.trim();
            !own.is_empty() && (text.starts_with(own) || own.starts_with(text))
        });
        Some(match shown {
            Some(mark) => defect.at(mark.element, mark.shown),
            None => defect.on_whole(scene),
        })
    };
    let mut titles = content.lines.iter().take(2).map(|line| &line.text).chain([&content.title]);
    if let Some(text) = titles.find(|text| !content.framed && STOCK_PAGE.is_match(text)) {
        return report("stock page", "a server's own start page", text, "its title is that of a stock page");
    }
    if let Some(line) = content.dialog.first().filter(|line| reports_failure(line, true)) {
        return report("error text", "an error", &line.text, "a dialog with an error message covers the page");
    }
    if let Some(line) = content.alerts.iter().find(|line| reports_failure(line, false)) {
        return report("error text", "an error", &line.text, "an alert reports a failure");
    }
    if let Some(line) = content.lines.first().filter(|line| line.text.starts_with("{{") && line.text.ends_with("}}")) {
        return report("template", "its template", &line.text, "the page's headline was never filled in");
    }
    if content.words > SMALL.0 || content.items > SMALL.1 {
        return None;
    }
    let is_main = |at: usize, line: &Line| at == 0 || line.text.len() <= HEADLINE || content.lines.len() <= FEW_LINES;
    let mut lines = content.lines.iter().enumerate().filter(|(at, line)| is_main(*at, line) || line.alert);
    // A number that a sentence goes on from is a figure, and no status code.
    let has_title = !content.lines.get(1).is_some_and(|next| next.text.starts_with(char::is_lowercase));
    if let Some((_, line)) = lines.clone().find(|(at, line)| reports_failure(line, *at == 0 && has_title)) {
        return report("error text", "an error", &line.text, "an error message is the page's content");
    }
    // A notice of maintenance to come has content beside it.
    let is_notice_alone = |at: usize| at == 0 || (!content.framed && content.fields == 0 && content.items == 0);
    if let Some((_, line)) = lines.find(|(at, line)| is_notice_alone(*at) && AWAY.is_match(&line.text)) {
        return report("away", "that the application is away", &line.text, "the notice is the page's content");
    }
    let mut texts = content.lines.iter().filter(|line| !line.heading);
    let is_alone = content.fields == 0 && content.pictures == 0 && scene.shot.step.is_none_or(|step| step == 0);
    let first = texts.clone().next().filter(|_| is_alone && texts.all(|line| line.alert))?;
    report("error text", "an error", &first.text, "all of the page's text is marked up as an error")
}

/// A question or a quotation is about an error, and is none.
fn reports_failure(line: &Line, is_headline: bool) -> bool {
    let text = line.text.as_str();
    let is_about = text.ends_with('?') || text.contains(['“', '«', '„']) || text.to_lowercase().starts_with("if ");
    (is_headline && ERROR_TITLE.is_match(text)) || (FAILURE.is_match(text) && !is_about)
}
