//! What the binary and the driver say to each other. `browser/src/protocol.d.ts` is generated from it.

use std::{collections::BTreeMap, path::PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{
    api::capture::{
        Browser, Check, ColorScheme, Condition, Drag, EvidenceKind, Method, Point, Press, ScrollPosition, Select,
        Sweep, TokenSource,
    },
    evidence::{
        Shot,
        manifest::{BrowserInfo, PageFailure, Viewport},
    },
};

/// The first line on stdin: what holds for the whole capture.
// It has secrets in it, so it has no `Debug`.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub browser: Browser,
    pub executable: PathBuf,
    pub ffmpeg: Option<PathBuf>,
    /// Use no call that only Chromium has.
    pub portable: bool,
    /// Show the browser's window.
    pub headed: bool,
    pub cpus: usize,
    /// Where the snapshot's files go.
    pub folder: PathBuf,
    /// For files that are thrown away.
    pub scratch: PathBuf,
    #[schemars(with = "String")]
    pub target: Url,
    pub allowed_hosts: Option<Vec<String>>,
    pub own_hosts: Vec<String>,
    pub private_ca: bool,
    /// The name to verify the target's certificate against, in place of its host.
    pub certificate_name: Option<String>,
    /// The logins in order, then the role that does not sign in.
    pub roles: Vec<Role>,
    pub secrets: Vec<String>,
    pub locale: String,
    pub time_zone: String,
    pub fixed_time: Option<i64>,
    pub dismiss: Vec<String>,
    pub evidence: Vec<EvidenceKind>,
    pub ignore_requests: Vec<String>,
    pub keep_replies: Vec<String>,
    pub tolerances: Tolerances,
}

/// The inspector's limits, in pixels, which a sweep must share to find the widths that the inspector would fault.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Tolerances {
    /// Less than this is rounding.
    pub slack: f64,
    /// Anything taller may be alone below a row.
    pub max_item_height: f64,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Role {
    pub name: String,
    pub headers: BTreeMap<String, String>,
    pub cookies: BTreeMap<String, String>,
    /// `user:password` in base64.
    pub basic_auth: Option<String>,
    pub login: Option<Login>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Login {
    #[schemars(with = "String")]
    pub url: Url,
    pub steps: Vec<Step>,
    pub storage_state: Option<String>,
    pub success_selector: Option<String>,
    pub logged_out_url: Option<String>,
    pub api_token_from: Option<TokenSource>,
}

/// A step of a login or a flow. Its timeout is in milliseconds.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    #[serde(flatten)]
    pub action: Action,
    pub expect_status: Option<u16>,
    pub optional: bool,
    pub timeout: u64,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Action {
    Goto {
        #[schemars(with = "String")]
        url: Url,
    },
    Click(Point),
    Fill {
        selector: String,
        value: String,
        source: FillSource,
    },
    Select(Select),
    Check(Check),
    Press(Press),
    Hover(Point),
    Drag(Drag),
    Upload {
        selector: String,
        file_name: String,
        base64: String,
    },
    Request {
        method: Method,
        #[schemars(with = "String")]
        url: Url,
        body: Option<String>,
        content_type: String,
    },
    Wait(Condition),
    Expect(Condition),
}

/// What a `fill` holds: plain text, a secret, or the key for one-time codes.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FillSource {
    Plain,
    Secret,
    Totp,
}

/// Its delay is in milliseconds.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Stub {
    pub url: String,
    pub method: Option<Method>,
    pub effect: Effect,
    pub delay: u64,
    pub optional: bool,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Effect {
    Pass,
    Fail,
    Answer { status: u16, content_type: String, base64: String },
    Patch { values: serde_json::Map<String, serde_json::Value> },
}

/// One of Playwright's devices.
#[derive(Deserialize, JsonSchema)]
pub struct Device {
    pub width: u32,
    pub height: u32,
    pub scale: f64,
    pub mobile: bool,
}

/// One load of a page, or one run of a flow. Times are in milliseconds.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    /// Starts the id of each of the task's shots, and the name of each of its files.
    pub stem: String,
    pub page: String,
    pub instance: Option<String>,
    /// Null in a capture that names no roles.
    pub role: Option<String>,
    pub viewport: Viewport,
    pub color_scheme: ColorScheme,
    #[schemars(with = "String")]
    pub url: Url,
    /// A pattern for where the page is meant to end.
    pub expect_url: Option<String>,
    /// Whether the page was found, and is not in the spec.
    pub discovered: bool,
    pub wait_for: Option<String>,
    pub timeout: u64,
    pub settle_timeout: u64,
    pub full_page: bool,
    pub element: Option<String>,
    pub scroll_positions: Vec<ScrollPosition>,
    pub mask: Vec<String>,
    pub hide: Vec<String>,
    #[serde(default)]
    pub by_layout: Vec<String>,
    pub expect_visible: Vec<String>,
    pub expect_absent: Vec<String>,
    pub expect_status: Option<u16>,
    pub api: Vec<ApiRequest>,
    pub video: bool,
    pub sweep: Option<Sweep>,
    pub steps: Vec<Step>,
    pub stubs: Vec<Stub>,
    #[serde(default)]
    pub explore: Option<Explore>,
    /// Whether this is a second load, to see what differs from the first.
    #[serde(default)]
    pub reload: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Explore {
    pub max_states: usize,
    /// Whether to walk the page with the Tab key too.
    pub keyboard: bool,
}

impl Task {
    pub fn is_flow(&self) -> bool {
        !self.steps.is_empty()
    }
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct ApiRequest {
    pub path: String,
    #[schemars(with = "String")]
    pub url: Url,
}

#[derive(Deserialize, JsonSchema)]
pub struct Started {
    pub browser: BrowserInfo,
    /// How many tasks the driver should be given at once.
    pub tabs: usize,
}

/// What came of a task.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    pub shots: Vec<Shot>,
    pub failure: Option<PageFailure>,
    pub notes: Vec<String>,
    /// Each of the task's `mask` selectors, and whether it matched anything.
    #[serde(default)]
    pub masks: BTreeMap<String, bool>,
    /// What the task wrote into the snapshot's folder.
    pub files: Vec<String>,
}

/// A request outside any page. Its timeout is in milliseconds.
#[derive(Serialize, JsonSchema)]
pub struct Fetch<'a> {
    pub role: Option<&'a str>,
    #[schemars(with = "String")]
    pub url: &'a Url,
    pub timeout: u64,
}

/// A selector or a key to try out.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Phrase {
    pub text: String,
    pub is_key: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    pub status: u16,
    pub body: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Link {
    pub url: String,
    pub text: String,
}
