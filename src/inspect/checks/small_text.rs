//! Text too small to read.

use crate::{
    evidence::Severity,
    inspect::{
        defect::Defect,
        scene::{Mark, Scene},
    },
};

/// Font sizes, in CSS pixels, below which text is too small.
const ON_A_PHONE: f64 = 11.0;
const ANYWHERE: f64 = 8.0;
/// Under this size text takes zooming. Above it, it is only tiring.
const TINY: f64 = 9.5;
/// Counts on badges and footnote marks, of no more characters than this, are small by custom.
const MARK: usize = 3;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let least = if scene.is_phone() { ON_A_PHONE } else { ANYWHERE };
    let report = |lines: &[Mark]| {
        let index = lines[0].element;
        let size = scene.style(index).font_size;
        let is_words =
            || scene.element(index).text.chars().filter(|character| character.is_alphanumeric()).count() > MARK;
        let is_raised = || {
            scene.layout.lineage(index).take(2).any(|up| matches!(scene.element(up).tag.as_str(), "sup" | "sub" | "rt"))
        };
        if size >= least
            || !is_words()
            || is_raised()
            || scene.nodes[index].decorative
            || !scene.has_ink(&lines[0].shown)
        {
            return None;
        }
        let source =
            scene.layout.lineage(index).take_while(|&up| scene.style(up).font_size == size).last().unwrap_or(index);
        // The labels of a drawing shrink with it, as those of a picture do.
        let severity = if size < TINY && !scene.is_in_drawing(index) { Severity::Medium } else { Severity::Low };
        let defect = Defect::new(
            severity,
            scene.layout.signature(source),
            format!("Text is too small to read: {}", scene.layout.describe(index)),
        )
        .at(index, lines[0].shown)
        .measured(format!("{size:.1} px, needs {least} px"))
        .advise(format!("Set font-size to 12px or more on {}.", scene.layout.name(source)));
        Some(defect)
    };
    scene.paragraphs().filter_map(report).collect()
}
