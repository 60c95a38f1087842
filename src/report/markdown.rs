//! The parts that the Markdown documents share.

use std::fmt::Display;

use super::wording;
use crate::evidence::{
    Issue, IssueGroup, Manifest, Run,
    text::{clip, one_line},
};

/// The start of `text`, for a document that must stay short.
pub fn escape(text: &str) -> String {
    escape_whole(&clip(text, 600))
}

/// `text` on one line, such that it makes no markup, link, image or mention.
pub fn escape_whole(text: &str) -> String {
    let mut escaped = String::new();
    for letter in one_line(text).chars() {
        if "\\`*_[]<>|&~#$".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    // A backslash does not stop GitHub from notifying `@name`; a word joiner does.
    escaped.replace("://", "\\://").replace("www.", "www\\.").replace('@', "@\u{2060}")
}

/// Blocks of Markdown. A section with nothing in it is left out.
#[derive(Default)]
pub struct Document(String);

impl Document {
    pub fn block(&mut self, text: impl Display) {
        self.0 += &format!("{text}\n\n");
    }

    /// At most `limit` of `items`, and a line that counts the rest.
    pub fn list(&mut self, heading: &str, items: impl IntoIterator<Item = String>, limit: usize) {
        let mut lines: Vec<_> = items.into_iter().map(|item| format!("- {item}")).collect();
        if lines.len() > limit {
            let rest = lines.drain(limit..).count();
            lines.push(format!("- …and {rest} more in {}", super::HTML));
        }
        if !lines.is_empty() {
            self.block(format_args!("## {heading}\n\n{}", lines.join("\n")));
        }
    }

    pub fn table<const N: usize>(&mut self, heading: &str, head: [&str; N], rows: impl Iterator<Item = [String; N]>) {
        let rows: String = rows.map(|row| format!("\n| {} |", row.join(" | "))).collect();
        if !rows.is_empty() {
            self.block(format_args!("## {heading}\n\n| {} |\n|{}{rows}", head.join(" | "), "---|".repeat(N)));
        }
    }

    /// Which run this is, and how it ended.
    pub fn outcome(&mut self, run: &Run) {
        let facts = [
            Some(format!("Run {}", run.run)),
            run.revision.as_ref().map(|revision| format!("revision {}", escape(revision))),
            run.target.as_deref().map(escape),
            Some(wording::moment(run.started_at)),
            run.partial.then(|| "only some pages or reviewers".into()),
        ];
        self.block(facts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        self.block(format_args!("**{}.** {}", wording::title(run), wording::explanation(run.verdict, run.counts)));
        if let Some(escalation) = &run.escalation {
            self.block(format_args!("**A person is needed.** {}", escape(&escalation.to_string())));
        }
    }

    /// All that keeps the run from passing.
    pub fn obstacles(&mut self, run: &Run, manifest: &Manifest, limit: usize) {
        let error =
            run.error.iter().map(|error| format!("**{}**: {}", escape(error.reason.as_str()), escape(&error.message)));
        let pages = manifest.failures.iter().map(|failure| {
            format!(
                "**{}** on {}: {}",
                escape(failure.reason.as_str()),
                escape(&failure.page),
                escape(&failure.message)
            )
        });
        self.list("Why there is no verdict", error.chain(pages), limit);
        let others = wording::other_blockers(run).into_iter().map(|line| format!("**Gate**: {}", escape(line)));
        let issues = wording::blocking(run).into_iter();
        let issues = issues.map(|issue| format!("{}\n  **Fix:** {}", finding(issue), escape(&issue.recommendation)));
        self.list("Blockers", others.chain(issues), limit);
    }

    /// The issues that neither block nor are waived.
    pub fn advisory(&mut self, run: &Run, limit: usize) {
        let line = |group: IssueGroup| {
            let rest = group.rest().map(|rest| format!(", and {}", escape(&rest)));
            finding(group.first) + &rest.unwrap_or_default()
        };
        self.list("Not blocking", IssueGroup::all(wording::advisory(run)).into_iter().map(line), limit);
    }

    /// The earlier issues that a run with a verdict did not look for.
    pub fn unchecked(&mut self, run: &Run, limit: usize) {
        let issues = run.unchecked.iter().filter(|_| run.verdict.is_some());
        let lines =
            issues.map(|it| format!("**{}** {} ({})", escape(&it.id), escape(&it.description), escape(&it.reason)));
        self.list("Not checked", lines, limit);
    }

    pub fn scores(&mut self, run: &Run) {
        let scored = run.scores.iter().map(|score| {
            let rating = escape(score.rating.as_deref().unwrap_or_default());
            [escape(&score.reviewer), score.score.to_string(), wording::delta(score).unwrap_or_default(), rating]
        });
        let failed = wording::reviews(run).iter().filter_map(|review| {
            let error = escape(&review.error.as_ref()?.to_string());
            Some([escape(&review.reviewer), "none".into(), String::new(), error])
        });
        self.table("Scores", ["Reviewer", "Score", "Change", "Remarks"], scored.chain(failed));
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.0.trim_end())
    }
}

/// An issue on one line.
pub fn finding(issue: &Issue) -> String {
    let facts = [
        Some(issue.severity.to_string()),
        Some(wording::whereabouts(issue)).filter(|pages| !pages.is_empty()),
        wording::widths(&issue.occurrences),
        issue.measurement.clone(),
        issue.source().map(ToString::to_string),
    ];
    let facts = escape(&facts.into_iter().flatten().collect::<Vec<_>>().join("; "));
    let excuse = wording::excuse(issue).map(|excuse| format!(" {}", escape(&excuse))).unwrap_or_default();
    format!("**{}** {} ({facts}){excuse}", escape(&issue.id), escape(&issue.description))
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn text_makes_no_markup_link_or_mention() {
        assert_eq!(
            escape("![x](http://a.test) <b>|\n# @team www.a.test"),
            "!\\[x\\](http\\://a.test) \\<b\\>\\| \\# @\u{2060}team www\\.a.test"
        );
    }
}
