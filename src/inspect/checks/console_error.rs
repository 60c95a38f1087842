//! An error that the page or the browser wrote to the console.

use crate::{
    evidence::{Severity, manifest::ConsoleError, text::clip},
    inspect::{
        defect::Defect,
        scene::Scene,
        wording::{MAX_MESSAGE, stable_message},
    },
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let shot = scene.shot;
    // Browsers and frameworks echo failed requests and exceptions here, and those have rules of their own.
    let is_echo = |message: &str| {
        shot.requests.iter().any(|request| message.contains(&request.url))
            || shot.console.iter().any(|other| other.uncaught && message.contains(&other.message))
    };
    let report = |error: &ConsoleError| {
        Defect::new(
            Severity::Low,
            stable_message(&error.message),
            format!("Console error: {}", clip(&error.message, MAX_MESSAGE)),
        )
        .advise("Fix what it complains of, or log it as a warning if nothing is wrong.")
    };
    shot.console.iter().filter(|error| !error.uncaught && !is_echo(&error.message)).map(report).collect()
}
