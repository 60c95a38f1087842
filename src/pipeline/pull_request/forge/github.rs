//! GitHub, where a review is private until it is submitted.

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Answer, ChangedFile, Dialect, Draft, Forge, changed_file,
    client::complaint,
    compose::{Placement, copy_of, is_copy},
    review::{body, or_comment},
};
use crate::base::{Failure, Reason};

/// The REST API can give a pending review only comments on lines.
const COMMENT_ON_FILE: &str = "mutation($input: AddPullRequestReviewThreadInput!) { addPullRequestReviewThread(input: $input) { thread { id } } }";

pub struct GitHub;

impl Dialect for GitHub {
    fn name(&self) -> &'static str {
        "GitHub"
    }

    fn page_size(&self) -> (&'static str, &'static str) {
        ("per_page", "100")
    }

    fn files<'a>(&self, forge: &'a Forge) -> Answer<'a, Vec<ChangedFile>> {
        Box::pin(async { forge.list(&forge.below("/files"), |file| changed_file(&file, file["patch"].as_str())).await })
    }

    fn statuses<'a>(&self, forge: &'a Forge) -> Answer<'a, Vec<Value>> {
        Box::pin(async { forge.list(&forge.within(&format!("commits/{}/statuses", forge.pull.head)), |it| it).await })
    }

    /// GitHub shows each user only their own.
    fn is_in_the_way<'a>(&self, _: &'a Forge, _: &'a Value) -> Answer<'a, bool> {
        Box::pin(async { Ok(true) })
    }

    fn post<'a>(&self, forge: &'a Forge, draft: &'a Draft, begun: Option<Value>) -> Answer<'a, Value> {
        Box::pin(async move {
            let review = match begun {
                Some(review) => review,
                None => create(forge, draft).await?,
            };
            if review["state"] != "PENDING" {
                return Ok(review);
            }
            // Nobody could read or submit an app's pending review.
            if !forge.pull.submit && forge.pull.app.is_none() {
                return keep_findings(forge, &review).await.map(|()| review);
            }
            let path = &forge.below(&format!("/reviews/{}/events", review["id"]));
            let submit = |event| async move { forge.call(Method::POST, path, Some(&json!({"event": event}))).await };
            or_comment(draft.event(), submit).await
        })
    }
}

async fn create(forge: &Forge, draft: &Draft<'_>) -> Result<Value, Failure> {
    let path = forge.below("/reviews");
    let review = |placement| draft.review(placement, |line| json!({"line": line, "side": "RIGHT"}));
    match forge.call(Method::POST, &path, Some(&review(Placement::Inline))).await {
        // One line outside the diff, as when the base has moved, fails the whole review.
        Err(failure) if failure.reason == Reason::GitHubRejected && draft.inline(Placement::Inline) > 0 => {
            forge.call(Method::POST, &path, Some(&review(Placement::BodyOnly))).await
        }
        created => created,
    }
}

/// GitHub's dialog for submitting a review replaces its body and keeps its comments. So a body with findings is
/// copied into a comment on the first file.
async fn keep_findings(forge: &Forge, review: &Value) -> Result<(), Failure> {
    let Some(copy) = copy_of(body(review)) else { return Ok(()) };
    if forge.comments(review).await?.iter().any(|comment| is_copy(comment)) {
        return Ok(());
    }
    let files = forge.call(Method::GET, &forge.below("/files?per_page=1"), None).await?;
    let Some(path) = files[0]["filename"].as_str() else { return Ok(()) };
    let input = json!({"pullRequestReviewId": review["node_id"], "path": path, "subjectType": "FILE", "body": copy});
    // GitHub Enterprise Server has it beside `/api/v3`.
    let graphql = if forge.api.path().ends_with("/v3/") { "../graphql" } else { "graphql" };
    let request = json!({"query": COMMENT_ON_FILE, "variables": {"input": input}});
    let answer = forge.call(Method::POST, graphql, Some(&request)).await?;
    if answer["data"]["addPullRequestReviewThread"]["thread"].is_null() {
        let message = format!(
            "the review is pending, but GitHub refused the comment that keeps its findings without a line ({}). Copy its body before you submit it.",
            complaint(&answer)
        );
        return Err(Failure::new(Reason::GitHubRejected, message));
    }
    Ok(())
}
