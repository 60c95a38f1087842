//! Finds the browser.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use crate::{
    api::{CaptureSpec, capture::Browser},
    base::{Failure, Reason},
};

const SETTING: &str = "SIGHTLINE_BROWSER";

/// The headless shell comes first, since it starts and paints sooner.
const CHROMIUMS: [&str; 7] = [
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome-stable",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

const FIREFOXES: [&str; 3] = ["firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"];

/// The browser that `SIGHTLINE_BROWSER` names, else one on PATH or the newest in Playwright's cache. A headless
/// shell has no window, so it does not serve if one is to show.
pub fn find_browser(spec: &CaptureSpec, headed: bool) -> Result<PathBuf, Failure> {
    let missing = |message: String| Failure::new(Reason::BrowserMissing, message);
    if let Some(named) = env::var_os(SETTING).filter(|named| !named.is_empty()) {
        let advice = "Correct it, or unset it to have a browser looked for";
        let refusal = |_| missing(format!("{SETTING} names {}, which is not a program. {advice}.", named.display()));
        return which::which(&named).map_err(refusal);
    }
    let on_path =
        |names: &[&str]| names.iter().filter(|name| serves(name, headed)).find_map(|name| which::which(name).ok());
    let cache = env::var_os("PLAYWRIGHT_BROWSERS_PATH").map(PathBuf::from);
    let cache = cache.or_else(|| Some(dirs::cache_dir()?.join("ms-playwright")));
    let cached = || in_cache(cache.as_deref()?, spec.browser, headed);
    let (found, other) = match spec.browser {
        Browser::Chromium => (on_path(&CHROMIUMS).or_else(cached), "install your system's chromium package"),
        // Whoever has installed Playwright's build has baselines that were taken with it.
        Browser::Firefox => (
            cached().or_else(|| on_path(&FIREFOXES)),
            "install your system's Firefox, or in a cluster set the chart's firefoxImage",
        ),
        // Playwright drives only its own build.
        Browser::Webkit => (cached(), "in a cluster use the browser image that is built on Playwright's"),
    };
    found.ok_or_else(|| {
        let (name, with) = (spec.browser.name(), if headed { " with a window" } else { "" });
        missing(format!(
            "no {name}{with} was found on PATH or in Playwright's cache. Run `npx playwright install {name}`, or {other}, \
             or name the program in {SETTING}."
        ))
    })
}

fn serves(name: &str, headed: bool) -> bool {
    !(headed && name.contains("headless"))
}

fn in_cache(cache: &Path, browser: Browser, headed: bool) -> Option<PathBuf> {
    let (prefixes, programs): (&[&str], &[&str]) = match browser {
        Browser::Chromium => {
            (&["chromium_headless_shell-", "chromium-"], &["chrome-headless-shell", "headless_shell", "chrome"])
        }
        Browser::Firefox => (&["firefox-"], &["firefox", "Nightly.app/Contents/MacOS/firefox"]),
        Browser::Webkit => (&["webkit-"], &["pw_run.sh"]),
    };
    let children = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let program_in = |build: PathBuf| {
        let folders = children(&build).chain([build.clone()]);
        folders.flat_map(|folder| programs.iter().map(move |name| folder.join(name))).find(|path| path.is_file())
    };
    prefixes.iter().filter(|prefix| serves(prefix, headed)).find_map(|prefix| {
        let revision = |build: &Path| build.file_name()?.to_str()?.strip_prefix(prefix)?.parse::<u32>().ok();
        children(cache).filter_map(|build| Some((revision(&build)?, program_in(build)?))).max().map(|(_, path)| path)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_build_of_each_browser_is_taken_from_playwrights_cache() {
        let cache = tempfile::tempdir().unwrap();
        let [old, new, firefox, webkit] = [
            "chromium_headless_shell-999/chrome-linux/headless_shell",
            "chromium_headless_shell-1260/chrome-headless-shell-linux64/chrome-headless-shell",
            "firefox-1589/firefox/firefox",
            "webkit-2413/pw_run.sh",
        ]
        .map(|program| cache.path().join(program));
        assert_eq!(in_cache(cache.path(), Browser::Chromium, false), None);
        for program in [&old, &new, &firefox, &webkit] {
            fs::create_dir_all(program.parent().unwrap()).unwrap();
            fs::write(program, "").unwrap();
        }
        let found = [Browser::Chromium, Browser::Firefox, Browser::Webkit]
            .map(|browser| in_cache(cache.path(), browser, false));
        assert_eq!(found, [Some(new), Some(firefox), Some(webkit)]);
        assert_eq!(in_cache(cache.path(), Browser::Chromium, true), None);
    }
}
