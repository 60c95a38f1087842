//! Catches a mistyped entry of `rules`, which would leave the gate weaker than its owner believes.

use crate::{
    api::gate::RuleSetting,
    diagnose::SERVER_EXCEPTION,
    evidence::{
        comparison::{UNSTABLE_REGION, VISUAL_CHANGE},
        memory::{CRITERION, REVIEW},
    },
    inspect,
    load::suggest,
    proof::{same_page, stand_in, unchecked},
    regress,
    verdict::matches_name,
};

/// A note for each entry that no finding can match.
pub fn unknown(rules: &[RuleSetting]) -> impl Iterator<Item = String> {
    // A name that ends in a slash stands for a family of rules.
    let known: Vec<&str> = inspect::rule_names()
        .chain(regress::rule_names())
        .chain([VISUAL_CHANGE, UNSTABLE_REGION, SERVER_EXCEPTION, CRITERION, same_page::RULE, stand_in::RULE, REVIEW])
        .chain([unchecked::SKIPPED_TEST, unchecked::MISSING_SHOT])
        .collect();
    rules.iter().filter_map(move |RuleSetting { name, .. }| {
        let fits = |rule: &&str| matches_name(name, rule) || (rule.ends_with('/') && name.starts_with(rule));
        let hint = || match known.contains(&&*format!("{name}/")) {
            true => format!("did you mean {name}/*?"),
            false => suggest(name, &known),
        };
        (!known.iter().any(fits))
            .then(|| format!("`rules` names {name}, which is no rule and has no effect; {}", hint()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_can_match_nothing_is_noted() {
        let names = ["contrast", "axe/label", "axe*", "*", "review/layout", "visual-change", "axe", "contrsat"];
        let rules = names.map(|name| RuleSetting { name: name.into(), enabled: true, severity: None });
        let notes: Vec<String> = unknown(&rules).collect();
        assert!(matches!(&notes[..], [axe, typo] if axe.contains("axe/*") && typo.contains("contrast")), "{notes:?}");
    }
}
