//! What the binary and the driver say to each other. The driver's side is `browser/src/protocol.d.ts`.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

use crate::{
    api::capture::{Browser, ColorScheme, EvidenceKind, ScrollPosition, Sweep, TokenSource},
    evidence::{
        Shot,
        manifest::{BrowserInfo, PageFailure, Viewport},
    },
};

/// What holds for the whole capture. It has secrets in it, so it has no `Debug`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub browser: Browser,
    pub executable: PathBuf,
    pub ffmpeg: Option<PathBuf>,
    pub portable: bool,
    pub cpus: usize,
    pub folder: PathBuf,
    pub scratch: PathBuf,
    pub target: Url,
    pub allowed_hosts: Option<Vec<String>>,
    pub own_hosts: Vec<String>,
    pub private_ca: bool,
    pub roles: Vec<Role>,
    pub secrets: Vec<String>,
    pub locale: String,
    pub time_zone: String,
    pub fixed_time: Option<i64>,
    pub dismiss: Vec<String>,
    pub evidence: Vec<EvidenceKind>,
    pub ignore_requests: Vec<String>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Role {
    pub name: String,
    pub headers: BTreeMap<String, String>,
    pub cookies: BTreeMap<String, String>,
    /// `user:password` in base64.
    pub basic_auth: Option<String>,
    pub login: Option<Login>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Login {
    pub url: Url,
    pub steps: Vec<Value>,
    pub storage_state: Option<String>,
    pub success_selector: Option<String>,
    pub logged_out_url: Option<String>,
    pub api_token_from: Option<TokenSource>,
}

/// One load of a page, or one run of a flow. Times are in milliseconds.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    /// Starts the id of each of the job's shots, and the name of each of its files.
    pub stem: String,
    pub page: String,
    pub instance: Option<String>,
    /// None in a capture that names no roles.
    pub role: Option<String>,
    pub viewport: Viewport,
    pub color_scheme: ColorScheme,
    pub url: Url,
    pub expect_url: Option<String>,
    pub discovered: bool,
    pub wait_for: Option<String>,
    pub timeout: u64,
    pub settle_timeout: u64,
    pub full_page: bool,
    pub element: Option<String>,
    pub scroll_positions: Vec<ScrollPosition>,
    pub mask: Vec<String>,
    pub hide: Vec<String>,
    pub expect_visible: Vec<String>,
    pub expect_absent: Vec<String>,
    pub expect_status: Option<u16>,
    pub api: Vec<ApiRequest>,
    pub video: bool,
    pub sweep: Option<Sweep>,
    pub steps: Vec<Value>,
}

impl Job {
    pub fn is_flow(&self) -> bool {
        !self.steps.is_empty()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ApiRequest {
    pub path: String,
    pub url: Url,
}

#[derive(Deserialize)]
pub struct Started {
    pub browser: BrowserInfo,
    /// How many jobs the driver should be given at once.
    pub tabs: usize,
}

/// What came of a job.
#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    pub shots: Vec<Shot>,
    pub failure: Option<PageFailure>,
    pub notes: Vec<String>,
    /// What the job wrote into the snapshot's folder.
    pub files: Vec<String>,
}

#[derive(Deserialize)]
pub struct Reply {
    pub status: u16,
    pub body: String,
}

#[derive(Deserialize)]
pub struct Link {
    pub url: String,
    pub text: String,
}
