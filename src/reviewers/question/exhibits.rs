//! The evidence about one page, as a reviewer is shown it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::{
    Circumstances,
    parts::{Exhibit, Page},
    piece::{BYTES_PER_TOKEN, Line, Piece},
};
use crate::{
    evidence::{
        Category, Finding, Shot,
        text::{clip, one_line},
    },
    reviewers::{
        likeness::{digest, steady},
        material::Material,
        persona::{Evidence, Viewports},
        roster,
        screen::Screen,
    },
};

/// The most text in one exhibit. It is small, so that exhibits fill a request well.
const CHUNK_BYTES: usize = 1000 * BYTES_PER_TOKEN;
const FINDINGS_PER_SHOT: usize = 10;

/// How one reviewer is shown a page.
#[derive(Clone)]
pub struct View<'a> {
    pub evidence: BTreeSet<Evidence>,
    pub viewports: Viewports,
    /// Whether wide pictures are made smaller, since the reviewer can zoom.
    pub reduced: bool,
    pub mockups: &'a [(String, Vec<Piece>)],
    pub circumstances: &'a Circumstances<'a>,
}

impl View<'_> {
    /// The shots in `needed` are shown whatever their viewport. Every shot counts for the page's identity.
    pub fn page(&self, material: &Material, name: &str, needed: &[&str]) -> Page {
        let screens = material.screens_of(name);
        let (shown, others) = self.choose(&screens, needed);
        let described = material.snapshot.manifest.pages.iter().find(|page| page.name == name);
        let description = described.and_then(|page| page.description.as_deref()).map(one_line);
        let mut identity = vec![format!("{name} {description:?} {:?} {:?}", self.evidence, self.viewports)];
        let others: Vec<&str> = others.iter().map(|screen| screen.shot.id.as_str()).collect();
        let others = (!others.is_empty()).then(|| format!("Not shown unless you zoom: {}", others.join(", ")));
        let mut preface: Vec<Piece> = description.into_iter().chain(others).map(Piece::text).collect();
        let mockups = self.mockups.iter().filter(|_| self.evidence.contains(&Evidence::Mockups));
        for (_, pictures) in mockups.filter(|(page, _)| roster::matches(page, name)) {
            for (index, picture) in pictures.iter().enumerate() {
                let caption = format!("Mock-up of {name}, not the application ({} of {}):", index + 1, pictures.len());
                preface.extend([Piece::text(caption), picture.clone()]);
                identity.extend(picture.identity().map(Into::into));
            }
        }
        let mut data = BTreeSet::new();
        for screen in &screens {
            identity.extend([heading_of(screen.shot, false), screen.likeness.digest.clone()]);
            identity.extend(screen.is_exact.then(|| screen.exact_digest()));
            // A finding's wording may hold an address or a time; its rule and cause are the same every night.
            identity.extend(self.measured(screen.shot).iter().map(|it| format!("{} {}", it.rule, it.cause)));
            data.extend(screen.api.iter().filter(|_| self.evidence.contains(&Evidence::Api)));
        }
        identity.extend(BTreeSet::from_iter(data.iter().map(|(path, reply)| steady(&format!("{path} {reply}")))));

        let mut shots = Vec::new();
        for screen in shown {
            let mut exhibits = self.tiles(screen);
            exhibits.extend(list(&self.measured(screen.shot)).map(|piece| vec![piece]));
            // A visit's data is kept with its first viewport, which may not be shown.
            let is_same_visit = |other: &&&Screen| {
                (&other.shot.instance, &other.shot.role) == (&screen.shot.instance, &screen.shot.role)
            };
            for reply in screens.iter().filter(is_same_visit).flat_map(|other| &other.api).filter(|it| data.remove(it))
            {
                let titled = |(index, text)| {
                    let continued = if index > 0 { ", continued" } else { "" };
                    vec![Piece::text(format!("API data from {}{continued}:\n{text}", json!(reply.0)))]
                };
                exhibits.extend(cut(&reply.1).enumerate().map(titled));
            }
            shots.push((screen.shot.id.clone(), Piece::text(heading(screen.shot)), exhibits));
        }
        Page { preface, shots, identity: digest(identity) }
    }

    /// The screens that are shown, the wider first, and the others.
    fn choose<'s, 'a>(&self, all: &[&'s Screen<'a>], needed: &[&str]) -> (Vec<&'s Screen<'a>>, Vec<&'s Screen<'a>>) {
        let state = |shot: &'a Shot| {
            let (opened, scroll) =
                (shot.state.as_ref().map(|it| &it.name), shot.scroll.as_ref().filter(|_| shot.step.is_none()));
            (&shot.instance, &shot.role, &shot.color_scheme, shot.step, scroll, opened)
        };
        let is_shown = |screen: &&Screen<'a>| {
            let (shot, alike) = (screen.shot, all.iter().filter(|other| state(other.shot) == state(screen.shot)));
            let widest = alike.clone().rev().max_by_key(|other| other.shot.viewport.width).map_or(shot, |it| it.shot);
            let narrowest = alike.min_by_key(|other| other.shot.viewport.width).map_or(shot, |it| it.shot);
            shot.id == widest.id
                || self.viewports == Viewports::All
                || (self.viewports == Viewports::Ends && shot.id == narrowest.id)
                || needed.contains(&shot.id.as_str())
                || (self.circumstances.has_changed(shot) && !self.circumstances.has_changed(widest))
        };
        let (mut shown, others): (Vec<_>, Vec<_>) = all.iter().copied().partition(is_shown);
        shown.sort_by_key(|screen| std::cmp::Reverse(screen.shot.viewport.width));
        (shown, others)
    }

    fn tiles(&self, screen: &Screen) -> Vec<Exhibit> {
        let Shot { page, instance, role, .. } = screen.shot;
        let (mut unlisted, mut repeats) = (Vec::from_iter(0..screen.items.len()), BTreeMap::new());
        let mut exhibits = Vec::new();
        for (area, picture) in Piece::tiles_of(screen, self.reduced) {
            let mut lists: Vec<Vec<Line>> = Vec::new();
            for index in unlisted.extract_if(.., |index| screen.items[*index].rect.intersection(&area).is_some()) {
                // What frames every page is listed once in a request, and anything else once for its page.
                let owner = (!screen.is_in_frame(index)).then_some((page, instance));
                let kind = format!("{owner:?} {role:?} {}", screen.label(index));
                let repeat = *repeats.entry(kind.clone()).and_modify(|count| *count += 1).or_insert(0);
                for (part, text) in cut(&screen.line(index)).enumerate() {
                    let line = Line { text: text.into(), identity: format!("{repeat} {part} {kind}") };
                    let has_room = |list: &&mut Vec<Line>| {
                        list.iter().map(|line| line.text.len() + 1).sum::<usize>() + text.len() <= CHUNK_BYTES
                    };
                    match lists.last_mut().filter(has_room) {
                        Some(list) => list.push(line),
                        None => lists.push(vec![line]),
                    }
                }
            }
            let mut lists = lists.into_iter().map(Piece::elements);
            let (left, right, top, bottom) = (area.x, area.right(), area.y, area.bottom());
            let caption = Piece::text(format!("Tile x {left:.0} to {right:.0}, y {top:.0} to {bottom:.0}:"));
            exhibits.push([caption, picture].into_iter().chain(lists.next()).collect());
            exhibits.extend(lists.map(|list| vec![list]));
        }
        exhibits
    }

    /// The inspector's findings on `shot`, the gravest first.
    fn measured(&self, shot: &Shot) -> Vec<&Finding> {
        let shows = |finding: &&Finding| {
            finding.category != Category::Change && finding.occurrences.iter().any(|at| at.shot == shot.id)
        };
        let wanted = self.circumstances.measured.iter().filter(|_| self.evidence.contains(&Evidence::Findings));
        let mut found: Vec<&Finding> = wanted.filter(shows).collect();
        found.sort_by_key(|finding| (std::cmp::Reverse(finding.severity), &finding.rule, &finding.cause));
        found.dedup_by_key(|finding| (&finding.rule, &finding.cause));
        found
    }
}

