//! A team's own Playwright tests, as the source of a capture's shots.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::CaptureSpec;
use crate::api::{environment::Program, schema::rule};

/// A command that runs Playwright Test. Each call of `sightline(page, name)` in its tests takes a shot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(transform = rule("has(self.command) && size(self.command) > 0", "give command, such as [npx, playwright, test]"))]
pub struct Suite {
    #[serde(flatten)]
    pub program: Program,
    /// The shots that the tests no longer take, on purpose, by name or by id. A final `*` matches any ending. Any other
    /// shot of the baseline that is missing blocks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 200), inner(length(min = 1, max = 160)))]
    pub removed: Vec<String>,
}

/// What only Sightline's own browser can carry out. To pass over `allowedHosts` or `logins` would mislead.
const NOT_WITH_TESTS: [&str; 23] = [
    "pages",
    "flows",
    "discover",
    "logins",
    "setup",
    "cleanup",
    "sweep",
    "fixedTime",
    "target.requires",
    "target.headers",
    "target.cookies",
    "target.basicAuth",
    "target.allowedHosts",
    "target.caFrom",
    "target.certificateName",
    "pageDefaults.as",
    "pageDefaults.viewports",
    "pageDefaults.waitFor",
    "pageDefaults.scrollPositions",
    "pageDefaults.api",
    "pageDefaults.video",
    "pageDefaults.explore",
    "pageDefaults.stubs",
];

impl CaptureSpec {
    pub(super) fn check_suite(&self) -> Result<(), String> {
        let spec = json!(self);
        let is_given = |field: &&str| {
            !matches!(field.split('.').fold(&spec, |value, name| &value[name]), Value::Null | Value::Bool(false))
        };
        let unusable = self.tests.as_ref().and_then(|_| NOT_WITH_TESTS.into_iter().find(is_given));
        unusable.map_or(Ok(()), |field| {
            Err(format!("{field} cannot go with it, since the tests drive the browser. Do that in the tests."))
        })
    }
}
