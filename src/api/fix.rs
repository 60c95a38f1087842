//! The user's own fixer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Duration, environment::Program, recurrence::half_an_hour};

/// How many reviews a loop of fixes gets unless `fix` says otherwise.
pub const DEFAULT_ITERATIONS: u32 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Fix {
    #[serde(flatten)]
    pub program: Program,
    /// How many reviews the loop may take, the first included.
    #[serde(default = "default_iterations")]
    #[schemars(range(min = 1, max = 10))]
    pub max_iterations: u32,
    /// How long the fixer may take.
    #[serde(default = "half_an_hour")]
    pub timeout: Duration,
}

fn default_iterations() -> u32 {
    DEFAULT_ITERATIONS
}
