//! What a check reports, before it is placed on a shot.

use super::{checks::Check, scene::Scene};
use crate::evidence::{
    Category, Finding, INSPECTOR, Occurrence, Rect, Severity, Weight,
    page::SymptomKind,
    proof::Claim,
    text::{clip, one_line},
};

/// A finding's sentences quote the page, which must not be able to make them endless.
const MAX_TEXT: usize = 600;

#[derive(Clone, Debug)]
pub struct Defect {
    /// See [`Finding::cause`].
    pub cause: String,
    pub severity: Severity,
    pub weight: Weight,
    pub description: String,
    pub measurement: Option<String>,
    pub recommendation: String,
    /// The rule, for a check that has several.
    pub rule: Option<String>,
    /// That rule's category, if it is not the check's.
    pub category: Option<Category>,
    pub element: Option<usize>,
    /// Where there is no element to make one from.
    pub selector: Option<String>,
    pub rect: Option<Rect>,
    /// The addresses whose failure it is, or results from.
    pub requests: Vec<String>,
    /// The relations between elements whose range of widths in a sweep is its own.
    pub symptoms: Vec<(SymptomKind, Vec<usize>)>,
}

impl Defect {
    pub fn new(severity: Severity, cause: impl Into<String>, description: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            severity,
            weight: Weight::BySeverity,
            description: description.into(),
            measurement: None,
            recommendation: String::new(),
            rule: None,
            category: None,
            element: None,
            selector: None,
            rect: None,
            requests: Vec::new(),
            symptoms: Vec::new(),
        }
    }

    pub fn at(self, element: usize, rect: Rect) -> Self {
        Self { element: Some(element), rect: Some(rect), ..self }
    }

    pub fn on_whole(self, scene: &Scene) -> Self {
        Self { selector: Some("body".into()), rect: Some(scene.picture), ..self }
    }

    pub fn disproves(self, claim: Claim) -> Self {
        Self { weight: Weight::Disproves(claim), ..self }
    }

    pub fn measured(self, measurement: impl Into<String>) -> Self {
        Self { measurement: Some(measurement.into()), ..self }
    }

    pub fn advise(self, recommendation: impl Into<String>) -> Self {
        Self { recommendation: recommendation.into(), ..self }
    }

    pub fn with_symptom(mut self, kind: SymptomKind, elements: &[usize]) -> Self {
        self.symptoms.push((kind, elements.to_vec()));
        self
    }

    pub fn into_finding(self, check: &Check, scene: &Scene) -> Finding {
        let tidy = |text: &str| clip(&one_line(text), MAX_TEXT);
        let measurement = self.measurement.as_deref().map(tidy);
        let occurrence = Occurrence {
            selector: self.selector.or_else(|| self.element.map(|element| scene.layout.selector(element))),
            rect: self.rect.and_then(|rect| scene.nearest_on_picture(&rect)),
            detail: measurement.clone(),
            ..Occurrence::on(scene.shot)
        };
        Finding {
            reviewer: INSPECTOR.into(),
            rule: self.rule.unwrap_or_else(|| check.rule.into()),
            cause: self.cause,
            category: self.category.unwrap_or(check.category),
            severity: self.severity,
            weight: self.weight,
            description: tidy(&self.description),
            measurement,
            recommendation: tidy(&self.recommendation),
            agreed_by: Vec::new(),
            occurrences: vec![occurrence],
        }
    }
}

/// A broken image and its 404 are one defect: the first that names a request takes on the weight of the later ones.
pub fn fold_requests(found: Vec<(&Check, Defect)>) -> Vec<(&Check, Defect)> {
    let mut kept: Vec<(&Check, Defect)> = Vec::new();
    for (check, defect) in found {
        let effect = defect.requests.iter().find_map(|url| {
            kept.iter().position(|(other, earlier)| other.rule != check.rule && earlier.requests.contains(url))
        });
        match effect {
            Some(index) => {
                let effect = &mut kept[index].1;
                (effect.severity, effect.weight) =
                    (effect.severity.max(defect.severity), effect.weight.max(defect.weight));
                effect.measurement = defect.measurement;
            }
            None => kept.push((check, defect)),
        }
    }
    kept
}
