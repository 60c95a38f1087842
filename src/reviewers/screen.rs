//! What can be cited in a shot: its visible elements, their text, and the page's API data.

use std::{collections::HashSet, fs, path::PathBuf};

use super::likeness::{Likeness, digest, steady};
use crate::{
    base::Failure,
    evidence::{
        Occurrence, Rect, Shot, Snapshot,
        manifest::ApiReply,
        page::{Element, Layout, PageEvidence},
        text::one_line,
    },
    store::Blob,
};

/// Like controls, these matter without any text of their own.
const NOTABLE: [&str; 6] = ["img", "svg", "canvas", "video", "iframe", "progress"];

/// Beyond this many words, an element's contents are a region and not a sentence.
const LONGEST_SENTENCE: usize = 120;

pub struct Screen<'a> {
    snapshot: &'a Snapshot,
    pub shot: &'a Shot,
    /// The picture, its digest, and its size in its own pixels.
    pub path: PathBuf,
    pub pixels: String,
    pub size: (u32, u32),
    pub likeness: Likeness,
    /// Whether another date or id is a change here.
    pub is_exact: bool,
    pub layout: Layout,
    pub items: Vec<Item>,
    /// Paths and their replies.
    pub api: Vec<(String, String)>,
    /// Every visible word in document order, with the index of its item.
    words: Vec<(String, usize)>,
}

/// An element that a reviewer can refer to, as `e1` for the first.
pub struct Item {
    pub element: usize,
    pub rect: Rect,
    text: Option<String>,
}

/// One picture of a shot, and what can be seen in it.
struct Take {
    path: PathBuf,
    pixels: String,
    size: (u32, u32),
    layout: Layout,
    items: Vec<Item>,
}

impl Take {
    fn read(snapshot: &Snapshot, file: &str, evidence: Option<&str>, scale: f64) -> Result<Self, Failure> {
        let path = snapshot.path(file)?;
        let bytes = fs::read(&path).map_err(Failure::file(&path))?;
        let mut decoder = png::Decoder::new(std::io::Cursor::new(&bytes));
        let size = decoder.read_header_info().map_err(Failure::file(&path))?.size();
        let evidence = evidence.map(|file| snapshot.json::<PageEvidence>(file)).transpose()?;
        let layout = evidence.and_then(|evidence| evidence.layout).unwrap_or_default();
        let (shown, mut items) = (area(size, scale), Vec::new());
        for (index, element) in layout.elements.iter().enumerate() {
            let text = layout.visible_text(index).map(one_line).filter(|text| !text.is_empty());
            let hidden =
                element.masked || layout.style(index).invisible || element.rect.width.min(element.rect.height) <= 1.0;
            if (text.is_some() || element.control || NOTABLE.contains(&element.tag.as_str()))
                && element.rect.intersection(&shown).is_some()
                && !hidden
            {
                items.push(Item { element: index, rect: element.rect, text });
            }
        }
        Ok(Self { path, pixels: Blob::of(&bytes).digest, size, layout, items })
    }
}

/// What the item is. Text is quoted, so that it cannot pass for anything else.
fn label(layout: &Layout, Item { element, text, .. }: &Item) -> String {
    let state = if layout.elements[*element].disabled { " (disabled)" } else { "" };
    match text {
        Some(text) => format!("{} {}{state}", layout.elements[*element].tag, serde_json::json!(text)),
        None => one_line(&layout.describe(*element)) + state,
    }
}

fn area((width, height): (u32, u32), scale: f64) -> Rect {
    Rect::new(0.0, 0.0, width.into(), height.into()).scaled(1.0 / scale)
}

fn read_reply(snapshot: &Snapshot, reply: &ApiReply) -> Result<(String, String), Failure> {
    let path = snapshot.path(&reply.file)?;
    let bytes = fs::read(&path).map_err(Failure::file(&path))?;
    let compact = serde_json::from_slice::<serde_json::Value>(&bytes).map(|json| json.to_string());
    Ok((reply.path.clone(), compact.unwrap_or_else(|_| one_line(&String::from_utf8_lossy(&bytes)))))
}

impl<'a> Screen<'a> {
    /// With `exact`, another date or id makes another likeness.
    pub fn read(snapshot: &'a Snapshot, shot: &'a Shot, exact: bool) -> Result<Self, Failure> {
        let scale = shot.viewport.scale;
        let shown = Take::read(snapshot, &shot.file, shot.evidence.as_deref(), scale)?;
        let neutral = shot.neutral.as_ref().filter(|_| !exact);
        let neutral = neutral.map(|it| Take::read(snapshot, &it.file, it.evidence.as_deref(), scale)).transpose()?;
        let compared = neutral.as_ref().unwrap_or(&shown);
        let labels = compared.items.iter().map(|item| (label(&compared.layout, item), item.rect)).collect();
        let likeness = Likeness::new(compared.path.clone(), &compared.pixels, scale, labels, shown.items.len());
        let api = shot.api.iter().map(|reply| read_reply(snapshot, reply)).collect::<Result<_, _>>()?;
        let Take { path, pixels, size, layout, items } = shown;
        let words_of = |(index, item): (usize, &Item)| {
            words(item.text.as_deref().unwrap_or_default()).into_iter().map(move |word| (word, index))
        };
        let words = items.iter().enumerate().flat_map(words_of).collect();
        Ok(Self { snapshot, shot, path, pixels, size, likeness, is_exact: exact, layout, items, api, words })
    }

    /// All that the picture shows, in CSS pixels.
    pub fn area(&self) -> Rect {
        area(self.size, self.shot.viewport.scale)
    }

