//! The fields of a review that concern model reviewers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Duration, ValueFrom,
    schema::{keyed_by, rule},
    source::SourceSpec,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PanelSpec {
    /// The vision model that plays the reviewers and judges the criteria.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<Model>,
    /// The personas that review the screens. The inspector always runs; these need a model.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32), transform = keyed_by("name"))]
    pub reviewers: Vec<Reviewer>,
    /// How often each question is asked; the median counts, and the spread is reported. Unset, it is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 9))]
    pub samples: Option<u8>,
    /// Statements that must hold on the screens. Each is judged as met, partial or missing; a missing one blocks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 200), inner(length(min = 1, max = 2048)))]
    pub criteria: Vec<String>,
    /// A Markdown or text document. Each of its list items, or each paragraph if it has no list, is a criterion.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spec_from: Option<ValueFrom>,
    /// Pictures (PNG or JPEG) of how pages should look.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 50))]
    pub mockups_from: Vec<Mockup>,
    /// Other documents or source, as text, for the reviewers to read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 50))]
    pub context_from: Vec<ValueFrom>,
    /// The application's source. Reviewers may then search and read it, and read the pull request's diff.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceSpec>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Provider {
    #[default]
    Anthropic,
    OpenAI,
    Command,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = rule("self.provider == 'Command' || has(self.name)", "name is required"),
    transform = rule("(self.provider == 'Command') == has(self.command)", "give command if and only if the provider is Command"),
    transform = rule("self.provider == 'Command' || !(has(self.image) || has(self.env))", "image and env are for the Command provider"),
    transform = rule("self.provider != 'Command' || !(has(self.url) || has(self.apiKeyFrom))", "the Command provider takes no url or apiKeyFrom; pass them in env"),
    transform = rule("self.provider == 'Command' || has(self.url) || has(self.apiKeyFrom)", "give apiKeyFrom, or the url of your own server")
)]
pub struct Model {
    /// Anthropic (the Messages API), OpenAI (any server with /chat/completions) or Command (a program of yours).
    pub provider: Provider,
    /// The model's name, as the provider knows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 256))]
    pub name: Option<String>,
    /// The server's address, such as `http://llm.ai.svc/v1`. Unset, it is the provider's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 2048), pattern(r"^https?://[^/]"))]
    pub url: Option<String>,
    /// The API key. Only the review pod gets it, never the one that runs the browser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub api_key_from: Option<ValueFrom>,
    /// For Command in a cluster: the image that holds the program. The review Job runs in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 512))]
    pub image: Option<String>,
    /// For Command: the program and its arguments. It reads a request on stdin and writes the reply on stdout.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(min = 1, max = 64), inner(length(max = 16384)))]
    pub command: Vec<String>,
    /// For Command: the program's environment variables.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), transform = keyed_by("name"))]
    pub env: Vec<Variable>,
    /// A run that would need more tokens than this ends in an error before it spends them. Unset, there is no limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1))]
    pub max_tokens_per_run: Option<u64>,
    /// The most tokens in one request; a larger snapshot is reviewed in parts. Unset, it is 100000 for Anthropic
    /// and 24000 otherwise. With `maxTokensPerReply` it must fit the model's context window.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 2000, max = 2_000_000))]
    pub max_tokens_per_request: Option<u32>,
    /// The most tokens in one reply, thinking included. Unset, it is 16000 for Anthropic and 8000 otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 100, max = 128_000))]
    pub max_tokens_per_reply: Option<u32>,
    /// How many tools a reviewer may call for each request. Unset, it is 12; with 0, reviewers have no tools.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 50))]
    pub max_tool_calls: Option<u8>,
    /// With true, all reviewers get the same evidence and each persona follows it, outside the system prompt,
    /// so that the provider's prompt cache serves the screens to all but the first reviewer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub share_screens: bool,
    /// How many requests may be under way at once.
    #[serde(default = "four")]
    #[schemars(range(min = 1, max = 32))]
    pub concurrency: u8,
    /// How long one request may take.
    #[serde(default = "five_minutes")]
    pub timeout: Duration,
}

/// An environment variable.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("has(self.value) != has(self.valueFrom)", "give one of value and valueFrom"))]
pub struct Variable {
    /// The variable's name.
    #[schemars(length(min = 1, max = 253), pattern(r"^[^=\s]+$"))]
    pub name: String,
    /// Its value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 16384))]
    pub value: Option<String>,
    /// Where its value is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value_from: Option<ValueFrom>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = rule("!(self.name in ['all', 'criteria', 'inspector'])", "the names all, criteria and inspector are reserved"))]
pub struct Reviewer {
    /// ceo-reviewer, ciso-executive, enterprise-executive, product-qa, secops-analyst, security-auditor or
    /// ux-critic; with `personaFrom`, any name.
    #[schemars(length(min = 1, max = 63), pattern(r"^[a-z0-9]([-_a-z0-9]*[a-z0-9])?$"))]
    pub name: String,
    /// The persona: Markdown whose body is the prompt. It is read at each run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub persona_from: Option<ValueFrom>,
    /// Only these pages and flows, in place of those that the persona asks for. `*` matches any text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 200), inner(length(min = 1, max = 253)))]
    pub pages: Vec<String>,
    /// How often this reviewer is asked, in place of the spec's `samples`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 9))]
    pub samples: Option<u8>,
    /// With true, a run can pass although this reviewer gave no usable answer. An answer that it gives still counts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
}

/// A picture of how a page should look.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mockup {
    /// The page or flow that it shows.
    #[schemars(length(min = 1, max = 253))]
    pub page: String,
    #[serde(flatten)]
    pub from: ValueFrom,
}

impl PanelSpec {
    /// The schema's rule, for a spec that profiles have added to.
    pub fn lacks_model(&self) -> bool {
        let has_documents = self.spec_from.is_some() || !self.mockups_from.is_empty() || !self.context_from.is_empty();
        self.model.is_none() && (has_documents || !self.reviewers.is_empty() || !self.criteria.is_empty())
    }

    /// The user's image, if the review Job has to run in one.
    pub fn command_image(&self) -> Option<&str> {
        self.model.as_ref()?.image.as_deref()
    }
}

impl Default for Model {
    fn default() -> Self {
        serde_json::from_value(serde_json::json!({"provider": Provider::default()})).expect("the rest has defaults")
    }
}

fn four() -> u8 {
    4
}

fn five_minutes() -> Duration {
    Duration::from_secs(300)
}

/// CEL rules across these fields. They sit on the whole spec, into which the fields are flattened.
pub(super) fn rules(spec: &mut schemars::Schema) {
    rule(
        "has(self.model) || (has(self.profiles) && size(self.profiles) > 0) \
         || !((has(self.reviewers) && size(self.reviewers) > 0) \
         || (has(self.criteria) && size(self.criteria) > 0) || has(self.specFrom) \
         || (has(self.mockupsFrom) && size(self.mockupsFrom) > 0) \
         || (has(self.contextFrom) && size(self.contextFrom) > 0))",
        "reviewers, criteria, specFrom, mockupsFrom and contextFrom need a model",
    )(spec);
}
