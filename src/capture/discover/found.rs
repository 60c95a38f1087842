//! The pages found so far: each once, within the limit, and under a name that is the same from run to run.

use std::{
    collections::{BTreeSet, HashSet},
    sync::LazyLock,
};

use percent_encoding::percent_decode_str;
use regex::{Regex, RegexSet};
use sha2::{Digest, Sha256};

use super::sample::Sample;
use crate::api::{
    CaptureSpec,
    capture::{Discover, Page},
    names::shorten,
};

static SIGNS_OUT: LazyLock<Regex> = LazyLock::new(|| {
    let english = r"(log|sign)[-_ ]?(me )?(out|off)($|[^a-z])|end[-_]?session|sessions?/(destroy|delete|end)";
    let others = "abmelden|ausloggen|d[ée]connexion|d[ée]connecter|cerrar.sesi|uitloggen|выйти|ログアウト|退出";
    Regex::new(&format!("(?i){english}|{others}")).expect("the pattern is valid")
});

static NOT_A_PAGE: LazyLock<Regex> = LazyLock::new(|| {
    let endings = "pdf|zip|gz|tgz|tar|bundle|dmg|exe|png|jpe?g|gif|webp|svg|ico|mp[34]|webm|css|js|json|xml|rss|atom|csv|txt|docx?|xlsx?";
    Regex::new(&format!(r"(?i)^[^?#]*\.({endings})($|[?#])")).expect("the pattern is valid")
});

/// Links that switch the language or count a click on the way out, and then lead elsewhere.
static DETOUR: LazyLock<Regex> = LazyLock::new(|| {
    let path = r"^/(i18n/)?(set[-_]?|switch[-_]?|change[-_]?)?(lang|language|locale)(/[a-z]{2}([-_][a-z]{2})?/?)?(\?|$)|^/(go|out|redirect)(/[^/]+$|/?\?)";
    Regex::new(&format!("(?i){path}")).expect("the pattern is valid")
});

pub fn is_detour(path: &str) -> bool {
    DETOUR.is_match(path)
}

/// Whether an address, or the text of a link, looks as if it ends the session.
pub fn signs_out(text: &str) -> bool {
    SIGNS_OUT.is_match(&percent_decode_str(text).decode_utf8_lossy())
}

/// Past this many, further addresses are not even counted.
pub const MAX_FOUND: usize = 50_000;

pub struct Found {
    /// In the order in which they were found.
    pages: Vec<Page>,
    sample: Sample,
    /// The numbers of the pages to capture.
    taken: BTreeSet<usize>,
    seen: HashSet<String>,
    taken_names: HashSet<String>,
    excluded: RegexSet,
    limit: usize,
}

impl Found {
    pub fn new(spec: &CaptureSpec, how: &Discover, given: &[Page]) -> Self {
        let logins = spec.logins.iter().map(|login| &login.path).filter(|path| *path != "/");
        let names = given.iter().map(|page| &page.name).chain(spec.flows.iter().map(|flow| &flow.name));
        let patterns = how
            .exclude
            .iter()
            .map(|glob| format!(r"^{}(\?.*)?$", regex::escape(glob).replace(r"\*\*", ".*").replace(r"\*", "[^/]*")));
        Self {
            pages: Vec::new(),
            sample: Sample::default(),
            taken: BTreeSet::new(),
            seen: given.iter().map(|page| &page.path).chain(logins).map(|path| identity(path)).collect(),
            taken_names: names.cloned().collect(),
            excluded: RegexSet::new(patterns).expect("the patterns are escaped"),
            limit: how.max_pages as usize,
        }
    }

    /// Offers the page for the sample, unless it is known or unwanted. A page with no name is named after its path.
    pub fn add(&mut self, page: Page) {
        let unwanted = (page.name.is_empty() && signs_out(&page.path)) || NOT_A_PAGE.is_match(&page.path);
        if unwanted || self.is_full() || self.excluded.is_match(&page.path) || !self.seen.insert(identity(&page.path)) {
            return;
        }
        // A story is called `component--state`, and its kind is its component.
        let story = page.name.split_once("--").map(|(component, _)| format!("/?{component}"));
        self.sample.offer(self.pages.len(), story.as_ref().unwrap_or(&page.path));
        self.pages.push(page);
    }

    pub fn add_path(&mut self, path: &str) {
        self.add(Page { path: without_anchor(path).into(), ..Page::default() });
    }

    /// Takes one more page into the sample if there is room, and gives its path.
    pub fn take(&mut self) -> Option<String> {
        let number = (self.taken.len() < self.limit).then(|| self.sample.take())??;
        self.taken.insert(number);
        Some(self.pages[number].path.clone())
    }

    /// For what turns out to be no page.
    pub fn remove(&mut self, path: &str) {
        let is_it = |&number: &usize| self.pages[number].path == without_anchor(path);
        if let Some(number) = self.taken.iter().copied().find(is_it) {
            self.taken.remove(&number);
        }
    }

    pub fn is_full(&self) -> bool {
        self.pages.len() >= MAX_FOUND
    }

    /// The named pages of the sample, and how many were left out.
    pub fn finish(mut self, redact: impl Fn(&str) -> String) -> (Vec<Page>, usize) {
        while self.take().is_some() {}
        let mut pages: Vec<Page> = self.taken.iter().map(|&number| self.pages[number].clone()).collect();
        for page in &mut pages {
            let source = redact(if page.name.is_empty() { &page.path } else { &page.name });
            let text = percent_decode_str(&source).decode_utf8_lossy().to_lowercase();
            let words: Vec<_> =
                text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
            let plain = if words.is_empty() { "home".into() } else { shorten(&words.join("-"), 54) };
            page.name = if text.is_ascii() && self.taken_names.insert(plain.clone()) {
                plain
            } else {
                let stem = if words.is_empty() { "page" } else { &plain };
                format!("{stem}-{}", hex::encode(&Sha256::digest(&page.path)[..4]))
            };
        }
        (pages, self.sample.waiting())
    }
}

/// A fragment is kept only where it is a single-page application's route.
fn without_anchor(path: &str) -> &str {
    path.split_once('#').filter(|(_, fragment)| !fragment.starts_with(['/', '!'])).map_or(path, |(before, _)| before)
}

fn identity(path: &str) -> String {
    percent_decode_str(without_anchor(path).trim_end_matches('/')).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(paths: &[&str]) -> Vec<String> {
        let how = Discover { max_pages: 10, exclude: vec!["/archive/**".into()], ..Discover::default() };
        let mut found = Found::new(&CaptureSpec::default(), &how, &[]);
        for path in paths {
            found.add_path(path);
        }
        found.finish(str::to_owned).0.into_iter().map(|page| page.name).collect()
    }

    #[test]
    fn a_page_is_taken_once_and_files_and_exclusions_are_left_out() {
        assert_eq!(
            names(&["/", "/a/b", "/a/b/", "/a/b#top", "/#/route", "/x.pdf", "/archive/1/2"]),
            ["home", "a-b", "route"]
        );
    }

    #[test]
    fn paths_that_would_share_a_name_get_distinct_ones() {
        let names = names(&["/a/b", "/a-b", "/日本", "/中国"]);
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), 4, "{names:?}");
    }

    #[test]
    fn signing_out_is_recognised_however_it_is_spelt() {
        for text in ["/logout", "/users/sign_out", "/?action=LogOff", "Log out", "/Account/SignOut/", "Abmelden"] {
            assert!(signs_out(text), "{text}");
        }
        assert!(!signs_out("/blog/outdoors") && !signs_out("/catalog-outlet"));
    }
}
