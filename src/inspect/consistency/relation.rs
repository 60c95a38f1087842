//! Something that two elements usually share, and how far they are from sharing it.

use crate::{
    evidence::{Category, Rect, Severity},
    inspect::{
        defect::Defect,
        scene::{Mark, Scene},
    },
};

/// What is measured, and the words for it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    /// Unique. Several kinds may be reported under one rule.
    pub name: &'static str,
    pub rule: &'static str,
    pub category: Category,
    /// What a user sees when it is broken. `{element}` and `{other}` stand for the two elements.
    pub fault: &'static str,
    /// What follows the deviation in a measurement.
    pub unit: &'static str,
    pub advice: &'static str,
}

#[derive(Clone, Debug)]
pub struct Relation {
    pub kind: &'static Kind,
    /// The one that is at fault if the relation is broken.
    pub element: usize,
    /// Its neighbour, the box around it, or a typical member of its group. It may be `element` itself.
    pub other: usize,
    /// Where to look.
    pub area: Rect,
    /// Zero if the relation holds exactly.
    pub deviation: f64,
    /// The least deviation that people notice.
    pub tolerance: f64,
    /// How much a break matters on a page seen alone. None if it may well be meant, which only a baseline can tell.
    pub severity: Option<Severity>,
}

impl Kind {
    pub(super) fn between(&'static self, element: usize, other: usize, area: Rect) -> Relation {
        Relation { kind: self, element, other, area, deviation: 0.0, tolerance: 1.0, severity: Some(Severity::Medium) }
    }
}

impl Relation {
    pub(super) fn off_by(self, deviation: f64, tolerance: f64) -> Self {
        Self { deviation: deviation.max(0.0), tolerance, ..self }
    }

    pub(super) fn meant_if(self, meant: bool) -> Self {
        Self { severity: self.severity.filter(|_| !meant), ..self }
    }

    pub(super) fn low_if(self, slight: bool) -> Self {
        Self { severity: self.severity.map(|severity| if slight { Severity::Low } else { severity }), ..self }
    }

    /// Between holding and being broken lies a margin, so that rounding cannot turn one into the other.
    pub fn holds(&self) -> bool {
        self.deviation <= self.tolerance / 2.0
    }

    pub fn is_broken(&self) -> bool {
        self.deviation >= self.tolerance
    }

    /// The fault as a sentence, such as "Out of line: button 'Go' is not level with field 'Search'".
    pub fn describe(&self, scene: &Scene) -> String {
        let other = if self.other == self.element { "its box".into() } else { scene.layout.describe(self.other) };
        let name = |piece: &str| piece.replace("{other}", &other);
        self.kind.fault.split("{element}").map(name).collect::<Vec<_>>().join(&scene.layout.describe(self.element))
    }

    pub fn measurement(&self) -> String {
        format!("{}{}", (self.deviation * 10.0).round() / 10.0, self.kind.unit)
    }

    pub fn defect(&self, scene: &Scene) -> Option<Defect> {
        let severity = self.severity.filter(|_| self.is_broken())?;
        let is_covered = |index: usize| scene.veils(&Mark::of_content(index, self.area)).next().is_some();
        if is_covered(self.element) && is_covered(self.other) {
            return None;
        }
        let cause = format!("{} {}", self.kind.name, scene.layout.signature(self.element));
        let defect = Defect::new(severity, cause, self.describe(scene))
            .at(self.element, self.area)
            .measured(self.measurement())
            .advise(self.kind.advice);
        Some(Defect { rule: Some(self.kind.rule.into()), category: Some(self.kind.category), ..defect })
    }
}
