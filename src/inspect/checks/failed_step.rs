//! A step of a flow that could not be done.

use crate::{
    evidence::{Severity, Weight},
    inspect::{defect::Defect, scene::Scene},
};

pub fn check(scene: &Scene) -> Vec<Defect> {
    let shot = scene.shot;
    let Some((step, error)) = shot.action.as_ref().and_then(|step| Some((step, step.error.as_ref()?))) else {
        return Vec::new();
    };
    // The flow and its step are the spec's own words, so they hold still from run to run.
    let cause = format!("{}: {}", shot.page, step.description);
    let defect =
        Defect::new(Severity::Critical, cause, format!("The flow {} stopped at: {}", shot.page, step.description))
            .measured(error)
            .advise(
                "The screenshot shows the page at that moment. Fix the application, or update the step if the \
             page was meant to change.",
            );
    vec![Defect { weight: Weight::Blocking, ..defect }]
}
