//! The steps of logins and flows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::PATH;
use crate::api::{Duration, ValueFrom, schema::rule};

/// One action. Selectors are Playwright's: CSS, `text=Save`, or what its recorder writes, such as
/// `getByRole('button', { name: 'Save' })`. They reach into frames and open shadow roots.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(transform = rule(
    "[has(self.goto), has(self.click), has(self.fill), has(self.select), has(self.check), has(self.press), \
     has(self.hover), has(self.drag), has(self.upload), has(self.request), has(self.wait), has(self.expect)]\
     .exists_one(given, given)",
    "give one of goto, click, fill, select, check, press, hover, drag, upload, request, wait and expect"
))]
pub struct Step {
    /// Open a path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goto: Option<Goto>,
    /// Click an element.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub click: Option<Point>,
    /// Replace the text of a field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<Fill>,
    /// Choose an option of a `select`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub select: Option<Select>,
    /// Set a checkbox or a radio button.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
    /// Press a key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub press: Option<Press>,
    /// Move the pointer onto an element.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hover: Option<Point>,
    /// Drag one element onto another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drag: Option<Drag>,
    /// Give a file to a file input, or to a button that opens the file chooser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upload: Option<Upload>,
    /// Call the application's API, with the role's cookies, headers and token.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request: Option<Request>,
    /// Wait until something is so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wait: Option<Condition>,
    /// Fail unless something is so, or becomes so within the step's timeout.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expect: Option<Condition>,
    /// A status that the step must be answered with, such as 422 for a form that is refused. It is then no finding.
    #[serde(default, rename = "expectStatus", skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 200, max = 599))]
    pub expect_status: Option<u16>,
    /// Skip the step if its element is not there once the page has settled, or if its `request` is answered with 404.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// How long the step may take. The default is 15s.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timeout: Option<Duration>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Goto {
    /// The path to open.
    #[schemars(length(max = 2048), pattern(PATH))]
    pub path: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    #[default]
    Get,
    Post,
    Put,
    Patch,
    Delete,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    /// GET, POST, PUT, PATCH or DELETE.
    pub method: Method,
    /// The path to call.
    #[schemars(length(max = 2048), pattern(PATH))]
    pub path: String,
    /// The text to send.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 65536))]
    pub body: Option<String>,
    /// The type of that text. The default is `application/json`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 128), pattern(r"^[ -~]+$"))]
    pub content_type: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Point {
    /// The element.
    #[schemars(length(min = 1, max = 1024))]
    pub selector: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule(
    "[has(self.value), has(self.valueFrom), has(self.totpFrom)].exists_one(given, given)",
    "give one of value, valueFrom and totpFrom"
))]
pub struct Fill {
    /// The field.
    #[schemars(length(min = 1, max = 1024))]
    pub selector: String,
    /// The text, if that is no secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 8192))]
    pub value: Option<String>,
    /// Where the text is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value_from: Option<ValueFrom>,
    /// Where the key for one-time codes is kept, in base32 or as an `otpauth://` address. The current code is typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub totp_from: Option<ValueFrom>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Select {
    /// The `select` element.
    #[schemars(length(min = 1, max = 1024))]
    pub selector: String,
    /// The option's value or its label.
    #[schemars(length(max = 1024))]
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// The checkbox or radio button.
    #[schemars(length(min = 1, max = 1024))]
    pub selector: String,
    /// With false, the box is cleared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Press {
    /// A key such as `Enter` or `Control+S`.
    #[schemars(length(min = 1, max = 64))]
    pub key: String,
    /// The element to focus first. Unset, the key goes to whatever has the focus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub selector: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Drag {
    /// The element to drag.
    #[schemars(length(min = 1, max = 1024))]
    pub selector: String,
    /// The element to drop it on.
    #[schemars(length(min = 1, max = 1024))]
    pub to: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.content) != has(self.contentFrom)", "give one of content and contentFrom"))]
pub struct Upload {
    /// The file input, or the button that opens the file chooser.
    #[schemars(length(min = 1, max = 1024))]
    pub selector: String,
    /// The file's name, whose ending gives its type.
    #[schemars(length(min = 1, max = 255))]
    pub file_name: String,
    /// The file's text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 65536))]
    pub content: Option<String>,
    /// Where the file's bytes are kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content_from: Option<ValueFrom>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(
    transform = rule("has(self.selector) || has(self.text) || has(self.url)", "give selector, text or url"),
    transform = rule(
        "has(self.selector) || !(has(self.value) || has(self.count))",
        "value and count need a selector"
    )
)]
pub struct Condition {
    /// An element that is visible.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub selector: Option<String>,
    /// Text that the element, or else the page, shows. It must not be part of a longer word or number: 1 is not in 10.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub text: Option<String>,
    /// The whole value of the field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 8192))]
    pub value: Option<String>,
    /// How many such elements are visible.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 100_000))]
    pub count: Option<u32>,
    /// With false, no such element is visible.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visible: Option<bool>,
    /// A pattern for the page's address, such as `**/orders/*`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub url: Option<String>,
}
