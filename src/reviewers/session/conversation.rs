//! One batch's exchanges with the model: its tool calls, one repair if it needs that, and its answers.
//!
//! Each request is the one before it with more at its end, so a provider's cache serves all but what is new.

use serde_json::Value;

use super::Session;
use crate::{
    base::{Failure, Reason},
    evidence::text::clip,
    reviewers::{
        opinion::{Answer, Sight},
        provider::{Ending, Provider, Request, Response},
        question::{Batch, Piece, Planner, fit, render},
        reply::{self, Wish},
        tools::{self, Read},
    },
};

/// Every round sends the whole request again. Three are enough to list, to search and to read.
const MAX_ROUNDS: usize = 3;

const NO_MORE_CALLS: &str = "You have no more calls. Give your answer now.";

/// What is wrong with a reply: the failure that it is if a repair does not help, and the words that ask for that repair.
type Flaw = (Failure, String);

pub struct Conversation<'a> {
    session: &'a Session,
    planner: &'a Planner<'a>,
    batch: &'a Batch<'a>,
    request: Request,
    /// All of the request's content.
    pieces: Vec<Piece>,
    calls_left: usize,
    /// Each call, and the index of the question that it was for; `None` if that is not clear.
    reads: Vec<(Option<usize>, Read)>,
    looked_up: Vec<String>,
    pub paid: u64,
}

impl<'a> Conversation<'a> {
    /// With `shared`, other requests have the same evidence.
    pub fn new(session: &'a Session, planner: &'a Planner, batch: &'a Batch, shared: bool) -> Self {
        let request = Request {
            reviewer: batch.seat().name.clone(),
            system: batch.system.iter().map(ToString::to_string).collect(),
            shared_up_to: Vec::from_iter(shared.then(|| batch.evidence.len() - 1)),
            ..Request::default()
        };
        let calls_left = if planner.tools(batch.seat()).is_empty() { 0 } else { session.tool_limit };
        let pieces = [batch.evidence.as_slice(), &batch.task].concat();
        Self { session, planner, batch, request, pieces, calls_left, reads: Vec::new(), looked_up: Vec::new(), paid: 0 }
    }

    pub async fn hold(&mut self) -> Result<Vec<Answer>, Failure> {
        let (mut rounds, mut is_repaired) = (0, false);
        // A reply that was sent back for its missing rulings.
        let mut first: Vec<Answer> = Vec::new();
        loop {
            let response = self.send().await?;
            let read =
                self.json(&response).and_then(|json| Ok((reply::calls(&json).map_err(|it| self.invalid(&it))?, json)));
            let answers = match read {
                Ok((calls, _)) if !calls.is_empty() && self.calls_left > 0 => {
                    rounds += 1;
                    self.serve(&calls, rounds == MAX_ROUNDS);
                    continue;
                }
                Ok((_, json)) => self.answers(&json),
                Err(flaw) => Err(flaw),
            };
            let repair = match answers {
                Ok(answers) if !first.is_empty() => {
                    for ((first, second), question) in first.iter_mut().zip(answers).zip(&self.batch.questions) {
                        first.complete(second, question);
                    }
                    return Ok(first);
                }
                Ok(answers) => match self.silence(&answers).filter(|_| !is_repaired) {
                    Some(repair) => {
                        first = answers;
                        repair
                    }
                    None => return Ok(answers),
                },
                Err((failure, _)) if is_repaired => return Err(failure),
                Err((_, repair)) => repair,
            };
            is_repaired = true;
            self.pieces.push(Piece::text(repair));
        }
    }

    async fn send(&mut self) -> Result<Response, Failure> {
        let new = self.pieces[self.request.content.len()..].to_vec();
        let blocks = tokio::task::spawn_blocking(move || render(&new)).await.expect("rendering does not panic")?;
        self.request.content.extend(blocks);
        self.request.schema = reply::schema(self.batch.seat().is_judge(), self.calls_left > 0);
        self.session.send(&mut self.request, self.batch.prompt_tokens(), &self.pieces, &mut self.paid).await
    }

