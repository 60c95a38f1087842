//! Tries a spec's selectors and keys on an empty page. Only a browser knows which it accepts.

use serde_json::{Value, json};

use super::{Driver, Setup, Unique, protocol::Phrase};
use crate::{
    api::{CaptureSpec, Sources},
    base::{Failure, Progress, scratch},
    evidence::text::clip,
};

const SELECTOR_FIELDS: [&str; 11] = [
    "selector",
    "to",
    "waitFor",
    "element",
    "successSelector",
    "mask",
    "hide",
    "dismiss",
    "byLayout",
    "expectVisible",
    "expectAbsent",
];

/// A line for each that cannot work, such as `pages[0].waitFor: ...`.
pub async fn unusable_selectors(spec: &CaptureSpec) -> Result<Vec<String>, Failure> {
    let mut found = Vec::new();
    gather(&json!(Unique::of("").fill_in(spec)), "", "", &mut found);
    if found.is_empty() {
        return Ok(Vec::new());
    }
    // The application is never asked, and no Secret is needed.
    let mut blank = CaptureSpec { browser: spec.browser, ..CaptureSpec::default() };
    blank.target.url = Some("http://localhost".into());
    let (sources, progress, folder) = (Sources::default(), Progress::default(), scratch()?);
    let driver = Driver::spawn(&Setup::new(&blank, &[], &sources, &progress)?, folder.path()).await?;
    let problems = driver.try_out(&Vec::from_iter(found.iter().map(|(_, phrase)| phrase))).await;
    driver.stop().await;
    let line = |((place, phrase), problem): (&(String, Phrase), Option<String>)| {
        Some(format!("{place}: {:?} cannot work: {}", clip(&phrase.text, 80), clip(&problem?, 300)))
    };
    Ok(found.iter().zip(problems?).filter_map(line).collect())
}

fn gather(value: &Value, place: &str, field: &str, found: &mut Vec<(String, Phrase)>) {
    match value {
        Value::String(text) if SELECTOR_FIELDS.contains(&field) || place.ends_with(".press.key") => {
            found.push((place[1..].into(), Phrase { text: text.clone(), is_key: field == "key" }));
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, item)| gather(item, &format!("{place}[{at}]"), field, found));
        }
        // The names in these are the user's own.
        Value::Object(fields) if !["patch", "params"].contains(&field) => {
            fields.iter().for_each(|(name, inner)| gather(inner, &format!("{place}.{name}"), name, found));
        }
        _ => {}
    }
}
