//! Finds the criteria in a specification. Code does this, so that the list is the same in every run.

use std::sync::LazyLock;

use regex::Regex;

static ITEM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(\s*)(?:[-*+•◦▪●○–\u{f0b7}]|\d{1,3}(?:[.)]|(?:\.\d{1,3})+\.?)|[a-z]\))\s+(?:\[[ xX]\]\s+)?(.*)")
        .expect("it is valid")
});
/// Front matter, comments and blocks of code. Code within a line is kept, whatever it seems to open.
static HIDDEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?ms)\A---\n[\w-]+:.*?^---$|<!--.*?-->|^\s*```.*?^\s*```|^\s*~~~.*?^\s*~~~|(?<code>`[^`\n]+`)")
        .expect("it is valid")
});
/// A rule, the line under a heading, or the line under a table's head.
static RULE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^[-=*_|: ]{3,}$").expect("it is valid"));

/// How the model and its replies refer to the criterion at `index`.
pub fn id(index: usize) -> String {
    format!("c{}", index + 1)
}

struct Entry {
    heading: Option<String>,
    text: String,
    /// The indentation of a list item or a table's row; `None` for a paragraph.
    indent: Option<usize>,
}

/// Each list item and table row, or each paragraph if there are none, after the heading that it stands under.
/// Nested items belong to their parent. The number is that of the paragraphs that are left out.
pub fn in_document(text: &str) -> (Vec<String>, usize) {
    let (mut entries, mut heading, mut open) = (Vec::<Entry>::new(), None, false);
    let (mut table_lines, mut in_table) = (0, false);
    for line in HIDDEN.replace_all(text, "$code").lines() {
        let trimmed = line.trim();
        table_lines = if trimmed.contains('|') { table_lines + 1 } else { 0 };
        in_table = table_lines > 0 && (in_table || RULE.is_match(trimmed));
        let indent = line.len() - line.trim_start().len();
        let parent = entries.last_mut().filter(|last| last.heading == heading);
        let nested = parent.as_ref().is_some_and(|last| last.indent.is_some_and(|outer| indent > outer + 1));
        let mut continues = true;
        if trimmed.is_empty() {
            continues = false;
        } else if trimmed.starts_with('#') && trimmed.trim_start_matches('#').starts_with(' ') {
            (heading, continues) = (Some(trimmed.trim_matches(['#', ' ']).to_owned()), false);
        } else if RULE.is_match(trimmed) {
            // Only the line under a table's first row makes that a head; a later one is an empty row.
            if table_lines == 2 && open && trimmed.contains('-') {
                entries.pop();
            } else if open && !trimmed.contains('|') && parent.is_some_and(|last| last.indent.is_none()) {
                heading = entries.pop().map(|title| title.text);
            }
            continues = false;
        } else if let Some(item) = ITEM.captures(line) {
            match parent.filter(|_| nested) {
                Some(parent) => {
                    parent.text +=
                        &format!("{} {}", if parent.text.ends_with([':', '.']) { "" } else { ";" }, item[2].trim())
                }
                None => {
                    entries.push(Entry { heading: heading.clone(), text: item[2].trim().into(), indent: Some(indent) })
                }
            }
        } else if in_table || trimmed.starts_with('|') {
            let cells: Vec<&str> = trimmed.split('|').map(str::trim).filter(|cell| !cell.is_empty()).collect();
            entries.push(Entry { heading: heading.clone(), text: cells.join("; "), indent: Some(indent) });
        } else {
            match parent.filter(|_| open || nested) {
                Some(parent) => parent.text += &format!(" {trimmed}"),
                None => entries.push(Entry { heading: heading.clone(), text: trimmed.into(), indent: None }),
            }
        }
        open = continues;
    }
    let has_list = entries.iter().any(|entry| entry.indent.is_some());
    entries.retain(|entry| !entry.text.is_empty());
    // "It must never show:" is half of each item that follows it.
    let mut lead: Option<(Option<String>, String)> = None;
    for entry in entries.iter_mut().filter(|_| has_list) {
        if entry.indent.is_none() {
            lead = entry
                .text
                .trim_end_matches(['*', '_'])
                .ends_with(':')
                .then(|| (entry.heading.clone(), entry.text.clone()));
        } else if let Some((_, words)) = lead.as_ref().filter(|(heading, _)| *heading == entry.heading) {
            entry.text = format!("{words} {}", entry.text);
        }
    }
    let (stated, prose): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.indent.is_some() == has_list);
    let worded = |Entry { heading, text, .. }| heading.map_or(text.clone(), |heading| format!("{heading}: {text}"));
    (stated.into_iter().map(worded).collect(), prose.len())
}

#[cfg(test)]
mod tests {
    use super::in_document;

    #[test]
    fn list_items_and_table_rows_are_criteria_under_their_heading() {
        let spec = "---\ntags:\n- draft\n---\n# Shop\nWhy we build it.\n\n## Home\n- [x] The price shows,\n  in euros.\n\
                    - The header has:\n  - a logo\n  - a cart\n\n```\n- code\n```\n<!-- - dropped -->\nOrders\n------\n\
                    1. They sort by date.\n\n| Id | Need |\n|---|---|\n| R1 | Export |\n|  |  |\n| R2 | Import |\n| - | - |\n";
        let (criteria, prose) = in_document(spec);
        assert_eq!(prose, 1);
        assert_eq!(
            criteria,
            [
                "Home: The price shows, in euros.",
                "Home: The header has: a logo; a cart",
                "Orders: They sort by date.",
                "Orders: R1; Export",
                "Orders: R2; Import"
            ]
        );
    }

    #[test]
    fn an_item_keeps_the_words_that_lead_into_its_list() {
        let (criteria, _) = in_document("It must never show:\n- card numbers\n- passwords\n\n# Cart\n- It sums.");
        assert_eq!(criteria, ["It must never show: card numbers", "It must never show: passwords", "Cart: It sums."]);
    }

    #[test]
    fn no_way_of_writing_a_list_loses_an_item() {
        for spec in [
            "---\n- a `<!--`\n\n---\n- b `-->`",
            "1.1 a\n1.2 b",
            "a) a\nb) b",
            "\u{f0b7} a\n● b",
            "Id | Need\n---|---\n1 | a\n2 | b",
        ] {
            assert!(matches!(&in_document(spec).0[..], [a, b] if a.contains('a') && b.contains('b')), "{spec}");
        }
    }

    #[test]
    fn without_a_list_each_paragraph_is_a_criterion() {
        assert_eq!(in_document("The price\nshows.\n\n\nThere is a cart.").0, ["The price shows.", "There is a cart."]);
        assert!(in_document("# Only a title\n").0.is_empty());
    }
}
