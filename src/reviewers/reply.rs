//! What a model must answer: the schemas, and the reading of replies.
//!
//! The schemas keep to what every provider enforces: all fields required, no others, and enums in place of bounds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::evidence::{Category, Severity, panel::Fulfilment};

/// The most entries in any list of one reply. More is a model that runs in circles.
const LONGEST_LIST: usize = 200;

/// The kind of reply that a question calls for.
#[derive(Clone, Debug)]
pub enum Expected {
    Review {
        needs_level: bool,
    },
    /// A ruling on each of these criteria, by id, that rests on one of these shots.
    Rulings {
        criteria: Vec<String>,
        shots: Vec<String>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Review(Reply),
    Rulings(BTreeMap<String, Ruling>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reply {
    pub findings: Vec<Claim>,
    #[serde(default)]
    pub checks: Vec<Check>,
    #[serde(default)]
    pub jargon: Vec<String>,
    #[serde(default)]
    pub decisions: Vec<String>,
    pub summary: String,
    pub level: Option<u8>,
    pub score: u8,
}

/// A finding as the model gave it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub shot: Option<String>,
    pub element: Option<String>,
    pub quote: Option<String>,
    pub criterion: Option<String>,
    pub description: String,
    pub recommendation: String,
    pub category: Category,
    pub severity: Severity,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Check {
    pub subject: String,
    pub status: Fulfilment,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ruling {
    pub explanation: String,
    pub shot: Option<String>,
    pub element: Option<String>,
    pub quote: Option<String>,
    pub status: Seen,
}

/// What the screens of one request say about a criterion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seen {
    Missing,
    Partial,
    Met,
    /// Another part of the snapshot may show it.
    NotShown,
}

pub fn object(properties: Value) -> Value {
    let required: Vec<&String> = properties.as_object().into_iter().flat_map(Map::keys).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

fn one_of(values: impl Serialize) -> Value {
    json!({"type": "string", "enum": values})
}

fn list(items: &Value) -> Value {
    json!({"type": "array", "items": items})
}

impl Expected {
    /// All personas have one schema, because a provider's prompt cache serves only requests with the same.
    /// Evidence comes before conclusions, since a model writes the fields in this order.
    pub fn schema(&self) -> Value {
        use Category::*;
        let text = json!({"type": "string"});
        let whole = |range: std::ops::RangeInclusive<u8>| json!({"type": "integer", "enum": range.collect::<Vec<_>>()});
        match self {
            Self::Review { .. } => object(json!({
                "findings": list(&object(json!({
                    "shot": text, "element": text, "quote": text, "criterion": text,
                    "description": text, "recommendation": text,
                    "category": one_of([Layout, Contrast, Responsive, MissingElement, Typography, Spacing, Accessibility, Runtime, Content]),
                    "severity": one_of([Severity::Critical, Severity::High, Severity::Medium, Severity::Low]),
                }))),
                "checks": list(&object(json!({
                    "subject": text,
                    "status": one_of([Fulfilment::Met, Fulfilment::Partial, Fulfilment::Missing]),
                }))),
                "jargon": list(&text),
                "decisions": list(&text),
                "summary": text,
                "level": whole(1..=5),
                "score": whole(0..=100),
            })),
            Self::Rulings { criteria, shots } => {
                let ruling = object(json!({
                    "explanation": text, "shot": one_of(shots), "element": text, "quote": text,
                    "status": one_of([Seen::Met, Seen::Partial, Seen::Missing, Seen::NotShown]),
                }));
                object(criteria.iter().map(|id| (id.clone(), ruling.clone())).collect())
            }
        }
    }

    /// The answer in `text`, or what is wrong with it.
    pub fn read(&self, text: &str) -> Result<Answer, String> {
        match self {
            Self::Review { needs_level } => {
                let reply: Reply = json_in(text)?;
                if reply.score > 100 {
                    return Err("score must be from 0 to 100".into());
                }
                if *needs_level && !matches!(reply.level, Some(1..=5)) {
                    return Err("level must be from 1 to 5".into());
                }
                let lengths = [reply.findings.len(), reply.checks.len(), reply.jargon.len(), reply.decisions.len()];
                if lengths.into_iter().any(|length| length > LONGEST_LIST) {
                    return Err(format!("a list may have at most {LONGEST_LIST} entries"));
                }
                Ok(Answer::Review(reply))
            }
            Self::Rulings { criteria, shots } => {
                let mut rulings: BTreeMap<String, Ruling> = json_in(text)?;
                rulings.retain(|id, _| criteria.contains(id));
                for id in criteria {
                    let ruling = rulings.get(id).ok_or_else(|| format!("there is no ruling on {id}"))?;
                    if ruling.status != Seen::NotShown && !ruling.shot.as_ref().is_some_and(|shot| shots.contains(shot))
                    {
                        return Err(format!("{id}.shot is not one of the shots that were given"));
                    }
                }
                Ok(Answer::Rulings(rulings))
            }
        }
    }
}

/// Where nothing enforces the schema, models wrap their JSON in a code fence or think aloud before it.
pub fn json_in<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let text = text
        .trim_start()
        .strip_prefix("<think>")
        .and_then(|rest| rest.split_once("</think>"))
        .map_or(text, |(_, rest)| rest);
    let start = text.find('{').ok_or("it holds no JSON object")?;
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text[start..]))
        .map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    const REVIEW: Expected = Expected::Review { needs_level: false };

    #[test]
    fn json_is_read_from_a_fence_and_after_thoughts() {
        let text = "<think>{hm}</think>Here:\n```json\n{\"findings\": [], \"summary\": \"ok\", \"score\": 80}\n```";
        assert!(matches!(REVIEW.read(text), Ok(Answer::Review(Reply { score: 80, .. }))));
    }

    #[test]
    fn a_reply_without_its_findings_or_with_an_impossible_score_is_refused() {
        assert!(REVIEW.read(r#"{"summary": "", "score": 80}"#).unwrap_err().contains("findings"));
        assert!(REVIEW.read(r#"{"findings": [], "summary": "", "score": 101}"#).unwrap_err().contains("0 to 100"));
    }

    #[test]
    fn a_list_past_its_limit_is_refused() {
        let reply = |terms| json!({"findings": [], "jargon": vec!["SKU"; terms], "summary": "", "score": 80});
        assert!(REVIEW.read(&reply(200).to_string()).is_ok());
        assert_eq!(REVIEW.read(&reply(201).to_string()).unwrap_err(), "a list may have at most 200 entries");
    }

    #[test]
    fn every_criterion_needs_a_ruling_on_a_real_shot() {
        let expected = Expected::Rulings { criteria: vec!["c1".into()], shots: vec!["home".into()] };
        assert_eq!(expected.read("{}").unwrap_err(), "there is no ruling on c1");
        let invented = r#"{"c1": {"explanation": "", "shot": "cart", "status": "met"}}"#;
        assert!(expected.read(invented).unwrap_err().starts_with("c1.shot"));
    }
}
