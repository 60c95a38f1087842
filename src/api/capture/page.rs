//! The pages to capture, and how to find more.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::{ColorScheme, NAME, PATH, Stub};
use crate::api::{
    Duration,
    schema::{keyed_by, rule},
};

/// One page, or one kind of page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    /// Names the page in file names, reports and `only`.
    #[schemars(length(max = 63), pattern(NAME))]
    pub name: String,
    /// The path, which may have parameters that instances fill in: `/orders/{id}`.
    #[schemars(length(max = 2048), pattern(PATH))]
    pub path: String,
    /// Where the browser is meant to end, if the page leads elsewhere: a pattern such as `/users/*` or
    /// `https://docs.example.com/**`. Ending anywhere else gives no verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 2048), pattern(r"^(/|https?://)"))]
    pub expect_url: Option<String>,
    /// What the page is for. Reviewers read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 2048))]
    pub description: Option<String>,
    /// The examples of this page to capture.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 50), transform = keyed_by("label"))]
    pub instances: Vec<Instance>,
    #[serde(flatten)]
    pub options: PageOptions,
}

/// How a page is captured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct PageOptions {
    /// The roles as which the page is captured: names of logins, or `anonymous`. The default is the first login.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 17), inner(length(max = 32)))]
    pub roles: Option<Vec<String>>,
    /// Only these viewports, by name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 16), inner(length(max = 32)))]
    pub viewports: Option<Vec<String>>,
    /// The colour schemes for this page, in place of the capture's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 2))]
    pub color_schemes: Option<Vec<ColorScheme>>,
    /// A selector that must be visible before the shot, or the page fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub wait_for: Option<String>,
    /// How long the page may take to load, to show `waitFor`, and to get content that is late, or it fails. The default
    /// is 30s for each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<Duration>,
    /// How long to wait for requests, spinners and changes to end. Then the shot is taken if the page has its content,
    /// with a record of what was pending. The default is 10s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settle_timeout: Option<Duration>,
    /// Take a shot of the page's whole length. The default is true; with false, the shot is of the window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full_page: Option<bool>,
    /// Take the shot of this element alone, in place of the full page.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub element: Option<String>,
    /// Also take a shot of the window at each of these positions: pixels such as 600, or a share such as "50%".
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 32))]
    pub scroll_positions: Option<Vec<ScrollPosition>>,
    /// Selectors that are painted over, beside those of the capture.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub mask: Option<Vec<String>>,
    /// Selectors that are made invisible, beside those of the capture.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub hide: Option<Vec<String>>,
    /// Selectors of live data, or `body` for all of the page. Its style and structure are compared with the baseline's,
    /// but not its words, its pictures or the number of like rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub by_layout: Option<Vec<String>>,
    /// Selectors that must be visible. One that is not is a missing_element finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub expect_visible: Option<Vec<String>>,
    /// Selectors that must not be visible. One that is visible is a finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub expect_absent: Option<Vec<String>>,
    /// The HTTP status that the page should have, such as 404. Unset, any status from 400 up is a finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 200, max = 599))]
    pub expect_status: Option<u16>,
    /// Paths whose JSON is kept beside the shots, for reviewers to hold against the screen. They may use parameters.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 16), inner(length(max = 2048), pattern(PATH)))]
    pub api: Option<Vec<String>>,
    /// Record a video of the page as it loads and scrolls. The default is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub video: Option<bool>,
    /// Also take a shot with one of each kind of menu, tab, disclosure and dialog open, and walk the page with the Tab
    /// key. Requests that could change data are blocked meanwhile. The default is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explore: Option<bool>,
    /// Requests to answer, delay or patch in the application's place. A page's own come before those of `pageDefaults`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 16))]
    pub stubs: Option<Vec<Stub>>,
}

impl PageOptions {
    /// These options, with `defaults` wherever one is unset.
    pub fn or(self, defaults: Self) -> Self {
        let shared_stubs = defaults.stubs.into_iter().flatten().map(|stub| Stub { optional: true, ..stub });
        Self {
            roles: self.roles.or(defaults.roles),
            viewports: self.viewports.or(defaults.viewports),
            color_schemes: self.color_schemes.or(defaults.color_schemes),
            wait_for: self.wait_for.or(defaults.wait_for),
            timeout: self.timeout.or(defaults.timeout),
            settle_timeout: self.settle_timeout.or(defaults.settle_timeout),
            full_page: self.full_page.or(defaults.full_page),
            element: self.element.or(defaults.element),
            scroll_positions: self.scroll_positions.or(defaults.scroll_positions),
            mask: self.mask.or(defaults.mask),
            hide: self.hide.or(defaults.hide),
            by_layout: self.by_layout.or(defaults.by_layout),
            expect_visible: self.expect_visible.or(defaults.expect_visible),
            expect_absent: self.expect_absent.or(defaults.expect_absent),
            expect_status: self.expect_status.or(defaults.expect_status),
            api: self.api.or(defaults.api),
            video: self.video.or(defaults.video),
            explore: self.explore.or(defaults.explore),
            stubs: Some(self.stubs.into_iter().flatten().chain(shared_stubs).collect()),
        }
    }
}

/// How far down the page the window is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected pixels such as 600, or a share such as \"50%\"")]
pub enum ScrollPosition {
    Pixels(u32),
    /// Such as `50%`.
    Share(String),
}

impl fmt::Display for ScrollPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pixels(pixels) => write!(f, "{pixels}"),
            Self::Share(share) => f.write_str(share),
        }
    }
}

impl JsonSchema for ScrollPosition {
    fn schema_name() -> Cow<'static, str> {
        "ScrollPosition".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"x-kubernetes-int-or-string": true, "minimum": 0, "maximum": 10_000_000, "pattern": "^(100|[0-9]{1,2})%$"})
    }
}

/// One example of a page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Instance {
    /// Names the instance in file names and reports.
    #[schemars(length(max = 63), pattern(NAME))]
    pub label: String,
    /// The values of the path's parameters.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("maxProperties" = 16))]
    pub params: BTreeMap<String, String>,
    /// Takes values from the application's own JSON API.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resolve: Option<Resolve>,
}

/// Finds the first item that matches, asked for as the page's role.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Resolve {
    /// A path that answers with JSON.
    #[schemars(length(max = 2048), pattern(PATH))]
    pub from: String,
    /// CEL for the list within the reply, such as `body.items`. The default is `body`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub items: Option<String>,
    /// CEL that the item must satisfy, such as `item.status == 'overdue'`. Unset, the first item is taken.
    #[serde(default, rename = "where", skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub condition: Option<String>,
    /// CEL for each parameter's value: `{id: item.id}`.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 16))]
    pub params: BTreeMap<String, String>,
}

/// Where to find more pages.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "has(self.sitemap) || has(self.storybook) || (has(self.links) && self.links)",
    "give sitemap, storybook or links: true"
))]
pub struct Discover {
    /// The path of a sitemap or a sitemap index. The hosts in it are replaced with the target's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 2048), pattern(PATH))]
    pub sitemap: Option<String>,
    /// The path of a Storybook's `index.json`. Each story becomes a page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 2048), pattern(PATH))]
    pub storybook: Option<String>,
    /// Follow links within the target, starting at `/` and the given pages. Links that sign out are never followed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub links: bool,
    /// Addresses to leave out, as patterns such as `/archive/**`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub exclude: Vec<String>,
    /// The most pages to add. If there are more, every kind of address is taken before any is repeated.
    #[serde(default = "fifty")]
    #[schemars(range(min = 1, max = 2000))]
    pub max_pages: u32,
}

fn fifty() -> u32 {
    50
}
