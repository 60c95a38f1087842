use serde_json::{Value, json};

use super::settings::SETTINGS;
use crate::{
    api::{AcceptanceReview, ReviewSpec, crd},
    base::Reason,
};

/// The spec with these profiles. A null stands for one that does not exist.
fn merged(profiles: &[Value], mut spec: Value) -> ReviewSpec {
    spec["profiles"] = (0..profiles.len()).map(|at| json!({"name": at.to_string()})).collect();
    // The operator's cache writes a review out and reads it back.
    let written: ReviewSpec =
        serde_json::from_value(json!(serde_json::from_value::<ReviewSpec>(spec).unwrap())).unwrap();
    written.with_profiles(|profile| profiles[profile.name.parse::<usize>().unwrap()].as_object().cloned())
}

#[test]
fn a_setting_comes_from_the_last_place_that_gives_it_even_if_that_gives_the_default() {
    let company = json!({"gate": {"enforce": false, "failOn": "low", "minScore": 50}, "capture": {"locale": "de-DE"}});
    let team = json!({"gate": {"failOn": "medium"}});
    let spec = json!(merged(&[company, team], json!({"capture": {}, "gate": {"enforce": true}})));
    let gate = json!({"failOn": "medium", "minScore": 50, "newOnly": false, "failOnChange": false, "enforce": true});
    assert_eq!((&spec["gate"], &spec["capture"]["locale"], &spec["profiles"]), (&gate, &json!("de-DE"), &Value::Null));
}

#[test]
fn lists_add_up_and_an_item_replaces_one_of_the_same_name() {
    let profile = json!({
        "capture": {"mask": [".ad", ".clock"], "colorSchemes": ["dark"]},
        "rules": [{"name": "contrast", "enabled": false}, {"name": "wrapping", "enabled": false}],
        "waivers": [{"rule": "axe/*", "reason": "later"}],
    });
    let own = json!({"capture": {"mask": [".clock"], "colorSchemes": ["light"]}, "rules": [{"name": "contrast"}], "waivers": []});
    let spec = json!(merged(&[profile], own));
    assert_eq!(
        [&spec["capture"]["mask"], &spec["capture"]["colorSchemes"]],
        [&json!([".ad", ".clock"]), &json!(["light"])]
    );
    assert_eq!(spec["rules"], json!([{"name": "wrapping", "enabled": false}, {"name": "contrast", "enabled": true}]));
    assert_eq!(spec["waivers"][0]["reason"], "later");
}

#[test]
fn the_lists_that_do_not_add_up_are_those_that_the_manual_names() {
    let replaced = SETTINGS.iter().filter(|setting| setting.most_items.is_some() && !setting.adds_up);
    assert_eq!(
        Vec::from_iter(replaced.map(|it| it.path)),
        ["capture.viewports", "capture.colorSchemes", "capture.evidence"]
    );
}

#[test]
fn a_profiles_key_is_not_sent_to_a_reviews_own_model() {
    let profile = json!({"model": {"provider": "Anthropic", "name": "a", "apiKeyFrom": {"secretKeyRef": {"name": "a", "key": "a"}}}});
    let spec = merged(&[profile], json!({"model": {"provider": "OpenAI", "name": "b", "url": "http://llm"}}));
    assert_eq!(spec.panel.model.unwrap().api_key_from, None);
}

#[test]
fn a_review_of_a_shared_capture_gets_no_capture_of_its_own() {
    let spec =
        merged(&[json!({"capture": {"locale": "de-DE"}, "keepRuns": 5})], json!({"captureRef": {"name": "shop"}}));
    assert_eq!((spec.capture, spec.recurrence.keep_runs), (None, 5));
}

#[test]
fn a_spec_that_its_profiles_do_not_complete_says_why() {
    let masks = |from: usize| json!({"capture": {"mask": Vec::from_iter((from..from + 40).map(|n| format!(".a{n}")))}});
    for (profile, own, reason, words) in [
        (Value::Null, json!({}), Reason::ProfileNotFound, "ReviewProfile 0 does not exist"),
        (json!({}), json!({"criteria": ["It has a title"]}), Reason::InvalidInput, "no model"),
        (masks(0), masks(40), Reason::InvalidInput, "capture.mask has 80 items, and may have 64"),
        (
            json!({"waivers": [{"reason": "a", "until": "2027-02-30"}]}),
            json!({}),
            Reason::InvalidInput,
            "cannot be read",
        ),
    ] {
        let failure = merged(&[profile], own).origin.failure().unwrap();
        assert!(failure.reason == reason && failure.message.contains(words), "{failure}");
    }
}

#[test]
fn the_api_server_fills_in_no_setting() {
    let definition = crd::definition::<AcceptanceReview>();
    let review = json!({"spec": {"capture": {"target": {"url": "http://shop"}}, "gate": {}, "baseline": {}}});
    let stored = kube::core::cel::apply_defaults(crd::schema(&definition), &review);
    for setting in SETTINGS.iter() {
        assert_eq!(stored["spec"].pointer(&format!("/{}", setting.path.replace('.', "/"))), None, "{}", setting.path);
    }
}

#[test]
fn a_missing_profile_leaves_the_others_to_tell_of_it_and_lends_nothing() {
    let notify = json!([{"webhook": {"url": "http://hook"}}]);
    let spec =
        merged(&[json!({"notify": notify, "baseline": {"lendTo": {"namespaces": ["*"]}}}), Value::Null], json!({}));
    assert_eq!(spec.origin.failure().unwrap().reason, Reason::ProfileNotFound);
    assert_eq!((spec.notifications.notify.len(), spec.baseline.lend_to), (1, None));
}

#[test]
fn no_stored_default_comes_along_when_a_review_gets_its_first_profile() {
    let (definition, filled_in) = (crd::definition::<AcceptanceReview>(), crd::derived::<AcceptanceReview>());
    let plain = json!({"spec": {"capture": {"target": {"url": "http://shop"}}}});
    let stored = kube::core::cel::apply_defaults(crd::schema(&filled_in), &plain);
    let refused = |old: &Value, mut new: Value| {
        new["spec"]["profiles"] = json!([{"kind": "ReviewProfile", "name": "web"}]);
        let errors = kube::core::cel::Validator::new().validate(crd::schema(&definition), &new, Some(old)).err();
        let messages = errors.into_iter().flat_map(|errors| errors.into_vec()).map(|error| error.message);
        Vec::from_iter(messages.map(|it| it.split(" is stored with its default").next().unwrap().to_owned()))
    };
    let is_stored = |path: &&str| stored["spec"].pointer(&format!("/{}", path.replace('.', "/"))).is_some();
    let defaults = Vec::from_iter(SETTINGS.iter().map(|setting| setting.path).filter(is_stored));
    let mut applied = stored.clone();
    applied["spec"].as_object_mut().unwrap().remove("baseline");
    assert!(defaults.contains(&"gate.failOnChange") && defaults.contains(&"capture.viewports"));
    assert_eq!(refused(&stored, applied.clone()), defaults);
    assert_eq!(refused(&applied, applied.clone()), defaults);
    assert_eq!([refused(&stored, plain.clone()), refused(&plain, stored.clone())], [[""; 0]; 2]);
}
