//! An application that is started for one run.

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Duration,
    panel::Variable,
    schema::{keyed_by, rule},
};
use crate::base::Failure;

/// A program of the user's. Its pod gets no service-account token, and no Secret but those in `env`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Program {
    /// The image. A cluster needs it; `sightline run` runs `command` on its own machine instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 512))]
    pub image: Option<String>,
    /// When the node pulls the image: Always, IfNotPresent or Never. An environment's images are always pulled by
    /// default, since their tags may have moved. Give IfNotPresent for one that was loaded into the node.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image_pull_policy: Option<PullPolicy>,
    /// The program and its arguments, run with no shell. In a cluster the default is the image's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64))]
    pub command: Vec<String>,
    /// Its environment variables.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100), transform = keyed_by("name"))]
    pub env: Vec<Variable>,
    /// The user that its container runs as. Pod Security `restricted` allows no root.
    #[serde(default = "unprivileged")]
    #[schemars(range(min = 1))]
    pub run_as_user: u32,
    /// What its container is given; by default the same as the other Jobs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resources: Option<Resources>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum PullPolicy {
    Always,
    IfNotPresent,
    Never,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Resources {
    /// The CPU request, such as `500m` or `"2"`.
    #[schemars(length(max = 16), pattern(r"^[0-9]+(\.[0-9]+|m)?$"))]
    pub cpu: String,
    /// The memory request and limit, such as `512Mi`.
    #[schemars(length(max = 16), pattern(r"^[0-9]+(\.[0-9]+)?[MG]i?$"))]
    pub memory: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.image) || has(self.command)", "give image, command or both"))]
pub struct Environment {
    #[serde(flatten)]
    pub program: Program,
    /// What `sightline run` does before the migration, such as `[npm, ci]`. It takes the place of building the image,
    /// so a cluster does not run it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64))]
    pub setup_command: Vec<String>,
    /// The port that the application listens on. It is also in the variable PORT.
    #[schemars(range(min = 1))]
    pub port: u16,
    /// A path that answers with a status from 200 to 399 once the application is ready.
    #[serde(default = "root")]
    #[schemars(length(max = 1024), pattern(r"^/\S*$"))]
    pub ready_path: String,
    /// How long pulling, migrating and starting may take together.
    #[serde(default = "five_minutes")]
    pub ready_timeout: Duration,
    /// Supporting containers, such as a database. They start first, in the same pod, so they are at localhost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8), transform = keyed_by("name"))]
    pub containers: Vec<Supporting>,
    /// Folders that start empty and that the migration and the application share, as a SQLite file needs.
    #[serde(default = "tmp")]
    #[schemars(length(max = 8), inner(length(max = 256), pattern(r"^(/[-_.A-Za-z0-9]+)+$")))]
    pub shared_paths: Vec<String>,
    /// Migrate the database before the application starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub migrate: Option<Migrate>,
    /// Remove what the run left outside the environment. Nothing else ever deletes data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cleanup: Option<Cleanup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.image)", "image is required"))]
pub struct Supporting {
    /// The container's name.
    #[schemars(length(min = 1, max = 40), pattern(r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"))]
    pub name: String,
    #[serde(flatten)]
    pub program: Program,
    /// A port that must accept connections before the next container starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1))]
    pub port: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Migrate {
    /// Prints the SQL of the pending migrations, and applies none. If it prints only their names, set
    /// `destructivePattern` to suit them: the default looks for SQL.
    #[schemars(length(min = 1, max = 64))]
    pub status_command: Vec<String>,
    /// Applies the pending migrations.
    #[schemars(length(min = 1, max = 64))]
    pub apply_command: Vec<String>,
    /// A regular expression. If the output of `statusCommand` matches, nothing is applied.
    #[serde(default = "destructive_sql")]
    #[schemars(length(min = 1, max = 1024))]
    pub destructive_pattern: String,
    /// Apply the migrations even if they match `destructivePattern`.
    #[serde(default)]
    pub acknowledge_destructive: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Cleanup {
    /// Runs after the capture, with the environment's image and variables, in a pod of its own.
    /// The variable SIGHTLINE_URL has the application's address.
    #[schemars(length(min = 1, max = 64))]
    pub command: Vec<String>,
    /// Confirms that the command may delete data. Without it, the command is not run and the ledger says so.
    #[serde(default)]
    pub confirm: bool,
}

impl Environment {
    /// What the application is told before its own `env`. Python would otherwise hold back the lines of its log.
    pub fn variables(&self) -> [(String, String); 2] {
        [("PORT".into(), self.port.to_string()), ("PYTHONUNBUFFERED".into(), "1".into())]
    }
}

impl Migrate {
    pub fn destructive(&self) -> Result<Regex, Failure> {
        super::schema::pattern("environment.migrate.destructivePattern", &self.destructive_pattern)
    }
}

fn unprivileged() -> u32 {
    1000
}

fn root() -> String {
    "/".into()
}

fn five_minutes() -> Duration {
    Duration::from_secs(300)
}

fn tmp() -> Vec<String> {
    vec!["/tmp".into()]
}

fn destructive_sql() -> String {
    r"(?i)\b(DROP|TRUNCATE|DELETE\s+FROM)\b".into()
}
