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
