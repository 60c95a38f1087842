//! Reads patches in the unified format.

use std::collections::BTreeMap;

/// The hunks of each file in what `git diff` prints, by its new path. A path that git had to quote is left out.
pub fn by_file(diff: &str) -> BTreeMap<&str, &str> {
    let files = diff.split("\ndiff --git ").filter_map(|file| {
        let (header, hunks) = file.split_at(file.find("\n@@ -")?);
        let path = |side| header.lines().find_map(|line| line.strip_prefix(side));
        let path = if header.ends_with("\n+++ /dev/null") { path("--- a/") } else { path("+++ b/") };
        Some((path?.trim_end_matches('\t'), &hunks[1..]))
    });
    files.collect()
}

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

    #[test]
    fn a_diff_is_split_at_its_files_and_not_at_lines_that_quote_one() {
        let diff = "diff --git a/a b.js b/a b.js\n--- /dev/null\n+++ b/a b.js\t\n@@ -0,0 +1,2 @@\n+diff --git a/x b/x\n+++ b/x\n\
            diff --git a/bin b/bin\nBinary files /dev/null and b/bin differ\n\
            diff --git a/é b/é\n--- a/é\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n";
        assert_eq!(
            Vec::from_iter(by_file(diff)),
            [("a b.js", "@@ -0,0 +1,2 @@\n+diff --git a/x b/x\n+++ b/x"), ("é", "@@ -1 +0,0 @@\n-x\n")]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn each_added_line_of_each_hunk_is_found_where_the_new_file_has_it(
            hunks in prop::collection::vec((1..500_u32, prop::collection::vec(("[-+ ]", "[-+@ a-z0-9\\\\é]{0,12}"), 1..30)), 0..5),
            end in "\r?\n",
        ) {
            let (mut patch, mut expected, mut number) = (String::new(), BTreeMap::new(), 0);
            for (gap, edits) in hunks {
                number += gap;
                let length = |without| edits.iter().filter(|(sign, _)| sign != without).count();
                patch += &format!("@@ -7,{} +{number},{} @@ f(a +1){end}", length("+"), length("-"));
                for (sign, text) in edits {
                    patch += &format!("{sign}{text}{end}");
                    expected.extend((sign == "+").then_some((number, text)));
                    number += u32::from(sign != "-");
                }
            }
            prop_assert_eq!(added_lines(&patch), expected);
        }

        #[test]
        fn a_damaged_patch_yields_only_lines_that_it_adds(patch in "((@@ -1 \\+(0|7|4294967295|99999999999|x)|[-+ \\\\])?[ ,@a-zé]{0,6}\n){0,12}") {
            for text in added_lines(&patch).values() {
                prop_assert!(patch.lines().any(|line| line.strip_prefix('+') == Some(text)));
            }
        }
    }
}
