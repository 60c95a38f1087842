//! Steps that run around a capture.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{PATH, Step, root};
use crate::api::Duration;

/// Steps that make or remove data. They give no shots.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Routine {
    /// The role that takes the steps: the name of a login, or `anonymous`. The default is the first login.
    #[serde(default, rename = "as", skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 32))]
    pub role: Option<String>,
    /// The page that is opened first, unless every step is a `request`.
    #[serde(default = "root")]
    #[schemars(length(max = 2048), pattern(PATH))]
    pub path: String,
    /// What to do.
    #[schemars(length(min = 1, max = 100))]
    pub steps: Vec<Step>,
}

impl Routine {
    /// How long `cleanup` may take. It also follows a capture that has used up its own timeout.
    pub const CLEANUP_TIME: Duration = Duration::from_secs(60);
}
