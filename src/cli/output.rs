//! What commands print. Results go to standard output and everything else to standard error.

use std::{collections::BTreeSet, io::Write};

use console::{Alignment, StyledObject, measure_text_width, pad_str, style};
use serde::Serialize;

use crate::{
    base::Failure,
    evidence::{
        Issue, IssueGroup, Run, Severity, Verdict,
        run::{Score, Standing, State},
        text::{clip, inert, inert_json, one_line, review_argument},
    },
};

/// How many issues a run's outcome lists.
const ISSUES_SHOWN: usize = 10;
const PAGES_WIDTH: usize = 32;

/// `println!` that gives a CI system no command, and does not panic when the reader has gone, as `head` does.
#[macro_export]
#[doc(hidden)]
macro_rules! say {
    () => { $crate::say!("") };
    ($($text:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stdout(), "{}", $crate::evidence::text::inert(&format!($($text)*)));
    }};
}

/// The usual `-o`.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Output {
    /// How to print the result.
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Yaml,
}

impl Output {
    /// Prints `value` as data, or calls `text` to print it for people.
    pub fn print(self, value: &impl Serialize, text: impl FnOnce()) {
        let value = serde_json::to_value(value).expect("results are plain data");
        match self.output {
            Format::Text => text(),
            Format::Json => say!("{}", inert_json(&format!("{value:#}"))),
            Format::Yaml => yaml(&value),
        }
    }
}

pub fn yaml(value: &serde_json::Value) {
    let yaml = serde_saphyr::to_string(value).expect("JSON is YAML");
    // JSON is YAML too, and can hold a CI system's command without spelling it.
    let is_inert = inert(&yaml) == yaml;
    say!("{}", if is_inert { yaml.trim_end().into() } else { inert_json(&format!("{value:#}")) });
}

pub fn aside(line: &str) {
    let _ = writeln!(std::io::stderr(), "{}", inert(line));
}

pub fn failure(failure: &Failure) {
    let lines: Vec<String> = failure.message.lines().map(one_line).collect();
    let between = if lines.len() > 1 { "\n  " } else { " " };
    aside(&format!(
        "{} {}:{between}{}",
        style("error:").for_stderr().red().bold(),
        one_line(failure.reason.as_str()),
        lines.join(between)
    ));
}

pub fn warning(message: &str) {
    aside(&format!("{} {}", style("warning:").for_stderr().yellow().bold(), one_line(message)));
}

/// Rows in aligned columns. Cells must already be safe to print, and may have several lines.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    let header = header.iter().map(|title| style(title).bold().to_string()).collect();
    let lines = |row: Vec<String>| {
        let height = row.iter().map(|cell| cell.lines().count()).max().unwrap_or(0).max(1);
        (0..height)
            .map(move |line| row.iter().map(|cell| cell.lines().nth(line).unwrap_or_default().to_owned()).collect())
    };
    let rows: Vec<Vec<String>> = [header].into_iter().chain(rows).flat_map(lines).collect();
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    for row in &rows {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, width)| pad_str(cell, *width, Alignment::Left, None)).collect();
        say!("{}", cells.join("  ").trim_end());
    }
}

pub fn verdict(verdict: Option<Verdict>) -> StyledObject<&'static str> {
    match verdict {
        Some(Verdict::Pass) => style("PASS").green(),
        Some(Verdict::Warn) => style("WARN").yellow(),
        Some(Verdict::Fail) => style("FAIL").red(),
        None => style("NO VERDICT").red(),
    }
    .bold()
}

/// The verdict, unless all that a failed run lacks is an approval.
pub fn result(of: Option<Verdict>, needs_approval: bool) -> StyledObject<&'static str> {
    if needs_approval { style("UNAPPROVED").yellow().bold() } else { verdict(of) }
}

pub const ISSUE_COLUMNS: [&str; 7] = ["ID", "SEVERITY", "STATE", "GATE", "RULE", "PAGES", "DESCRIPTION"];

pub fn issue_row(
    id: &str,
    severity: Severity,
    state: Option<State>,
    gate: &str,
    pages: &[&str],
    [rule, description]: [&String; 2],
) -> Vec<String> {
    let severity = match severity {
        Severity::Critical | Severity::High => style(severity).red(),
        Severity::Medium => style(severity).yellow(),
        Severity::Low => style(severity).dim(),
    };
    let texts = [clip(&one_line(rule), 32), wrapped(pages), clip(&one_line(description), 160)];
    let state = state.map_or("-".into(), |state| state.to_string());
    [one_line(id), severity.to_string(), state, gate.to_owned()].into_iter().chain(texts).collect()
}

