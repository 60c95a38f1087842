//! The pull request under review.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ValueFrom, names::shorten, schema::rule};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.tokenFrom) != has(self.app)", "give one of tokenFrom and app"))]
#[schemars(transform = rule(
    "!has(self.app) || !has(self.apiUrl) || !self.apiUrl.matches('/api/v1/*$')",
    "only GitHub has apps, so give Gitea and Forgejo tokenFrom",
))]
pub struct PullRequest {
    /// The repository, as `owner/name`.
    #[schemars(length(max = 140), pattern(r"^[-_A-Za-z0-9][-_.A-Za-z0-9]*/[-_.A-Za-z0-9]*[-_A-Za-z0-9]$"))]
    pub repository: String,
    /// The pull request's number.
    #[schemars(range(min = 1))]
    pub number: u32,
    /// The whole id of the commit that is reviewed. If the pull request has moved on from it, nothing is posted.
    #[schemars(length(max = 64), pattern(r"^[0-9a-f]{40}([0-9a-f]{24})?$"))]
    pub head: String,
    /// A token that may read the pull request and write reviews, and statuses for `commitStatus`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token_from: Option<ValueFrom>,
    /// A GitHub App to act as, in place of a token. It must be installed in the repository.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub app: Option<GitHubApp>,
    /// Submit the review, and let it request changes. Otherwise it stays pending, for the token's owner to read and
    /// submit. An app, Gitea and Forgejo post it as a comment instead.
    #[serde(default)]
    pub submit: bool,
    /// The API's address. For GitHub Enterprise Server it is `https://HOST/api/v3`. One that ends with `/api/v1` is
    /// taken for Gitea or Forgejo.
    #[serde(default = "github")]
    #[schemars(length(max = 2048), pattern(r"^https?://[^/\s]+(/\S*)?$"))]
    pub api_url: String,
    /// Put the report's signed link into the review and the status. Whoever reads those can then open the report.
    #[serde(default)]
    pub link_report: bool,
    /// Also set a status on the commit. `{}` is enough.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit_status: Option<CommitStatus>,
    /// The most flows to run. Those past it are reported as skipped.
    #[serde(default = "most_flows")]
    #[schemars(range(min = 1, max = 50))]
    pub max_flows: u32,
    /// The most inline comments. Findings past it go into the review's body.
    #[serde(default = "most_comments")]
    #[schemars(range(max = 30))]
    pub max_comments: u32,
}

impl PullRequest {
    pub fn is_on_gitea(&self) -> bool {
        self.api_url.trim_end_matches('/').ends_with("/api/v1")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GitHubApp {
    /// The app's client ID, from its settings page.
    #[schemars(length(min = 1, max = 64))]
    pub client_id: String,
    /// One of the app's private keys, as GitHub gives it.
    pub private_key_from: ValueFrom,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CommitStatus {
    /// The status's name, as branch protection refers to it. No two reviews of a commit may share one. The default is
    /// `sightline/NAMESPACE/NAME`, and `sightline/NAME` for `sightline run`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 255))]
    pub context: Option<String>,
}

impl CommitStatus {
    pub fn context_of(&self, review: &str) -> String {
        self.context.clone().unwrap_or_else(|| shorten(&format!("sightline/{review}"), 255))
    }
}

fn github() -> String {
    "https://api.github.com".into()
}

fn most_flows() -> u32 {
    50
}

fn most_comments() -> u32 {
    30
}
