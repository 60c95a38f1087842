//! Which occurrences the spec's waivers cover.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{fingerprint, gate::matches_name, merge::digest};
use crate::{
    api::gate::Waiver,
    evidence::{Finding, Occurrence, Severity, memory::REVIEW, run::AppliedWaiver, text::clip},
};

/// A finding whose waived occurrences are marked.
pub struct Waived {
    pub finding: Finding,
    pub by: Option<AppliedWaiver>,
    /// Whether nothing of it is left.
    pub whole: bool,
}

/// The gravest that a model's finding may be for its waivers to hold. Another reason waives it anew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Extent {
    pub reasons: Vec<String>,
    pub severity: Severity,
    pub is_serious: bool,
}

const OUTGROWN: &str = " Its waiver was for a lesser finding here. To waive this one, give the waiver another reason.";

pub struct Waivers<'a> {
    /// By fingerprint.
    extents: BTreeMap<String, Extent>,
    /// Each waiver, and whether anything has matched it.
    all: Vec<(&'a Waiver, bool)>,
    today: Date,
}

impl<'a> Waivers<'a> {
    pub fn new(waivers: &'a [Waiver], extents: BTreeMap<String, Extent>, today: Date) -> Self {
        Self { extents, all: waivers.iter().map(|waiver| (waiver, false)).collect(), today }
    }

    pub fn apply(&mut self, mut finding: Finding) -> Waived {
        let (rule, fingerprint) = (finding.rule.clone(), fingerprint(&finding));
        let (reviewer, mut by) = (finding.reviewer.clone(), None);
        let is_outgrown = self.extents.get(&fingerprint).is_some_and(|extent| {
            finding.severity > extent.severity || (finding.category.is_serious() && !extent.is_serious)
        });
        if is_outgrown {
            finding.recommendation += OUTGROWN;
        }
        // A finding with no place, such as a missing criterion, can still be waived by rule or fingerprint.
        let mut nowhere = [Occurrence::default()];
        let places = if finding.occurrences.is_empty() { &mut nowhere[..] } else { &mut finding.occurrences[..] };
        for at in places.iter_mut() {
            // Version 0.1 knew a persona's finding by its reviewer, rule and selector, and waivers may still name that.
            let former = at.selector.as_ref().filter(|_| rule.starts_with(REVIEW));
            let former = former.map(|selector| digest(&reviewer, &rule, selector));
            let fits = |waiver: &Waiver| former.iter().chain([&fingerprint]).any(|it| covers(waiver, &rule, it, at));
            for (waiver, matched) in self.all.iter_mut().filter(|(waiver, _)| fits(waiver)).collect::<Vec<_>>() {
                *matched = true;
                let holds = !is_outgrown || waiver.fingerprint.is_none();
                if holds && waiver.until.is_none_or(|until| self.today <= until) {
                    at.waived = true;
                    by.get_or_insert_with(|| AppliedWaiver { reason: waiver.reason.clone(), until: waiver.until });
                }
            }
        }
        let whole = places.iter().all(|at| at.waived);
        Waived { finding, by, whole }
    }

    /// Says which waivers have expired and, if the run saw everything, which are not needed or are mistyped.
    pub fn notes(&self, saw_everything: bool) -> impl Iterator<Item = String> {
        self.all.iter().enumerate().filter_map(move |(index, (waiver, matched))| {
            let name = format!("waivers[{index}] ({})", clip(&waiver.reason, 60));
            match waiver.until {
                Some(until) if *matched && until < self.today => {
                    Some(format!("{name} expired on {until}, so its findings count again."))
                }
                _ => (saw_everything && !matched)
                    .then(|| format!("{name} matches no finding. Remove it, or check its spelling.")),
            }
        })
    }
}

fn covers(waiver: &Waiver, rule: &str, fingerprint: &str, at: &Occurrence) -> bool {
    waiver.rule.as_deref().is_none_or(|wanted| matches_name(wanted, rule))
        && waiver.page.as_deref().is_none_or(|wanted| matches_name(wanted, &at.page))
        && waiver.fingerprint.as_deref().is_none_or(|wanted| wanted == fingerprint)
        && waiver
            .selector
            .as_deref()
            .is_none_or(|wanted| at.selector.as_deref().is_some_and(|found| has_part(found, wanted)))
}

/// Whether `part` stands in `selector` as whole names: `.price` is in `td.price > b` and not in `.price-old`.
fn has_part(selector: &str, part: &str) -> bool {
    let in_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '\\');
    selector.match_indices(part).any(|(start, _)| {
        let (before, after) = (&selector[..start], &selector[start + part.len()..]);
        let joined_before = part.starts_with(in_name)
            && before.ends_with(|c| in_name(c) || matches!(c, '.' | '#' | ':' | '[' | '"' | '\''));
        let joined_after = part.ends_with(in_name) && after.starts_with(in_name);
        !joined_before && !joined_after
    })
}
