//! Chat completions, as OpenAI, llama.cpp, vLLM and Ollama serve them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use reqwest::header::AUTHORIZATION;
use serde_json::{Value, json};

use super::{
    Block, Ending, Request, Response, Usage,
    http::{Endpoint, key_header},
};
use crate::{
    api::{Sources, panel::Model},
    base::Failure,
};

const NEW_LIMIT: &str = "max_completion_tokens";

pub struct OpenAi {
    endpoint: Endpoint,
    /// OpenAI's newer models refuse `max_tokens`, while other servers know no other name and would write without end.
    wants_new_limit: AtomicBool,
}

impl OpenAi {
    pub fn new(model: &Model, sources: &Sources) -> Result<Self, Failure> {
        let headers = key_header(model, sources, "Bearer ")?.into_iter().map(|key| (AUTHORIZATION, key)).collect();
        let endpoint = Endpoint::new(model, "https://api.openai.com", "/chat/completions", headers)?;
        Ok(Self { wants_new_limit: (endpoint.url.host_str() == Some("api.openai.com")).into(), endpoint })
    }

    pub async fn send(&self, request: &Request) -> Result<Response, Failure> {
        let new_limit = self.wants_new_limit.load(Relaxed);
        let reply = match self.endpoint.post(&self.body(request, new_limit)).await {
            Err(failure) if !new_limit && failure.message.contains(NEW_LIMIT) => {
                self.wants_new_limit.store(true, Relaxed);
                self.endpoint.post(&self.body(request, true)).await?
            }
            reply => reply?,
        };
        let choice = &reply["choices"][0];
        let message = choice.get("message").ok_or_else(|| self.endpoint.strange())?;
        let refusal = message["refusal"].as_str().filter(|refusal| !refusal.is_empty());
        let ending = match (choice["finish_reason"].as_str(), refusal) {
            (Some("content_filter"), _) | (_, Some(_)) => Ending::Refused,
            (Some("length"), _) => Ending::CutOff,
            _ => Ending::Complete,
        };
        let counts = reply["usage"]["prompt_tokens"].as_u64().zip(reply["usage"]["completion_tokens"].as_u64());
        Ok(Response {
            text: refusal.or(message["content"].as_str()).unwrap_or_default().to_owned(),
            ending,
            usage: counts.map(|(input_tokens, output_tokens)| Usage { input_tokens, output_tokens }),
        })
    }

    fn body(&self, request: &Request, new_limit: bool) -> Value {
        let limit = if new_limit { NEW_LIMIT } else { "max_tokens" };
        json!({
            "model": self.endpoint.model.name,
            limit: request.max_tokens,
            "messages": [
                {"role": "system", "content": request.system.join("\n\n")},
                {"role": "user", "content": request.content.iter().map(block).collect::<Vec<_>>()},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "review", "strict": true, "schema": request.schema},
            },
        })
    }
}

fn block(block: &Block) -> Value {
    match block {
        Block::Text(text) => json!({"type": "text", "text": text}),
        Block::Image(picture) => {
            json!({"type": "image_url", "image_url": {"url": format!("data:{};base64,{}", picture.media_type, picture.base64())}})
        }
    }
}
