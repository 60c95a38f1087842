//! What can be cited in a shot: its visible elements, their text, and the page's API data.

use std::fs;

use crate::{
    base::Failure,
    evidence::{Occurrence, Rect, Shot, Snapshot, page::Layout, text::one_line},
};

/// Like controls, these matter without any text of their own.
const NOTABLE: [&str; 6] = ["img", "svg", "canvas", "video", "iframe", "progress"];

/// Beyond this many words, an element's contents are a region and not a sentence.
const LONGEST_SENTENCE: usize = 120;

pub struct Screen<'a> {
    pub shot: &'a Shot,
    pub items: Vec<Item>,
    /// Paths and their replies.
    pub api: Vec<(String, String)>,
    layout: Layout,
    /// Every visible word in document order, with the index of its item.
    words: Vec<(String, usize)>,
}

/// An element that a reviewer can refer to, as `e1` for the first.
pub struct Item {
    element: usize,
    pub rect: Rect,
    pub text: Option<String>,
}

impl<'a> Screen<'a> {
    pub fn all(snapshot: &'a Snapshot) -> Result<Vec<Self>, Failure> {
        let read = |shot: &'a Shot| {
            let mut api = Vec::new();
            for reply in &shot.api {
                let path = snapshot.path(&reply.file)?;
                let bytes = fs::read(&path).map_err(Failure::file(&path))?;
                let compact = serde_json::from_slice::<serde_json::Value>(&bytes).map(|json| json.to_string());
                api.push((reply.path.clone(), compact.unwrap_or_else(|_| one_line(&String::from_utf8_lossy(&bytes)))));
            }
            Ok(Self::new(shot, snapshot.evidence(shot)?.layout.unwrap_or_default(), api, shown_area(snapshot, shot)?))
        };
        snapshot.manifest.shots.iter().map(read).collect()
    }

    fn new(shot: &'a Shot, layout: Layout, api: Vec<(String, String)>, shown: Rect) -> Self {
        let mut items = Vec::new();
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
        let words_of = |(index, item): (usize, &Item)| {
            words(item.text.as_deref().unwrap_or_default()).into_iter().map(move |word| (word, index))
        };
        Self { shot, words: items.iter().enumerate().flat_map(words_of).collect(), items, api, layout }
    }

    /// The item as the model reads it. Text is quoted, so that it cannot pass for anything else.
    pub fn line(&self, index: usize) -> String {
        let Item { element, rect, text } = &self.items[index];
        let what = match text {
            Some(text) => format!("{} {}", self.layout.elements[*element].tag, serde_json::json!(text)),
            None => one_line(&self.layout.describe(*element)),
        };
        format!("e{} {what} @{:.0},{:.0}", index + 1, rect.x, rect.y)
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

    /// The path of the API reply that holds `quote`.
    pub fn find_in_api(&self, quote: &str) -> Option<&str> {
        let quote = quoted(quote)?;
        let holds = |data: &str| words(data).windows(quote.len()).any(|run| run == quote);
        self.api.iter().find(|(_, data)| holds(data)).map(|(path, _)| path.as_str())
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

fn shown_area(snapshot: &Snapshot, shot: &Shot) -> Result<Rect, Failure> {
    let path = snapshot.path(&shot.file)?;
    let file = std::io::BufReader::new(fs::File::open(&path).map_err(Failure::file(&path))?);
    let (width, height) = png::Decoder::new(file).read_header_info().map_err(Failure::file(&path))?.size();
    Ok(Rect::new(0.0, 0.0, width.into(), height.into()).scaled(1.0 / shot.viewport.scale))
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