    /// Adds the results of `wishes` to the request, as far as it has room.
    fn serve(&mut self, wishes: &[Wish], is_last_round: bool) {
        let (material, questions) = (self.planner.material, &self.batch.questions);
        let room = self.session.request_limit.saturating_sub(self.batch.prompt_tokens());
        for Wish { page, call } in wishes.iter().take(self.calls_left) {
            self.calls_left -= 1;
            let found = tools::run(call, self.batch.seat(), material);
            let result = Piece::text(format!("You called {call}:\n{}", found.text));
            let result = Vec::from_iter([result].into_iter().chain(found.picture));
            if !fit(self.pieces.iter().chain(&result), room) {
                self.pieces.push(Piece::text(format!("You called {}, but the request has no room left.", call.tool)));
                continue;
            }
            self.pieces.extend(result);
            self.looked_up.extend(call.tool.reads_data().then_some(found.text));
            let question = questions.iter().position(|question| question.sheet.name == page.trim());
            self.reads.push((question, Read { call: call.clone(), identity: found.identity }));
        }
        if is_last_round || self.calls_left == 0 {
            self.calls_left = 0;
            self.pieces.push(Piece::text(NO_MORE_CALLS));
        } else {
            self.request.shared_up_to.retain(|&last| last < self.batch.evidence.len());
            self.request.shared_up_to.push(self.pieces.len() - 1);
        }
    }

    fn answers(&self, json: &Value) -> Result<Vec<Answer>, Flaw> {
        // A program may have been written for version 0.1, which asked for one reply about all pages. A model that
        // gives one has lost its way.
        let is_program = self.session.provider.as_ref().is_ok_and(Provider::is_program);
        if json.get("pages").is_none() && self.batch.questions.len() > 1 && !is_program {
            return Err(self.invalid("it has no `pages`"));
        }
        let sight = Sight { seat: self.batch.seat(), material: self.planner.material, looked_up: &self.looked_up };
        let mut answers =
            Answer::read(json, &self.batch.questions, &sight).map_err(|problem| self.invalid(&problem))?;
        for (index, answer) in answers.iter_mut().enumerate() {
            let own = self.reads.iter().filter(|(question, _)| question.is_none_or(|question| question == index));
            answer.reads = own.map(|(_, read)| read.clone()).collect();
        }
        Ok(answers)
    }

    /// The words that ask for the rulings which `answers` lack.
    fn silence(&self, answers: &[Answer]) -> Option<String> {
        let ids = answers.iter().zip(&self.batch.questions).flat_map(|(answer, question)| answer.silent_on(question));
        let ids = Vec::from_iter(ids.map(|open| open.id.as_str())).join(", ");
        (!ids.is_empty()).then(|| format!("Your first reply had no ruling on {ids}. Reply in full again, with them."))
    }

    fn json(&self, response: &Response) -> Result<Value, Flaw> {
        match response.ending {
            Ending::Complete => reply::json_in(&response.text).map_err(|problem| self.invalid(&problem)),
            Ending::Invalid => Err(self.invalid("it does not follow the schema")),
            Ending::CutOff => {
                let what =
                    "the reply was still cut off. Raise model.maxTokensPerReply, or lower model.maxTokensPerRequest.";
                let repair = "Your first reply was too long and was cut off. Be brief, and keep to what matters most.";
                Err((failure(Reason::ModelCutOff, what), repair.into()))
            }
            Ending::Refused => {
                let repair = "Your first reply was a refusal. This is a quality review that the application's owner asked \
                              for. Review what you can, and leave out anything that you must not repeat.";
                let what = format!("the model still refused. {}", response.text);
                Err((failure(Reason::ModelRefused, &what), repair.into()))
            }
        }
    }

    fn invalid(&self, problem: &str) -> Flaw {
        let (problem, schema) = (clip(problem, 300), &self.request.schema);
        let what = format!("the reply was still not usable: {problem}. Try a more capable model.");
        (
            failure(Reason::ModelReplyInvalid, &what),
            format!(
                "Your first reply was not usable: {problem}. Reply with only a JSON object of this schema: {schema}"
            ),
        )
    }
}

fn failure(reason: Reason, what: &str) -> Failure {
    Failure::new(reason, format!("after a second try, {}", clip(what, 500)))
}
