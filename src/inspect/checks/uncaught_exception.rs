//! An exception that nothing caught.

use crate::{
    evidence::{Severity, manifest::ConsoleError, text::clip},
    inspect::{
        defect::Defect,
        scene::Scene,
        wording::{MAX_MESSAGE, stable_message},
    },
};

/// A minifier's names are no longer than this.
const MINIFIED: usize = 3;

pub fn check(scene: &Scene) -> Vec<Defect> {
    let report = |error: &ConsoleError| {
        let thrown_at = error
            .stack
            .iter()
            .flat_map(|stack| stack.lines())
            .map(str::trim)
            .find(|line| line.starts_with("at ") || line.contains('@'));
        // Many faults share one message. A short name was made by a minifier, and changes from build to build.
        let function = thrown_at.and_then(|line| line.strip_prefix("at ")?.split_once(" (")?.0.rsplit('.').next());
        let function =
            function.filter(|name| name.len() > MINIFIED).map(|name| format!(" in {name}")).unwrap_or_default();
        let defect = Defect::new(
            Severity::High,
            stable_message(&error.message) + &function,
            format!("Uncaught exception: {}", clip(&error.message, MAX_MESSAGE)),
        )
        .advise(
            "Fix the code that throws, or catch the error and tell the user. Whatever the script had left \
                 to do was not done.",
        );
        Defect { measurement: thrown_at.map(|line| format!("thrown {line}")), ..defect }
    };
    scene.shot.console.iter().filter(|error| error.uncaught).map(report).collect()
}
