//! What a fixer is given, and what it may say.

pub mod crops;

use std::path::Path;

use serde::Deserialize;

use super::program::Variables;
use crate::{
    api::ReviewSpec,
    evidence::{fix_loop::FixResult, run, text::clip},
};

/// As much as a container's termination message holds.
pub const LARGEST_RESULT: usize = 4096;

/// Tells a fixer where the run's files are and where its result goes.
pub fn variables(findings: &Path, result: &Path) -> Variables {
    let paths =
        [("SIGHTLINE_FINDINGS", findings), ("SIGHTLINE_RUN", &findings.join(run::FILE)), ("SIGHTLINE_RESULT", result)];
    paths.map(|(name, path)| (name.to_owned(), path.display().to_string())).into()
}

/// Reads what a fixer wrote, which may be nothing. `failure` is how it ended, if not well.
pub fn result(written: &str, failure: Option<String>) -> FixResult {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Written {
        image: Option<String>,
        head: Option<String>,
        cause: Option<String>,
    }
    let written = written.trim_start_matches('\u{feff}').trim();
    let read = match written.len() {
        0 => Ok(Written::default()),
        1..=LARGEST_RESULT => serde_json::from_str(written).map_err(|error| error.to_string()),
        _ => Err(format!("it has more than {LARGEST_RESULT} bytes")),
    };
    let given = |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
    let checked = read.and_then(|Written { image, head, cause }| match (given(image), given(head)) {
        (_, Some(head)) if ![40, 64].contains(&head.len()) || !head.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
            Err("head must be the whole id of a commit".to_owned())
        }
        (Some(image), _) if image.len() > 512 || image.contains(char::is_whitespace) => {
            Err("image is not the name of an image".to_owned())
        }
        (image, head) => Ok(FixResult {
            image,
            head: head.map(|head| head.to_lowercase()),
            cause: given(cause).map(|cause| clip(&cause, 1000)),
            error: None,
        }),
    });
    match (checked, failure) {
        (Ok(result), error) => FixResult { error, ..result },
        (Err(cause), error) => {
            FixResult { error: error.or(Some(format!("its result cannot be used: {cause}"))), ..FixResult::default() }
        }
    }
}

/// Makes `spec` review what the fixer made.
pub fn follow(spec: &mut ReviewSpec, fix: &FixResult) {
    if let Some((environment, image)) = spec.environment.as_mut().zip(fix.image.clone()) {
        environment.program.image = Some(image);
    }
    if let Some((pull, head)) = spec.pull_request.as_mut().zip(fix.head.clone()) {
        pull.head = head;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_optional_and_a_bad_one_is_the_fixers_failure() {
        assert_eq!(result("\n", None), FixResult::default());
        assert_eq!(
            result("\u{feff}{\"image\": \"shop:2\", \"head\": \"\"}\r\n", None).image.as_deref(),
            Some("shop:2")
        );
        for (written, cause) in [
            (r#"{"head": "abc123"}"#, "whole id"),
            (r#"{"imag": "x"}"#, "unknown field `imag`"),
            ("done", "expected value"),
        ] {
            assert!(result(written, None).error.unwrap().contains(cause));
        }
        let gave_up = result(r#"{"cause": "backend"}"#, Some("exit 1".into()));
        assert_eq!((gave_up.cause.as_deref(), gave_up.error.as_deref()), (Some("backend"), Some("exit 1")));
    }
}
