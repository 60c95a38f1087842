//! The ways to reach a model. Each turns one [`Request`] into one [`Response`].

mod anthropic;
mod command;
mod http;
mod openai;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    api::{Sources, panel, panel::Model},
    base::{Failure, Reason, Redactor},
    evidence::text::{clip, one_line},
};

/// No model writes this much; a server or program that does is broken.
const MAX_RESPONSE_BYTES: usize = 8 << 20;

/// A shorter secret may be an ordinary word, and taking that out of a reply would change what it says.
const SHORTEST_KEY: usize = 12;

pub enum Block {
    Text(String),
    Image(Picture),
}

pub struct Picture {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Picture {
    fn base64(&self) -> String {
        BASE64_STANDARD.encode(&self.bytes)
    }
}

#[derive(Default)]
pub struct Request {
    pub reviewer: String,
    /// The system prompt. Its first piece is the same for every reviewer.
    pub system: Vec<String>,
    pub content: Vec<Block>,
    /// The indices of the blocks of `content` up to which other requests may be the same; two at most.
    pub shared_up_to: Vec<usize>,
    pub schema: Value,
    pub max_tokens: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    #[default]
    Complete,
    CutOff,
    Refused,
    /// The server could not keep the reply to the schema.
    Invalid,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Usage {
    pub input_tokens: u64,
    pub output_tokens: u64,
}

pub struct Response {
    pub text: String,
    pub ending: Ending,
    pub usage: Option<Usage>,
}

enum Transport {
    Anthropic(anthropic::Anthropic),
    OpenAi(openai::OpenAi),
    Command(command::Command),
}

pub struct Provider {
    transport: Transport,
    secrets: Redactor,
    keys: Redactor,
}

impl Provider {
    pub fn is_program(&self) -> bool {
        matches!(self.transport, Transport::Command(_))
    }

    pub fn new(model: &Model, sources: &Sources) -> Result<Self, Failure> {
        let transport = match model.provider {
            panel::Provider::Anthropic => Transport::Anthropic(anthropic::Anthropic::new(model, sources)?),
            panel::Provider::OpenAI => Transport::OpenAi(openai::OpenAi::new(model, sources)?),
            panel::Provider::Command => Transport::Command(command::Command::new(model, sources)?),
        };
        let own = sources.used_by(model);
        let keys = Redactor::new(own.secrets().filter(|secret| secret.len() >= SHORTEST_KEY));
        Ok(Self { transport, secrets: Redactor::from(&own), keys })
    }

    pub async fn send(&self, request: &Request) -> Result<Response, Failure> {
        let response = match &self.transport {
            Transport::Anthropic(anthropic) => anthropic.send(request).await,
            Transport::OpenAi(openai) => openai.send(request).await,
            Transport::Command(command) => command.send(request).await,
        };
        // Servers echo the key in their complaints, and a page may talk a program with tools into reciting it.
        match response {
            Ok(response) => Ok(Response { text: self.keys.clean(&response.text), ..response }),
            Err(Failure { reason, message }) => {
                Err(Failure::new(reason, clip(&one_line(&self.secrets.clean(&message)), 1000)))
            }
        }
    }
}

/// Whether it is pointless to send anything more after `failure`.
pub fn ends_the_session(failure: &Failure) -> bool {
    [Reason::ModelUnauthorized, Reason::ModelSpendLimit, Reason::ModelUnreachable].contains(&failure.reason)
}

/// The request and reply limits in tokens: the user's, or what the provider's models commonly have room for.
pub fn token_limits(model: &Model) -> (u32, u32) {
    let (request, reply) =
        if model.provider == panel::Provider::Anthropic { (100_000, 16_000) } else { (24_000, 8000) };
    (model.max_tokens_per_request.unwrap_or(request), model.max_tokens_per_reply.unwrap_or(reply))
}

/// How many tools a reviewer may call for each request.
pub fn tool_limit(model: &Model) -> usize {
    model.max_tool_calls.unwrap_or(12).into()
}

/// The model's name for reports.
pub fn describe(model: &Model) -> String {
    model.name.as_ref().or(model.command.first()).cloned().unwrap_or_default()
}

fn too_large(model: &Model) -> Failure {
    let (name, limit) = (describe(model), MAX_RESPONSE_BYTES >> 20);
    Failure::new(
        Reason::ModelReplyTooLarge,
        format!("{name} sent more than {limit} MiB, which no review needs. Check its server or program."),
    )
}

fn timed_out(model: &Model) -> Failure {
    let message = format!("{} gave no answer within {}. Raise model.timeout.", describe(model), model.timeout);
    Failure::new(Reason::ModelTimeout, message)
}
