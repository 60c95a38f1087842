//! The application's source and the pull request's diff.
//!
//! The files that may be read are listed once, and a tool opens nothing but an entry of that list. A model's words
//! therefore never become a path.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use ignore::{
    WalkBuilder,
    gitignore::{Gitignore, GitignoreBuilder},
};
use regex::RegexBuilder;

use super::{Call, Tool, excerpt};
use crate::{
    base::{Failure, Reason, Redactor},
    evidence::{SourceLine, text::one_line},
};

/// Hidden files, keys and installed packages, which are left out even where Git does not ignore them.
const NEVER: [&str; 9] = [".*", "*.env", "*.pem", "*.key", "*.p12", "*.pfx", "id_rsa*", "id_ed25519*", "node_modules"];
/// A larger file is generated, or is data.
const LARGEST_FILE: u64 = 1 << 20;
const MOST_FILES: usize = 100_000;

pub struct Source {
    root: PathBuf,
    files: BTreeSet<String>,
    excluded: Gitignore,
    /// The changed files and their patches.
    diff: Option<Vec<(String, String)>>,
    redactor: Redactor,
}

impl Source {
    /// `exclude` has patterns as in `.gitignore`.
    pub fn open(folder: &Path, exclude: &[String], redactor: Redactor) -> Result<Self, Failure> {
        let unusable = |problem: &dyn std::fmt::Display| {
            Failure::new(Reason::SourceUnavailable, format!("the source in {}: {problem}", folder.display()))
        };
        let root = fs::canonicalize(folder).map_err(|error| unusable(&error))?;
        let mut patterns = GitignoreBuilder::new(&root);
        patterns.case_insensitive(true).map_err(|error| unusable(&error))?;
        for pattern in NEVER.into_iter().chain(exclude.iter().map(String::as_str)) {
            patterns.add_line(None, pattern).map_err(|error| Failure::invalid(format!("source.exclude: {error}")))?;
        }
        let excluded = patterns.build().map_err(|error| unusable(&error))?;
        // In a repository, a `.gitignore` above it has no say.
        let in_repository = repository_of(&root).is_some();
        let (mut walk, filter) = (WalkBuilder::new(&root), excluded.clone());
        walk.hidden(false).ignore(false).require_git(in_repository).follow_links(false).filter_entry(move |entry| {
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            !(filter.matched(entry.path(), is_folder).is_ignore() || (is_folder && is_sightlines_own(entry.path())))
        });
        let regular = walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
        let names = regular.filter_map(|entry| Some(entry.path().strip_prefix(&root).ok()?.to_str()?.to_owned()));
        let files: BTreeSet<String> = names.filter(|name| !name.is_empty()).take(MOST_FILES + 1).collect();
        match files.len() {
            0 => Err(unusable(&"it is no folder with a file that may be read")),
            1..=MOST_FILES => Ok(Self { root, files, excluded, diff: None, redactor }),
            _ => Err(unusable(&format!("it has over {MOST_FILES} files. Leave some out with source.exclude."))),
        }
    }

    /// Takes paths within the repository, of which the source may be one folder, and their patches.
    pub fn set_diff(&mut self, changed: impl IntoIterator<Item = (String, Option<String>)>) {
        let repository = repository_of(&self.root).unwrap_or(&self.root);
        let readable = |(path, patch): (String, Option<String>)| {
            let own = repository.join(path).strip_prefix(&self.root).ok()?.to_str()?.to_owned();
            let is_withheld = self.excluded.matched_path_or_any_parents(&own, false).is_ignore()
                || (!self.files.contains(&own) && self.root.join(&own).exists());
            // A file that is gone may be one that is now ignored.
            let patch = patch.filter(|_| self.files.contains(&own));
            let patch = patch.map_or("Removed, binary or too large.".into(), |patch| self.redactor.clean(&patch));
            (!is_withheld).then_some((own, patch))
        };
        self.diff = Some(changed.into_iter().filter_map(readable).collect());
    }

    /// Keeps the tool, since a reviewer with other tools would be asked everything again.
    pub fn lack_diff(&mut self) {
        self.diff = Some(vec![(String::new(), "The changes could not be read.".into())]);
    }

    pub(super) fn has_diff(&self) -> bool {
        self.diff.is_some()
    }

