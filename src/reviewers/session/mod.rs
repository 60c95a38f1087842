//! Gets questions answered: from the store if possible, and otherwise from the model, within the run's limits.

mod budget;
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

use self::{budget::Budget, replies::Replies};
use super::{
    provider::{Block, Ending, Provider, Request, Response, ends_the_session, token_limits},
    question::{Question, render, tokens_in},
    reply::Answer,
};
use crate::{
    api::{Sources, panel::Model},
    base::{Failure, Progress, Reason},
    evidence::text::clip,
    store::{Scope, Store},
};

/// A shared prompt of this many tokens is worth waiting for a provider to cache.
const WORTH_CACHING: u32 = 2000;

type Answered = Result<Answer, Failure>;

/// One run's dealings with the model.
pub struct Session {
    /// A missing key fails each reviewer, so that optional ones do not take the run with them.
    provider: Result<Provider, Failure>,
    replies: Replies,
    budget: Budget,
    slots: Semaphore,
    halted: OnceLock<Failure>,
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
        }
    }

    /// Tokens paid for so far.
    pub fn tokens(&self) -> u64 {
        self.budget.spent()
    }

    /// An answer or a failure for each question. It fails as a whole only if the store does.
    pub(super) async fn answer(&self, questions: &[Question], progress: &Progress) -> Result<Vec<Answered>, Failure> {
        let mut known = Vec::new();
        for question in questions {
            let stored = self.replies.get(question).await?;
            self.budget.spend(stored.as_ref().map_or(0, |(_, tokens)| *tokens));
            known.push(stored.map(|(answer, _)| answer));
        }
        self.refuse_what_is_too_dear(questions, &mut known);

        // A provider's cache serves a prefix only once a request with it has been answered, so that one goes first.
        let mut prefixes: HashMap<String, (usize, OnceCell<()>)> = HashMap::new();
        for (question, _) in questions.iter().zip(&known).filter(|(_, known)| known.is_none()) {
            prefixes.entry(question.prefix()).or_default().0 += 1;
        }
        let (documents, done) = (OnceCell::new(), AtomicUsize::new(0));
        let (prefixes, documents, done) = (&prefixes, &documents, &done);
        progress.step("Asking the reviewers", "", 0, questions.len());
        let mut work = Vec::new();
        for (question, known) in questions.iter().zip(known) {
            work.push(async move {
                let answer = match known {
                    Some(known) => known,
                    None => {
                        let (sharers, screens) = &prefixes[&question.prefix()];
                        let documents = Some(documents).filter(|_| tokens_in(&question.system[0]) >= WORTH_CACHING);
                        first_alone(documents, first_alone(Some(screens), self.ask(question, *sharers > 1))).await?
                    }
                };
                progress.step(
                    "Asking the reviewers",
                    &question.reviewer,
                    done.fetch_add(1, Relaxed) + 1,
                    questions.len(),
                );
                Ok(answer)
            });
        }
        try_join_all(work).await
    }

    /// The required reviewers are asked all or not at all; each optional one then, if what is left suffices.
    fn refuse_what_is_too_dear(&self, questions: &[Question], known: &mut [Option<Answered>]) {
        let mut groups: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
        for (index, question) in questions.iter().enumerate().filter(|(index, _)| known[*index].is_none()) {
            groups.entry(question.optional.then_some(&question.reviewer)).or_default().push(index);
        }
        let mut planned = 0;
        for (optional, group) in groups {
            let cost: u64 = group.iter().map(|&index| self.budget.estimate(questions[index].tokens())).sum();
            let allowed = self.budget.allows(planned + cost);
            if allowed.is_ok() || optional.is_none() {
                planned += cost;
            }
            if let Err(failure) = allowed {
                group.into_iter().for_each(|index| known[index] = Some(Err(failure.clone())));
            }
        }
    }

    async fn ask(&self, question: &Question, shared: bool) -> Result<Answered, Failure> {
        let _slot = self.slots.acquire().await.expect("it is never closed");
        let mut tokens = 0;
        let answer = self.ask_and_repair(question, shared, &mut tokens).await;
        if answer.is_ok() || tokens > 0 {
            self.replies.put(question, answer.clone(), tokens).await?;
        }
        Ok(answer)
    }

    async fn ask_and_repair(&self, question: &Question, shared: bool, tokens: &mut u64) -> Answered {
        let pieces = [question.part.pieces.as_slice(), &question.task].concat();
        let mut request = Request {
            reviewer: question.reviewer.clone(),
            system: question.system.iter().map(ToString::to_string).collect(),
            content: tokio::task::spawn_blocking(move || render(&pieces)).await.expect("rendering does not panic")?,
            shared_up_to: shared.then(|| question.part.pieces.len() - 1),
            schema: question.expected.schema(),
            max_tokens: 0,
        };
        match read(question, &self.send(question, &mut request, tokens).await?) {
            Ok(answer) => return Ok(answer),
            Err((_, repair)) => request.content.push(Block::Text(repair)),
        }
        read(question, &self.send(question, &mut request, tokens).await?).map_err(|(failure, _)| failure)
    }

    async fn send(&self, question: &Question, request: &mut Request, paid: &mut u64) -> Result<Response, Failure> {
        let provider = self.provider.as_ref().map_err(Failure::clone)?;
        let hold = self.budget.hold(question.tokens()).await?;
        if let Some(failure) = self.halted.get() {
            return Err(failure.clone());
        }
        request.max_tokens = hold.max_reply;
        let response = provider.send(request).await.inspect_err(|failure| {
            if ends_the_session(failure) {
                self.halted.get_or_init(|| failure.clone());
            }
        })?;
        let estimate = u64::from(question.tokens() + tokens_in(&response.text));
        let tokens = response.usage.map_or(estimate, |usage| usage.input_tokens.saturating_add(usage.output_tokens));
        self.budget.spend(tokens);
        *paid = paid.saturating_add(tokens);
        // Ollama drops what exceeds its context without a word. The estimate is high, but not by this much.
        let text: u32 = question.part.pieces.iter().filter(|piece| !piece.is_picture()).map(|piece| piece.tokens).sum();
        let counted = response.usage.map(|usage| usage.input_tokens).filter(|_| provider.counts_every_token());
        if let Some(counted) = counted.filter(|counted| (1..u64::from(text / 2)).contains(counted)) {
            let message = format!(
                "the model read only {counted} tokens of a request of about {}, so its server has cut it. \
                 Enlarge the server's context or lower model.maxTokensPerRequest.",
                question.tokens()
            );
            return Err(Failure::new(Reason::ModelContextTooSmall, message));
        }
        Ok(response)
    }
}

