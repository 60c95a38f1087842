//! `sightline settings`.

use std::path::PathBuf;

use kube::ResourceExt;
use serde_json::json;

use super::{
    Exit,
    cluster::{ClusterArgs, Subject, refusal},
    output::{self, Output},
};
use crate::{
    api::AcceptanceReview,
    base::{Failure, Reason},
    load::{load, suggest},
};

/// Print a review as it runs: with its profiles merged in, and every default
#[derive(clap::Args)]
pub struct Args {
    /// The review. Files that have only one need no name.
    #[arg(required_unless_present = "files")]
    name: Option<String>,
    /// Read the review and its profiles from this file or folder, and not from a cluster. It may be repeated.
    #[arg(short, long = "file", value_name = "FILE", conflicts_with_all = ["namespace", "context", "kubeconfig"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    cluster: ClusterArgs,
}

pub async fn run(args: Args) -> Result<Exit, Failure> {
    let review = match (&args.name, args.files.is_empty()) {
        (Some(name), true) => in_cluster(&args.cluster, name).await?,
        (name, _) => choose(load(&args.files)?.reviews, name.as_deref())?,
    };
    let document = json!(AcceptanceReview::new(&review.name_any(), review.spec));
    args.output.print(&document, || output::yaml(&document));
    Ok(Exit::Passed)
}

async fn in_cluster(args: &ClusterArgs, name: &str) -> Result<AcceptanceReview, Failure> {
    let cluster = args.connect().await?;
    let Subject::Review(review) = cluster.find(name).await? else {
        return Err(Failure::invalid(format!("{name} is a VisualCapture, which has no profiles")));
    };
    let review = review.with_live_profiles(&cluster.client).await.map_err(refusal)?;
    review.spec.origin.failure().map_or(Ok(review), Err)
}

fn choose(mut reviews: Vec<AcceptanceReview>, name: Option<&str>) -> Result<AcceptanceReview, Failure> {
    let names = Vec::from_iter(reviews.iter().map(ResourceExt::name_any));
    let names = Vec::from_iter(names.iter().map(String::as_str));
    match (name, &names[..]) {
        (_, []) => Err(Failure::invalid("the files have no AcceptanceReview")),
        (None, [_]) => Ok(reviews.remove(0)),
        (None, _) => Err(Failure::invalid(format!("the files have several reviews. Name one: {}", names.join(", ")))),
        (Some(name), _) => {
            names.iter().position(|known| *known == name).map(|at| reviews.remove(at)).ok_or_else(|| {
                Failure::new(
                    Reason::NotFound,
                    format!("the files have no review named {name}; {}", suggest(name, &names)),
                )
            })
        }
    }
}
