//! Profiles: settings that several reviews share.

mod merge;
pub(super) mod settings;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, fmt};

use kube::{Api, Client, CustomResource, ResourceExt};
pub use merge::Origin;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::AcceptanceReview;

/// A part of a review's spec, with only the fields that were written. Its schema is cut from the review's.
pub type Settings = Map<String, Value>;

#[derive(CustomResource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[kube(
    group = "sightline.dev",
    version = "v1alpha1",
    kind = "ReviewProfile",
    namespaced,
    shortname = "rprof",
    derive = "PartialEq",
    schema = "disabled"
)]
#[serde(transparent)]
pub struct ProfileSpec(pub Settings);

#[derive(CustomResource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[kube(
    group = "sightline.dev",
    version = "v1alpha1",
    kind = "ClusterReviewProfile",
    shortname = "crprof",
    derive = "PartialEq",
    schema = "disabled"
)]
#[serde(transparent)]
pub struct ClusterProfileSpec(pub Settings);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct ProfileRef {
    /// ReviewProfile, in the review's namespace, or ClusterReviewProfile.
    #[serde(default)]
    pub kind: ProfileKind,
    /// The profile's name.
    #[schemars(length(min = 1, max = 253), pattern(r"^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$"))]
    pub name: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum ProfileKind {
    #[default]
    ReviewProfile,
    ClusterReviewProfile,
}

impl fmt::Display for ProfileRef {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?} {}", self.kind, self.name)
    }
}

impl AcceptanceReview {
    /// As [`ReviewSpec::with_profiles`](super::ReviewSpec::with_profiles), with the profiles that the cluster has now.
    pub async fn with_live_profiles(mut self, client: &Client) -> kube::Result<Self> {
        let shared = Api::<ReviewProfile>::namespaced(client.clone(), &self.namespace().unwrap_or_default());
        let (global, mut found) = (Api::<ClusterReviewProfile>::all(client.clone()), BTreeMap::new());
        for profile in self.spec.profiles.clone() {
            let settings = match profile.kind {
                ProfileKind::ReviewProfile => shared.get_opt(&profile.name).await?.map(|it| it.spec.0),
                ProfileKind::ClusterReviewProfile => global.get_opt(&profile.name).await?.map(|it| it.spec.0),
            };
            found.extend(settings.map(|settings| (profile, settings)));
        }
        self.spec = self.spec.with_profiles(|profile| found.get(profile).cloned());
        Ok(self)
    }
}
