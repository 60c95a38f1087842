//! A page that a phone lays out as a desktop would, and then shrinks.

use crate::{
    evidence::Severity,
    inspect::{defect::Defect, scene::Scene},
};

/// Shrunk to less than this, text of 16 px is under 12 px.
const READABLE: f64 = 0.75;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let (screen, laid_out) = (f64::from(scene.shot.viewport.width), scene.layout.viewport.width);
    if !scene.shot.viewport.mobile || screen >= READABLE * laid_out {
        return Vec::new();
    }
    let description = "A phone shrinks the whole page, because it has no viewport tag that fits it to the screen";
    let defect = Defect::new(Severity::Medium, "shrunk", description)
        .measured(format!("laid out {laid_out} px wide, and shown at {:.0}%", 100.0 * screen / laid_out))
        .advise(r#"Add <meta name="viewport" content="width=device-width, initial-scale=1"> to its head."#);
    vec![defect.on_whole(scene)]
}
