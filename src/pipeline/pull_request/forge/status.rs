//! Sets a commit's status, once however often this is tried.

use jiff::Timestamp;
use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Forge, review::again_if_unsure};
use crate::{
    base::{Failure, Reason},
    evidence::text::{clip, one_line},
};

const APPROVED: &str = ", approved";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Pending,
    Success,
    Failure,
    Error,
}

/// What one run has to say of its commit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub context: String,
    pub state: State,
    pub run: u32,
    pub started_at: Timestamp,
    pub is_approved: bool,
    pub summary: String,
    pub link: Option<String>,
}

impl Status {
    fn body(&self) -> Value {
        let approved = if self.is_approved { APPROVED } else { "" };
        // GitHub refuses characters of four bytes here.
        let said =
            one_line(&format!("Run {}{approved}: {}", self.run, self.summary)).replace(|c: char| c.len_utf8() > 3, "?");
        let mut body = json!({"state": self.state, "context": self.context, "description": clip(&said, 140)});
        if let Some(link) = &self.link {
            body["target_url"] = link.as_str().into();
        }
        body
    }

    /// Whether `set` comes from a later run. A review that is made anew counts from 1 again, so the time is asked too.
    fn is_overtaken_by(&self, set: &Value) -> bool {
        let run = set["description"].as_str().and_then(|text| text.strip_prefix("Run ")?.split([':', ',']).next());
        let at = set["created_at"].as_str().and_then(|at| at.parse::<Timestamp>().ok());
        self.state != State::Pending
            && run.and_then(|run| run.parse().ok()) > Some(self.run)
            && at.is_some_and(|at| at.as_second() >= self.started_at.as_second())
    }
}

impl Forge {
    pub async fn set_status(&self, status: &Status) -> Result<(), Failure> {
        again_if_unsure(|| self.try_status(status.clone())).await
    }

    async fn try_status(&self, mut status: Status) -> Result<(), Failure> {
        let newest_first = self.dialect.statuses(self).await?;
        let set = newest_first.into_iter().find(|set| set["context"] == status.context);
        match self.at_head().await {
            // A commit that the pull request has left gets no status, unless one that it has must be put right.
            Err(moved) if moved.reason == Reason::HeadMoved => match status.state {
                _ if set.is_none() => return Ok(()),
                State::Success => (status.state, status.summary) = (State::Error, moved.message),
                _ => {}
            },
            Err(failure) if status.state == State::Success => return Err(failure),
            _ => {}
        }
        let wanted = status.body();
        let is_wanted = |set: &Value| ["state", "description"].iter().all(|field| set[field] == wanted[field]);
        if set.is_some_and(|set| is_wanted(&set) || status.is_overtaken_by(&set)) {
            return Ok(());
        }
        self.call(Method::POST, &self.within(&format!("statuses/{}", self.pull.head)), Some(&wanted)).await.map(drop)
    }
}
