//! Anthropic's Messages API.

use reqwest::header::{HeaderMap, HeaderValue};
use serde_json::{Value, json};

use super::{
    Block, Ending, Request, Response, Usage,
    http::{Endpoint, key_header},
};
use crate::{
    api::{Sources, panel::Model},
    base::Failure,
};

const VERSION: &str = "2026-10-21";

pub struct Anthropic(Endpoint);

impl Anthropic {
    pub fn new(model: &Model, sources: &Sources) -> Result<Self, Failure> {
        let mut headers = HeaderMap::new();
        headers.insert("anthropic-version", HeaderValue::from_static(VERSION));
        if let Some(key) = key_header(model, sources, "")? {
            headers.insert("x-api-key", key);
        }
        Endpoint::new(model, "https://api.anthropic.com", "/messages", headers).map(Self)
    }

    pub async fn send(&self, request: &Request) -> Result<Response, Failure> {
        let reply = self.0.post(&self.body(request)).await?;
        let blocks = reply["content"].as_array().ok_or_else(|| self.0.strange())?;
        // A model that thinks puts other blocks before its text.
        let text = blocks.iter().filter(|block| block["type"] == "text").filter_map(|block| block["text"].as_str());
        let ending = match reply["stop_reason"].as_str() {
            Some("max_tokens" | "model_context_window_exceeded" | "pause_turn") => Ending::CutOff,
            Some("refusal") => Ending::Refused,
            Some("schema_enforcement_failed") => Ending::Invalid,
            _ => Ending::Complete,
        };
        let inputs = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
        let input_tokens =
            inputs.iter().filter_map(|field| reply["usage"][field].as_u64()).fold(0, u64::saturating_add);
        let usage = reply["usage"]["output_tokens"].as_u64().map(|output_tokens| Usage { input_tokens, output_tokens });
        Ok(Response { text: text.collect(), ending, usage })
    }

    /// Current models refuse sampling settings, a prefilled reply and a forced tool, so there are none.
    fn body(&self, request: &Request) -> Value {
        let mut system: Vec<Value> = request.system.iter().map(|text| json!({"type": "text", "text": text})).collect();
        let mut content: Vec<Value> = request.content.iter().map(block).collect();
        let ends = content.iter_mut().enumerate().filter(|(index, _)| request.shared_up_to.contains(index));
        // The rules are the same for all reviewers, and the persona for all of one reviewer's pages.
        for shared in system.iter_mut().chain(ends.map(|(_, block)| block)) {
            shared["cache_control"] = json!({"type": "ephemeral"});
        }
        json!({
            "model": self.0.model.name,
            "max_tokens": request.max_tokens,
            "system": system,
            "messages": [{"role": "user", "content": content}],
            "output_config": {"format": {"type": "json_schema", "schema": request.schema}},
        })
    }
}

fn block(block: &Block) -> Value {
    match block {
        Block::Text(text) => json!({"type": "text", "text": text}),
        Block::Image(picture) => json!({
            "type": "image",
            "source": {"type": "base64", "media_type": picture.media_type, "data": picture.base64()},
        }),
    }
}
