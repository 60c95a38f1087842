//! What a review's status says of the workloads that it follows.

use std::fmt;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ReviewStatus;
use crate::api::recurrence::WorkloadKind;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct WorkloadRef {
    /// Deployment, StatefulSet or DaemonSet.
    pub kind: WorkloadKind,
    /// The workload's name.
    pub name: String,
}

impl fmt::Display for WorkloadRef {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.kind, self.name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RolloutStatus {
    #[serde(flatten)]
    pub workload: WorkloadRef,
    #[serde(flatten)]
    pub release: Release,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TargetStatus {
    /// The name of the Service, which need not exist.
    pub service: String,
    /// The workloads that serve it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub workloads: Vec<WorkloadRef>,
    #[serde(flatten)]
    pub release: Release,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Release {
    /// A digest that changes with each rollout; absent if there was no such workload.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    /// The images that the latest whole capture saw; absent if none has been made while this was followed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<String>,
    /// When that digest was first seen. Absent once a run has started for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pending_since: Option<Timestamp>,
    /// Whether the rollout had not finished when the latest run started, or when it was first followed. If it ever
    /// does, it is reviewed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
}

impl Release {
    /// Whether a run has still to be made for it.
    pub fn is_owed(&self) -> bool {
        self.pending_since.is_some() || self.unfinished
    }

    fn was_captured(&self) -> bool {
        !self.images.is_empty() && !self.is_owed()
    }
}

impl ReviewStatus {
    /// The release of each trigger, and then the target's.
    pub fn releases(&self) -> impl Iterator<Item = &Release> {
        self.rollouts.iter().map(|it| &it.release).chain(self.target.iter().map(|it| &it.release))
    }

    pub fn releases_mut(&mut self) -> impl Iterator<Item = &mut Release> {
        self.rollouts.iter_mut().map(|it| &mut it.release).chain(self.target.iter_mut().map(|it| &mut it.release))
    }

    /// The target, if a workload serves it that no trigger names.
    pub fn target_beyond_triggers(&self) -> Option<&TargetStatus> {
        let is_trigger = |workload: &WorkloadRef| self.rollouts.iter().any(|it| it.workload == *workload);
        self.target.as_ref().filter(|target| !target.workloads.iter().all(is_trigger))
    }

    pub fn follows_workloads(&self) -> bool {
        self.target_beyond_triggers().is_some() || !self.rollouts.is_empty()
    }

    /// Whether the operator follows what is deployed, and has seen no change in it since the latest whole capture.
    pub fn is_tied_to_workloads(&self) -> bool {
        let target = self.target_beyond_triggers();
        self.follows_workloads()
            && target.is_none_or(|target| target.release.was_captured())
            && self.rollouts.iter().all(|rollout| rollout.release.was_captured())
    }
}
