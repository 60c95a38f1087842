use std::{fs, path::Path};

use regex::Regex;
use serde_json::{from_value, json, to_value};

use super::*;

#[test]
fn a_known_word_opens_as_its_variant_and_is_written_as_it_was() {
    assert_eq!(to_value(Reason::GitHubForbidden).unwrap(), json!("GitHubForbidden"));
    for reason in entries().flat_map(|entry| entry.reasons) {
        assert_eq!(&from_value::<Reason>(to_value(reason).unwrap()).unwrap(), reason);
        assert!(reason.advice().is_some_and(|advice| !advice.is_empty()), "{reason}");
    }
}

#[test]
fn an_unknown_word_opens_stops_the_work_and_is_written_back_unchanged() {
    for word in ["FromALaterVersion", "Unknown", "storeunavailable", " Timeout", ""] {
        let reason: Reason = from_value(json!(word)).unwrap();
        assert_eq!((reason.class(), reason.advice()), (Class::Stop, None));
        assert_eq!((to_value(&reason).unwrap(), reason.to_string()), (json!(word), word.to_owned()));
    }
}

/// A worker that is retried does its whole stage again, and a flow may not be safe to repeat.
#[test]
fn only_an_unavailable_store_makes_a_stage_start_again() {
    let retried = entries().filter(|entry| entry.class == Class::Retry).flat_map(|entry| entry.reasons);
    assert_eq!(retried.collect::<Vec<_>>(), [&Reason::StoreUnavailable]);
}

#[test]
fn every_reason_that_the_driver_throws_is_known() {
    let given = Regex::new(r"(new Failure\(|\breason:)\s*([^,\n]*)").unwrap();
    let quoted = Regex::new(r#"["'`]([A-Z]\w*)["'`]"#).unwrap();
    let mut thrown = Vec::new();
    for source in scripts(&Path::new(env!("CARGO_MANIFEST_DIR")).join("browser/src")) {
        for place in given.captures_iter(&source) {
            let words: Vec<Reason> = quoted.captures_iter(&place[2]).map(|word| Reason::named(&word[1])).collect();
            assert!(&place[1] == "reason:" || !words.is_empty(), "spell the reason out in `{}`", &place[0]);
            thrown.extend(words);
        }
    }
    assert!([Reason::LeftSite, Reason::PageCrashed, Reason::BrowserError].iter().all(|it| thrown.contains(it)));
    thrown.retain(|reason| matches!(reason, Reason::Unknown(_)));
    assert_eq!(thrown, [], "add them to the list of reasons");
}

fn scripts(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(folder) => folder.flat_map(|entry| scripts(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "js") => vec![fs::read_to_string(path).unwrap()],
        Err(_) => Vec::new(),
    }
}
