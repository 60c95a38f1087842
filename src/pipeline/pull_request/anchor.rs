//! Pins a stack frame to a line that a pull request added, or says why not.

use std::collections::BTreeMap;

use super::patch::added_lines;
use crate::{
    base::redact::REDACTED,
    diagnose::Frame,
    evidence::{SourceLine, pull_request::Unanchored},
};

/// The files that a pull request changes.
#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub files: Vec<ChangedFile>,
    /// Whether these are all of them.
    pub complete: bool,
}

#[derive(Clone, Debug, Default)]
pub struct ChangedFile {
    pub path: String,
    /// Its path before it was renamed.
    pub previous_path: Option<String>,
    /// None for a file that is too large or is binary.
    added: Option<BTreeMap<u32, String>>,
    pub patch: Option<String>,
}

impl ChangedFile {
    pub fn new(path: String, previous_path: Option<String>, patch: Option<&str>) -> Self {
        Self { path, previous_path, added: patch.map(added_lines), patch: patch.map(Into::into) }
    }

    /// A running program sees the repository, or one folder of it, under a root such as `/app`.
    /// This is that root, if `frame` may be in this file.
    fn root<'a>(&self, frame: &'a [String]) -> Option<&'a [String]> {
        let own: Vec<&str> = self.path.split('/').collect();
        // A database's user is often named as the application's folder is, and is then redacted from traces.
        let fits = |own: &str, seen: &str| match seen.split_once(REDACTED) {
            Some((start, end)) => own.starts_with(start) && own.ends_with(end),
            None => own == seen,
        };
        let shared = own.iter().rev().zip(frame.iter().rev()).take_while(|(own, seen)| fits(own, seen)).count();
        (shared > 0 && (shared == own.len() || shared + 1 >= frame.len())).then(|| &frame[..frame.len() - shared])
    }

    fn line(&self, number: u32) -> Option<&str> {
        Some(self.added.as_ref()?.get(&number)?.trim())
    }
}

impl Diff {
    /// Every path that the change touches, unless some are not known.
    pub fn paths(&self) -> Option<Vec<String>> {
        let both = self.files.iter().flat_map(|file| [Some(&file.path), file.previous_path.as_ref()]);
        self.complete.then(|| both.flatten().cloned().collect())
    }

    /// The first of `frames` that is in the repository. A frame in a changed file shows where that lies, and so tells
    /// a library apart wherever it is installed.
    pub(super) fn innermost<'a>(&self, frames: &'a [Frame]) -> Option<&'a Frame> {
        let root = frames.iter().find_map(|frame| {
            let segments = frame.segments();
            self.files.iter().filter_map(|file| file.root(&segments)).min_by_key(|root| root.len()).map(<[_]>::to_vec)
        });
        frames.iter().find(|frame| root.as_ref().is_none_or(|root| frame.segments().starts_with(root)))
    }

    /// The same for a line that a reviewer cited. The source may be one folder of the repository.
    pub(super) fn anchor_cited(&self, cited: &SourceLine) -> (Option<String>, Option<Unanchored>) {
        let below = format!("/{}", cited.file);
        let fitting = || self.files.iter().filter(|file| file.path == cited.file || file.path.ends_with(&below));
        let mut adding = fitting().filter(|file| file.line(cited.line).is_some_and(|line| cited.is(line)));
        let reason = match (adding.next(), adding.next()) {
            (Some(file), None) => return (Some(file.path.clone()), None),
            (Some(_), Some(_)) => Unanchored::AmbiguousPath,
            _ if fitting().any(|file| file.added.is_none()) => Unanchored::DiffUnknown,
            _ if fitting().next().is_some() => Unanchored::UnchangedLine,
            _ if self.complete => Unanchored::UnchangedFile,
            _ => Unanchored::DiffUnknown,
        };
        (None, Some(reason))
    }

    /// The frame's path in the repository if that is known, and the reason if its line is not an added one.
    pub(super) fn anchor(&self, frame: &Frame) -> (Option<String>, Option<Unanchored>) {
        let segments = frame.segments();
        let mut fitting: Vec<&ChangedFile> = self.files.iter().filter(|file| file.root(&segments).is_some()).collect();
        // Where the trace quotes the line, the text settles which file is meant.
        let quoted = |file: &&ChangedFile| frame.code.is_some() && file.line(frame.line) == frame.code.as_deref();
        if fitting.iter().any(quoted) {
            fitting.retain(quoted);
        }
        let file = match fitting[..] {
            [] if self.complete => return (None, Some(Unanchored::UnchangedFile)),
            [] => return (None, Some(Unanchored::DiffUnknown)),
            [file] => file,
            _ => return (None, Some(Unanchored::AmbiguousPath)),
        };
        let reason = match file.line(frame.line) {
            Some(_) if frame.code.is_some() && !quoted(&file) => return (None, Some(Unanchored::AmbiguousPath)),
            Some(_) => None,
            None if file.added.is_none() => Some(Unanchored::DiffUnknown),
            None => Some(Unanchored::UnchangedLine),
        };
        (Some(file.path.clone()), reason)
    }
}

