//! `sightline status`.

use jiff::Timestamp;

use super::{
    Exit,
    cluster::{Kind, Subject},
    output::{self, Output},
    place::{Place, Purpose, RunName},
};
use crate::{
    api::status::{Phase, ReviewStatus, Standing},
    base::Failure,
    evidence::{run::Score, text::one_line},
    say,
};

/// Show how a review stands, or list the reviews
#[derive(clap::Args)]
pub struct Args {
    /// The review, or vcap/NAME for a capture; by default, list all reviews.
    name: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    place: Place,
}

const COLUMNS: [&str; 6] = ["NAME", "STATE", "SCORE", "FINDINGS", "RUN", "STARTED"];

pub async fn run(Args { name, output, mut place }: Args) -> Result<Exit, Failure> {
    place.locate(name.as_deref(), Purpose::Read).await;
    match (place.laptop()?, name) {
        (Some(_), Some(name)) => {
            let run = place.artifacts(&RunName { name, run: None }, 0).await?.run().await?;
            output.print(&run.summarize(), || output::outcome(&run));
        }
        (Some(laptop), None) => {
            let latest = laptop.latest_runs().await?;
            let rows = latest.iter().map(|(name, run)| {
                let state = output::result(run.verdict, run.needs_approval).to_string();
                vec![
                    name.clone(),
                    state,
                    cell(run.score),
                    run.counts.total.to_string(),
                    run.run.to_string(),
                    time(run.started_at),
                ]
            });
            output.print(&latest, || output::table(&COLUMNS, rows));
        }
        (None, Some(name)) => {
            let subject = place.cluster.connect().await?.find(&name).await?;
            output.print(&subject, || describe(&subject));
        }
        (None, None) => {
            let cluster = place.cluster.connect().await?;
            let reviews = cluster.list(Kind::Review).await?;
            output.print(&reviews, || match reviews.is_empty() {
                true => output::aside(&format!("No reviews in namespace {}.", cluster.namespace)),
                false => output::table(&COLUMNS, reviews.iter().map(row)),
            });
        }
    }
    Ok(Exit::Passed)
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

fn time(at: Timestamp) -> String {
    at.to_zoned(jiff::tz::TimeZone::system()).strftime("%F %R %Z").to_string()
}

fn standing(subject: &Subject) -> Option<Standing> {
    subject.review_status()?.standing
}

fn state(subject: &Subject) -> String {
    if let Some(caveat) = standing(subject).and_then(Standing::caveat) {
        return caveat.into();
    }
    match (subject.status().phase, subject.review_status()) {
        (Some(phase), Some(review)) if phase.is_finished() => {
            output::result(review.verdict, review.needs_approval).to_string()
        }
        (phase, _) => phase.map_or("New".into(), |phase: Phase| phase.to_string()),
    }
}

fn row(subject: &Subject) -> Vec<String> {
    let ReviewStatus { common, score, findings, .. } = subject.review_status().cloned().unwrap_or_default();
    let findings = findings.map(|counts| counts.total);
    vec![
        subject.name(),
        state(subject),
        cell(score),
        cell(findings),
        cell(common.run),
        cell(common.started_at.map(time)),
    ]
}

/// A resource's status for people, from the status alone, so that it needs no rights but to read that.
pub fn describe(subject: &Subject) {
    let (status, name) = (subject.status(), subject.name());
    if let Some(review) = subject.review_status() {
        details(review);
    }
    let missed_change = subject.review_status().is_some_and(|review| review.missed_change);
    let said = match (&status.error, status.progress()) {
        _ if missed_change && subject.suspended() => Standing::WHY_OUTDATED.into(),
        _ if missed_change => Standing::WHY_NO_PODS.into(),
        (Some(error), _) => error.to_string(),
        (None, Some(progress)) => progress.message.clone(),
        (None, None) => "the operator has not seen it yet. If that lasts, try `sightline doctor`.".into(),
    };
    let run = status.run.map(|run| format!(" run {run}")).unwrap_or_default();
    // A gate may exit by a verdict that is only untied, so that one is still named.
    let untied = subject.review_status().filter(|it| it.standing == Some(Standing::Outdated) && !missed_change);
    let state = untied
        .map_or_else(|| state(subject), |review| output::result(review.verdict, review.needs_approval).to_string());
    say!("{state} {name}{run}: {}", one_line(output::without_verdict(&said)));
    if untied.is_some() {
        say!("Outdated: {}", Standing::WHY_UNTIED);
    }
    if let Some(report) = status.artifact("report") {
        say!(
            "Report: {}",
            if report.url.starts_with(&status.service) {
                format!("sightline open {}", subject.argument())
            } else {
                one_line(&report.url)
            }
        );
    }
    if subject.review_status().is_some_and(|review| review.needs_approval) {
        say!("Approve: sightline approve {} --run {}", subject.argument(), status.number());
    }
}

fn details(review: &ReviewStatus) {
    if !review.top_findings.is_empty() {
        let rows = review.top_findings.iter().map(|found| {
            let gate = if found.blocking { "blocking" } else { "warning" };
            let more = found.more_pages.map(|more| format!("and {more} more"));
            let pages = Vec::from_iter(found.pages().into_iter().chain(more.as_deref()));
            output::issue_row(&found.id, found.severity, found.state, gate, &pages, [&found.rule, &found.description])
        });
        output::table(&output::ISSUE_COLUMNS, rows);
        say!();
    }
    let scores = review.scores.iter().map(|one| Score {
        reviewer: one.reviewer.clone(),
        score: one.score,
        delta: one.delta,
        ..Score::default()
    });
    let facts = [
        ("Revision", review.revision.clone()),
        (
            "Snapshot",
            review.snapshot.as_ref().map(|snapshot| format!("{}, taken {}", snapshot.name, time(snapshot.captured_at))),
        ),
        ("Next run", review.next_run_time.map(time)),
        ("Scores", Some(output::scores(&scores.collect::<Vec<_>>())).filter(|scores| !scores.is_empty())),
        ("Tokens", review.tokens.map(|tokens| tokens.to_string())),
    ];
    for (label, fact) in facts {
        fact.inspect(|fact| say!("{label}: {}", one_line(fact)));
    }
}