/// Every name, on as many lines as that takes.
fn wrapped(names: &[&str]) -> String {
    let mut text = String::new();
    for name in names.iter().map(|name| one_line(name)) {
        if let Some(line) = text.lines().last() {
            text += if line.len() + name.len() < PAGES_WIDTH { "," } else { ",\n" };
        }
        text += &name;
    }
    text
}

pub fn issues<'a>(issues: impl IntoIterator<Item = &'a Issue>) {
    table(&ISSUE_COLUMNS, issues.into_iter().map(|issue| row(issue, &issue.description)));
}

fn row(issue: &Issue, description: &String) -> Vec<String> {
    let pages: BTreeSet<&str> = issue.occurrences.iter().map(|at| at.page.as_str()).collect();
    let (pages, gate) = (Vec::from_iter(pages), issue.standing.to_string());
    issue_row(&issue.id, issue.severity, Some(issue.state()), &gate, &pages, [&issue.rule, description])
}

fn group_row(group: &IssueGroup) -> Vec<String> {
    let description = &group.first.description;
    let with_rest = group.rest().map(|rest| format!("{} (and {rest})", clip(description, 100)));
    row(group.first, with_rest.as_ref().unwrap_or(description))
}

/// The earlier issues that `run` does not have, a line each: those that it did not check, then the fixed ones.
pub fn earlier_issues(run: &Run) -> Vec<(&str, String)> {
    let line = |state: State, id: &str, description: &str, more: &str| {
        let text = one_line(&format!("{id} {}{more}", clip(description, 160)));
        format!("{state}: {text}")
    };
    let unchecked = run.unchecked.iter().map(|issue| {
        (issue.id.as_str(), line(State::Unchecked, &issue.id, &issue.description, &format!(" ({})", issue.reason)))
    });
    let fixed =
        run.fixed.iter().map(|issue| (issue.id.as_str(), line(State::Fixed, &issue.id, &issue.description, "")));
    unchecked.chain(fixed).collect()
}

/// A run's summary less the verdict that it starts with, for a line that shows the verdict in colour.
pub fn without_verdict(summary: &str) -> &str {
    ["Pass: ", "Warn: ", "Fail: "].iter().find_map(|verdict| summary.strip_prefix(verdict)).unwrap_or(summary)
}

/// Such as `inspector 82 (+3), ux-critic 74`.
pub fn scores(scores: &[Score]) -> String {
    let score = |score: &Score| match score.delta.filter(|delta| *delta != 0) {
        Some(delta) => {
            format!("{} {} ({delta:+}{})", score.reviewer, score.score, if score.noise { ", noise" } else { "" })
        }
        None => format!("{} {}", score.reviewer, score.score),
    };
    one_line(&scores.iter().map(score).collect::<Vec<_>>().join(", "))
}

/// A finished run, with its verdict last, where the eye lands.
pub fn outcome(run: &Run) {
    let open = IssueGroup::all(run.issues.iter().filter(|issue| issue.standing != Standing::Waived));
    if !open.is_empty() {
        table(&ISSUE_COLUMNS, open.iter().take(ISSUES_SHOWN).map(group_row));
        let unlisted: usize = open.iter().skip(ISSUES_SHOWN).map(|group| 1 + group.others.len()).sum();
        if unlisted > 0 {
            say!("and {unlisted} more in the report");
        }
        say!();
    }
    if run.verdict.is_some() {
        earlier_issues(run).iter().take(ISSUES_SHOWN).for_each(|(_, line)| say!("{line}"));
    }
    for note in run.notes.iter().chain(run.panel.iter().flat_map(|panel| &panel.notes)) {
        say!("{} {}", style("note:").dim(), one_line(note));
    }
    if let Some(escalation) = &run.escalation {
        say!("{}", style(one_line(&escalation.to_string())).yellow());
    }
    if let Some(url) = run.pull_request.as_ref().and_then(|outcome| outcome.review_url.as_ref()) {
        say!("Review: {}", one_line(url));
    }
    if !run.scores.is_empty() {
        say!("Scores: {}", scores(&run.scores));
    }
    let said = match &run.error {
        Some(error) => error.to_string(),
        None => without_verdict(&run.summary).to_owned(),
    };
    if run.needs_approval() {
        say!("Approve: sightline approve {} --run {}", review_argument(&run.name, run.namespace.as_deref()), run.run);
    }
    say!("{} {} run {}: {}", result(run.verdict, run.needs_approval()), run.name, run.run, one_line(&said));
}
