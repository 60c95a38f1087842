//! `sightline findings`.

use console::style;

use super::{
    Exit,
    output::{self, Output},
    place::{Place, Purpose, RunName},
};
use crate::{
    base::{Failure, Reason},
    evidence::{Issue, Severity, run::Standing, text::one_line},
    load::suggest,
    say,
};

/// List a run's issues, or show one in full
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunName,
    /// Show this issue in full, such as VIS-001.
    id: Option<String>,
    /// Only this severity and above: critical, high, medium or low.
    #[arg(long, value_parser = severity)]
    severity: Option<Severity>,
    /// Only those on this page or flow.
    #[arg(long)]
    page: Option<String>,
    /// Only those of this rule.
    #[arg(long)]
    rule: Option<String>,
    /// Only those of this reviewer.
    #[arg(long)]
    reviewer: Option<String>,
    /// Only those that are new in this run.
    #[arg(long)]
    new: bool,
    /// Only those that fail the gate.
    #[arg(long)]
    blocking: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    place: Place,
}

fn severity(text: &str) -> Result<Severity, serde_json::Error> {
    serde_json::from_value(text.to_lowercase().into())
}

impl Args {
    fn wants(&self, issue: &Issue) -> bool {
        self.severity.is_none_or(|least| issue.severity >= least)
            && self.page.as_ref().is_none_or(|page| issue.occurrences.iter().any(|at| at.page == *page))
            && self.rule.as_ref().is_none_or(|rule| issue.rule == *rule)
            && self
                .reviewer
                .as_ref()
                .is_none_or(|reviewer| issue.reviewer == *reviewer || issue.agreed_by.contains(reviewer))
            && (issue.new || !self.new)
            && (issue.standing == Standing::Blocking || !self.blocking)
    }
}

pub async fn run(mut args: Args) -> Result<Exit, Failure> {
    args.place.locate(Some(&args.run.name), Purpose::Read).await;
    let run = args.place.artifacts(&args.run, 0).await?.run().await?;
    let earlier = output::earlier_issues(&run);
    if let Some(id) = &args.id {
        if let Some((_, line)) = earlier.iter().find(|(known, _)| known.eq_ignore_ascii_case(id)) {
            return Err(Failure::new(
                Reason::NotFound,
                format!("run {} did not find that issue. It is {line}", run.run),
            ));
        }
        let issue =
            run.issues.iter().find(|issue| issue.id.eq_ignore_ascii_case(id) || issue.fingerprint == *id).ok_or_else(
                || {
                    let ids: Vec<&str> = run.issues.iter().take(30).map(|issue| issue.id.as_str()).collect();
                    let hint = if ids.is_empty() { "it has none".into() } else { suggest(id, &ids) };
                    Failure::new(Reason::NotFound, format!("run {} has no issue {id}; {hint}", run.run))
                },
            )?;
        args.output.print(issue, || show(issue));
        return Ok(Exit::Passed);
    }
    let issues: Vec<&Issue> = run.issues.iter().filter(|issue| args.wants(issue)).collect();
    args.output.print(&issues, || match (issues.is_empty(), run.issues.len()) {
        (false, _) => output::issues(issues.iter().copied()),
        (true, 0) => output::aside(&format!("Run {} has no issues.", run.run)),
        (true, all) => output::aside(&format!("None of the {all} issues of run {} matches.", run.run)),
    });
    if issues.len() == run.issues.len() && run.verdict.is_some() {
        earlier.iter().for_each(|(_, line)| output::aside(line));
    }
    // An empty list must not read as a clean run.
    Ok(run.error.inspect(output::failure).map_or(Exit::Passed, |_| Exit::NoVerdict))
}

fn show(issue: &Issue) {
    say!("{} {}", style(one_line(&issue.id)).bold(), one_line(&issue.description));
    let facts = [
        ("Rule", Some(format!("{} ({}, by {})", issue.rule, issue.category, issue.reviewer))),
        ("Severity", Some(format!("{}, {}", issue.severity, issue.standing))),
        ("State", Some(issue.state().to_string())),
        ("Where", Some(issue.screenshot_region.clone())),
        ("Measured", issue.measurement.clone()),
        ("Source", issue.source().map(ToString::to_string)),
        ("To do", Some(issue.recommendation.clone())),
        ("First seen", Some(format!("run {}", issue.first_run))),
        ("Waived", issue.waiver.as_ref().map(|waiver| waiver.reason.clone())),
        ("Fingerprint", Some(issue.fingerprint.clone())),
    ];
    for (label, fact) in facts {
        fact.inspect(|fact| say!("  {:<12} {}", style(label).dim(), one_line(fact)));
    }
    say!();
    let rows = issue.occurrences.iter().map(|at| {
        let widths = at.widths.map(|range| {
            if range.min == range.max { range.min.to_string() } else { format!("{}-{}", range.min, range.max) }
        });
        [Some(at.shot.clone()), widths, at.selector.clone()].map(|cell| one_line(&cell.unwrap_or_default())).into()
    });
    output::table(&["SHOT", "WIDTH", "SELECTOR"], rows);
}