#[cfg(test)]
mod tests {
    use super::{Unanchored::*, *};

    #[test]
    fn a_library_outside_the_repository_is_skipped_and_an_unchanged_file_within_it_is_not() {
        let diff = Diff { files: vec![ChangedFile::new("shop/views.py".into(), None, None)], complete: true };
        let innermost = |paths: [&str; 2]| {
            let frames = paths.map(|path| Frame { path: path.into(), ..Frame::default() });
            diff.innermost(&frames).unwrap().path.clone()
        };
        assert_eq!(innermost(["/opt/python/django/db.py", "/app/shop/views.py"]), "/app/shop/views.py");
        assert_eq!(innermost(["/app/cart/sums.py", "/app/shop/views.py"]), "/app/cart/sums.py");
        assert_eq!(innermost(["/opt/python/django/db.py", "/app/cart/sums.py"]), "/opt/python/django/db.py");
    }

    #[test]
    fn a_cited_line_is_anchored_only_where_the_pull_request_added_that_very_text() {
        let file = ChangedFile::new("web/cart.js".into(), None, Some("@@ -1,1 +1,2 @@\n kept()\n+  total  -= 3"));
        let diff = Diff { files: vec![file], complete: true };
        let anchor = |file: &str, line, code: &str| {
            diff.anchor_cited(&SourceLine { file: file.into(), line, code: code.into() })
        };
        assert_eq!(anchor("cart.js", 2, "total -= 3"), (Some("web/cart.js".into()), None));
        assert_eq!([anchor("cart.js", 1, "kept()").1, anchor("cart.js", 2, "other").1], [Some(UnchangedLine); 2]);
        assert_eq!(anchor("art.js", 2, "total -= 3").1, Some(UnchangedFile));
    }

    #[test]
    fn a_frame_is_anchored_only_to_an_added_line_of_one_file() {
        let patch = |line: &str| Some(format!("@@ -9,1 +9,2 @@\n context\n+    {line}"));
        let files = [
            ("backend/shop/views.py", patch("boom()")),
            ("a/util.py", patch("a()")),
            ("b/util.py", patch("b()")),
            ("big.js", None),
        ];
        let files = files.map(|(path, patch)| ChangedFile::new(path.into(), None, patch.as_deref()));
        let mut diff = Diff { files: files.into(), complete: true };
        let frame = |path: &str, line, code: Option<&str>| Frame {
            path: path.into(),
            line,
            code: code.map(Into::into),
            ..Frame::default()
        };
        let cases = [
            (frame("/srv/code/backend/shop/views.py", 10, None), Some("backend/shop/views.py"), None),
            (frame("/app/shop/views.py", 10, Some("boom()")), Some("backend/shop/views.py"), None),
            (frame("/app/[redacted]/views.py", 10, None), Some("backend/shop/views.py"), None),
            (frame("/app/shop/views.py", 9, None), Some("backend/shop/views.py"), Some(UnchangedLine)),
            (frame("/app/shop/views.py", 10, Some("other()")), None, Some(AmbiguousPath)),
            (frame("/app/orders/views.py", 10, None), None, Some(UnchangedFile)),
            (frame("/app/shop/reviews.py", 10, None), None, Some(UnchangedFile)),
            (frame("util.py", 10, None), None, Some(AmbiguousPath)),
            (frame("util.py", 10, Some("b()")), Some("b/util.py"), None),
            (frame("webpack:///./big.js", 10, None), Some("big.js"), Some(DiffUnknown)),
        ];
        for (frame, path, reason) in cases {
            assert_eq!(diff.anchor(&frame), (path.map(Into::into), reason), "{frame:?}");
        }
        diff.complete = false;
        assert_eq!((diff.anchor(&frame("/app/x.py", 1, None)), diff.paths()), ((None, Some(DiffUnknown)), None));
    }
}