/// The answer; or the failure that it is if a repair does not help, and the words that ask for that repair.
fn read(question: &Question, response: &Response) -> Result<Answer, (Failure, String)> {
    let failure = |reason, what: &str| Failure::new(reason, format!("after a second try, {}", clip(what, 500)));
    let problem = match response.ending {
        Ending::Complete => match question.expected.read(&response.text) {
            Ok(answer) => return Ok(answer),
            Err(problem) => clip(&problem, 300),
        },
        Ending::Invalid => "it does not follow the schema".into(),
        Ending::CutOff => {
            let what =
                "the reply was still cut off. Raise model.maxTokensPerReply, or lower model.maxTokensPerRequest.";
            let repair = "Your first reply was too long and was cut off. Be brief, and keep to what matters most.";
            return Err((failure(Reason::ModelCutOff, what), repair.into()));
        }
        Ending::Refused => {
            let repair = "Your first reply was a refusal. This is a quality review that the application's owner asked \
                          for. Review what you can, and leave out anything that you must not repeat.";
            return Err((
                failure(Reason::ModelRefused, &format!("the model still refused. {}", response.text)),
                repair.into(),
            ));
        }
    };
    let schema = question.expected.schema();
    Err((
        failure(
            Reason::ModelReplyInvalid,
            &format!("the reply was still not usable: {problem}. Try a more capable model."),
        ),
        format!("Your first reply was not usable: {problem}. Reply with only a JSON object of this schema: {schema}"),
    ))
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
