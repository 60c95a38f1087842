//! One small request that shows whether a model can serve as a reviewer.

use serde_json::{Value, json};

use super::{
    provider::{Block, Provider, Request, describe, token_limits},
    question::encode,
    reply::{json_in, object},
};
use crate::{
    api::{Sources, panel::Model},
    base::{Failure, Reason},
    evidence::Image,
};

/// Asks for the colour of a picture, and says in a sentence that this worked.
pub async fn probe(model: &Model, sources: &Sources) -> Result<String, Failure> {
    let green = Image { width: 112, height: 112, rgba: [0, 170, 0, 255].repeat(112 * 112) };
    let request = Request {
        reviewer: "probe".into(),
        system: vec!["Reply with one JSON object that follows the schema.".into()],
        content: vec![Block::Image(encode(&green)), Block::Text("What colour is this picture?".into())],
        schema: object(json!({"colour": {"type": "string", "enum": ["red", "blue", "green", "white"]}})),
        max_tokens: token_limits(model).1.min(2000),
        ..Default::default()
    };
    let (name, response) = (describe(model), Provider::new(model, sources)?.send(&request).await?);
    let problem = match json_in::<Value>(&response.text) {
        Ok(reply) if reply["colour"] == "green" => return Ok(format!("{name} sees images and follows a JSON schema")),
        Ok(_) => "did not name the colour of a plain picture".into(),
        Err(problem) => format!("did not follow a JSON schema: {problem}"),
    };
    Err(Failure::new(Reason::ModelReplyInvalid, format!("{name} answered, but {problem}. Choose a vision model.")))
}
