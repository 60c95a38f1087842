//! The fields of a review that say when it runs and how long runs are kept.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Duration, schema::rule};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Recurrence {
    /// Start a run at set times.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    /// Start a run when something happens in the namespace.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub triggers: Vec<Trigger>,
    /// Start no run, and keep the last result. Edits, requests and rollouts are run once this is false again;
    /// scheduled times are skipped.
    #[serde(default)]
    pub suspend: bool,
    /// How many runs keep their screenshots and reports. The baseline and the scores are always kept.
    #[serde(default = "thirty")]
    #[schemars(range(min = 1, max = 10000))]
    pub keep_runs: u32,
}

impl Default for Recurrence {
    fn default() -> Self {
        Self { schedule: None, triggers: Vec::new(), suspend: false, keep_runs: thirty() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Schedule {
    /// As in a CronJob: five fields such as `0 6 * * 1-5`, a name such as `@daily`, or `@every 4h`.
    #[schemars(length(min = 1, max = 256), transform = rule(
        r"self.matches('^ *(@(yearly|annually|monthly|weekly|daily|midnight|hourly|every +[0-9hms]+)|[-0-9A-Za-z*?,/]+( +[-0-9A-Za-z*?,/]+){4}) *$')",
        "must be five fields such as '0 6 * * 1-5', a name such as @daily, or '@every 4h'; give the zone in timeZone"
    ))]
    pub cron: String,
    /// The time zone's IANA name, such as Europe/Berlin.
    #[serde(default = "utc")]
    #[schemars(length(min = 1, max = 64), pattern(r"^[-+_/A-Za-z0-9]+$"))]
    pub time_zone: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Trigger {
    /// Run after this workload has rolled out a new pod template. Scaling starts no run.
    pub rollout: Rollout,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rollout {
    /// Deployment, StatefulSet or DaemonSet.
    #[serde(default)]
    pub kind: WorkloadKind,
    /// The workload's name, in this namespace.
    #[schemars(length(min = 1, max = 253))]
    pub name: String,
    /// How long to wait for the rollout before the run fails with RolloutFailed.
    #[serde(default = "half_an_hour")]
    pub timeout: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub enum WorkloadKind {
    #[default]
    Deployment,
    StatefulSet,
    DaemonSet,
}

crate::display_as_serialized!(WorkloadKind);

fn thirty() -> u32 {
    30
}

fn utc() -> String {
    "UTC".into()
}

fn half_an_hour() -> Duration {
    Duration::from_secs(1800)
}

/// CEL rules across these fields. They sit on the whole spec, into which the fields are flattened.
pub(super) fn rules(_spec: &mut schemars::Schema) {}
