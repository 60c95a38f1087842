//! `brief.md`: a summary for the person who decides.

use super::{
    markdown::{Document, escape},
    wording,
};
use crate::evidence::{Manifest, Run, panel::Fulfilment};

/// The longest list of what does not block.
const LIMIT: usize = 6;

pub fn render(run: &Run, manifest: &Manifest) -> String {
    let mut brief = Document::default();
    brief.block(format_args!("# {}", escape(&run.name)));
    brief.outcome(run);
    brief.obstacles(run, manifest, usize::MAX);

    let decisions = wording::decisions(run).into_iter();
    let decisions = decisions.map(|asked| format!("**{}**: {}", escape(asked.asked_by), escape(&asked.question)));
    brief.list("Pending decisions", decisions, LIMIT);

    let unmet = wording::criteria(run).iter().filter(|criterion| criterion.status != Fulfilment::Met);
    let unmet = unmet.map(|unmet| format!("**{}**: {}", unmet.status, escape(&unmet.text)));
    brief.list("Criteria not met", unmet, LIMIT);
    brief.scores(run);
    let reviews = wording::reviews(run).iter().filter(|review| !review.summary.is_empty());
    let summaries = reviews.map(|review| format!("**{}**: {}", escape(&review.reviewer), escape(&review.summary)));
    brief.list("What the reviewers say", summaries, usize::MAX);

    if let Some(previous) = wording::previous_run(run).filter(|_| run.verdict.is_some()) {
        brief.block(format_args!("Since run {previous}: {} new, {} fixed.", run.counts.new, run.counts.fixed));
    }
    brief.unchecked(run, LIMIT / 2);
    brief.advisory(run, LIMIT / 2);
    brief.list("Notes", wording::notes(run, manifest).into_iter().map(|note| escape(note)), LIMIT / 2);
    brief.block(format_args!("The evidence is in [{0}]({0}).", super::HTML));
    brief.finish()
}

#[cfg(test)]
mod tests {
    use super::{super::sample, render};

    #[test]
    fn blockers_and_decisions_come_before_scores() {
        let brief = render(&sample::run(), &sample::manifest());
        let headings: Vec<_> = brief.lines().filter_map(|line| line.strip_prefix("## ")).collect();
        assert_eq!(
            headings,
            ["Blockers", "Pending decisions", "Criteria not met", "Scores", "What the reviewers say", "Not blocking"]
        );
        assert!(brief.contains("**Gate**: ux-critic scored 61"), "{brief}");
        assert_eq!(brief.matches("VIS-001").count(), 1, "{brief}");
    }

    #[test]
    fn every_blocker_is_listed() {
        let mut run = sample::run();
        run.issues = vec![run.issues[0].clone(); 300];
        let brief = render(&run, &sample::manifest());
        assert_eq!(brief.matches("VIS-001").count(), 300, "{brief}");
    }
}
