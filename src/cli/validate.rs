//! `sightline validate`.

use std::path::PathBuf;

use kube::ResourceExt;

use super::{Exit, interruptible, output};
use crate::{
    api::{CaptureSpec, Sources, sources::Reference},
    base::{Failure, Reason},
    capture::unusable_selectors,
    load::{load_any, suggest},
    say,
};

/// Check files by the cluster's own rules, and their selectors and references, with no cluster
#[derive(clap::Args)]
pub struct Args {
    /// YAML files, folders of them, or - for standard input.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let loaded = load_any(&args.files)?;
    let captures = loaded
        .captures
        .iter()
        .map(|it| (format!("VisualCapture {}", it.name_any()), Reference::all_in(&it.spec), Some(("spec", &it.spec))));
    let reviews = loaded.reviews.iter().map(|it| {
        let capture = it.spec.capture.as_ref().map(|capture| ("spec.capture", capture));
        (format!("AcceptanceReview {}", it.name_any()), Reference::all_in(&it.spec), capture)
    });
    let (mut names, mut problems) = (Vec::new(), Vec::new());
    names.extend(loaded.cluster_profiles.iter().map(|it| format!("ClusterReviewProfile {}", it.name_any())));
    names.extend(loaded.profiles.iter().map(|it| format!("ReviewProfile {}", it.name_any())));
    for (name, references, capture) in captures.chain(reviews) {
        let mut own: Vec<_> = references.iter().filter_map(|it| missing_key(it, &loaded.sources)).collect();
        if let Some((place, capture)) = capture {
            own.extend(problems_of(capture).await?.iter().map(|problem| format!("{place}.{problem}")));
        }
        problems.extend(own.iter().map(|problem| format!("{name}: {problem}")));
        names.push(name);
    }
    if !problems.is_empty() {
        return Err(Failure::invalid(problems.join("\n")));
    }
    names.iter().for_each(|name| say!("{name} is valid"));
    Ok(Exit::Passed)
}

/// A Secret or ConfigMap that is in none of the files may be in the cluster.
fn missing_key(reference: &Reference, sources: &Sources) -> Option<String> {
    let (Reference { kind, at }, keys) = (reference, sources.keys_beside(reference));
    (!keys.is_empty() && !keys.contains(&at.key.as_str()))
        .then(|| format!("{kind:?} {} has no key {}; {}", at.name, at.key, suggest(&at.key, &keys)))
}

async fn problems_of(capture: &CaptureSpec) -> Result<Vec<String>, Failure> {
    let mut problems =
        Vec::from_iter(capture.check_selection(&capture.only).err().map(|it| format!("only: {}", it.message)));
    match interruptible(unusable_selectors(capture)).await {
        Ok(unusable) => problems.extend(unusable),
        Err(failure) if failure.reason == Reason::Interrupted => return Err(failure),
        // The rest of the check needs no browser, and is often run where there is none.
        Err(failure) => output::warning(&format!("selectors were not checked: {}", failure.message)),
    }
    Ok(problems)
}
