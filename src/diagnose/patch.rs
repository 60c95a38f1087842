//! Reads the patch of one file, in the unified format that GitHub gives.

use std::collections::BTreeMap;

/// The added lines, by their number in the new file.
pub fn added_lines(patch: &str) -> BTreeMap<u32, String> {
    let mut added = BTreeMap::new();
    let mut next: Option<u32> = None;
    for line in patch.lines() {
        if let Some(header) = line.strip_prefix("@@ -") {
            next = header.split_once(" +").and_then(|(_, new)| new.split([',', ' ']).next()?.parse().ok());
        } else if let Some(number) = next.filter(|_| !line.starts_with(['-', '\\'])) {
            added.extend(line.strip_prefix('+').map(|text| (number, text.to_owned())));
            next = number.checked_add(1);
        }
    }
    added
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn lines_that_look_like_headers_and_the_no_newline_mark_do_not_shift_the_count() {
        let patch = "@@ -1 +1,2 @@ def f(a +1):\r\n--- old\r\n\\ No newline at end of file\r\n+++ new\r\n+@@ -1 +9 @@\r\n@@ -20,2 +21,3 @@\r\n\r\n+x";
        assert_eq!(
            Vec::from_iter(added_lines(patch)),
            [(1, "++ new".into()), (2, "@@ -1 +9 @@".into()), (22, "x".into())]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn each_added_line_is_found_where_the_new_file_has_it(start in 1..10_000_usize, edits in prop::collection::vec(("[-+ ]", "[-+@ a-z\\\\]{0,12}"), 0..60)) {
            let patch: String = edits.iter().map(|(sign, text)| format!("\n{sign}{text}")).collect();
            let new_file = edits.iter().filter(|(sign, _)| sign != "-").enumerate();
            let expected = new_file.filter(|(_, (sign, _))| sign == "+").map(|(n, (_, text))| ((start + n) as u32, text.clone()));
            prop_assert_eq!(added_lines(&format!("@@ -1,1 +{start},1 @@{patch}")), expected.collect::<BTreeMap<_, _>>());
        }
    }
}
