//! What a run's environment leaves behind.

use super::order::ReviewOrder;
use crate::{
    api::{ReviewSpec, status::Steps},
    evidence::{
        FORMAT_VERSION, Manifest,
        ledger::{CleanupState, Ledger, Migrations},
    },
};

/// What only the host can know of an environment.
#[derive(Default)]
pub struct Traces {
    pub created: Vec<String>,
    /// What could not be seen to go.
    pub left: Vec<String>,
    pub migrations: Option<Migrations>,
}

/// The ledger of a run whose steps are over.
pub fn of_run(spec: &ReviewSpec, steps: &Steps, Traces { created, left, migrations }: Traces) -> Ledger {
    let cleanup = spec.environment.as_ref().and_then(|environment| environment.cleanup.as_ref());
    let cleanup = match &steps.cleanup_error {
        Some(_) => CleanupState::Failed,
        None if steps.cleaned_up => CleanupState::Succeeded,
        None if steps.was_ready && cleanup.is_some_and(|cleanup| !cleanup.confirm) => CleanupState::NotConfirmed,
        None => CleanupState::None,
    };
    // The capture begins once the application is ready, and one that is cut short may have run any flow.
    let flows = spec.capture.iter().flat_map(|capture| &capture.flows).map(|flow| flow.name.clone());
    Ledger {
        format_version: FORMAT_VERSION,
        removed: created.iter().filter(|it| !left.contains(it)).cloned().collect(),
        created,
        left,
        images: steps.images.clone(),
        migrations,
        flows_that_may_have_left_data: flows
            .filter(|it| steps.was_ready && !steps.skipped_flows.contains(it))
            .collect(),
        cleanup,
        cleanup_error: steps.cleanup_error.clone(),
    }
}

/// The order's ledger, with the flows that the snapshot shows to have run, and a note on whatever needs a person.
pub fn complete(order: &ReviewOrder, manifest: Option<&Manifest>) -> Option<(Ledger, Vec<String>)> {
    let mut ledger = order.context.ledger.clone()?;
    ledger.format_version = FORMAT_VERSION;
    if let Some(seen) = manifest {
        let ran = |name: &String| {
            seen.shots.iter().any(|shot| shot.flow.as_ref() == Some(name))
                || seen.failures.iter().any(|failure| failure.page == *name)
        };
        let flows = order.spec.capture.iter().flat_map(|capture| &capture.flows);
        ledger.flows_that_may_have_left_data = flows.map(|flow| flow.name.clone()).filter(ran).collect();
    }
    let notes = [
        (!ledger.left.is_empty()).then(|| format!("Not seen to be removed: {}.", ledger.left.join(", "))),
        (ledger.cleanup == CleanupState::NotConfirmed)
            .then(|| "The cleanup command was not run, since environment.cleanup.confirm is not true.".into()),
        ledger.cleanup_error.as_ref().map(|error| format!("The cleanup failed, so data may be left: {error}")),
    ];
    Some((ledger, notes.into_iter().flatten().collect()))
}
