//! Names for elements: for people, for selectors, and for recognising one in the next run.

use std::sync::LazyLock;

use regex::Regex;

use super::{Element, Layout};
use crate::evidence::{
    Rect,
    text::{clip, one_line},
};

/// Classes that come and go with state, or that a build tool made up.
static UNSTABLE_CLASS: LazyLock<Regex> = LazyLock::new(|| {
    let states =
        "active|selected|current|open|show|shown|visible|hover|focus|focused|odd|even|first|last|loaded|row\\d";
    Regex::new(&format!("^(?:(?:is-)?(?:{states})$|(?:css|sc|jsx|svelte|astro|ng|emotion|jss)[-\\d])"))
        .expect("a valid pattern")
});

/// Whether a person wrote `name`, as opposed to a counter, a hash or a record's key; and whether it needs no escaping.
fn is_written(name: &str) -> bool {
    let generated = |word: &str| {
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        let capitals = word.bytes().skip(1).filter(u8::is_ascii_uppercase).count();
        digits > 3
            || (digits > 0 && word.len() >= 5 && word.trim_end_matches(char::is_numeric).contains(char::is_numeric))
            || (word.len() >= 5 && capitals < word.len() - 1 && capitals * 3 >= word.len())
    };
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.len() <= 48
        && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-' || c == b'_')
        && !name.split(['-', '_']).any(generated)
}

impl Element {
    fn stable(&self, attribute: &str) -> Option<&str> {
        Some(self.attribute(attribute)).filter(|name| is_written(name) && !name.contains(char::is_numeric))
    }

    fn stable_classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class").split_whitespace().filter(|class| is_written(class) && !UNSTABLE_CLASS.is_match(class))
    }

    /// Its tag and so many of its classes, which its look-alikes share.
    pub fn kind(&self, classes: usize) -> String {
        // The root's classes name the page or the theme.
        let classes = if matches!(self.tag.as_str(), "html" | "body") { 0 } else { classes };
        let classes: String = self.stable_classes().take(classes).flat_map(|class| [".", class]).collect();
        match self.stable("type") {
            Some(kind) if self.tag == "input" => format!("input{classes}[type={kind}]"),
            _ => format!("{}{classes}", self.tag),
        }
    }

    /// One step of a selector, and whether it is likely to be unique.
    fn step(&self) -> (String, bool) {
        if let Some(id) = self.stable("id") {
            (format!("{}#{id}", self.kind(3)), true)
        } else if let Some(id) = self.stable("data-testid") {
            (format!("{}[data-testid={id}]", self.kind(3)), true)
        } else if let Some(name) = self.stable("name") {
            (format!("{}[name={name}]", self.kind(3)), false)
        } else {
            (self.kind(3), self.tag == "body" || self.tag == "html")
        }
    }

    fn is_distinctive(&self) -> bool {
        const LANDMARKS: [&str; 9] = ["header", "footer", "nav", "main", "aside", "form", "table", "dialog", "body"];
        self.step().0 != self.tag || LANDMARKS.contains(&self.tag.as_str())
    }
}

impl Layout {
    /// A selector that finds the element. It passes into shadow roots as Playwright's do, and into frames by `>>`.
    pub fn selector(&self, index: usize) -> String {
        let element = &self.elements[index];
        if let Some(host) = self.parent(index).filter(|_| element.is_pseudo()) {
            return self.selector(host) + &element.tag;
        }
        let (mut selector, mut below) = (String::new(), None);
        for (depth, at) in self.lineage(index).enumerate() {
            let (mut step, unique) = self.elements[at].step();
            if !unique && let Some(place) = self.place_among_alike(at) {
                step += &format!(":nth-of-type({place})");
            }
            let joint = match below {
                None => "",
                Some(_) if self.elements[at].shadow || self.elements[at].tag == "svg" => " ",
                Some(_) => " > ",
            };
            // What is slotted into a component is a child of its host, not of the slot that shows it.
            if self.elements[at].tag == "slot" && below.is_some() {
                let host = self.lineage(at).find(|&up| self.elements[up].shadow).unwrap_or(at - 1);
                return format!("{} {selector}", self.selector(host));
            }
            (selector, below) = (format!("{step}{joint}{selector}"), Some(at));
            if unique || (depth >= 3 && self.elements[at].is_distinctive()) {
                break;
            }
        }
        match self.lineage(index).skip(1).find(|&up| self.elements[up].tag == "iframe") {
            Some(frame) => format!("{} >> {selector}", self.selector(frame)),
            None => selector,
        }
    }

