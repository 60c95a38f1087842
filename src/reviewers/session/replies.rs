//! Replies that have been paid for.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    api::panel::Model,
    base::Failure,
    reviewers::{material::Material, opinion::Answer, question::Question},
    store::{Scope, Store},
};

#[derive(Serialize, Deserialize)]
struct Stored {
    /// The start of the run that paid.
    run: Timestamp,
    tokens: u64,
    answer: Result<Answer, Failure>,
    /// With a failure, the answer that it was to replace.
    outdated: Option<Answer>,
}

/// What the store has for a question.
pub enum Recalled {
    /// With what this run paid for it before it was restarted.
    Answer(Result<Answer, Failure>, u64),
    /// The page is the same, but something else that the answer rests on is not.
    Outdated(Answer),
    Nothing,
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

    pub async fn get(&self, question: &Question<'_>, material: &Material<'_>) -> Result<Recalled, Failure> {
        let key = self.key(question);
        let Some(bytes) = self.store.get(&key).await? else { return Ok(Recalled::Nothing) };
        Ok(match serde_json::from_slice::<Stored>(&bytes) {
            Ok(stored) if stored.run == self.run => Recalled::Answer(stored.answer, stored.tokens),
            Ok(Stored { answer: Ok(answer), .. }) if answer.holds(question, material) => {
                // Replies are pruned by age, so one that is in use is kept young.
                self.store.put(&key, bytes).await?;
                Recalled::Answer(Ok(answer), 0)
            }
            Ok(Stored { answer: Ok(answer), .. } | Stored { outdated: Some(answer), .. }) => Recalled::Outdated(answer),
            // An earlier run's failure, or a damaged record.
            _ => Recalled::Nothing,
        })
    }

    pub async fn put(
        &self,
        question: &Question<'_>,
        answer: Result<Answer, Failure>,
        earlier: Option<&Answer>,
        tokens: u64,
    ) -> Result<(), Failure> {
        let outdated = earlier.filter(|_| answer.is_err()).cloned();
        self.store.put_json(&self.key(question), &Stored { run: self.run, tokens, answer, outdated }).await
    }
}
