//! What a notification says.

use serde_json::{Value, json};
use url::Url;

use super::{NotifyOrder, Recipient};
use crate::{
    api::notify::WebhookFormat,
    evidence::{
        Verdict,
        run::TopFinding,
        text::{clip, one_line},
    },
};

/// Slack refuses a section with more.
const LONGEST_SECTION: usize = 3000;
const FINDINGS_IN_SLACK: usize = 5;

pub fn body(order: &NotifyOrder, recipient: &Recipient) -> Value {
    match recipient.webhook.format {
        WebhookFormat::Generic => generic(order, recipient),
        WebhookFormat::Slack => slack(order),
    }
}

/// The run's page in the dashboard, which is served beside its report. A run with no verdict cannot be approved.
fn approval_url(order: &NotifyOrder) -> Option<Url> {
    let report = Url::parse(order.report_url.as_ref().filter(|_| order.run.verdict.is_some())?).ok()?;
    report.join(&format!("/ui/{}/{}/runs/{}", order.namespace, order.name, order.run.run)).ok()
}

fn generic(order: &NotifyOrder, recipient: &Recipient) -> Value {
    let run = &order.run;
    json!({
        "id": order.delivery_id(recipient),
        "events": recipient.occasions,
        "namespace": order.namespace,
        "name": order.name,
        "run": run.run,
        "revision": run.revision,
        "verdict": run.verdict,
        "previous_verdict": order.previous_verdict,
        "partial": run.partial,
        "error": run.error,
        "escalation": run.escalation,
        "approval": run.approval,
        "summary": run.summary,
        "score": run.score,
        "scores": run.scores,
        "counts": run.counts,
        "top_findings": run.top_findings,
        "finished_at": run.finished_at,
        "report_url": order.report_url,
        "approval_url": approval_url(order),
    })
}

/// Words that may come from a page or a model go only into `plain_text`, where they cannot mention or link.
fn slack(order: &NotifyOrder) -> Value {
    let run = &order.run;
    let (sign, outcome) = match run.verdict {
        Some(Verdict::Pass) => (":white_check_mark:", "passed"),
        Some(Verdict::Warn) => (":warning:", "passed with warnings"),
        Some(Verdict::Fail) => (":x:", "failed"),
        None => (":grey_question:", "could not be reviewed"),
    };
    let mut headline = format!("{sign} *{}/{}* {outcome} in run {}", order.namespace, order.name, run.run);
    headline.extend(run.partial.then_some(" (only some pages or reviewers)"));
    headline.extend(run.score.map(|score| format!(", score {score}")));
    headline.extend(order.report_url.as_ref().map(|url| format!(". <{}|Open the report>", escape(url))));
    let to_approve = approval_url(order).filter(|_| !run.approved && run.verdict != Some(Verdict::Pass));
    headline.extend(to_approve.map(|url| format!(" or <{}|approve in the dashboard>", escape(url.as_str()))));

    let approver = run.approval.as_ref().map(|approval| approval.by.as_deref().unwrap_or("annotation"));
    let facts = [
        run.revision.as_ref().map(|revision| format!("Revision {revision}")),
        approver.map(|approver| format!("Approved by {approver}")),
        run.escalation.clone(),
        Some(run.error.as_ref().map_or_else(|| run.summary.clone(), ToString::to_string)),
    ];
    let finding =
        |it: &TopFinding| format!("• {} ({}, {}): {}", it.id, it.severity, it.pages().join(", "), it.description);
    let findings = run.top_findings.iter().take(FINDINGS_IN_SLACK).map(finding);

    let mut blocks = vec![json!({"type": "section", "text": {"type": "mrkdwn", "text": headline, "verbatim": true}})];
    blocks.extend(section(facts.into_iter().flatten()));
    blocks.extend(section(findings));
    json!({"text": headline, "blocks": blocks, "unfurl_links": false})
}

/// Slack refuses an empty section.
fn section(lines: impl Iterator<Item = String>) -> Option<Value> {
    let lines: Vec<_> = lines.map(|line| escape(&one_line(&line))).filter(|line| !line.is_empty()).collect();
    let text = clip(&lines.join("\n"), LONGEST_SECTION);
    (!text.is_empty()).then(|| json!({"type": "section", "text": {"type": "plain_text", "text": text, "emoji": false}}))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
