//! What a model must answer: the schemas, and the reading of replies.
//!
//! The schemas keep to what every provider enforces: all fields required, no others, and enums in place of bounds.
//! Their size does not depend on the number of pages or criteria, since providers limit it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use super::tools::{Call, Tool};
use crate::evidence::{Category, Severity, panel::Fulfilment};

/// The most entries in any list of one reply. More is a model that runs in circles.
const LONGEST_LIST: usize = 200;

/// A call, and the page on whose behalf it is made.
#[derive(Clone, Debug, Deserialize)]
pub struct Wish {
    #[serde(default)]
    pub page: String,
    #[serde(flatten)]
    pub call: Call,
}

/// A persona's reply about one page.
#[derive(Clone, Debug, Deserialize)]
pub struct Report {
    #[serde(default)]
    pub rulings: Vec<Recheck>,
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

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Citation {
    pub shot: Option<String>,
    pub element: Option<String>,
    pub quote: Option<String>,
}

/// A finding as the model gave it.
#[derive(Clone, Debug, Deserialize)]
pub struct Claim {
    #[serde(flatten)]
    pub at: Citation,
    pub other_shot: Option<String>,
    pub other_quote: Option<String>,
    pub absent: Option<String>,
    pub criterion: Option<String>,
    pub file: Option<String>,
    pub line: Option<i64>,
    pub code: Option<String>,
    pub description: String,
    pub recommendation: String,
    pub category: Category,
    pub severity: Severity,
}

/// A ruling on an open finding.
#[derive(Clone, Debug, Deserialize)]
pub struct Recheck {
    pub id: String,
    #[serde(default)]
    pub explanation: String,
    #[serde(flatten)]
    pub at: Citation,
    pub status: Fate,
    pub severity: Option<Severity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Open,
    Unsure,
    Fixed,
}

crate::display_as_serialized!(Fate);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Check {
    pub subject: String,
    pub status: Fulfilment,
}

/// The judge's reply about one page.
#[derive(Clone, Debug, Deserialize)]
pub struct Rulings {
    pub rulings: Vec<Ruling>,
    #[serde(default)]
    pub not_concerned: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Ruling {
    #[serde(default)]
    pub criterion: String,
    pub explanation: String,
    #[serde(flatten)]
    pub at: Citation,
    #[serde(default)]
    pub other_pages: Vec<String>,
    pub flow_to_add: Option<String>,
    #[serde(default)]
    pub about_dates: bool,
    pub status: Seen,
}

/// What one page says about a criterion. Where pages differ, the earlier of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seen {
    Missing,
    Partial,
    Met,
    NeedsFlow,
    Spans,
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

/// All personas have one schema, because a provider's prompt cache serves only requests with the same.
/// Evidence comes before conclusions, since a model writes the fields in this order.
pub fn schema(is_judge: bool, may_call: bool) -> Value {
    use Category::*;
    let (text, number) = (json!({"type": "string"}), json!({"type": "integer"}));
    let whole = |range: std::ops::RangeInclusive<u8>| json!({"type": "integer", "enum": range.collect::<Vec<_>>()});
    let severity = one_of([Severity::Critical, Severity::High, Severity::Medium, Severity::Low]);
    let page = match is_judge {
        false => json!({
            "page": text,
            "rulings": list(&object(json!({
                "id": text, "explanation": text, "shot": text, "element": text, "quote": text,
                "status": one_of([Fate::Open, Fate::Fixed, Fate::Unsure]), "severity": severity,
            }))),
            "findings": list(&object(json!({
                "shot": text, "element": text, "quote": text, "other_shot": text, "other_quote": text,
                "absent": text, "criterion": text, "file": text, "line": number, "code": text,
                "description": text, "recommendation": text,
                "category": one_of([
                    WrongData, Security, Navigation, Content, MissingElement, Runtime,
                    Layout, Responsive, Spacing, Typography, Contrast, Accessibility,
                ]),
                "severity": severity,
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
        }),
        true => json!({
            "page": text,
            "rulings": list(&object(json!({
                "criterion": text, "explanation": text, "shot": text, "element": text, "quote": text,
                "other_pages": list(&text), "flow_to_add": text, "about_dates": {"type": "boolean"},
                "status": one_of([Seen::Met, Seen::Partial, Seen::Missing, Seen::Spans, Seen::NeedsFlow]),
            }))),
            "not_concerned": list(&text),
        }),
    };
    let call = json!({"page": text, "tool": one_of(Tool::ALL), "target": text, "query": text, "from": number});
    object(match may_call {
        true => json!({"calls": list(&object(call)), "pages": list(&object(page))}),
        false => json!({"pages": {"type": "array", "items": object(page), "minItems": 1}}),
    })
}

fn typed<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(json).map_err(|error| error.to_string())
}

pub fn calls(reply: &Value) -> Result<Vec<Wish>, String> {
    let calls = reply.get("calls").filter(|calls| !calls.is_null());
    calls.map_or(Ok(Vec::new()), |calls| typed(calls).map_err(|problem| format!("calls: {problem}")))
}

/// The entry for each of `names`, in their order.
fn entries<T: DeserializeOwned>(pages: &Value, names: &[&str]) -> Result<Vec<T>, String> {
    let pages = pages.as_array().ok_or("pages must be a list")?;
    let is_for = |entry: &&Value, name: &str| {
        (names.len(), pages.len()) == (1, 1) || entry["page"].as_str().is_some_and(|given| given.trim() == name)
    };
    // An entry that was left unread might be the one that fails the page.
    if let Some(stray) = pages.iter().find(|entry| !names.iter().any(|name| is_for(entry, name))) {
        return Err(format!("pages may have entries only for {names:?}, and has one for {}", stray["page"]));
    }
    let entry = |name: &&str| match &Vec::from_iter(pages.iter().filter(|entry| is_for(entry, name)))[..] {
        [entry] => typed(entry).map_err(|problem| format!("the entry for {name}: {problem}")),
        _ => Err(format!("pages must have exactly one entry for {name:?}")),
    };
    names.iter().map(entry).collect()
}

/// A persona's report on each of `names`. A reply without `pages`, as version 0.1 asked for, speaks for all of them.
pub fn reports(reply: &Value, names: &[&str], needs_level: bool) -> Result<Vec<Report>, String> {
    let reports: Vec<Report> = match reply.get("pages") {
        Some(pages) => entries(pages, names)?,
        None => {
            let mut reports = vec![typed::<Report>(reply)?; names.len()];
            reports.iter_mut().skip(1).for_each(|report| report.findings.clear());
            reports
        }
    };
    for report in &reports {
        if report.score > 100 {
            return Err("score must be from 0 to 100".into());
        }
        if needs_level && !matches!(report.level, Some(1..=5)) {
            return Err("level must be from 1 to 5".into());
        }
        let Report { findings, checks, jargon, decisions, .. } = report;
        if [findings.len(), checks.len(), jargon.len(), decisions.len()].into_iter().any(|it| it > LONGEST_LIST) {
            return Err(format!("a list may have at most {LONGEST_LIST} entries"));
        }
    }
    Ok(reports)
}

/// The judge's rulings on `criteria` for each of `names`. Version 0.1 asked for an object with a key for each criterion.
pub fn rulings(reply: &Value, names: &[&str], criteria: &[String]) -> Result<Vec<Rulings>, String> {
    let mut pages: Vec<Rulings> = match reply.get("pages") {
        Some(pages) => entries(pages, names)?,
        None => {
            let keyed = typed::<BTreeMap<String, Ruling>>(reply)?.into_iter();
            let rulings = keyed.map(|(criterion, ruling)| Ruling { criterion, ..ruling }).collect();
            vec![Rulings { rulings, not_concerned: Vec::new() }; names.len()]
        }
    };
    for (Rulings { rulings, not_concerned }, name) in pages.iter_mut().zip(names) {
        rulings.retain(|ruling| criteria.contains(&ruling.criterion));
        let is_silent = |id: &&String| !not_concerned.contains(id) && rulings.iter().all(|it| it.criterion != **id);
        if let Some(id) = criteria.iter().find(is_silent) {
            return Err(format!("{name} has no ruling on {id}, and does not list it in not_concerned"));
        }
    }
    Ok(pages)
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

    fn report(page: &str, score: u32) -> Value {
        json!({"page": page, "findings": [], "summary": "", "score": score})
    }

    #[test]
    fn json_is_read_from_a_fence_and_after_thoughts() {
        let text = "<think>{hm}</think>Here:\n```json\n{\"score\": 80}\n```";
        assert_eq!(json_in::<Value>(text).unwrap(), json!({"score": 80}));
    }

    #[test]
    fn each_page_needs_one_whole_report_and_none_goes_unread() {
        let read = |pages: Value| reports(&json!({"pages": pages}), &["home", "cart"], false);
        let scores = read(json!([report("cart", 20), report("home", 80)])).unwrap();
        assert_eq!([scores[0].score, scores[1].score], [80, 20]);
        let mut endless = report("cart", 80);
        endless["jargon"] = json!(vec!["SKU"; 201]);
        for (second, problem) in [
            (report("home", 20), "exactly one entry for \"home\""),
            (report("basket", 20), "has one for \"basket\""),
            (report("cart", 101), "0 to 100"),
            (json!({"page": "cart", "summary": "", "score": 80}), "findings"),
            (endless, "at most 200"),
        ] {
            assert!(read(json!([report("home", 80), second])).unwrap_err().contains(problem), "{problem}");
        }
    }

    #[test]
    fn silence_on_a_criterion_is_refused() {
        let silent = json!({"pages": [{"page": "home", "rulings": [], "not_concerned": ["c1"]}]});
        assert!(rulings(&silent, &["home"], &["c1".into(), "c2".into()]).unwrap_err().contains("no ruling on c2"));
    }

    #[test]
    fn replies_in_the_form_of_the_first_release_are_still_read() {
        assert_eq!(reports(&report("", 93), &["home", "cart"], false).unwrap()[1].score, 93);
        let keyed = json!({"c1": {"explanation": "", "shot": "cart", "status": "not_shown"}});
        assert_eq!(rulings(&keyed, &["home"], &["c1".into()]).unwrap()[0].rulings[0].status, Seen::NotShown);
    }
}
