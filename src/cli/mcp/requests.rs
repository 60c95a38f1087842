//! What an agent can ask. Nothing here approves or waives.

use std::path::PathBuf;

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};

use crate::{base::Failure, evidence::Severity};

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Review {
    /// The page to review. With `files`, it takes the place of their target's address.
    pub url: Option<String>,
    /// YAML files with one AcceptanceReview and its Secrets.
    pub files: Vec<PathBuf>,
    /// Without `files`: statements that must be true on the page, for a model to judge.
    pub expect: Vec<String>,
    /// Without `files`: any of desktop, tablet and mobile, or sizes such as 1280x720. The default is those three.
    pub viewports: Vec<String>,
    /// Without `files`: personas to ask too, such as ux-critic or product-qa.
    pub reviewers: Vec<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct List {
    /// The review's name. The default is the one that ran last.
    pub review: Option<String>,
    /// Only this severity and above.
    pub severity: Option<Severity>,
    /// Only those on this page or flow.
    pub page: Option<String>,
    /// Only those that fail the gate.
    pub blocking: bool,
    /// How many to pass over.
    pub offset: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Get {
    /// Such as VIS-001.
    pub id: String,
    /// The review's name. The default is the one that ran last.
    pub review: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Recheck {
    /// The findings that you have fixed. The default is those that block.
    pub ids: Vec<String>,
    /// The review's name. The default is the one that ran last.
    pub review: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Compare {
    /// The review's name. The default is the one that ran last.
    pub review: Option<String>,
    /// The earlier run. The default is the one before `after`.
    pub before: Option<u32>,
    /// The later run. The default is the latest.
    pub after: Option<u32>,
    /// Also show this finding's place, or this whole shot, in both runs.
    pub show: Option<String>,
}

pub enum Request {
    Review(Review),
    List(List),
    Get(Get),
    Recheck(Recheck),
    Compare(Compare),
}

impl Request {
    /// `None` if there is no such tool.
    pub fn read(tool: &str, arguments: JsonObject) -> Option<Result<Self, Failure>> {
        fn typed<T: DeserializeOwned>(arguments: JsonObject) -> Result<T, Failure> {
            serde_path_to_error::deserialize(serde_json::Value::Object(arguments))
                .map_err(|error| Failure::invalid(error.to_string()))
        }
        Some(match tool {
            "review" => typed(arguments).map(Self::Review),
            "list_findings" => typed(arguments).map(Self::List),
            "get_finding" => typed(arguments).map(Self::Get),
            "recheck" => typed(arguments).map(Self::Recheck),
            "compare" => typed(arguments).map(Self::Compare),
            _ => return None,
        })
    }
}

pub fn tools() -> Vec<Tool> {
    fn tool<T: JsonSchema + 'static>(name: &'static str, only_reads: bool, description: &'static str) -> Tool {
        let annotations = ToolAnnotations::new().read_only(only_reads);
        Tool::new(name, description, JsonObject::new()).with_input_schema::<T>().annotate(annotations)
    }
    vec![
        tool::<Review>(
            "review",
            false,
            "Capture a running page, or all that a review's file lists, and judge it. Gives the verdict and the findings.",
        ),
        tool::<List>("list_findings", true, "List the latest run's findings, one a line, the most important first."),
        tool::<Get>("get_finding", true, "Get one finding in full, with its selectors and a picture of its place."),
        tool::<Recheck>(
            "recheck",
            false,
            "After a fix, capture and judge only the pages of these findings again. Says which are fixed, and what is new.",
        ),
        tool::<Compare>(
            "compare",
            true,
            "Compare two runs: the findings that came and went, the shots that changed, and one place before and after.",
        ),
    ]
}
