//! Plain types: what a capture saw, what was found in it, and how a run ended.

pub mod approval;
pub mod change;
pub mod comparison;
pub mod explored;
mod finding;
pub mod fix_loop;
pub mod image;
mod issue;
mod issue_group;
pub mod ledger;
pub mod manifest;
pub mod memory;
pub mod page;
pub mod panel;
pub mod proof;
pub mod pull_request;
mod rect;
pub mod run;
pub mod settings;
mod snapshot;
pub mod suite;
pub mod text;

pub use approval::Approval;
pub use finding::{Category, Finding, INSPECTOR, Occurrence, Severity, SourceLine, Weight, Widths};
pub use image::Image;
pub use issue_group::IssueGroup;
pub use manifest::{Manifest, Shot};
pub use rect::Rect;
pub use run::{Issue, Run, Verdict};
pub use snapshot::{Snapshot, read_json};

/// The version of `manifest.json`, `run.json` and the store's records. It rises only when an older reader would misread.
pub const FORMAT_VERSION: u32 = 1;