    /// The accessibility tree; empty if there is none.
    pub fn tree(&self) -> String {
        self.snapshot.evidence(self.shot).ok().and_then(|evidence| evidence.accessibility_tree).unwrap_or_default()
    }

    /// The addresses that the page asked for, and their replies.
    pub fn received(&self) -> Vec<(String, String)> {
        self.shot.received.iter().filter_map(|reply| read_reply(self.snapshot, reply).ok()).collect()
    }

    /// A digest of the true picture and of all the page's data, with their dates and ids.
    pub fn exact_digest(&self) -> String {
        let data = self.api.iter().cloned().chain(self.received()).map(|(_, reply)| reply);
        digest(data.chain([self.pixels.clone()]))
    }

    /// `text` without noise, and without the numbers that are on the screen. The likeness stands for those, less the
    /// ones that are only dates and ids.
    pub fn beyond_pixels(&self, text: &str) -> String {
        let has_number = |word: &&String| word.contains(char::is_numeric);
        let shown: HashSet<&String> = self.words.iter().map(|(word, _)| word).filter(has_number).collect();
        Vec::from_iter(words(&steady(text)).into_iter().filter(|word| !shown.contains(word))).join(" ")
    }

    pub fn element(&self, item: usize) -> &Element {
        &self.layout.elements[self.items[item].element]
    }

    pub fn is_in_frame(&self, item: usize) -> bool {
        self.layout.is_in_frame(self.items[item].element)
    }

    pub fn label(&self, item: usize) -> String {
        label(&self.layout, &self.items[item])
    }

    /// The item as the model reads it.
    pub fn line(&self, item: usize) -> String {
        let rect = self.items[item].rect;
        format!("e{} {} @{:.0},{:.0}", item + 1, self.label(item), rect.x, rect.y)
    }

    pub fn item_of(&self, element: usize) -> Option<usize> {
        self.items.binary_search_by_key(&element, |item| item.element).ok()
    }

    pub fn item_at(&self, at: &Occurrence) -> Option<usize> {
        self.item_of(self.layout.find(at.selector.as_ref()?, at.rect)?)
    }

    /// The index of the item that `reference`, such as `e12`, stands for.
    pub fn item(&self, reference: &str) -> Option<usize> {
        let number: usize = reference.trim_matches(['[', ']', ' ']).strip_prefix('e')?.parse().ok()?;
        number.checked_sub(1).filter(|&index| index < self.items.len())
    }

    /// The first and last item of each place where `quote` can be read.
    pub fn find(&self, quote: &str) -> Vec<(usize, usize)> {
        let Some(quote) = quoted(quote) else { return Vec::new() };
        let runs = self.words.windows(quote.len()).filter(|run| run.iter().map(|(word, _)| word).eq(&quote));
        let places: Vec<_> = runs.map(|run| (run[0].1, run[run.len() - 1].1)).collect();
        if !places.is_empty() {
            return places;
        }
        // A link or bold word in a sentence is listed after the sentence's own words, so their order is lost.
        let holds_all = |&index: &usize| {
            let inner = (index + 1..self.items.len()).take_while(|&other| self.is_inside(other, index)).count();
            let from = self.words.partition_point(|(_, item)| *item < index);
            let sentence = &self.words[from..self.words.partition_point(|(_, item)| *item <= index + inner)];
            inner > 0
                && sentence.len() <= LONGEST_SENTENCE
                && quote.iter().all(|word| sentence.iter().any(|(seen, _)| seen == word))
        };
        (0..self.items.len())
            .filter(|&index| self.items[index].text.is_some())
            .filter(holds_all)
            .map(|at| (at, at))
            .collect()
    }

    pub fn is_inside(&self, inner: usize, outer: usize) -> bool {
        self.layout.holds(self.items[outer].element, self.items[inner].element)
    }

    /// Where the items from `first` to `last` are.
    pub fn occurrence(&self, first: usize, last: usize) -> Occurrence {
        let rect = self.items[first..=last].iter().fold(self.items[first].rect, |all, item| all.union(&item.rect));
        Occurrence::at(self.shot, self.layout.selector(self.items[first].element), rect)
    }
}

/// Whether `quote` can be read in `data`.
pub fn holds(data: &str, quote: &str) -> bool {
    quoted(quote).is_some_and(|quote| words(data).windows(quote.len()).any(|run| run == quote))
}

/// The words of a quotation. Symbols alone, such as a brace, point at nothing.
fn quoted(text: &str) -> Option<Vec<String>> {
    text.contains(char::is_alphanumeric).then(|| words(text))
}

/// Lower-case words and symbols, without the punctuation that a quotation may add or lose.
/// In scripts that put no spaces between words, each character counts as one.
pub fn words(text: &str) -> Vec<String> {
    let (mut words, mut in_word) = (Vec::<String>::new(), false);
    for letter in text.to_lowercase().chars().filter(|letter| !matches!(letter, '\u{ad}' | '\u{200b}')) {
        let unspaced = matches!(letter, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}');
        let joins = letter.is_alphanumeric() && !unspaced;
        match words.last_mut() {
            Some(word) if joins && in_word => word.push(letter),
            _ if letter.is_whitespace() || "\"'`“”„‘’«»….,;:!?-–—。、".contains(letter) => {}
            _ => words.push(letter.into()),
        }
        in_word = joins;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn case_quotation_marks_and_spacing_do_not_matter_but_symbols_do() {
        assert_eq!(words("“Don’t  PAY…”"), words("don't pay"));
        assert_ne!(words("$12.00"), words("€12.00"));
        assert_eq!(words("注文をID7"), ["注", "文", "を", "id7"]);
    }
}
