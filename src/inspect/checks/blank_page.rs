//! A page with nothing on it.

use serde_json::json;

use crate::{
    evidence::Severity,
    inspect::{defect::Defect, scene::Scene},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    // Part of a page may well be empty.
    let is_scrolled = |to| match scene.evidence.layout {
        Some(_) => scene.layout.document.y < 0.0,
        None => ![json!(0), json!("0%")].contains(to),
    };
    let is_part = scene.shot.element.is_some() || scene.shot.scroll.as_ref().is_some_and(is_scrolled);
    if is_part
        || scene.has_ink(&scene.picture)
        || scene.texts().any(|text| scene.veils(text).next().is_none() && scene.can_see(&text.shown))
    {
        return Vec::new();
    }
    let defect = Defect::new(Severity::Critical, "blank", "The page is blank")
        .measured("the whole screenshot is one colour")
        .advise(
            "Look for a script error or a failed request on this page. If it is only slow to draw, give \
             the page a waitFor.",
        );
    vec![Defect { selector: Some("body".into()), rect: Some(scene.picture), ..defect }]
}

/// The site's header and footer around a `main` with nothing in it.
pub fn only_frame(scene: &Scene) -> Vec<Defect> {
    let is_main = |&at: &usize| scene.element(at).tag == "main" || scene.element(at).attribute("role") == "main";
    let has_content = |at: usize| {
        let element = scene.element(at);
        let is_picture =
            matches!(element.tag.as_str(), "img" | "svg" | "video" | "canvas" | "iframe" | "object" | "embed");
        element.control || element.masked || is_picture || scene.style(at).background_image || !element.lines.is_empty()
    };
    let has_frame = scene.texts().any(|text| scene.is_in_frame(text.element));
    let is_whole = scene.shot.element.is_none() && !scene.layout.truncated && scene.shot.pending.is_empty();
    let is_empty = || (0..scene.nodes.len()).all(|at| !has_content(at) || scene.is_in_frame(at));
    let report = |main: usize| {
        Defect::new(Severity::High, "empty main", "The page has its header or footer, and nothing else")
            .at(main, scene.picture)
            .measured(format!("{} is empty", scene.layout.name(main)))
            .advise("Look for a route that does not match, a script error or a failed request. If the page is only slow, give it a waitFor.")
    };
    Vec::from_iter((0..scene.nodes.len()).find(is_main).filter(|_| has_frame && is_whole && is_empty()).map(report))
}
