//! The evidence about one page, as a reviewer is shown it.

use std::{collections::BTreeSet, fs};

use serde_json::json;

use super::{
    parts::{Exhibit, Page},
    piece::{BYTES_PER_TOKEN, Piece, Png},
};
use crate::{
    base::Failure,
    evidence::{
        Category, Finding, Shot, Snapshot,
        text::{clip, one_line},
    },
    reviewers::{persona::Evidence, roster, screen::Screen},
};

/// The most text in one exhibit, in tokens. It is small, so that exhibits fill a request well.
const CHUNK_TOKENS: usize = 1000;
const FINDINGS_PER_SHOT: usize = 10;
const FINDING_TOKENS: u32 = 70;

pub struct Material<'a> {
    pub snapshot: &'a Snapshot,
    pub screens: &'a [Screen<'a>],
    pub measured: &'a [Finding],
    pub mockups: &'a [(String, Vec<Piece>)],
}

impl Material<'_> {
    /// The names of the pages and flows that have shots, in order.
    pub fn page_names(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        self.screens.iter().map(|screen| screen.shot.page.as_str()).filter(|page| seen.insert(*page)).collect()
    }

    pub fn page(&self, name: &str, wanted: &BTreeSet<Evidence>) -> Result<Page, Failure> {
        let described = self.snapshot.manifest.pages.iter().find(|page| page.name == name);
        let description = described.and_then(|page| page.description.as_deref()).map(one_line);
        let title = Piece::text(format!("# Page {name}\n{}", description.unwrap_or_default()));
        let mut page = Page { title, mockups: Vec::new(), shots: Vec::new() };
        for (_, pictures) in
            self.mockups.iter().filter(|(page, _)| roster::matches(page, name) && wanted.contains(&Evidence::Mockups))
        {
            page.mockups.extend(pictures.iter().enumerate().map(|(index, picture)| {
                let caption = format!("Mock-up of {name}, not the application ({} of {}):", index + 1, pictures.len());
                vec![Piece::text(caption), picture.clone()]
            }));
        }
        let mut data_given = BTreeSet::new();
        for (index, screen) in self.screens.iter().enumerate().filter(|(_, screen)| screen.shot.page == name) {
            let mut exhibits = self.tiles(screen)?;
            if wanted.contains(&Evidence::Findings) {
                exhibits.extend(self.findings(screen.shot).map(|piece| vec![piece]));
            }
            for reply in screen.api.iter().filter(|reply| wanted.contains(&Evidence::Api) && data_given.insert(*reply))
            {
                exhibits.extend(chunks(&format!("API data from {}", json!(reply.0)), [reply.1.clone()]));
            }
            page.shots.push((index, Piece::text(heading(screen.shot)), exhibits));
        }
        Ok(page)
    }

    fn tiles(&self, screen: &Screen) -> Result<Vec<Exhibit>, Failure> {
        let path = self.snapshot.path(&screen.shot.file)?;
        let bytes = fs::read(&path).map_err(Failure::file(&path))?;
        let tiles =
            Piece::tiles(&Png::File(path.clone()), &bytes, screen.shot.viewport.scale).map_err(Failure::file(&path))?;
        let mut unlisted: Vec<usize> = (0..screen.items.len()).collect();
        let mut exhibits = Vec::new();
        for (area, picture) in tiles {
            let here = unlisted.extract_if(.., |index| screen.items[*index].rect.intersection(&area).is_some());
            let mut text = chunks("Elements", here.map(|index| screen.line(index))).into_iter();
            let (left, right, top, bottom) = (area.x, area.right(), area.y, area.bottom());
            let caption = Piece::text(format!("Tile x {left:.0} to {right:.0}, y {top:.0} to {bottom:.0}:"));
            exhibits.push([caption, picture].into_iter().chain(text.next().unwrap_or_default()).collect());
            exhibits.extend(text);
        }
        Ok(exhibits)
    }

    /// A finding's wording may hold an address or a time; its rule and cause are the same every night.
    fn findings(&self, shot: &Shot) -> Option<Piece> {
        let shows = |finding: &&Finding| finding.occurrences.iter().any(|at| at.shot == shot.id);
        let mut found: Vec<&Finding> =
            self.measured.iter().filter(|finding| finding.category != Category::Change).filter(shows).collect();
        found.sort_by_key(|finding| (std::cmp::Reverse(finding.severity), &finding.rule, &finding.cause));
        found.dedup_by_key(|finding| (&finding.rule, &finding.cause));
        let identity = found.iter().map(|finding| format!("{} {}\n", finding.rule, finding.cause)).collect();
        let line = |finding: &&Finding| {
            format!("\n- {} {}: {}", finding.severity, finding.category, json!(clip(&finding.description, 160)))
        };
        let mut text: String = found.iter().take(FINDINGS_PER_SHOT).map(line).collect();
        if found.len() > FINDINGS_PER_SHOT {
            text += &format!("\n- and {} lesser ones", found.len() - FINDINGS_PER_SHOT);
        }
        let tokens = FINDING_TOKENS * (1 + found.len().min(FINDINGS_PER_SHOT) as u32);
        (!found.is_empty()).then(|| {
            Piece::varying(format!("Measured here and already reported, whatever you say:{text}"), identity, tokens)
        })
    }
}

/// The address is left out: it may hold an id that is new in each run.
fn heading(shot: &Shot) -> String {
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
            format!(
                "{} {}",
                if action.error.is_some() { "after failing to" } else { "after" },
                json!(action.description)
            )
        }),
    ];
    format!("## Shot {}\n{}", shot.id, facts.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

/// All of `lines`, in as many exhibits as it takes.
fn chunks(title: &str, lines: impl IntoIterator<Item = String>) -> Vec<Exhibit> {
    let limit = CHUNK_TOKENS * BYTES_PER_TOKEN;
    let mut texts: Vec<String> = Vec::new();
    for line in lines {
        let mut rest = line.as_str();
        while !rest.is_empty() {
            let (head, tail) = rest.split_at(rest.floor_char_boundary(limit));
            match texts.last_mut() {
                Some(text) if text.len() + head.len() <= limit => text.extend(["\n", head]),
                last => {
                    let continued = if last.is_some() { ", continued" } else { "" };
                    texts.push(format!("{title}{continued}:\n{head}"));
                }
            }
            rest = tail;
        }
    }
    texts.into_iter().map(|text| vec![Piece::text(text)]).collect()
}
