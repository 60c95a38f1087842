//! What a run's environment started, and what is left of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::Failure;

/// The ledger's name within a run's folder.
pub const LEDGER_FILE: &str = "ledger.json";

/// `ledger.json`: what a run started, and what is left of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ledger {
    pub format_version: u32,
    pub created: Vec<String>,
    pub removed: Vec<String>,
    /// What was created and could not be seen to go.
    pub left: Vec<String>,
    /// What the environment's containers were started from, in a cluster.
    #[serde(default)]
    pub images: Vec<StartedImage>,
    /// Null if no migration was tried. Sightline never reverts one.
    pub migrations: Option<Migrations>,
    /// Flows that ran, and so may have left data.
    pub flows_that_may_have_left_data: Vec<String>,
    pub cleanup: CleanupState,
    /// What a cleanup that failed said.
    pub cleanup_error: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StartedImage {
    /// The container's name: `main` for the application.
    pub container: String,
    /// The image as the spec names it.
    pub image: String,
    /// What that name stood for on the node, as `sha256:…`.
    pub digest: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Migrations {
    /// The start of what the status command printed.
    pub pending: String,
    pub destructive: bool,
    /// Whether the apply command was started. What it did is not reverted, even if it failed.
    pub applied: bool,
    pub error: Option<Failure>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CleanupState {
    /// There is no cleanup command, or the application never started.
    #[default]
    None,
    /// The command was not run, since `confirm` is not true.
    NotConfirmed,
    Succeeded,
    Failed,
}
