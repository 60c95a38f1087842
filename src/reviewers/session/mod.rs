//! Gets questions answered: from the store if possible, and otherwise from the model, within the run's limits.

mod budget;
mod conversation;
mod replies;

use std::{
    collections::{BTreeMap, HashMap},
    pin::pin,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use futures::future::try_join_all;
use jiff::Timestamp;
use tokio::sync::{OnceCell, Semaphore};

use self::{
    budget::Budget,
    conversation::Conversation,
    replies::{Recalled, Replies},
};
use super::{
    opinion::Answer,
    provider::{Provider, Request, Response, ends_the_session, token_limits, tool_limit},
    question::{Batch, Piece, Planner, Question, tokens_in},
};
use crate::{
    api::{Sources, panel::Model},
    base::{Failure, Progress, Reason},
    store::{Scope, Store},
};

/// A shared prompt of this many tokens is worth waiting for a provider to cache.
const WORTH_CACHING: u32 = 2500;

type Answered = Result<Answer, Failure>;

/// One run's dealings with the model.
pub struct Session {
    /// A missing key fails each reviewer, so that optional ones do not take the run with them.
    provider: Result<Provider, Failure>,
    replies: Replies,
    budget: Budget,
    slots: Semaphore,
    halted: OnceLock<Failure>,
    request_limit: u32,
    tool_limit: usize,
}

impl Session {
    /// `run` is when the run began, which a restarted worker shares with the one before it.
    pub fn new(model: &Model, sources: &Sources, store: Store, scope: Scope, run: Timestamp) -> Self {
        Self {
            provider: Provider::new(model, sources),
            replies: Replies::new(store, scope, run, model),
            budget: Budget::new(model.max_tokens_per_run, token_limits(model).1),
            slots: Semaphore::new(model.concurrency.max(1).into()),
            halted: OnceLock::new(),
            request_limit: token_limits(model).0,
            tool_limit: tool_limit(model),
        }
    }

    /// Tokens paid for so far.
    pub fn tokens(&self) -> u64 {
        self.budget.spent()
    }

    /// An answer or a failure for each question. It fails as a whole only if the store does.
    pub(super) async fn answer(
        &self,
        planner: &Planner<'_>,
        questions: &[Question<'_>],
        progress: &Progress,
    ) -> Result<Vec<Answered>, Failure> {
        let (mut known, mut unanswered, mut outdated) = (Vec::new(), Vec::new(), Vec::new());
        for question in questions {
            let earlier = match self.replies.get(question, planner.material).await? {
                Recalled::Answer(answer, tokens) => {
                    self.budget.spend(tokens);
                    known.push(Some(answer));
                    continue;
                }
                Recalled::Outdated(answer) => Some(answer),
                Recalled::Nothing => None,
            };
            known.push(None);
            unanswered.push(question);
            outdated.push(earlier);
        }
        let batches = planner.batches(&unanswered);

        // A provider's cache serves a prefix only once a request with it has been answered, so that one goes first.
        let mut prefixes: HashMap<String, (usize, OnceCell<()>)> = HashMap::new();
        for batch in &batches {
            prefixes.entry(batch.prefix()).or_default().0 += 1;
        }
        let (documents, done, total) = (OnceCell::new(), AtomicUsize::new(0), batches.len());
        let (prefixes, documents, done) = (&prefixes, &documents, &done);
        progress.step("Asking the reviewers", "", 0, total);
        let (mut work, mut outdated) = (Vec::new(), outdated.into_iter());
        for (batch, refusal) in batches.iter().zip(self.refusals(&batches)) {
            let earlier = Vec::from_iter(outdated.by_ref().take(batch.questions.len()));
            work.push(async move {
                let answers = match refusal {
                    Some(failure) => vec![Err(failure); batch.questions.len()],
                    None => {
                        let (sharers, screens) = &prefixes[&batch.prefix()];
                        let documents = Some(documents).filter(|_| tokens_in(&batch.system[0]) >= WORTH_CACHING);
                        first_alone(
                            documents,
                            first_alone(Some(screens), self.ask(planner, batch, &earlier, *sharers > 1)),
                        )
                        .await?
                    }
                };
                progress.step("Asking the reviewers", &batch.seat().name, done.fetch_add(1, Relaxed) + 1, total);
                Ok::<_, Failure>(answers)
            });
        }
        let mut new = try_join_all(work).await?.into_iter().flatten();
        Ok(known.into_iter().map(|known| known.or_else(|| new.next()).expect("each question is in a batch")).collect())
    }

    /// Why each batch is too dear, if it is. The required reviewers are asked all or not at all; each optional one then,
    /// if what is left suffices.
    fn refusals(&self, batches: &[Batch]) -> Vec<Option<Failure>> {
        let mut groups: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
        for (index, seat) in batches.iter().map(Batch::seat).enumerate() {
            groups.entry(seat.optional.then_some(&seat.name)).or_default().push(index);
        }
        let (mut planned, mut refusals) = (0, vec![None; batches.len()]);
        for (optional, group) in groups {
            let cost: u64 = group.iter().map(|&index| self.budget.estimate(batches[index].tokens())).sum();
            let allowed = self.budget.allows(planned + cost);
            if allowed.is_ok() || optional.is_none() {
                planned += cost;
            }
            group.into_iter().for_each(|index| refusals[index] = allowed.clone().err());
        }
        refusals
    }

    async fn ask(
        &self,
        planner: &Planner<'_>,
        batch: &Batch<'_>,
        earlier: &[Option<Answer>],
        shared: bool,
    ) -> Result<Vec<Answered>, Failure> {
        let _slot = self.slots.acquire().await.expect("it is never closed");
        let mut conversation = Conversation::new(self, planner, batch, shared);
        let answers: Vec<Answered> = match conversation.hold().await {
            Ok(mut answers) => {
                for (answer, earlier) in answers.iter_mut().zip(earlier) {
                    earlier.iter().for_each(|earlier| answer.follow(earlier));
                }
                answers.into_iter().map(Ok).collect()
            }
            Err(failure) => vec![Err(failure); batch.questions.len()],
        };
        if conversation.paid > 0 || answers[0].is_ok() {
            for (index, answer) in answers.iter().enumerate() {
                let paid = if index == 0 { conversation.paid } else { 0 };
                self.replies.put(batch.questions[index], answer.clone(), earlier[index].as_ref(), paid).await?;
            }
        }
        Ok(answers)
    }

    /// Sends `request`, which has `prompt` tokens beside its `content`, and adds what it cost to `paid`.
    async fn send(
        &self,
        request: &mut Request,
        prompt: u32,
        content: &[Piece],
        paid: &mut u64,
    ) -> Result<Response, Failure> {
        let provider = self.provider.as_ref().map_err(Failure::clone)?;
        let text: u32 = content.iter().filter(|piece| !piece.is_picture()).map(|piece| piece.tokens).sum();
        let input = prompt + content.iter().map(|piece| piece.tokens).sum::<u32>();
        let hold = self.budget.hold(input).await?;
        if let Some(failure) = self.halted.get() {
            return Err(failure.clone());
        }
        request.max_tokens = hold.max_reply;
        let response = provider.send(request).await.inspect_err(|failure| {
            if ends_the_session(failure) {
                self.halted.get_or_init(|| failure.clone());
            }
        })?;
        let estimate = u64::from(input + tokens_in(&response.text));
        let tokens = response.usage.map_or(estimate, |usage| usage.input_tokens.saturating_add(usage.output_tokens));
        self.budget.spend(tokens);
        *paid = paid.saturating_add(tokens);
        // Ollama drops what exceeds its context without a word. The estimate is high, but not by this much.
        // A user's program may leave cached tokens out of its count.
        let counted = response.usage.map(|usage| usage.input_tokens).filter(|_| !provider.is_program());
        if let Some(counted) = counted.filter(|counted| (1..u64::from(text / 2)).contains(counted)) {
            let message = format!(
                "the model read only {counted} tokens of a request of about {input}, so its server has cut it. \
                 Enlarge the server's context or lower model.maxTokensPerRequest."
            );
            return Err(Failure::new(Reason::ModelContextTooSmall, message));
        }
        Ok(response)
    }
}

/// Runs `work`. The first to come to `gate` runs alone, and the others wait for it.
async fn first_alone<T>(gate: Option<&OnceCell<()>>, work: impl Future<Output = T>) -> T {
    let (mut work, mut result) = (pin!(work), None);
    if let Some(gate) = gate {
        gate.get_or_init(|| async { result = Some(work.as_mut().await) }).await;
    }
    match result {
        Some(result) => result,
        None => work.await,
    }
}
