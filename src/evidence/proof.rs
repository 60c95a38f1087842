//! What a page has to prove before it can pass, and the evidence for it.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the four things that each page proves, in the order in which they depend on one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Claim {
    /// The browser ended at the page that it was sent to.
    Arrived,
    /// The page's own scripts, style sheets and data came and were used.
    Loaded,
    /// It is the application, and not an error, a stand-in, raw data or an empty shell.
    Application,
    /// All of it was inspected.
    Inspected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Proven,
    Failed,
    /// The page did not get far enough to tell.
    Unknown,
}

crate::display_as_serialized!(Claim, Outcome);

/// What one page or flow proved, over all its shots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PageProof {
    pub page: String,
    pub arrived: Outcome,
    pub loaded: Outcome,
    pub application: Outcome,
    pub inspected: Outcome,
    /// Why each claim that failed did.
    pub refusals: Vec<Refusal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Refusal {
    pub claim: Claim,
    /// The rule of the issue that blocks, or the reason why the run has no verdict.
    pub reason: String,
    /// What was seen, and the line of the spec that would say that it is meant.
    pub message: String,
    /// The shots that show it. None of them becomes a baseline.
    pub shots: BTreeSet<String>,
}

impl PageProof {
    pub fn outcomes(&self) -> [Outcome; 4] {
        [self.arrived, self.loaded, self.application, self.inspected]
    }
}

/// How many pages were taken, of those that the spec lists and discovery found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Coverage {
    pub taken: u32,
    /// A site may have more: the links of the pages that were left out are not followed.
    pub found: u32,
}

impl std::fmt::Display for Coverage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {}", self.taken, super::text::count(self.found as usize, "page"))
    }
}

/// What a page shows between the site's header and footer. Counting stops once there is plainly enough.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Content {
    /// Such as `text/html`.
    pub media_type: String,
    pub title: String,
    pub fill: Fill,
    /// Of running text and links, without headings, labels and buttons.
    pub words: u32,
    /// Rows, entries of lists and thumbnails.
    pub items: u32,
    /// Large pictures, and masked elements.
    pub pictures: u32,
    pub fields: u32,
    /// Links and buttons.
    pub actions: u32,
    /// Whether the page has a header, a menu or a footer.
    pub framed: bool,
    /// The selector of a place that is there to be filled, and is not.
    pub vacancy: Option<String>,
    /// The first blocks of text, without what is masked.
    pub lines: Vec<Line>,
    /// The first line of each message that is marked up as an error, wherever it is.
    pub alerts: Vec<Line>,
    /// Those of a dialog that covers the page.
    pub dialog: Vec<Line>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Fill {
    /// There is no content.
    Empty,
    /// There is too little to show that all of it came.
    Sparse,
    #[default]
    Full,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Line {
    pub text: String,
    pub heading: bool,
    /// Whether it is marked up as an error.
    pub alert: bool,
}
