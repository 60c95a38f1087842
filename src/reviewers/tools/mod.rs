//! What a reviewer may look up before it answers. Every tool only reads, and its result is bounded.
//!
//! A model calls tools in its JSON reply, so they work alike with every provider.

mod page;
mod source;

use std::collections::BTreeSet;

pub use page::links_in;
use serde::{Deserialize, Serialize};
pub use source::Source;

use super::{likeness::digest, material::Material, question::Piece, roster::Seat};
use crate::evidence::text::clip;

/// The most text in one result. A longer one says where to go on.
const RESULT_BYTES: usize = 8000;
const LINE_CHARACTERS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Zoom,
    Structure,
    Accessibility,
    Links,
    Replies,
    ListFiles,
    Search,
    ReadFile,
    Diff,
}

crate::display_as_serialized!(Tool);

impl Tool {
    pub const ALL: [Self; 9] = {
        use Tool::*;
        [Zoom, Structure, Accessibility, Links, Replies, ListFiles, Search, ReadFile, Diff]
    };

    /// The tools that a name in a persona's `tools` stands for: one of these, or a coding agent's own.
    pub fn named(name: &str) -> Vec<Self> {
        use Tool::*;
        match name.to_lowercase().as_str() {
            "*" => Self::ALL.into(),
            "read" => vec![Zoom, Structure, Accessibility, Links, Replies, ReadFile, Diff],
            "grep" => vec![Search],
            "glob" | "ls" => vec![ListFiles],
            own => Self::ALL.into_iter().filter(|tool| tool.to_string() == own).collect(),
        }
    }

    /// Whether this run has anything for it to read.
    pub fn is_available(self, material: &Material) -> bool {
        match self {
            Self::Zoom | Self::Structure | Self::Accessibility | Self::Links => true,
            Self::Replies => material.screens.iter().any(|screen| !screen.shot.received.is_empty()),
            Self::ListFiles | Self::Search | Self::ReadFile => material.source.is_some(),
            Self::Diff => material.source.is_some_and(Source::has_diff),
        }
    }

    /// Whether its result may be quoted as the page's data.
    pub fn reads_data(self) -> bool {
        matches!(self, Self::Accessibility | Self::Links | Self::Replies)
    }

    fn reads_source(self) -> bool {
        self >= Self::ListFiles
    }

    fn description(self) -> &'static str {
        match self {
            Self::Zoom => "a shot at full size from y `from`, or enlarged around the element or text in `query`",
            Self::Structure => "a shot's element tree with boxes and styles; all, or around `query`",
            Self::Accessibility => "a shot's accessibility tree",
            Self::Links => "a shot's links and where they lead",
            Self::Replies => "the API replies that the page received, those with `query` in their address",
            Self::ListFiles => "the source's files whose path starts with `target`",
            Self::Search => "source lines that match the regular expression `query`, below `target`",
            Self::ReadFile => "the source file `target`",
            Self::Diff => "the pull request's changes below `target`",
        }
    }
}

/// Tells a reviewer about its `tools`.
pub fn instructions(tools: &BTreeSet<Tool>, limit: usize) -> String {
    let lines: String = tools.iter().map(|tool| format!("\n- {tool}: {}", tool.description())).collect();
    format!(
        "To check something first, fill `calls` and leave `pages` empty; you are asked again with the results. You have \
         {limit} calls, so ask only for what could change your judgement, and all at once. `page` is the page that a \
         call is for, `target` a shot's id, any page's name or a path, and `from` the first line wanted, or 0.{lines}"
    )
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Call {
    pub tool: Tool,
    #[serde(default)]
    pub target: String,
    #[serde(default)]
    pub query: String,
    #[serde(default)]
    pub from: i64,
}

impl std::fmt::Display for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.tool)?;
        for given in [&self.target, &self.query].into_iter().filter(|given| !given.is_empty()) {
            write!(f, " {:?}", clip(given, 200))?;
        }
        if self.from > 0 { write!(f, " from {}", self.from) } else { Ok(()) }
    }
}

/// A call that an answer rests on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Read {
    pub call: Call,
    /// The answer holds while the call gives this.
    pub identity: String,
}

pub struct Found {
    pub text: String,
    pub picture: Option<Piece>,
    pub identity: String,
}

impl Found {
    fn text(text: String) -> Self {
        Self { identity: digest([&text]), text, picture: None }
    }
}

/// A call that cannot be served gives a sentence that says why.
pub fn run(call: &Call, seat: &Seat, material: &Material) -> Found {
    let found = match material.source {
        _ if !seat.persona.tools.contains(&call.tool) || !call.tool.is_available(material) => {
            Err("you do not have this tool".into())
        }
        Some(source) if call.tool.reads_source() => source.run(call).map(Found::text),
        _ => page::run(call, seat, material),
    };
    found.unwrap_or_else(|problem| Found::text(format!("Not done: {problem}.")))
}

/// As many of `lines` as one result holds, beginning with the line `from`.
fn excerpt(lines: impl IntoIterator<Item = String>, from: i64) -> String {
    let (mut text, skipped) = (String::new(), usize::try_from(from).unwrap_or(0).saturating_sub(1));
    for (index, line) in lines.into_iter().enumerate().skip(skipped) {
        let line = clip(&line, LINE_CHARACTERS);
        if text.len() + line.len() > RESULT_BYTES {
            return format!("{text}It goes on from {}.", index + 1);
        }
        text.extend([&line, "\n"]);
    }
    if text.is_empty() { "Nothing.".into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_result_is_cut_and_can_be_continued_with_nothing_lost() {
        let lines = || (1..=900).map(|number| format!("line {number:05}"));
        let first = excerpt(lines(), 0);
        assert!(first.len() < RESULT_BYTES + 30 && first.ends_with("line 00727\nIt goes on from 728."), "{first}");
        assert!(excerpt(lines(), 728).starts_with("line 00728\n"));
        assert_eq!((excerpt(lines(), 901), excerpt(lines(), -1)), ("Nothing.".into(), first));
    }
}
