//! What commands print. Results go to standard output and everything else to standard error.

use std::io::Write;

use console::{Alignment, StyledObject, measure_text_width, pad_str, style};
use serde::Serialize;

use crate::evidence::{
    Failure, Issue, Run, Severity, Verdict,
    run::{Score, Standing},
    text::{clip, one_line},
};

/// How many issues a run's outcome lists.
const ISSUES_SHOWN: usize = 10;

/// `println!` that does not panic when the reader has gone, as `head` does.
#[macro_export]
#[doc(hidden)]
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stdout(), $($text)*);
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
            Format::Json => say!("{value:#}"),
            Format::Yaml => say!("{}", serde_saphyr::to_string(&value).expect("JSON is YAML").trim_end()),
        }
    }
}

pub fn aside(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

pub fn failure(failure: &Failure) {
    let lines: Vec<String> = failure.message.lines().map(one_line).collect();
    let between = if lines.len() > 1 { "\n  " } else { " " };
    aside(&format!(
        "{} {}:{between}{}",
        style("error:").for_stderr().red().bold(),
        one_line(&failure.reason),
        lines.join(between)
    ));
}

pub fn warning(message: &str) {
    aside(&format!("{} {}", style("warning:").for_stderr().yellow().bold(), one_line(message)));
}

/// Rows in aligned columns. Cells must already be safe to print.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    let header = header.iter().map(|title| style(title).bold().to_string()).collect();
    let rows: Vec<Vec<String>> = [header].into_iter().chain(rows).collect();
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

pub fn issues<'a>(issues: impl IntoIterator<Item = &'a Issue>) {
    let row = |issue: &Issue| {
        let severity = match issue.severity {
            Severity::Critical | Severity::High => style(issue.severity).red(),
            Severity::Medium => style(issue.severity).yellow(),
            Severity::Low => style(issue.severity).dim(),
        };
        let mut pages: Vec<&str> = issue.occurrences.iter().map(|at| at.page.as_str()).collect();
        pages.sort_unstable();
        pages.dedup();
        let [rule, pages, description] = [(issue.rule.as_str(), 32), (&pages.join(","), 24), (&issue.description, 160)];
        let texts = [rule, pages, description].map(|(text, limit)| clip(&one_line(text), limit));
        [one_line(&issue.id), severity.to_string(), issue.standing.to_string()].into_iter().chain(texts).collect()
    };
    table(&["ID", "SEVERITY", "GATE", "RULE", "PAGES", "DESCRIPTION"], issues.into_iter().map(row));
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
    let open: Vec<&Issue> = run.issues.iter().filter(|issue| issue.standing != Standing::Waived).collect();
    if !open.is_empty() {
        issues(open.iter().take(ISSUES_SHOWN).copied());
        if open.len() > ISSUES_SHOWN {
            say!("and {} more in the report", open.len() - ISSUES_SHOWN);
        }
        say!();
    }
    for note in &run.notes {
        say!("{} {}", style("note:").dim(), one_line(note));
    }
    if !run.scores.is_empty() {
        say!("Scores: {}", scores(&run.scores));
    }
    let said = match &run.error {
        Some(error) => error.to_string(),
        None => run.summary.split_once(": ").map_or(run.summary.as_str(), |(_verdict, rest)| rest).to_owned(),
    };
    say!("{} {} run {}: {}", verdict(run.verdict), run.name, run.run, one_line(&said));
}
