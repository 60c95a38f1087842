//! The driver's type declarations, derived from the types that the binary writes and reads.

mod typescript;

use schemars::generate::SchemaSettings;

use super::{
    protocol::{Device, Fetch, Link, Outcome, Phrase, Plan, Reply, Started, Task},
    suite::{SuitePlan, SuiteReport},
};
use crate::evidence::page::{PageEvidence, Sweep};

/// Each file's path in the repository, and its text.
pub fn declarations() -> [(&'static str, String); 2] {
    [("browser/src/protocol.d.ts", protocol()), ("browser/src/evidence/types.d.ts", evidence())]
}

fn protocol() -> String {
    let mut types = SchemaSettings::default().for_serialize().into_generator();
    types.subschema_for::<(Plan, Task, Fetch, Started, Outcome, Reply, Link, Device, Phrase, SuitePlan, SuiteReport)>();
    let about = "What the binary and the driver say to each other, from src/capture/protocol.rs.";
    typescript::declarations(about, types.definitions())
}

/// Evidence is large, so the driver leaves out defaults and writes a box as x, y, width and height in a list.
fn evidence() -> String {
    let mut types = SchemaSettings::default().for_deserialize().into_generator();
    types.subschema_for::<(PageEvidence, Sweep)>();
    types.definitions_mut()["Rect"] = types.subschema_for::<[f64; 4]>().into();
    typescript::declarations("The files of evidence, from src/evidence/page.", types.definitions())
}
