//! The words of a review. Text from pages and logs stands only in code blocks or escaped.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    api::pull_request::PullRequest,
    evidence::{
        Issue, Run,
        pull_request::{Diagnosis, FaultKind, Unanchored},
        run::Standing,
        text::{clip, count},
    },
    report::markdown::escape_whole,
};

/// GitHub refuses more than 65,536 characters. Counting bytes stays within that, however it counts.
const BODY_BYTES: usize = 60_000;
const TRACE_LINES: usize = 24;

const COMMENT_MARK: &str = "<!-- sightline ";
const COPY_MARK: &str = "<!-- sightline copy ";
/// Stands before each finding in a body.
const RULE: &str = "\n\n---\n\n";

#[derive(Clone, Copy)]
pub(super) enum Placement {
    Inline,
    BodyOnly,
}

/// A judged run, ready to be posted.
pub struct Draft<'a> {
    pub run: &'a Run,
    pub pull: &'a PullRequest,
    pub diagnoses: &'a [Diagnosis],
    /// The report's signed link.
    pub report: Option<&'a str>,
}

fn digest(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..8])
}

/// `text` and a hidden mark that ends with its digest, so that a person's edit shows.
fn signed(text: &str, mark: &str) -> String {
    format!("{text}\n\n{mark}{} -->", digest(text.trim()))
}

fn is_as_signed(body: &str, mark: &str) -> bool {
    body.rsplit_once(mark).is_some_and(|(text, rest)| {
        rest.split_once(" -->")
            .is_some_and(|(mark, after)| mark.ends_with(&digest(text.trim())) && after.trim().is_empty())
    })
}

/// Whether an inline comment is as we wrote it.
pub(super) fn is_our_comment(body: &str) -> bool {
    is_as_signed(body, COMMENT_MARK)
}

/// A review's body as a comment, if it has findings.
pub(super) fn copy_of(body: &str) -> Option<String> {
    let (text, _) = body.rsplit_once(COMMENT_MARK).filter(|(text, _)| text.contains(RULE))?;
    let why = "These findings are about the pull request as a whole, and not about this file.";
    Some(signed(&format!("_{why}_\n\n{}", text.trim_end()), COPY_MARK))
}

pub(super) fn is_copy(comment: &str) -> bool {
    comment.contains(COPY_MARK)
}

impl Draft<'_> {
    fn review_mark(&self) -> String {
        format!("<!-- sightline review {} ", digest(&self.run.name))
    }

    /// Stands in this run's review and no other.
    pub(super) fn run_mark(&self) -> String {
        format!(
            "{}run {} ",
            self.review_mark(),
            digest(&format!("{} {} {}", self.run.run, self.run.started_at, self.pull.head))
        )
    }

    /// Whether `body` is as some run of this review wrote it.
    pub(super) fn is_from_this_review(&self, body: &str) -> bool {
        is_as_signed(body, &self.review_mark())
    }

    fn issues(&self) -> impl Iterator<Item = (&Diagnosis, &Issue)> {
        self.diagnoses.iter().filter_map(|diagnosis| {
            Some((diagnosis, self.run.issues.iter().find(|issue| issue.id == diagnosis.issue)?))
        })
    }

    /// How many of the anchored diagnoses become inline comments.
    pub(super) fn inline(&self, placement: Placement) -> usize {
        match placement {
            Placement::Inline => self
                .diagnoses
                .iter()
                .filter(|one| one.unanchored.is_none())
                .count()
                .min(self.pull.max_comments as usize),
            Placement::BodyOnly => 0,
        }
    }

    pub(super) fn event(&self) -> &'static str {
        let confirmed = self
            .issues()
            .any(|(diagnosis, issue)| diagnosis.kind == FaultKind::ServerError && issue.standing == Standing::Blocking);
        if confirmed && self.pull.submit { "REQUEST_CHANGES" } else { "COMMENT" }
    }

    fn link(&self) -> Option<&str> {
        self.report.filter(|_| self.pull.link_report)
    }

    /// `at` gives the fields that put a comment on a line of the new file.
    pub(super) fn review(&self, placement: Placement, at: impl Fn(Option<u32>) -> Value) -> Value {
        let mut room = self.inline(placement);
        let (inline, rest): (Vec<_>, Vec<_>) = self.issues().partition(|(diagnosis, _)| {
            let fits = diagnosis.unanchored.is_none() && room > 0;
            room -= usize::from(fits);
            fits
        });
        let comment = |(diagnosis, issue): &(&Diagnosis, &Issue)| {
            let mut comment = at(diagnosis.line);
            comment["path"] = json!(diagnosis.file);
            comment["body"] = signed(&finding(diagnosis, issue, ""), COMMENT_MARK).into();
            comment
        };
        json!({"commit_id": self.pull.head, "body": self.body(inline.len(), &rest), "comments": inline.iter().map(comment).collect::<Vec<_>>()})
    }

    fn body(&self, inline: usize, rest: &[(&Diagnosis, &Issue)]) -> String {
        let run = self.run;
        let mut blocks = vec![
            format!("### Sightline: {}, run {}", escape_whole(&run.name), run.run),
            escape_whole(&clip(&run.summary, 2000)),
        ];
        blocks.extend(run.escalation.as_ref().map(|escalation| escape_whole(&clip(&escalation.to_string(), 2000))));
        blocks.extend((inline > 0).then(|| format!("Commented on the lines at fault: {}.", count(inline, "finding"))));
        blocks.extend(self.link().map(|link| format!("[The full report](<{link}>)")));
        blocks.extend(run.notes.iter().take(10).map(|note| format!("> {}", escape_whole(&clip(note, 500)))));
        let mut text = blocks.join("\n\n");
        for (index, (diagnosis, issue)) in rest.iter().enumerate() {
            let block = finding(diagnosis, issue, &whereabouts(diagnosis));
            if text.len() + block.len() > BODY_BYTES {
                text +=
                    &format!("\n\n{} did not fit here; the report has all.", count(rest.len() - index, "more finding"));
                break;
            }
            text += &format!("{RULE}{block}");
        }
        signed(&text, &self.run_mark())
    }
}

