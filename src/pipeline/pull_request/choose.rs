//! Chooses the flows that a pull request touches.

use globset::GlobBuilder;
use serde::{Deserialize, Serialize};

use super::{commit_status::announce, forge::Forge};
use crate::{
    api::{CaptureSpec, ReviewSpec, capture::Flow},
    base::Failure,
    pipeline::{Host, order::ReviewOrder},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// The names of the flows that do not run.
    pub skipped: Vec<String>,
    pub notes: Vec<String>,
}

impl Choice {
    pub const NAME: &str = "choice";

    pub fn key(order: &ReviewOrder) -> String {
        order.step_result(Self::NAME)
    }

    /// Whether the run starts by talking to the forge.
    pub fn is_needed(spec: &ReviewSpec) -> bool {
        may_skip_flows(spec) || spec.pull_request.as_ref().is_some_and(|pull| pull.commit_status.is_some())
    }

    /// Takes the `skipped` flows out of `capture`.
    pub fn skip(skipped: &[String], capture: &mut CaptureSpec) {
        capture.flows.retain(|flow| !skipped.contains(&flow.name));
        capture.only.retain(|name| !skipped.contains(name));
    }
}

fn may_skip_flows(spec: &ReviewSpec) -> bool {
    let flows = spec.capture.as_ref().map_or(&[][..], |capture| &capture.flows);
    let may_skip = |most: u32| flows.len() > most as usize || flows.iter().any(|flow| !flow.path_patterns.is_empty());
    spec.pull_request.as_ref().is_some_and(|pull| may_skip(pull.max_flows))
}

/// Marks the commit as pending, then stores the run's choice and returns it. Flows that a request names all run.
pub async fn choose(order: &ReviewOrder, host: &Host) -> Result<Choice, Failure> {
    host.progress.stage("Reading the pull request");
    let announced = announce(order, &host.sources).await;
    let mut choice = match (&order.spec.pull_request, &order.spec.capture) {
        (Some(pull), Some(capture)) if may_skip_flows(&order.spec) && order.request.pages.is_empty() => {
            let changed = match async { Forge::new(pull, &host.sources)?.diff().await }.await {
                Ok(diff) => diff.paths().ok_or_else(|| "not every changed file was listed".to_owned()),
                Err(failure) => Err(failure.to_string()),
            };
            among(&capture.flows, changed, pull.max_flows as usize)
        }
        _ => Choice::default(),
    };
    choice.notes.extend(announced.err().map(|failure| format!("The commit was not marked as pending. {failure}")));
    host.store.put_json(&Choice::key(order), &choice).await?;
    Ok(choice)
}

fn among(flows: &[Flow], changed: Result<Vec<String>, String>, most: usize) -> Choice {
    let touched = |flow: &&Flow| match &changed {
        Ok(paths) if !flow.path_patterns.is_empty() => {
            flow.path_patterns.iter().any(|pattern| matches_any(pattern, paths))
        }
        _ => true,
    };
    let (mut running, untouched): (Vec<&Flow>, Vec<&Flow>) = flows.iter().partition(touched);
    let over = running.split_off(most.min(running.len()));
    let names = |flows: &[&Flow]| flows.iter().map(|flow| flow.name.clone()).collect::<Vec<_>>();
    let skipped = |flows: &[&Flow], why: &str| {
        (!flows.is_empty()).then(|| format!("Flows skipped {why}: {}.", names(flows).join(", ")))
    };
    let notes = [
        changed.err().map(|cause| {
            format!("No flow was skipped by its pathPatterns, since the diff is not known in full: {cause}")
        }),
        skipped(&untouched, "because no changed file matches their pathPatterns"),
        skipped(&over, &format!("by pullRequest.maxFlows ({most})")),
    ];
    Choice { skipped: [names(&untouched), names(&over)].concat(), notes: notes.into_iter().flatten().collect() }
}

/// A pattern that names a folder covers what is in it, since running a flow too many is the safer mistake.
fn matches_any(pattern: &str, paths: &[String]) -> bool {
    let pattern = pattern.trim_start_matches("./").trim_matches('/');
    [pattern.to_owned(), format!("{pattern}/**")].iter().any(|pattern| {
        let glob = GlobBuilder::new(pattern).build().map(|glob| glob.compile_matcher());
        glob.map_or(true, |glob| paths.iter().any(|path| glob.is_match(path)))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_flow_runs_if_it_is_touched_or_has_no_patterns_or_the_diff_is_unknown() {
        let flows = [("cart", json!(["src/cart/**"])), ("help", json!(["./docs/"])), ("always", json!([]))];
        let flows: Vec<Flow> = flows
            .map(|(name, patterns)| {
                serde_json::from_value(json!({"name": name, "pathPatterns": patterns, "steps": []})).unwrap()
            })
            .into();
        let changed = |path: &str| Ok(vec![path.to_owned()]);
        assert_eq!(among(&flows, changed("src/cart/a/b.js"), 9).skipped, ["help"]);
        assert_eq!(among(&flows, changed("docs/a.md"), 9).skipped, ["cart"]);
        assert_eq!(among(&flows, Err("it moved".into()), 9).skipped, [""; 0]);
        let capped = among(&flows, changed("src/cart/a.js"), 1);
        assert_eq!(capped.notes[1], "Flows skipped by pullRequest.maxFlows (1): always.");
    }
}
