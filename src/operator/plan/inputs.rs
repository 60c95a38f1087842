//! Tells which edits and annotations need a run.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use crate::api::{
    request::RUN_ANNOTATION,
    status::{Inputs, RunStatus},
};

/// How the spec differs from what the latest run was started with.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edits {
    pub capture: bool,
    pub judgement: bool,
}

impl Edits {
    pub fn between(recorded: &Inputs, present: &Inputs) -> Self {
        Self {
            capture: recorded.capture != present.capture || recorded.folder != present.folder,
            judgement: recorded.judgement != present.judgement,
        }
    }
}

/// Brings `recorded` up to date if no input was edited.
pub fn catch_up(recorded: &mut Inputs, present: &Inputs) {
    // With the same generation and profiles, a digest changes only with an upgrade, which is no edit.
    if (recorded.generation, &recorded.profiles) == (present.generation, &present.profiles) {
        recorded.capture.clone_from(&present.capture);
        recorded.judgement.clone_from(&present.judgement);
    }
    let edits = Edits::between(recorded, present);
    if !edits.capture && !edits.judgement {
        recorded.generation = present.generation;
        recorded.profiles.clone_from(&present.profiles);
    }
}

pub fn annotation<'a>(meta: &'a ObjectMeta, name: &str) -> Option<&'a str> {
    meta.annotations.as_ref()?.get(name).map(String::as_str).filter(|value| !value.is_empty())
}

/// The value of `sightline.dev/run`, if no run has started with it.
pub fn new_request<'a>(meta: &'a ObjectMeta, status: &RunStatus) -> Option<&'a str> {
    annotation(meta, RUN_ANNOTATION).filter(|value| status.last_handled_request.as_deref() != Some(value))
}
