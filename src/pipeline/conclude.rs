//! Turns an assessment into a judgement: `run.json`, the reports, and the index that will seal them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Host, order::ReviewOrder};
use crate::{
    api::request::Approval,
    evidence::{Failure, Finding, comparison::Comparison, panel::Panel, run::Accepted},
    store::RunIndex,
};

/// Everything that was found in a snapshot, before the gate.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Assessment {
    pub findings: Vec<Finding>,
    pub comparison: Option<Comparison>,
    pub panel: Option<Panel>,
    /// What `gate.newOnly` may excuse.
    pub accepted: Vec<Accepted>,
    /// The approvals of this run. Each makes one more judgement.
    pub approvals: Vec<Approval>,
    pub notes: Vec<String>,
    /// Why the run cannot have a verdict.
    pub error: Option<Failure>,
}

/// What a run keeps so that it can be judged again with no browser and no model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub order: ReviewOrder,
    pub assessment: Assessment,
}

impl Record {
    pub const FILE: &str = "assessment.json";
}

/// Judges `record`, writes it, `run.json` and the reports into `folder`, and uploads the folder.
/// The caller seals the index with [`Store::seal_run`](crate::store::Store::seal_run).
pub async fn conclude(_record: &Record, _host: &Host, _folder: &Path) -> Result<RunIndex, Failure> {
    Err(Failure::new("NotJudged", "no run"))
}
