//! Characters that no font has, drawn as empty boxes.

use crate::{
    evidence::{Severity, page::MissingGlyphs},
    inspect::{defect::Defect, scene::Scene},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let report = |MissingGlyphs { element, characters }: &MissingGlyphs| {
        let shown = scene.shown(*element).filter(|shown| scene.has_ink(shown))?;
        let is_icon = characters.chars().all(|character| matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..));
        // Icons vanish with their font, which is reported or excused already.
        if is_icon && !scene.evidence.failed_fonts.is_empty() {
            return None;
        }
        let family = scene.style(*element).font_family.split(',').next().unwrap_or_default().replace('"', "");
        let codes: Vec<_> = characters.chars().map(|character| format!("U+{:04X}", u32::from(character))).collect();
        let (cause, advice) = match is_icon {
            true => ("icon", "Load the icon font on this page, and check that this version of it has the icon."),
            false => ("text", "Add a web font that has these characters to the font-family."),
        };
        let description = format!("Characters are drawn as empty boxes in {}", scene.layout.describe(*element));
        let defect = Defect::new(Severity::Medium, format!("{cause} in {family}"), description);
        Some(defect.at(*element, shown).measured(format!("no glyph for {}", codes.join(", "))).advise(advice))
    };
    scene.evidence.missing_glyphs.iter().filter_map(report).collect()
}
