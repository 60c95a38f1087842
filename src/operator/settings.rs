//! What an administrator sets, as flags or as the chart does, in the environment.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{
    Affinity, EnvVar, LocalObjectReference, PodSecurityContext, ResourceRequirements, Toleration, Volume, VolumeMount,
};
use serde::Deserialize;

use crate::api::Duration;

#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
pub struct Settings {
    /// Where artifacts are kept: a folder, or an s3://, gs:// or az:// URL.
    #[arg(long, env = "SIGHTLINE_STORE")]
    pub store: String,
    /// The address at which pods reach the operator.
    #[arg(long, env = "SIGHTLINE_SERVICE_URL")]
    pub service_url: String,
    /// The address at which people reach it, for links.
    #[arg(long, env = "SIGHTLINE_EXTERNAL_URL")]
    pub external_url: Option<String>,
    /// The image of review, approval and notification Jobs.
    #[arg(long, env = "SIGHTLINE_IMAGE")]
    pub image: String,
    /// The image of capture Jobs.
    #[arg(long, env = "SIGHTLINE_BROWSER_IMAGE")]
    pub browser_image: String,
    /// The image of capture Jobs that use Firefox, if it is another.
    #[arg(long, env = "SIGHTLINE_FIREFOX_IMAGE")]
    pub firefox_image: Option<String>,
    /// The namespaces to watch; all if there are none.
    #[arg(long, env = "SIGHTLINE_NAMESPACES", value_delimiter = ',')]
    pub namespaces: Vec<String>,
    /// How many runs may be in progress at once.
    #[arg(long, env = "SIGHTLINE_MAX_CONCURRENT_RUNS", default_value = "4")]
    pub max_concurrent_runs: std::num::NonZeroUsize,
    /// How many of those may be one namespace's. By default all, or all but one if other namespaces have reviews.
    #[arg(long, env = "SIGHTLINE_MAX_RUNS_PER_NAMESPACE")]
    pub max_runs_per_namespace: Option<std::num::NonZeroUsize>,
    /// How long a run waits for an image, a node, quota or the store before it fails.
    #[arg(long, env = "SIGHTLINE_START_TIMEOUT", default_value = "3m")]
    pub start_timeout: Duration,
    /// The most time that a resource's `timeout` or `readyTimeout` can give it.
    #[arg(long, env = "SIGHTLINE_LONGEST_TIMEOUT", default_value = "2h")]
    pub longest_timeout: Duration,
    /// How long a finished Job is kept, for its log.
    #[arg(long, env = "SIGHTLINE_JOB_TTL", default_value = "1h")]
    pub job_ttl: Duration,
    /// How long the artifacts of a deleted resource are kept.
    #[arg(long, env = "SIGHTLINE_KEEP_DELETED", default_value = "1h")]
    pub keep_deleted: Duration,
    /// How long a deleted review's baseline and scores are kept, for a review of the same name.
    #[arg(long, env = "SIGHTLINE_KEEP_HISTORY", default_value = "720h")]
    pub keep_history: Duration,
    /// How much one namespace may keep in the store. By default 80% of a volume, and any amount in a bucket.
    #[arg(long, env = "SIGHTLINE_NAMESPACE_MIB")]
    pub namespace_mib: Option<std::num::NonZeroU64>,
    /// The Lease, in the operator's namespace, by which replicas choose a leader. Without it this replica leads.
    #[arg(long, env = "SIGHTLINE_LEASE")]
    pub lease: Option<String>,
    /// Let notifications go to loopback and link-local addresses.
    #[arg(long, env = "SIGHTLINE_ALLOW_LOCAL_WEBHOOKS")]
    pub allow_local_webhooks: bool,
    /// Settings for the pods of Jobs, as JSON.
    #[arg(long, env = "SIGHTLINE_JOBS", default_value = "{}", value_parser = JobSettings::parse)]
    pub jobs: JobSettings,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct JobSettings {
    pub image_pull_policy: Option<String>,
    pub image_pull_secrets: Vec<LocalObjectReference>,
    pub node_selector: BTreeMap<String, String>,
    pub tolerations: Vec<Toleration>,
    pub affinity: Option<Affinity>,
    pub labels: BTreeMap<String, String>,
    pub annotations: BTreeMap<String, String>,
    pub priority_class_name: Option<String>,
    pub runtime_class_name: Option<String>,
    pub service_account_name: Option<String>,
    pub env: Vec<EnvVar>,
    pub volumes: Vec<Volume>,
    pub volume_mounts: Vec<VolumeMount>,
    pub pod_security_context: Option<PodSecurityContext>,
    pub capture_resources: Option<ResourceRequirements>,
    pub review_resources: Option<ResourceRequirements>,
}

impl JobSettings {
    fn parse(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }
}

/// Helm renders a value that is not set as empty text.
pub fn given(value: &Option<String>) -> Option<&str> {
    value.as_deref().filter(|text| !text.is_empty())
}
