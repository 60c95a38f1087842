//! `manifest.json`: the shots of a snapshot, and what could not be captured.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Rect,
    explored::{KeyboardWalk, OpenState},
    proof::{Content, Coverage},
    settings::PageSettings,
    suite::Tests,
};
use crate::base::{Failure, Reason};

/// The manifest's name within a snapshot.
pub const FILE: &str = "manifest.json";

/// The shots of one snapshot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Manifest {
    pub format_version: u32,
    /// `DATE-LABEL`.
    pub name: String,
    /// The address of the application.
    pub target: String,
    pub captured_at: Timestamp,
    pub browser: BrowserInfo,
    /// The pages and flows that this capture was limited to; null if it took all.
    pub selection: Option<Vec<String>>,
    pub pages: Vec<PageInfo>,
    /// Null without discovery.
    #[serde(default)]
    pub coverage: Option<Coverage>,
    /// Present if Playwright tests took the shots.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tests: Option<Tests>,
    pub shots: Vec<Shot>,
    /// The shots of a second load, under the same ids, of each page that differed from its baseline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reloads: Vec<Shot>,
    /// Pages that could not be captured. A review with one cannot pass.
    pub failures: Vec<PageFailure>,
    /// What a limit cut off, and other things that a reader should know.
    pub notes: Vec<String>,
    /// Why the capture as a whole stopped.
    pub error: Option<Failure>,
    /// A screenshot of the login that stopped the capture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error_file: Option<String>,
}

/// What drew the pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BrowserInfo {
    pub name: String,
    pub version: String,
    /// A digest of the installed fonts.
    pub fonts: Option<String>,
}

/// A page or flow of the spec, or one that was discovered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PageInfo {
    pub name: String,
    pub description: Option<String>,
    /// Null in a snapshot of an earlier version.
    #[serde(default)]
    pub settings: Option<PageSettings>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PageFailure {
    /// The page or flow, or the title of a test.
    pub page: String,
    /// The name that its shots would have begun with, which has the viewport and the role.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visit: Option<String>,
    pub reason: Reason,
    pub message: String,
    /// A screenshot of what showed in place of the page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Viewport {
    pub name: String,
    pub width: u32,
    pub height: u32,
    /// Image pixels to a CSS pixel.
    pub scale: f64,
    pub touch: bool,
    /// Whether the browser acted as a phone's does. A page may then be laid out wider than `width`.
    #[serde(default)]
    pub mobile: bool,
    /// The name of the device whose user agent was sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
}

impl Viewport {
    /// The widest of phones, in CSS pixels. Small tablets begin at 600.
    pub const PHONE: u32 = 480;
}

/// What a stub made the page show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Simulated {
    Data,
    Error,
    Waiting,
}

/// One screenshot. File names are relative to the snapshot's folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Shot {
    /// Unique, and the same from run to run.
    pub id: String,
    /// The page, or the flow.
    pub page: String,
    pub instance: Option<String>,
    pub role: Option<String>,
    pub viewport: Viewport,
    pub color_scheme: String,
    /// The scroll position as the spec gives it; null for a full page.
    pub scroll: Option<serde_json::Value>,
    pub flow: Option<String>,
    pub step: Option<u32>,
    /// What `explore` opened for this shot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<OpenState>,
    /// What `explore` found with the keyboard, on the first shot of a visit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keyboard: Option<KeyboardWalk>,
    /// Where the browser ended.
    pub url: String,
    /// Where it was sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked_url: Option<String>,
    /// Whether the spec says where it should end: with `expectUrl`, or with `as: [anonymous]` at a sign-in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub url_expected: bool,
    /// Whether discovery found the page.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub discovered: bool,
    pub file: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<Content>,
    /// The limit that kept part of the page from being inspected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uninspected: Option<String>,
    /// The HTTP status of the document.
    #[serde(default)]
    pub status: Option<u16>,
    /// The status that the spec expects of the document. Without one, any below 400 is right.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected_status: Option<u16>,
    /// What the stubs had done by the time of the shot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub simulated: Vec<Simulated>,
    /// The selector of the one element that the shot shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub element: Option<String>,
    /// The boxes that were painted over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub masks: Vec<Rect>,
    /// The page's `expectVisible` and `expectAbsent`, on the first shot of each visit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expectations: Vec<Expectation>,
    /// What had not ended when the wait for the page did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pending: Vec<Pending>,
    /// What a flow's step did and how it went.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action: Option<StepOutcome>,
    /// The file with the shot's layout and accessibility evidence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// The file with the page's layout across the widths of `sweep`, on one shot of each page instance and role.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<String>,
    /// A second picture of the same shot, kept only if the page would not hold still and the two differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retake: Option<String>,
    /// The shot with stand-ins for its dates, times, ages, durations and generated ids, if it shows any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub neutral: Option<Take>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub video: Option<String>,
    /// The replies to the page's `api` paths.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub api: Vec<ApiReply>,
    /// The replies that the page itself received and that `keepReplies` allows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub received: Vec<ApiReply>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub console: Vec<ConsoleError>,
    /// Requests that failed or were answered with an error, less the ignored, the expected and the blocked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requests: Vec<FailedRequest>,
}

