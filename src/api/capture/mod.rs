//! The VisualCapture resource: what to photograph, and how to get there.

mod check;
mod display;
mod flow;
mod login;
mod page;
mod routine;
mod step;
mod stub;
mod suite;
mod target;

pub use display::{Browser, ColorScheme, EvidenceKind, Sweep, Viewport};
pub use flow::Flow;
use jiff::Timestamp;
use kube::CustomResource;
pub use login::{ANONYMOUS, Login, TokenSource};
pub use page::{Discover, Instance, Page, PageOptions, Resolve, ScrollPosition};
pub use routine::Routine;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use step::{Check, Condition, Drag, Fill, Method, Point, Press, Request, Select, Step, Upload};
pub use stub::Stub;
pub use suite::Suite;
pub use target::{BasicAuth, Credentials, NamedValue, Requirement, Target};

use super::{
    Duration,
    schema::{keyed_by, rule},
    status::CaptureStatus,
};

/// What names a page, a flow, a role or a viewport. These become parts of file names.
const NAME: &str = r"^[a-zA-Z0-9]([-_.a-zA-Z0-9]*[a-zA-Z0-9])?$";

/// An address below the target's.
const PATH: &str = r"^/([^/\\].*)?$";

/// Screenshots of a running web application, with the evidence needed to judge them.
#[derive(CustomResource, Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "sightline.dev",
    version = "v1alpha1",
    kind = "VisualCapture",
    namespaced,
    status = "CaptureStatus",
    shortname = "vcap",
    category = "sightline",
    derive = "PartialEq",
    doc = "Screenshots of a running web application, with the evidence needed to judge them.",
    validation = kube::core::Rule::new("has(self.spec.target) && has(self.spec.target.url)")
        .message("spec.target.url is required"),
    printcolumn(name = "Phase", type_ = "string", json_path = ".status.phase"),
    printcolumn(name = "Shots", type_ = "integer", json_path = ".status.shots"),
    printcolumn(name = "Snapshot", type_ = "string", json_path = ".status.snapshot"),
    printcolumn(name = "Run", type_ = "integer", json_path = ".status.run"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "!has(self.pages) || !has(self.flows) || self.flows.all(f, self.pages.all(p, p.name != f.name))",
    "a page and a flow must not share a name"
))]
pub struct CaptureSpec {
    /// Names the snapshot, after its date: `before-launch` gives `2026-12-25-before-launch`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 63))]
    pub label: Option<String>,
    /// The application to capture.
    #[serde(default)]
    pub target: Target,
    /// One login for each role. Pages and flows use the first unless they say `as`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16), transform = keyed_by("name"))]
    pub logins: Vec<Login>,
    /// chromium, or firefox or webkit where the image has them.
    #[serde(default)]
    pub browser: Browser,
    /// The window sizes at which each page is captured.
    #[serde(default = "Viewport::standard")]
    #[schemars(length(min = 1, max = 16), transform = keyed_by("name"))]
    pub viewports: Vec<Viewport>,
    /// The values of `prefers-color-scheme` at which each page is captured: light, dark or both.
    #[serde(default = "light")]
    #[schemars(length(min = 1, max = 2))]
    pub color_schemes: Vec<ColorScheme>,
    /// The browser's language and region, such as `de-DE`.
    #[serde(default = "american_english")]
    #[schemars(length(max = 35), pattern(r"^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*$"))]
    pub locale: String,
    /// The browser's time zone, such as `Europe/Berlin`.
    #[serde(default = "utc")]
    #[schemars(length(min = 1, max = 64))]
    pub time_zone: String,
    /// The time that pages are told it is, such as `2026-01-15T12:00:00Z`. Timers still run. Logins use the real time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixed_time: Option<Timestamp>,
    /// Selectors that are clicked whenever they show, such as a cookie banner's button.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32), inner(length(min = 1, max = 1024)))]
    pub dismiss: Vec<String>,
    /// Selectors that are painted over in every shot, such as advertisements.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub mask: Vec<String>,
    /// Selectors that are made invisible in every shot, such as a chat bubble. They keep their space.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub hide: Vec<String>,
    /// What is recorded beside each shot: layout and accessibility. An empty list takes screenshots alone.
    #[serde(default = "EvidenceKind::all")]
    #[schemars(length(max = 2))]
    pub evidence: Vec<EvidenceKind>,
    /// Also measure each page's layout across a range of widths.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep>,
    /// Capture only these pages and flows, by name. Unset means all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 1000), inner(length(min = 1, max = 128)))]
    pub only: Vec<String>,
    /// Settings for every page that does not give its own, discovered pages too.
    #[serde(default)]
    pub page_defaults: PageOptions,
    /// The pages to capture. With no pages, flows or discovery there is one, `home`, at `/`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 1000), transform = keyed_by("name"))]
    pub pages: Vec<Page>,
    /// Addresses whose failures are no findings, as patterns such as `**/analytics/**`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub ignore_requests: Vec<String>,
    /// Addresses whose JSON replies to the page are kept for model reviewers to read, as patterns such as `/api/**`.
    /// Secrets, and the values of fields that are named like credentials, are taken out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub keep_replies: Vec<String>,
    /// Find more pages from a sitemap, a Storybook index or links.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub discover: Option<Discover>,
    /// Things that a user does, with a shot after each step. Flows run after the pages, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 50), transform = keyed_by("name"))]
    pub flows: Vec<Flow>,
    /// Steps that make the data which the pages need. They run once, after the logins. Anywhere in the capture,
    /// `$(unique)` stands for a value that no other run has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<Routine>,
    /// Steps that remove what `setup` and the flows made. They run last, even if the capture has failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cleanup: Option<Routine>,
    /// Your own Playwright tests take the shots, in place of `pages`, `flows` and `discover`. Their projects choose the
    /// browser, the window, the colour scheme, the locale and the time zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tests: Option<Suite>,
    /// How many pods share the pages, or the tests.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 32))]
    pub shards: u32,
    /// How long the whole capture may take.
    #[serde(default = "ten_minutes")]
    pub timeout: Duration,
}

impl CaptureSpec {
    /// How long a capture may run, with its cleanup.
    pub fn longest(&self) -> std::time::Duration {
        self.timeout.0 + self.cleanup.as_ref().map(|_| Routine::CLEANUP_TIME.0).unwrap_or_default()
    }
}

impl Default for CaptureSpec {
    fn default() -> Self {
        serde_json::from_str("{}").expect("every field has a default")
    }
}

fn one() -> u32 {
    1
}

fn ten_minutes() -> Duration {
    Duration::from_secs(600)
}

fn light() -> Vec<ColorScheme> {
    vec![ColorScheme::Light]
}

fn american_english() -> String {
    "en-US".into()
}

fn utc() -> String {
    "UTC".into()
}

fn root() -> String {
    "/".into()
}
