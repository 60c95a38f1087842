//! A page with nothing on it.

use serde_json::json;

use crate::{
    evidence::{
        Severity,
        manifest::PendingKind,
        proof::{Claim, Content, Fill},
    },
    inspect::{defect::Defect, scene::Scene},
    proof::waiver,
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
    let defect = Defect::new(Severity::Critical, "blank", "The page is blank");
    vec![advised(defect.measured("the whole screenshot is one colour"), scene)]
}

/// The site's header and footer, or a headline, with nothing where the content belongs.
pub fn shell(scene: &Scene) -> Vec<Defect> {
    let shot = scene.shot;
    let is_empty = |content: &&Content| content.fill == Fill::Empty && (content.framed || content.vacancy.is_some());
    let is_explained =
        shot.pending.iter().any(|pending| pending.kind == PendingKind::Spinner) || !check(scene).is_empty();
    let report = |content: &Content| {
        let place = content.vacancy.as_deref().unwrap_or("the space between header and footer");
        let defect = Defect::new(Severity::High, "empty main", "The page is a shell with no content in it");
        let is_main = |&at: &usize| scene.element(at).tag == "main" || scene.element(at).attribute("role") == "main";
        let defect = advised(defect.measured(format!("{place} has no content")), scene);
        match (0..scene.nodes.len()).find(is_main) {
            Some(main) => Defect { selector: None, ..defect.at(main, scene.picture) },
            None => defect,
        }
    };
    Vec::from_iter(
        Some(&scene.content).filter(is_empty).filter(|_| shot.element.is_none() && !is_explained).map(report),
    )
}

fn advised(defect: Defect, scene: &Scene) -> Defect {
    let meant = waiver("blank-page", scene.shot);
    defect.on_whole(scene).disproves(Claim::Application).advise(format!(
        "Look for a script error, a failed request or a route that does not match. If the page is meant to be empty, {meant}."
    ))
}
