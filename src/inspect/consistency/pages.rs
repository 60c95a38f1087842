//! What the pages of a site have in common looks the same on all of them: the title, the header and the footer.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    evidence::{Category, Finding, Severity},
    inspect::{checks::CONSISTENCY, defect::Defect, scene::Scene},
};

pub const RULE: &str = "odd-page";
/// So many pages must agree, and outnumber the others by this factor, for the others to be odd.
const MAJORITY: usize = 3;
/// A page's first few landmarks are those of the site. Further ones belong to its articles.
const MAX_LANDMARKS: usize = 8;

/// How one page shows something that other pages may have too.
pub struct Sample {
    /// Samples with the same key are of one thing, seen in the same conditions.
    key: String,
    look: String,
    /// What to report if it is the odd one.
    finding: Finding,
}

pub fn samples(scene: &Scene) -> Vec<Sample> {
    let (shot, layout) = (scene.shot, scene.layout);
    if shot.flow.is_some() || shot.state.is_some() || shot.element.is_some() {
        return Vec::new();
    }
    let is_landmark = |&index: &usize| matches!(scene.element(index).tag.as_str(), "h1" | "header" | "nav" | "footer");
    let sample = |landmark: usize| {
        let text = scene.within(landmark).find(|&at| layout.visible_text(at).is_some())?;
        let (style, rect) = (scene.style(text), scene.shown(text)?);
        // Titles differ in their words. Anything else is the same thing only if it says the same.
        let is_title = scene.element(landmark).tag == "h1";
        let words = if is_title { "" } else { &scene.element(text).text };
        let cause = layout.signature(text);
        let key = format!("{} {} {:?} {cause} {words}", shot.viewport.width, shot.color_scheme, shot.role);
        let family = style.font_family.split(',').next().unwrap_or_default().replace('"', "");
        let description = format!("Unlike the other pages: {} is in another font or size here", layout.describe(text));
        let defect = Defect::new(if is_title { Severity::Low } else { Severity::Medium }, cause, description)
            .at(text, rect)
            .advise("Look for a style sheet that only this page loads, or that only this page lacks.");
        let defect = Defect { rule: Some(RULE.into()), category: Some(Category::Typography), ..defect };
        Some(Sample {
            key,
            look: format!("{:.0} px {family}", style.font_size),
            finding: defect.into_finding(&CONSISTENCY, scene),
        })
    };
    (0..scene.nodes.len()).filter(is_landmark).take(MAX_LANDMARKS).filter_map(sample).collect()
}

/// The samples that differ from what most pages show.
pub fn odd_pages(samples: impl IntoIterator<Item = Sample>) -> Vec<Finding> {
    let mut things = BTreeMap::<String, BTreeMap<String, Vec<Finding>>>::new();
    for Sample { key, look, finding } in samples {
        things.entry(key).or_default().entry(look).or_default().push(finding);
    }
    things.into_values().flat_map(odd_looks).collect()
}

fn odd_looks(mut looks: BTreeMap<String, Vec<Finding>>) -> Vec<Finding> {
    let pages = |findings: &[Finding]| -> BTreeSet<String> {
        findings.iter().map(|finding| finding.occurrences[0].page.clone()).collect()
    };
    let Some(usual) = looks.keys().max_by_key(|&look| pages(&looks[look]).len()).cloned() else { return Vec::new() };
    let agreeing = pages(&looks.remove(&usual).unwrap_or_default());
    let odd = looks.into_iter().flat_map(|(look, findings)| findings.into_iter().map(move |one| (look.clone(), one)));
    // A page that has the usual look too has two things, not one odd thing.
    let odd = odd.filter(|(_, finding)| !agreeing.contains(&finding.occurrences[0].page));
    let measured = odd.map(|(look, mut finding)| {
        finding.measurement = Some(format!("{look}, and {usual} on {} other pages", agreeing.len()));
        finding.occurrences[0].detail = finding.measurement.clone();
        finding
    });
    let odd: Vec<Finding> = measured.collect();
    if agreeing.len() >= pages(&odd).len() * MAJORITY { odd } else { Vec::new() }
}