    /// The element whose [`selector`](Self::selector) this is. Of several, it is the one `near` a box, or else the first.
    pub fn find(&self, selector: &str, near: Option<Rect>) -> Option<usize> {
        // Making a selector is slow, so its last step narrows the search first.
        let last = selector.rsplit(' ').next()?;
        let nth = last.split_once(":nth-of-type(").and_then(|(_, rest)| rest.strip_suffix(')')?.parse::<u32>().ok());
        let alike = self.elements.iter().enumerate().filter(|(_, element)| {
            (last.starts_with(&element.tag) || element.is_pseudo()) && nth.is_none_or(|nth| nth == element.nth)
        });
        let mut alike = Vec::from_iter(alike);
        if let Some(near) = near {
            alike.sort_by_key(|(_, element)| (element.rect.x - near.x).hypot(element.rect.y - near.y) as u64);
        }
        alike.into_iter().map(|(index, _)| index).find(|&index| self.selector(index) == selector)
    }

    /// Its `:nth-of-type`, if siblings would match its step too.
    fn place_among_alike(&self, index: usize) -> Option<u32> {
        let element = &self.elements[index];
        let alike = |other: &Element| other.parent == element.parent && other.tag == element.tag;
        let step = element.step().0;
        let mut others = self.elements.iter().enumerate().filter(|&(at, other)| at != index && alike(other));
        others.any(|(_, other)| other.step().0.starts_with(&step)).then_some(element.nth).filter(|&nth| nth > 0)
    }

    /// What the element is, in a form that it shares with its repeats on this and other pages and keeps in the next
    /// run: no positions, no generated names and no text.
    pub fn signature(&self, index: usize) -> String {
        let element = &self.elements[index];
        let own = |element: &Element, classes: usize| match element.stable("id") {
            Some(id) => format!("{}#{id}", element.tag),
            None if element.stable_classes().next().is_some() => element.kind(classes),
            None => element.step().0,
        };
        // Of what is around it, one class is enough: further ones tend to say which page this is.
        let context = self.lineage(index).skip(1).map(|up| &self.elements[up]).find(|up| up.is_distinctive());
        match context.filter(|_| element.stable("id").is_none()) {
            Some(context) => format!("{} {}", own(context, 1), own(element, 3)),
            None => own(element, 3),
        }
    }

    /// A short name for a sentence, such as `div.card`.
    pub fn name(&self, index: usize) -> String {
        match &self.elements[index] {
            element if element.is_pseudo() => {
                self.parent(index).map(|host| self.name(host)).unwrap_or_default() + &element.tag
            }
            element if element.is_distinctive() => element.step().0,
            _ => self.signature(index),
        }
    }

    /// The element in words, such as `button 'Pay'`.
    pub fn describe(&self, index: usize) -> String {
        let element = &self.elements[index];
        let noun = match (element.attribute("role"), element.tag.as_str()) {
            (_, "::placeholder") => return format!("placeholder '{}'", clip(&one_line(&element.text), 40)),
            (_, "::before" | "::after") if element.text.is_empty() => return self.name(index),
            ("" | "none" | "presentation", "a") => "link",
            ("", "img" | "svg") => "image",
            ("", "h1" | "h2" | "h3" | "h4" | "h5" | "h6") => "heading",
            ("", "input") if matches!(element.attribute("type"), "submit" | "button" | "reset") => "button",
            ("", "input" | "textarea" | "select") => "field",
            ("", tag @ ("button" | "label" | "table")) => tag,
            ("", "li") => "item",
            ("" | "none" | "presentation", _) if !element.text.is_empty() => "text",
            ("" | "none" | "presentation", _) => return self.name(index),
            (role, _) => role,
        };
        let within = (index..self.elements.len()).take_while(|&at| self.holds(index, at)).take(12);
        let within: Vec<usize> = within.collect();
        let text = within.iter().find_map(|&at| self.visible_text(at));
        let labels = within
            .iter()
            .flat_map(|&at| ["aria-label", "alt", "title", "name"].map(|name| self.elements[at].attribute(name)));
        match text.into_iter().chain(labels).find(|label| !label.is_empty()) {
            Some(name) => format!("{} '{}'", one_line(noun), clip(&one_line(name), 40)),
            None => self.name(index),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_tools_generate_are_told_from_names_that_people_write() {
        for name in ["price", "col-md-6", "navBar", "btn_primary", "h1", "text-gray-500"] {
            assert!(is_written(name), "{name}");
        }
        for name in [":r1:", "order-10234", "Button_root__x7Kq2", "a1b2c3", "md:flex", "kQzRtw"] {
            assert!(!is_written(name), "{name}");
        }
    }
}
