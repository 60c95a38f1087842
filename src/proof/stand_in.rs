//! Another page, or an empty shell, where the baseline had the application's content. It reads no language.

use std::collections::HashSet;

use super::disproof;
use crate::evidence::{Finding, Shot, page::Layout, proof::Claim};

pub const RULE: &str = "stand-in";

/// A baseline with less content than this, in words, has too little to lose.
const MIN_CONTENT: usize = 10;
/// A picture or a field weighs as much as this many words.
const THING: usize = 4;
/// Pages that share less than this of their words, and of their markup, are not one page.
const UNRELATED: f64 = 0.2;
/// More new words than this are new content, and no notice in its place.
const NOTICE: usize = 40;

pub fn finding(review: &str, shot: &Shot, before: &Layout, now: &Layout) -> Option<Finding> {
    let (before, now) = (Outline::of(before), Outline::of(now));
    let is_part = shot.element.is_some() || shot.state.is_some();
    if before.weight() < MIN_CONTENT || is_part || shot.step_failed() || shot.is_meant_to_lack_content() {
        return None;
    }
    let shows_alert = shot.content.iter().flat_map(|content| &content.lines).any(|line| line.alert);
    let (cause, description) = match () {
        () if now.is_unrelated_to(&before) => ("replaced", "The page has next to nothing in common with its baseline"),
        () if now.is_shell_of(&before, shows_alert) => {
            ("emptied", "The page has lost the content that its baseline has")
        }
        () => return None,
    };
    Some(Finding {
        description: description.into(),
        measurement: Some(format!("about {} words of content, and the baseline has {}", now.weight(), before.weight())),
        recommendation: format!(
            "Check that the right application is deployed, and has its data. If the page is meant to be so now, \
             approve it by name: `sightline approve {review} --shot {}`.",
            shot.id
        ),
        ..disproof(Claim::Application, RULE, cause, shot)
    })
}

#[derive(Default)]
struct Outline {
    /// Those of the whole page.
    words: HashSet<String>,
    /// Each kind of element, with the kind of its parent.
    markup: HashSet<String>,
    /// The first heading outside the site's frame.
    headline: Option<String>,
    /// What else is outside the frame.
    content: Vec<Part>,
}

impl Outline {
    fn of(layout: &Layout) -> Self {
        let mut outline = Self::default();
        let kind = |at: usize| {
            let element = &layout.elements[at];
            format!("{}.{}", element.tag, element.attribute("class").split(' ').next().unwrap_or_default())
        };
        for (at, element) in layout.elements.iter().enumerate().skip(2) {
            let markup = format!("{}>{}", layout.parent(at).map(kind).unwrap_or_default(), kind(at));
            let text = layout.visible_text(at).unwrap_or_default();
            let words = words(text);
            let is_thing = element.masked
                || matches!(element.tag.as_str(), "input" | "select" | "textarea")
                || (matches!(element.tag.as_str(), "img" | "canvas" | "video" | "svg") && element.rect.height >= 40.0);
            let weight = words.len() + usize::from(is_thing) * THING;
            outline.markup.insert(markup.clone());
            outline.words.extend(words);
            if weight == 0 || layout.is_in_frame(at) {
                continue;
            }
            let is_heading = |at: usize| matches!(layout.elements[at].tag.as_str(), "h1" | "h2");
            if outline.headline.is_none() && layout.lineage(at).any(is_heading) {
                outline.headline = Some(text.into());
            } else {
                outline.content.push(Part { kind: markup, text: text.into(), weight });
            }
        }
        outline
    }

    fn weight(&self) -> usize {
        weight(&self.content)
    }

    /// A page that is much larger than its baseline is the application that has replaced a placeholder.
    fn is_unrelated_to(&self, before: &Self) -> bool {
        let kept = |old: &HashSet<String>, new| old.intersection(new).count() as f64 / old.len().max(1) as f64;
        self.weight() <= before.weight() * 3
            && kept(&before.words, &self.words) < UNRELATED
            && kept(&before.markup, &self.markup) < UNRELATED
    }

    /// The same data in other markup is a new design.
    fn keeps_the_words_of(&self, before: &Self) -> bool {
        let old: Vec<String> = before.content.iter().flat_map(|part| words(&part.text)).collect();
        old.iter().filter(|&word| self.words.contains(word)).count() * 2 > old.len()
    }

    /// A shorter list is no shell, nor is a page that keeps its headline and calmly says that it has nothing to list.
    fn is_shell_of(&self, before: &Self, shows_alert: bool) -> bool {
        let kinds: HashSet<&String> = self.content.iter().map(|part| &part.kind).collect();
        let (old, new): (HashSet<_>, HashSet<_>) = (before.content.iter().collect(), self.content.iter().collect());
        let is_most = |lost: usize| lost * 2 >= before.weight();
        let lost_its_kinds = is_most(weight(before.content.iter().filter(|part| !kinds.contains(&part.kind))));
        let lost_its_text = is_most(weight(before.content.iter().filter(|part| !new.contains(part))));
        let added = weight(self.content.iter().filter(|part| !old.contains(part)));
        match (&before.headline, &self.headline) {
            _ if added > NOTICE || added >= before.weight() => false,
            (Some(was), Some(is)) if was == is => lost_its_kinds && (added == 0 || shows_alert),
            (Some(_), None) => lost_its_text,
            _ => lost_its_kinds && !self.keeps_the_words_of(before),
        }
    }
}

/// An element with text of its own, a picture or a field.
#[derive(PartialEq, Eq, Hash)]
struct Part {
    kind: String,
    text: String,
    weight: usize,
}

fn weight<'a>(parts: impl IntoIterator<Item = &'a Part>) -> usize {
    parts.into_iter().map(|part| part.weight).sum()
}

/// Scripts with no spaces have about two characters to a word.
fn words(text: &str) -> Vec<String> {
    let runs = text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty());
    let split = |run: &str| match run.chars().any(|c| c >= '\u{2e80}') {
        true => run.chars().collect::<Vec<_>>().chunks(2).map(String::from_iter).collect(),
        false => vec![run.to_lowercase()],
    };
    runs.flat_map(split).collect()
}
