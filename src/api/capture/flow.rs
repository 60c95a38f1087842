//! Things that a user does.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ColorScheme, NAME, PATH, Step, Stub, root};

/// A series of steps, with a shot after each. A flow is never retried, since it may have changed data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Flow {
    /// Names the flow in file names, reports and `only`.
    #[schemars(length(max = 63), pattern(NAME))]
    pub name: String,
    /// What the flow is for. Reviewers read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 2048))]
    pub description: Option<String>,
    /// Where the flow starts.
    #[serde(default = "root")]
    #[schemars(length(max = 2048), pattern(PATH))]
    pub path: String,
    /// The roles that each run the flow: names of logins, or `anonymous`. The default is the first login.
    #[serde(default, rename = "as", skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 17), inner(length(max = 32)))]
    pub roles: Option<Vec<String>>,
    /// The viewports, by name, at each of which the flow runs. The default is the first alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 16), inner(length(max = 32)))]
    pub viewports: Option<Vec<String>>,
    /// The colour schemes in each of which the flow runs. The default is the capture's first alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 2))]
    pub color_schemes: Option<Vec<ColorScheme>>,
    /// Requests to answer, delay or patch in the application's place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub stubs: Vec<Stub>,
    /// Selectors that are painted over in the flow's shots, beside those of the capture.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub mask: Vec<String>,
    /// Selectors of live data, of which only the style and structure are compared with the baseline's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub by_layout: Vec<String>,
    /// In a pull request, run the flow only if a file that matches changed: `src/cart/**`. Other runs always take it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub path_patterns: Vec<String>,
    /// Record a video of the flow.
    #[serde(default)]
    pub video: bool,
    /// What the user does. A step that fails ends the flow and blocks the review.
    #[schemars(length(min = 1, max = 100))]
    pub steps: Vec<Step>,
}
