//! How much of a page a capture was told to look at.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Widths;

/// The settings that can make a finding vanish without being fixed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PageSettings {
    /// The path as the spec gives it, without its query.
    pub path: String,
    pub locale: String,
    /// Whether layout evidence was gathered.
    pub layout: bool,
    /// Whether accessibility evidence was gathered.
    pub accessibility: bool,
    pub full_page: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Widths>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect_status: Option<u16>,
    /// How many steps a flow has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mask: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hide: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dismiss: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignore_requests: Vec<String>,
    /// The patterns of its stubs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stubs: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed_hosts: Option<Vec<String>>,
}
