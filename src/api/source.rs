//! The application's source, which reviewers may read.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ValueFrom, schema::rule};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.git) || has(self.folder)", "give git, folder or both"))]
pub struct SourceSpec {
    /// A repository to fetch it from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub git: Option<GitSource>,
    /// For `sightline run`: a folder on that machine, which then takes the place of `git`. A cluster never reads it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 1024))]
    pub folder: Option<String>,
    /// Patterns of further files that may not be read, written as in `.gitignore`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 1024)))]
    pub exclude: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GitSource {
    /// The repository's http or https address, with no password in it.
    #[schemars(length(max = 2048), pattern(r"^https?://[^/@\s]+/\S*$"))]
    pub url: String,
    /// A branch, a tag or the whole id of a commit. The default is `pullRequest.head`, or else the review's `revision`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 256))]
    pub revision: Option<String>,
    /// A token that may read the repository, or `USER:PASSWORD`. Only the review pod gets it. With
    /// `pullRequest.app`, the pull request's own repository needs none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token_from: Option<ValueFrom>,
}