fn finding(diagnosis: &Diagnosis, issue: &Issue, whereabouts: &str) -> String {
    let text = |text: &str| escape_whole(&clip(text, 1000));
    let mut blocks =
        vec![format!("**{} ({}, {}):** {}", issue.id, issue.severity, issue.standing, text(&issue.description))];
    blocks.extend(diagnosis.exception.as_deref().map(code_block));
    blocks.push(format!("Seen in {}.{whereabouts}", text(&issue.screenshot_region)));
    blocks.push(format!("**To fix:** {}", text(&issue.recommendation)));
    blocks.join("\n\n")
}

fn whereabouts(diagnosis: &Diagnosis) -> String {
    let place = escape_whole(&clip(
        &format!("{}:{}", diagnosis.file.as_deref().unwrap_or_default(), diagnosis.line.unwrap_or(0)),
        300,
    ));
    match diagnosis.unanchored {
        None => format!(" It is at {place}, an added line that could not be given a comment."),
        Some(Unanchored::NoLocation) => " It has no location in the code.".into(),
        Some(Unanchored::UnchangedFile) => {
            format!(" It is at {place}, in a file that this pull request does not change.")
        }
        Some(Unanchored::UnchangedLine) => format!(" It is at {place}, a line that this pull request did not add."),
        Some(Unanchored::AmbiguousPath) => {
            format!(" It is at {place}, an ambiguous path: more than one file could be meant.")
        }
        Some(Unanchored::DiffUnknown) => format!(" It is at {place}, for which the pull request shows no diff."),
    }
}

/// A long trace keeps both ends, since languages differ in which is the innermost. The fence outruns any within it.
fn code_block(trace: &str) -> String {
    let mut lines: Vec<String> =
        trace.lines().map(|line| clip(&line.replace(|c: char| c.is_control() && c != '\t', " "), 300)).collect();
    if lines.len() > TRACE_LINES {
        lines.splice(TRACE_LINES / 2..lines.len() - TRACE_LINES / 2, ["  …".to_owned()]);
    }
    let text = lines.join("\n");
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_before_or_after_the_mark_makes_a_comment_a_persons() {
        let ours = signed("It throws.", COMMENT_MARK);
        assert!(is_our_comment(&ours) && is_our_comment(&format!("{ours}\r\n")));
        for edited in [format!("Really? {ours}"), format!("{ours} Really?"), "It throws.".into()] {
            assert!(!is_our_comment(&edited), "{edited}");
        }
    }

    #[test]
    fn a_trace_cannot_close_its_own_code_block() {
        assert_eq!(code_block("a\n````\r@everyone <img>"), "`````text\na\n```` @everyone <img>\n`````");
    }
}