/// A picture of a shot, and what goes with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Take {
    pub file: String,
    /// The file with its layout.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// The boxes that were painted over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub masks: Vec<Rect>,
}

/// Whether a selector of `expectVisible` or `expectAbsent` was as expected.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Expectation {
    pub selector: String,
    /// True for `expectVisible`, false for `expectAbsent`.
    pub expect_visible: bool,
    /// Whether any element matches, seen or not.
    pub exists: bool,
    /// The matches that the browser calls visible, up to 20 in each frame.
    pub boxes: Vec<Rect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pending {
    pub kind: PendingKind,
    /// A request's address, or a selector.
    pub detail: String,
    /// The box of a spinner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rect: Option<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PendingKind {
    /// A visible sign that something is loading.
    Spinner,
    Request,
    Image,
    Font,
    /// The document kept changing.
    Change,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StepOutcome {
    /// Such as `click text=Save`.
    pub description: String,
    /// What it typed, chose or set, unless that is a secret or is masked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// Why the step failed.
    pub error: Option<String>,
    /// The file with a Playwright trace of the flow, if the step failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<String>,
    /// The steps that were not taken because it failed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unreached: Vec<String>,
    pub started_at: Timestamp,
    pub finished_at: Timestamp,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ApiReply {
    pub path: String,
    pub file: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ConsoleError {
    /// An exception that nothing caught, as opposed to a call of `console.error`.
    pub uncaught: bool,
    pub message: String,
    pub stack: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FailedRequest {
    pub method: String,
    pub url: String,
    /// Such as `image`, `script` or `fetch`.
    pub resource_type: String,
    /// Null if there was no response, or one that could not be used.
    pub status: Option<u16>,
    /// The network error, or why the response could not be used.
    pub error: Option<String>,
    /// Whether it went to the target's origin.
    pub to_target: bool,
    /// Whether it went to the target's site, on any port or subdomain, or to one of `ownHosts`.
    #[serde(default)]
    pub own: bool,
    /// Whether a flow's step began it, as opposed to the loading of a document.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_step: bool,
    /// Whether a healthy page may do this too, so that it counts only where content is missing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inconclusive: bool,
}

impl Shot {
    /// Whether a stub kept the page from getting its content.
    pub fn is_meant_to_lack_content(&self) -> bool {
        self.simulated.iter().any(|state| *state != Simulated::Data)
    }

    /// The picture that people see.
    pub fn shown(&self) -> Take {
        Take { file: self.file.clone(), evidence: self.evidence.clone(), masks: self.masks.clone() }
    }

    pub fn step_failed(&self) -> bool {
        self.action.as_ref().is_some_and(|step| step.error.is_some())
    }
}

impl Manifest {
    pub fn settings(&self, page: &str) -> Option<&PageSettings> {
        self.pages.iter().find(|info| info.name == page)?.settings.as_ref()
    }

    /// Why this snapshot cannot stand for the application, if it cannot.
    pub fn failure(&self) -> Option<Failure> {
        self.error.clone().or_else(|| {
            let first = self.failures.first()?;
            let more = match self.failures.len() - 1 {
                0 => String::new(),
                others => format!(" ({others} more in {FILE})"),
            };
            let (kind, lost) =
                if first.reason == Reason::TestFailed { ("the test", "checked") } else { ("page", "captured") };
            Some(Failure::new(
                first.reason.clone(),
                format!("{kind} {} was not {lost}: {}{more}", first.page, first.message),
            ))
        })
    }
}
