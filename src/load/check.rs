//! Checks a value against a CRD's schema as the API server would, but with more helpful words.

use std::collections::{HashMap, HashSet};

use regex::Regex;
use serde_json::{Map, Value};

use super::yaml::child;
use crate::evidence::text::clip;

/// One thing wrong, at a path such as `spec.pages[0].name`.
pub struct Problem {
    pub path: String,
    pub message: String,
}

/// The problems of `value`, which stands at `path`.
pub fn check(schema: &Value, value: &Value, path: &str) -> Vec<Problem> {
    let mut checker = Checker::default();
    checker.value(schema, value, path);
    checker.problems
}

/// The name among `names` that `typed` was most likely meant to be.
fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness =
        |name: &str| strsim::jaro_winkler(&typed.to_lowercase().replace(['_', '-'], ""), &name.to_lowercase());
    names
        .into_iter()
        .map(|name| (name, likeness(name)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|best| best.1 >= 0.75)
        .map(|best| best.0)
}

/// The nearest of `names` as a question, or all of them if none is near.
pub fn suggest(typed: &str, names: &[&str]) -> String {
    match nearest(typed, names.iter().copied()) {
        Some(name) => format!("did you mean {name}?"),
        None => format!("the valid names are {}", names.join(", ")),
    }
}

#[derive(Default)]
struct Checker {
    problems: Vec<Problem>,
    patterns: HashMap<String, Option<Regex>>,
}

impl Checker {
    fn report(&mut self, path: &str, message: String) {
        self.problems.push(Problem { path: path.to_owned(), message });
    }

    fn value(&mut self, schema: &Value, value: &Value, path: &str) {
        let either = schema["x-kubernetes-int-or-string"] == true;
        match (schema["type"].as_str(), value) {
            (Some("object"), Value::Object(fields)) => self.object(schema, fields, path),
            (Some("array"), Value::Array(items)) => self.list(schema, items, path),
            (Some("string") | None, Value::String(text)) => self.text(schema, text, path),
            (Some("boolean"), Value::Bool(_)) => {}
            (wanted @ (Some("number" | "integer") | None), Value::Number(number))
                if wanted == Some("number") || !number.is_f64() =>
            {
                self.bounds(schema, ["minimum", "maximum"], number.as_f64().unwrap_or_default(), "", path);
            }
            (None, _) if !either => {}
            (Some("string"), Value::Bool(_) | Value::Number(_)) => {
                self.report(path, "must be text; put the value in quotes".into())
            }
            (Some("string"), Value::Object(_)) => {
                self.report(path, "must be text; if it has a colon or braces, put it in quotes".into())
            }
            (wanted, _) => {
                let words = match wanted {
                    Some("object") => "a mapping of fields",
                    Some("array") => "a list",
                    Some("string") => "text",
                    Some("boolean") => "true or false",
                    Some("integer") => "a whole number",
                    Some(_) => "a number",
                    None => "a whole number or text",
                };
                self.report(path, format!("must be {words}"));
            }
        }
    }

    fn object(&mut self, schema: &Value, fields: &Map<String, Value>, path: &str) {
        let known: Vec<&str> =
            schema["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
        let mut mistyped = Vec::new();
        for (name, value) in fields {
            match schema["properties"].get(name).or(schema.get("additionalProperties")) {
                Some(field) => self.value(field, value, &child(path, name)),
                None if schema["x-kubernetes-preserve-unknown-fields"] == true => {}
                None => {
                    mistyped.extend(nearest(name, known.iter().copied()));
                    self.report(&child(path, name), format!("unknown field; {}", suggest(name, &known)));
                }
            }
        }
        for name in schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            if !fields.contains_key(name)
                && !mistyped.contains(&name)
                && schema["properties"][name].get("default").is_none()
            {
                self.report(&child(path, name), "is required".into());
            }
        }
        self.bounds(schema, ["minProperties", "maxProperties"], fields.len() as f64, " entries", path);
    }

    fn list(&mut self, schema: &Value, items: &[Value], path: &str) {
        if !self.bounds(schema, ["minItems", "maxItems"], items.len() as f64, " items", path) {
            return;
        }
        let mut seen = HashSet::new();
        for (index, item) in items.iter().enumerate() {
            let path = format!("{path}[{index}]");
            self.value(&schema["items"], item, &path);
            let identity = match schema["x-kubernetes-list-type"].as_str() {
                Some("set") => Some(item),
                Some("map") => schema["x-kubernetes-list-map-keys"][0].as_str().and_then(|key| item.get(key)),
                _ => None,
            };
            if let Some(repeated) = identity.filter(|identity| !seen.insert(*identity)) {
                self.report(&path, format!("{repeated} is in this list twice"));
            }
        }
    }

    fn text(&mut self, schema: &Value, text: &str, path: &str) {
        if !self.bounds(schema, ["minLength", "maxLength"], text.chars().count() as f64, " characters", path) {
            return;
        }
        let shown = clip(text, 60);
        let allowed: Vec<&str> = schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        if !allowed.is_empty() && !allowed.contains(&text) {
            self.report(path, format!("{shown:?} is not allowed; {}", suggest(text, &allowed)));
        }
        if let Some(pattern) = schema["pattern"].as_str() {
            let regex = self.patterns.entry(pattern.to_owned()).or_insert_with(|| Regex::new(pattern).ok());
            if regex.as_ref().is_some_and(|regex| !regex.is_match(text)) {
                let about = schema["description"].as_str().unwrap_or_default();
                self.report(path, format!("{shown:?} does not match {pattern}. {about}"));
            }
        }
        match schema["format"].as_str() {
            Some("date") if jiff::civil::Date::strptime("%F", text).is_err() => {
                self.report(path, format!("{shown:?} is not a date such as 2027-03-01"))
            }
            Some("date-time") if text.parse::<jiff::Timestamp>().is_err() => {
                self.report(path, format!("{shown:?} is not a time such as 2027-03-01T09:00:00Z"))
            }
            _ => {}
        }
    }

    /// Whether `size` is within the two keywords' values.
    fn bounds(&mut self, schema: &Value, [least, most]: [&str; 2], size: f64, unit: &str, path: &str) -> bool {
        let verb = if unit.is_empty() { "be" } else { "have" };
        let broken = match (schema[least].as_f64(), schema[most].as_f64()) {
            (Some(least), _) if size < least => format!("must {verb} at least {least}{unit}, not {size}"),
            (_, Some(most)) if size > most => format!("must {verb} at most {most}{unit}, not {size}"),
            _ => return true,
        };
        self.report(path, broken);
        false
    }
}
