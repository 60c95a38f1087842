use super::*;
use crate::{api::ValueFrom, base::Reason};

const MINIMAL: &str = "\
apiVersion: sightline.dev/v1alpha1
kind: AcceptanceReview
metadata:
  name: shop
spec:
  capture:
    target:
      url: http://shop.test
";

fn loaded(text: &str) -> Loaded {
    let mut loaded = Loaded::default();
    assert_eq!(loaded.add_file("f.yaml", text.as_bytes()), [""; 0]);
    loaded
}

fn problems(text: &str) -> Vec<String> {
    Loaded::default().add_file("f.yaml", text.as_bytes())
}

#[test]
fn yaml_as_people_save_it_gives_the_same_review() {
    let listed = format!("apiVersion: v1\nkind: List\nitems:\n- {}", MINIMAL.trim_end().replace('\n', "\n  "));
    let from_cluster = MINIMAL.replace(
        "  name: shop",
        "  name: shop\n  namespace: qa\n  uid: 1a\n  creationTimestamp: null\n  managedFields: [{a: b}]",
    ) + "status:\n  verdict: pass\n  later: field\n";
    let variants = [
        MINIMAL.replace('\n', "\r\n"),
        format!("\u{feff}{MINIMAL}"),
        format!(
            "apiVersion: v1\nkind: Secret\ndata: {{key: 'ENC[AES256_GCM]'}}\nsops: {{version: '3'}}\n---\n{MINIMAL}"
        ),
        format!(
            "---\n# nothing\n---\napiVersion: apps/v1\nkind: Deployment\ndata: {{1: 2, y: n}}\n---\n{MINIMAL}---\n"
        ),
        MINIMAL
            .replace("  name: shop", "  name: shop\n  annotations: &target {url: 'http://shop.test'}")
            .replace("url: http://shop.test\n", "<<: *target\n"),
        format!("{MINIMAL}  waivers:\n  gate:\n"),
        format!("{MINIMAL}---\n{MINIMAL}"),
        listed,
        from_cluster,
    ];
    for variant in variants {
        assert_eq!(loaded(&variant).reviews, loaded(MINIMAL).reviews, "{variant}");
    }
}

#[test]
fn a_folder_from_windows_or_macos_gives_the_same_review() {
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{MINIMAL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.path().join("REVIEW.YAML"), utf16).unwrap();
    std::fs::write(folder.path().join("._review.yaml"), b"\0\x05\x16\x07\xff").unwrap();
    assert_eq!(load(&[folder.path().into()]).unwrap().reviews, loaded(MINIMAL).reviews);
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let cases = [
        (MINIMAL.replace("target:", "targt:"), "f.yaml:7: spec.capture.targt: unknown field; did you mean target?"),
        (
            format!("{MINIMAL}  gate:\n    fail_on: low\n"),
            "f.yaml:10: spec.gate.fail_on: unknown field; did you mean failOn?",
        ),
        (
            format!("{MINIMAL}  gate: {{failOn: High}}\n"),
            "f.yaml:9: spec.gate.failOn: \"High\" is not allowed; did you mean high?",
        ),
        (format!("{MINIMAL}  gate: {{minScore: 101}}\n"), "f.yaml:9: spec.gate.minScore: must be at most 100, not 101"),
        (format!("{MINIMAL}  revision: 1.10\n"), "f.yaml:9: spec.revision: must be text; put the value in quotes"),
        (format!("{MINIMAL}  waivers:\n  - rule: a\n"), "f.yaml:10: spec.waivers[0].reason: is required"),
        (
            format!("{MINIMAL}  waivers:\n  - reason: a\n"),
            "f.yaml:10: spec.waivers[0]: give at least one of rule, page, selector and fingerprint",
        ),
        (
            format!("{MINIMAL}  rules: [{{name: a}}, {{name: a}}]\n"),
            "f.yaml:9: spec.rules[1]: \"a\" is in this list twice",
        ),
        (format!("{MINIMAL}  captureRef: {{name: a}}\n"), "f.yaml:5: spec: give one of capture and captureRef"),
        (
            MINIMAL.replace("Acceptance", "Aceptance"),
            "f.yaml:2: kind: \"AceptanceReview\" is not a kind of Sightline's; did you mean AcceptanceReview?",
        ),
        (MINIMAL.replace("v1alpha1", "v1"), "f.yaml:1: apiVersion: must be sightline.dev/v1alpha1"),
    ];
    for (text, expected) in cases {
        assert_eq!(problems(&text), [expected]);
    }
    assert!(problems(&MINIMAL.replace("http:", "file:"))[0].starts_with("f.yaml:8: spec.capture.target.url: "));
}

#[test]
fn secrets_come_from_the_same_files_and_never_into_an_error() {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\ndata: {user: ZGVtbwo=, password: b2xk}\nstringData: {password: hunter2}\n";
    let sources = loaded(secret).sources;
    let value = |key: &str| {
        sources.text(&ValueFrom {
            secret_key_ref: Some(KeyRef { name: "login".into(), key: key.into() }),
            ..ValueFrom::default()
        })
    };
    assert_eq!((value("user").unwrap(), value("password").unwrap()), ("demo".into(), "hunter2".into()));
    assert_eq!(value("token").unwrap_err().reason, Reason::SecretMissing);
    for broken in [secret.replace("hunter2}", "hunter2"), secret.replace("b2xk", "hunter2!")] {
        let problem = &problems(&broken)[0];
        assert!(!problem.contains("hunter2"), "{problem}");
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 40, ..crate::seeded() })]

    #[test]
    fn any_edit_of_a_file_is_read_or_refused_with_the_file_s_name(
        edits in proptest::collection::vec((0.0..1.0, 0..12usize, r#"([-:,#&*!|>?"'\[\]{}\n\t é]|---|<<|\*a|&a |!!binary |1e999|\x00|~){0,4}"#), 1..5),
    ) {
        let mut text = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/review.yaml")).to_vec();
        for (place, removed, added) in edits {
            let at = (text.len() as f64 * place) as usize;
            text.splice(at..text.len().min(at + removed), added.bytes());
        }
        for problem in super::Loaded::default().add_file("edited.yaml", &text) {
            proptest::prop_assert!(problem.starts_with("edited.yaml"), "{problem}");
        }
    }
}
