//! What a run's environment leaves behind.

use crate::{
    evidence::{
        Manifest,
        change::{CleanupState, Ledger},
    },
    pipeline::order::ReviewOrder,
};

/// The order's ledger, with the flows that the snapshot shows to have run, and a note on whatever needs a person.
pub fn complete(order: &ReviewOrder, manifest: Option<&Manifest>, skipped: &[String]) -> Option<(Ledger, Vec<String>)> {
    let mut ledger = order.change.ledger.clone()?;
    ledger.format_version = crate::evidence::FORMAT_VERSION;
    // Without a manifest, a capture that was started may have run any of them.
    let begun = std::mem::take(&mut ledger.flows_that_may_have_left_data);
    let ran = |name: &String| match manifest {
        Some(seen) => {
            seen.shots.iter().any(|shot| shot.flow.as_ref() == Some(name))
                || seen.failures.iter().any(|failure| failure.page == *name)
        }
        None => begun.contains(name) || (order.snapshot > 0 && !skipped.contains(name)),
    };
    ledger.flows_that_may_have_left_data = order
        .spec
        .capture
        .iter()
        .flat_map(|capture| &capture.flows)
        .map(|flow| flow.name.clone())
        .filter(ran)
        .collect();
    let notes = [
        (!ledger.left.is_empty()).then(|| format!("Not seen to be removed: {}.", ledger.left.join(", "))),
        (ledger.cleanup == CleanupState::NotConfirmed)
            .then(|| "The cleanup command was not run, since environment.cleanup.confirm is not true.".into()),
        ledger.cleanup_error.as_ref().map(|error| format!("The cleanup failed, so data may be left: {error}")),
    ];
    Some((ledger, notes.into_iter().flatten().collect()))
}