    /// The file's text, without any Secret's value.
    pub fn text(&self, file: &str) -> Result<String, String> {
        let path = self.root.join(self.files.get(file).ok_or("the source has no such file, or it may not be read")?);
        let is_plain = fs::symlink_metadata(&path).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_FILE);
        let text = is_plain.then(|| fs::read_to_string(&path).ok()).flatten().filter(|text| !text.contains('\0'));
        let text = text.ok_or("it is not text, or is over 1 MiB")?;
        let clean = self.redactor.clean(&text);
        // Without a secret of several lines, those after it would have the wrong numbers.
        if clean.lines().count() == text.lines().count() { Ok(clean) } else { Err("it holds a secret".into()) }
    }

    pub(super) fn run(&self, call: &Call) -> Result<String, String> {
        let target = tidy(&call.target);
        let below = || self.files.iter().filter(|file| file.starts_with(target));
        Ok(match call.tool {
            Tool::ListFiles => excerpt(below().cloned(), call.from),
            Tool::ReadFile => {
                let text = self.text(target)?;
                excerpt((1..).zip(text.lines()).map(|(number, line)| format!("{number}: {line}")), call.from)
            }
            Tool::Search => {
                let compile = |pattern: &str| RegexBuilder::new(pattern).case_insensitive(true).build();
                let pattern = compile(&call.query).or_else(|_| compile(&regex::escape(&call.query)));
                let pattern = pattern.map_err(|_| "`query` is too long")?;
                let hits_in = |file: &String| {
                    let text = self.text(file).unwrap_or_default();
                    let hits = (1..).zip(text.lines()).filter(|(_, line)| pattern.is_match(line));
                    Vec::from_iter(hits.map(|(number, line)| format!("{file}:{number}: {}", line.trim())))
                };
                excerpt(below().flat_map(hits_in), call.from)
            }
            _ => {
                let changed = self.diff.iter().flatten().filter(|(file, _)| file.starts_with(target));
                let lines = changed
                    .flat_map(|(file, patch)| [format!("+++ {file}")].into_iter().chain(patch.lines().map(Into::into)));
                excerpt(lines, call.from)
            }
        })
    }

    /// The line of `file` that holds `code` and is nearest to `line`. Models copy text more reliably than numbers.
    pub fn cite(&self, file: &str, line: u32, code: &str) -> Result<SourceLine, String> {
        let (file, code) = (tidy(file), one_line(code.trim().lines().next().unwrap_or_default()));
        let is_quoted = |text: &str| code.contains(char::is_alphanumeric) && one_line(text).contains(&code);
        self.nearest(file, line, is_quoted)?.ok_or_else(|| "the file has no such line".into())
    }

    /// Where a line that was cited earlier is now.
    pub fn follow(&self, cited: &SourceLine) -> Option<SourceLine> {
        self.nearest(&cited.file, cited.line, |text| cited.is(text)).ok()?
    }

    fn nearest(&self, file: &str, line: u32, fits: impl Fn(&str) -> bool) -> Result<Option<SourceLine>, String> {
        let text = self.text(file)?;
        let fitting = (1_u32..).zip(text.lines()).filter(|(_, text)| fits(text));
        let nearest = fitting.min_by_key(|(number, _)| number.abs_diff(line));
        Ok(nearest.map(|(line, text)| SourceLine { file: file.into(), line, code: SourceLine::code_of(text) }))
    }
}

fn repository_of(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}

fn tidy(path: &str) -> &str {
    match path.trim() {
        "." | "/" => "",
        path => path.trim_start_matches("./"),
    }
}

/// A run's files and a store change with every run, and hold what other reviewers said.
fn is_sightlines_own(folder: &Path) -> bool {
    folder.join(".sightline-files").exists() || ["locks", "names"].iter().all(|name| folder.join(name).is_dir())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shop() -> (tempfile::TempDir, Source) {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            (".git/config", "outside"),
            ("outside.js", "outside"),
            (".gitignore", "*.log\n!.env"),
            ("web/cart.js", "let total = 0;\nconst key = 'sk-live-123456';\n  total = sum(rows)  + 3;\n"),
            ("web/debug.log", "outside"),
            ("web/.env", "outside"),
            ("web/tls/server.key", "outside"),
            ("web/private/plan.md", "outside"),
            ("web/out/.sightline-files", ""),
            ("web/out/brief.md", "outside"),
        ] {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), text).unwrap();
        }
        std::os::unix::fs::symlink("../outside.js", folder.path().join("web/link.js")).unwrap();
        std::os::unix::fs::symlink("..", folder.path().join("web/up")).unwrap();
        let redactor = Redactor::new(["sk-live-123456".to_owned()].into_iter());
        let source = Source::open(&folder.path().join("web"), &["/private".into()], redactor).unwrap();
        (folder, source)
    }

    fn call(source: &Source, tool: Tool, target: &str, query: &str) -> Result<String, String> {
        source.run(&Call { tool, target: target.into(), query: query.into(), from: 0 })
    }

    #[test]
    fn no_tool_leaves_the_folder_or_reads_an_ignored_file_or_a_secret() {
        let (folder, mut source) = shop();
        assert_eq!(call(&source, Tool::ListFiles, ".", "").unwrap(), "cart.js\n");
        let absolute = folder.path().join("outside.js");
        let names =
            ["../outside.js", "link.js", "up/outside.js", "debug.log", ".env", "tls/server.key", "private/plan.md"];
        for name in names.into_iter().chain([absolute.to_str().unwrap()]) {
            assert!(call(&source, Tool::ReadFile, name, "").is_err(), "{name}");
        }
        assert_eq!(call(&source, Tool::Search, "", "outside|sk-live").unwrap(), "Nothing.");
        assert!(call(&source, Tool::ReadFile, "./cart.js", "").unwrap().contains("2: const key = '[redacted]';"));
        assert_eq!(call(&source, Tool::Search, "", "SUM(").unwrap(), "cart.js:3: total = sum(rows)  + 3;\n");

        let changed = ["web/cart.js", "outside.js", "web/.env", "web/debug.log", "web/private/gone.md", "web/gone.log"];
        source.set_diff(changed.map(|path| (path.to_owned(), Some("+sk-live-123456".into()))));
        assert_eq!(
            call(&source, Tool::Diff, "", "").unwrap(),
            "+++ cart.js\n+[redacted]\n+++ gone.log\nRemoved, binary or too large.\n"
        );
    }

    #[test]
    fn a_cited_line_must_hold_its_code_and_is_followed_when_it_moves() {
        let (folder, source) = shop();
        let cited = source.cite("cart.js", 2, "sum(rows) + 3").unwrap();
        assert_eq!((cited.line, cited.code.as_str()), (3, "total = sum(rows) + 3;"));
        for (file, code) in [("cart.js", "sum(rows) + 4"), ("cart.js", ""), ("cart.js", ";"), ("debug.log", "outside")]
        {
            assert!(source.cite(file, 3, code).is_err(), "{file} {code}");
        }
        fs::write(folder.path().join("web/cart.js"), "total = sum(rows) + 3;").unwrap();
        assert_eq!(source.follow(&cited).unwrap().line, 1);
    }
}
