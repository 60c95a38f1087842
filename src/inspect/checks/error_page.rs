//! An error in place of the page.

use std::sync::LazyLock;

use regex::Regex;

use crate::{
    evidence::{Severity, Weight},
    inspect::{defect::Defect, scene::Scene, wording::pattern},
};

/// What servers and frameworks say when they give up, whatever status they send with it.
static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)^(?:(?:oops|sorry|error)\W*)?(?:[45]\d\d\W*)?",
        r"(?:(?:internal )?server error|bad gateway|service (?:temporarily )?unavailable|gateway time-?out",
        r"|(?:page )?not found",
        r"|something went wrong|whitelabel error page|(?:unexpected )?application error(?::.*)?|cannot (?:get",
        r"|post) /\S*",
        r"|traceback \(most recent call last\).*|fatal error:.*)\W*(?:[45]\d\d\W*)?$"
    ))
});
/// A page with more text than this is about something else, and only mentions an error.
const MAX_TEXT: usize = 500;

pub fn check(scene: &Scene) -> Vec<Defect> {
    Vec::from_iter(by_status(scene).or_else(|| by_text(scene)))
}

fn by_status(scene: &Scene) -> Option<Defect> {
    let (shot, status) = (scene.shot, scene.shot.status?);
    if shot.expected_status.map_or((200..400).contains(&status), |expected| expected == status) {
        return None;
    }
    let expected = shot.expected_status.map_or("under 400".into(), |expected| expected.to_string());
    let defect =
        Defect::new(Severity::High, format!("status {status}"), format!("The page answered with status {status}"))
            .measured(format!("status {status}, expected {expected}"))
            .advise(format!(
                "Look in the server's log for this request. If the page is meant to answer so, set \
         expectStatus: {status}."
            ));
    let weight = if shot.flow.is_some() { Weight::Blocking } else { Weight::BySeverity };
    Some(Defect {
        weight,
        selector: Some("body".into()),
        rect: Some(scene.picture),
        requests: vec![shot.url.clone()],
        ..defect
    })
}

fn by_text(scene: &Scene) -> Option<Defect> {
    let elements = &scene.layout.elements;
    let is_whole_page = scene.shot.expected_status.is_none_or(|status| status < 400) && scene.shot.element.is_none();
    let own = (0..elements.len()).filter(|&at| !elements[at].text.is_empty() && !scene.is_in_frame(at));
    if !is_whole_page || own.map(|at| elements[at].text.len()).sum::<usize>() > MAX_TEXT {
        return None;
    }
    let largest = scene.texts().map(|text| scene.style(text.element).font_size).fold(0.0, f64::max);
    let mut headlines = scene.texts().filter(|text| scene.style(text.element).font_size >= largest);
    let headline = headlines.find(|text| ERROR.is_match(&elements[text.element].text))?;
    let description = format!("The page shows an error: {}", scene.layout.describe(headline.element));
    let defect = Defect::new(Severity::High, "error text", description)
        .at(headline.element, headline.shown)
        .measured("an error message is the page's headline")
        .advise(
            "Look in the console and the server's log for the cause. If this page is meant to show an \
             error, give it its expectStatus, or a waiver.",
        );
    Some(defect)
}
