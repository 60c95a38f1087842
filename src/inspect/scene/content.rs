//! Migrates a shot that was stored without `content`, by reading that from its layout.

use crate::evidence::{
    page::Layout,
    proof::{Content, Fill, Line},
};

/// With no more blocks of text than this, a page has too little to show that all of it came.
const SPARSE: usize = 3;

pub fn of_layout(layout: &Layout) -> Content {
    let (framing, own): (Vec<usize>, Vec<usize>) = (0..layout.elements.len()).partition(|&at| layout.is_in_frame(at));
    let line = |&at: &usize| Some(Line { text: layout.visible_text(at)?.into(), ..Line::default() });
    let lines: Vec<Line> = own.iter().filter_map(line).collect();
    let is_thing = |&at: &usize| {
        let element = &layout.elements[at];
        let is_media = ["img", "svg", "video", "canvas", "iframe", "object", "embed"].contains(&element.tag.as_str());
        element.control || element.masked || is_media || layout.style(at).background_image
    };
    let fill = match lines.len() {
        _ if layout.elements.is_empty() || layout.truncated => Fill::Full,
        0 if !own.iter().any(is_thing) => Fill::Empty,
        ..=SPARSE => Fill::Sparse,
        _ => Fill::Full,
    };
    let words = lines.iter().map(|line| line.text.split_whitespace().count() as u32).sum();
    let framed = framing.iter().any(|&at| layout.visible_text(at).is_some());
    Content { media_type: "text/html".into(), fill, words, framed, lines, ..Content::default() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_stored_layout_still_shows_an_empty_shell_and_an_error() {
        let page = |main: &str| {
            let elements = json!([{"tag": "html"}, {"tag": "header", "parent": 0, "text": "Shop"}, {"tag": "main", "parent": 0, "text": main}]);
            of_layout(&serde_json::from_value(json!({"elements": elements})).unwrap())
        };
        assert_eq!((page("").fill, page("").framed), (Fill::Empty, true));
        assert_eq!(page("Bad gateway").lines[0].text, "Bad gateway");
    }
}