fn list(found: &[&Finding]) -> Option<Piece> {
    let line = |finding: &&Finding| {
        format!("\n- {} {}: {}", finding.severity, finding.category, json!(clip(&finding.description, 160)))
    };
    let mut text: String = found.iter().take(FINDINGS_PER_SHOT).map(line).collect();
    if found.len() > FINDINGS_PER_SHOT {
        text += &format!("\n- and {} lesser ones", found.len() - FINDINGS_PER_SHOT);
    }
    (!found.is_empty()).then(|| Piece::text(format!("Measured here and already reported, whatever you say:{text}")))
}

pub fn heading(shot: &Shot) -> String {
    heading_of(shot, true)
}

/// The address is left out, and unless it is `exact` so is whatever else may be new in each run.
fn heading_of(shot: &Shot, exact: bool) -> String {
    let Shot { viewport, color_scheme, .. } = shot;
    let facts = [
        Some(format!("{} viewport, {} wide, {color_scheme}", viewport.name, viewport.width)),
        Some(match (&shot.element, &shot.scroll) {
            (Some(element), _) => format!("only the element {}", json!(element)),
            (None, Some(position)) => format!("one screenful, scrolled to {position}"),
            (None, None) => format!("the fold is at y {}", viewport.height),
        }),
        shot.instance.as_ref().map(|instance| format!("instance {}", json!(instance))),
        shot.role.as_ref().map(|role| format!("seen as {role}")),
        shot.state.as_ref().map(|state| format!("taken {}", json!(state.name))),
        (!shot.simulated.is_empty()).then(|| format!("simulated on purpose: {}", json!(shot.simulated))),
        shot.step.map(|step| format!("step {step} of a flow")),
        shot.action.as_ref().map(|action| {
            let after = if action.error.is_some() { "after failing to" } else { "after" };
            let value = action.value.as_ref().filter(|_| exact).map(|value| format!(" with {}", json!(value)));
            format!("{after} {}{}", json!(action.description), value.unwrap_or_default())
        }),
    ];
    let text = format!("## Shot {}\n{}", shot.id, facts.into_iter().flatten().collect::<Vec<_>>().join("; "));
    if exact { text } else { steady(&text) }
}

/// All of `text`, in stretches that fit an exhibit.
fn cut(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let head;
        (head, text) = text.split_at(text.floor_char_boundary(CHUNK_BYTES));
        (!head.is_empty()).then_some(head)
    })
}
