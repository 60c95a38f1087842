//! Replies that have been paid for.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    api::panel::Model,
    base::Failure,
    reviewers::{question::Question, reply::Answer},
    store::{Scope, Store},
};

#[derive(Serialize, Deserialize)]
struct Stored {
    /// The start of the run that paid.
    run: Timestamp,
    tokens: u64,
    answer: Result<Answer, Failure>,
}

pub struct Replies {
    store: Store,
    scope: Scope,
    run: Timestamp,
    model: String,
}

impl Replies {
    pub fn new(store: Store, scope: Scope, run: Timestamp, model: &Model) -> Self {
        let Model { provider, name, url, image, command, env, .. } = model;
        Self { store, scope, run, model: json!([provider, name, url, image, command, env]).to_string() }
    }

    fn key(&self, question: &Question) -> String {
        self.scope.key(&format!("replies/{}.json", question.digest(&self.model)))
    }

    /// The stored answer, and what this run paid for it before it was restarted.
    pub async fn get(&self, question: &Question) -> Result<Option<(Result<Answer, Failure>, u64)>, Failure> {
        let key = self.key(question);
        let Some(bytes) = self.store.get(&key).await? else { return Ok(None) };
        match serde_json::from_slice::<Stored>(&bytes) {
            Ok(stored) if stored.run == self.run => Ok(Some((stored.answer, stored.tokens))),
            Ok(Stored { answer: Ok(answer), .. }) => {
                // Replies are pruned by age, so one that is in use is kept young.
                self.store.put(&key, bytes).await?;
                Ok(Some((Ok(answer), 0)))
            }
            // An earlier run's failure, or a damaged record: the question is asked again.
            _ => Ok(None),
        }
    }

    pub async fn put(&self, question: &Question, answer: Result<Answer, Failure>, tokens: u64) -> Result<(), Failure> {
        self.store.put_json(&self.key(question), &Stored { run: self.run, tokens, answer }).await
    }
}
