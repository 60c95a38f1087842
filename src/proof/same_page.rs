//! Different pages that come out as one, as when a server answers every path with its front page.

use std::collections::{BTreeMap, BTreeSet};

use url::Url;

use super::{disproof, waiver};
use crate::evidence::{Finding, Manifest, Shot, proof::Claim};

pub const RULE: &str = "same-page";

/// `digest` gives that of a file of the snapshot.
pub fn findings<'a>(manifest: &'a Manifest, digest: impl Fn(&str) -> Option<&'a str>) -> Vec<Finding> {
    let pages = manifest.shots.iter().filter(|shot| is_whole_page(shot));
    let mut alike = BTreeMap::<_, Vec<&Shot>>::new();
    for shot in pages.clone() {
        // Two pages may share their first window, so their content must agree as well.
        let content = serde_json::to_string(&shot.content).unwrap_or_default();
        alike.entry((&shot.role, digest(&shot.file), content)).or_default().push(shot);
    }
    let total = pages.filter_map(asked).collect::<BTreeSet<_>>().len();
    alike.values().flat_map(|group| report(group, total)).collect()
}

fn is_whole_page(shot: &Shot) -> bool {
    let is_meant = shot.url_expected
        || shot.is_meant_to_lack_content()
        || shot.expected_status.is_some_and(|status| status >= 400);
    let is_error = shot.status.is_some_and(|status| status >= 400);
    let is_part = shot.element.is_some() || shot.state.is_some();
    shot.flow.is_none() && !is_part && shot.content.is_some() && !is_meant && !is_error
}

fn report(group: &[&Shot], total: usize) -> Vec<Finding> {
    // A page that has moved to another of the group is that page, and so is one that differs only in its query.
    let listed = group.iter().filter(|shot| !shot.discovered);
    let ended_at: BTreeSet<_> = listed.clone().map(|shot| place(&shot.url)).collect();
    let moved: BTreeSet<_> = listed.filter(|shot| asked(shot) != place(&shot.url)).map(|shot| asked(shot)).collect();
    // A site may well link to one page under two addresses.
    let asked_for: BTreeSet<String> = group.iter().filter_map(|shot| asked(shot)).collect();
    let is_most_of_site = asked_for.len() > 2 && asked_for.len() * 2 > total;
    if ended_at.len() <= 1 && moved.len() <= 1 && !is_most_of_site {
        return Vec::new();
    }
    let report = |shot: &&Shot| {
        let other = group.iter().find(|other| asked(other) != asked(shot))?;
        let (own, theirs) = (asked(shot)?, asked(other)?);
        let advice = format!(
            "Check the application's routes. If they are meant to be one, {} for each of them but the front page.",
            waiver(RULE, shot)
        );
        Some(Finding {
            description: format!("{own} shows the very same page as {theirs}"),
            measurement: Some(format!("{} addresses gave one picture", asked_for.len())),
            recommendation: advice,
            ..disproof(Claim::Arrived, RULE, "same page", shot)
        })
    };
    // What a lost route falls back to is the front page, which is itself in order.
    group.iter().filter(|shot| asked(shot).is_some_and(|path| path != "/")).filter_map(report).collect()
}

fn asked(shot: &Shot) -> Option<String> {
    place(shot.asked_url.as_ref()?)
}

/// The path, and the fragment if that is a route.
fn place(address: &str) -> Option<String> {
    let url = Url::parse(address).ok()?;
    let path = url.path().trim_end_matches("index.html").trim_end_matches("index.php").trim_matches('/');
    let route = url.fragment().filter(|fragment| fragment.starts_with(['/', '!']) && fragment.len() > 1);
    Some(format!("/{path}{}", route.map(|route| format!("#{route}")).unwrap_or_default()))
}
