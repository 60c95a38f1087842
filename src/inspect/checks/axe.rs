//! What axe-core found against WCAG A and AA.

use crate::{
    evidence::{Severity, page::Violation},
    inspect::{defect::Defect, scene::Scene},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let in_shot = |violation: &&Violation| match scene.shot.element {
        Some(_) => scene
            .shown(violation.element)
            .is_some_and(|shown| shown.area() * 2.0 > scene.element(violation.element).rect.area()),
        None => violation.element < scene.nodes.len(),
    };
    let is_unmasked =
        |violation: &&Violation| !scene.layout.lineage(violation.element).any(|at| scene.element(at).masked);
    let report = |Violation { rule, impact, help, url, element, summary }: &Violation| {
        let severity = if matches!(impact.as_str(), "critical" | "serious") { Severity::Medium } else { Severity::Low };
        let defect = Defect::new(
            severity,
            scene.layout.signature(*element),
            format!("{help}: {}", scene.layout.describe(*element)),
        )
        .measured(format!("{summary} (axe-core impact: {impact})"))
        .advise(format!("{help}. {url} shows how."));
        Defect { rule: Some(format!("axe/{rule}")), element: Some(*element), rect: scene.shown(*element), ..defect }
    };
    scene.evidence.violations.iter().filter(in_shot).filter(is_unmasked).map(report).collect()
}
