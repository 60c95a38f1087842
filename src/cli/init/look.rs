//! What can be learnt of an application by visiting it signed out.

use std::{path::Path, time::Duration};

use serde_json::{Value, json};
use url::{Position, Url};

use super::pages::MOST_PAGES;
use crate::{
    api::Sources,
    base::{Failure, Progress, Reason},
    cli::local::Laptop,
    evidence::{Shot, Snapshot, page::Layout},
    pipeline::scratch,
};

/// Some applications do these on a GET, and a starter review must change nothing.
const ACTIONS: [&str; 10] =
    ["delete", "destroy", "remove", "revoke", "disable", "deactivate", "unsubscribe", "cancel", "reset", "toggle"];
const HEALTH_PATHS: [&str; 6] = ["/healthz", "/health", "/api/healthz", "/api/health", "/readyz", "/up"];

#[derive(Default)]
pub struct Seen {
    pub health_path: Option<&'static str>,
    /// The field of `discover` that suits it, and its path.
    pub index: Option<(&'static str, &'static str)>,
    pub paths: Vec<String>,
    pub login: Option<LoginForm>,
    /// The button that accepts cookies.
    pub dismiss: Option<String>,
    pub notes: Vec<String>,
}

pub struct LoginForm {
    pub path: String,
    pub user: Option<String>,
    pub password: String,
    /// Whether the address that was given led to it, so that there is nothing to see without signing in.
    pub required: bool,
}

pub fn path_of(url: &Url) -> String {
    url[Position::BeforePath..].to_owned()
}

impl Seen {
    /// Adds the page that `shot` shows, unless it is an error or on another site.
    pub fn add(&mut self, shot: &Shot, start: &Url) {
        let Some(path) =
            Url::parse(&shot.url).ok().filter(|url| url.origin() == start.origin()).map(|url| path_of(&url))
        else {
            return;
        };
        match shot.status {
            Some(status @ 500..) => self.note_error(&path, status),
            Some(400..) => {}
            // An address with a secret in it has been redacted.
            _ if self.paths.contains(&path) || path.contains(crate::base::redact::REDACTED) => {}
            _ => self.paths.push(path),
        }
    }

    fn note_error(&mut self, path: &str, status: u16) {
        let note = format!("the application answered {status} for {path}. Check its log, then run init again.");
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

pub fn discovery(pages: usize) -> Value {
    json!({"links": true, "maxPages": pages, "exclude": ACTIONS.map(|action| format!("**{action}**"))})
}

/// Captures `spec` at `url`, in one window.
pub async fn visit(
    url: &Url,
    mut spec: Value,
    sources: Sources,
    folder: &Path,
    progress: &Progress,
) -> Result<Snapshot, Failure> {
    spec["target"] = json!({"url": url.origin().ascii_serialization(), "readyTimeout": "5s"});
    spec["viewports"] = json!([{"name": "desktop", "width": 1440, "height": 900}]);
    let snapshot = Laptop::capture_once(spec, sources, folder, progress).await?;
    snapshot.manifest.error.clone().map_or(Ok(snapshot), Err)
}

/// `login` is the path of the form, if the user has given it.
pub async fn look(url: &Url, login: Option<&str>, progress: &Progress) -> Result<Seen, Failure> {
    let mut seen = ask(url).await?;
    let (folder, path) = (scratch()?, path_of(url));
    let pages = login.map(|path| ("login", path)).into_iter().chain([("start", path.as_str())]);
    let spec = json!({
        "evidence": ["layout"],
        "pageDefaults": {"as": ["anonymous"]},
        "pages": Vec::from_iter(pages.map(|(name, path)| json!({"name": name, "path": path}))),
        "discover": discovery(MOST_PAGES),
    });
    match visit(url, spec, Sources::default(), folder.path(), progress).await {
        Ok(snapshot) => read(&snapshot, url, &mut seen)?,
        Err(failure) => {
            seen.notes.push(format!("its pages could not be looked at, so the review lists only one. {failure}"))
        }
    }
    // A page behind the login could not be seen, and is still the one that was asked for.
    let is_guarded = seen.login.as_ref().is_some_and(|login| login.required && login.path != url.path());
    if seen.paths.is_empty() || (is_guarded && !seen.paths.contains(&path)) {
        seen.paths.insert(0, path);
    }
    Ok(seen)
}

/// What plain requests can tell.
async fn ask(url: &Url) -> Result<Seen, Failure> {
    let unreachable = |error: reqwest::Error| {
        Failure::new(
            Reason::TargetUnreachable,
            format!("{url} did not answer: {}. Is the application running?", crate::store::root_cause(&error)),
        )
    };
    let http = reqwest::Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(Duration::from_secs(10))
        .build()
        .map_err(unreachable)?;
    let status = http.get(url.clone()).send().await.map_err(unreachable)?.status();
    // A single-page application answers every path with its HTML, so only another kind of reply counts.
    let start_of = async |path: &str| {
        let mut response =
            http.get(url.join(path).ok()?).send().await.ok().filter(|response| response.status().is_success())?;
        let start = String::from_utf8_lossy(&response.chunk().await.ok()?.unwrap_or_default()).to_lowercase();
        (!start.contains("<html") && !start.contains("<!doctype html")).then_some(start)
    };
    let mut seen = Seen::default();
    if status.is_server_error() {
        seen.note_error(&path_of(url), status.as_u16());
    }
    for path in HEALTH_PATHS {
        if start_of(path).await.is_some() {
            seen.health_path = Some(path);
            break;
        }
    }
    for (field, path, mark) in [("sitemap", "/sitemap.xml", "<loc>"), ("storybook", "/index.json", "\"entries\"")] {
        if start_of(path).await.is_some_and(|start| start.contains(mark)) {
            seen.index = Some((field, path));
        }
    }
    Ok(seen)
}

fn read(snapshot: &Snapshot, start: &Url, seen: &mut Seen) -> Result<(), Failure> {
    for shot in &snapshot.manifest.shots {
        let Some(url) = Url::parse(&shot.url).ok().filter(|url| url.origin() == start.origin()) else { continue };
        let layout = snapshot.evidence(shot)?.layout.unwrap_or_default();
        seen.dismiss = seen.dismiss.take().or_else(|| cookie_button(&layout));
        match login_fields(&layout) {
            Some((user, password)) if seen.login.is_none() => {
                // The query of a page that the user did not name says where to go afterwards.
                let route = url.fragment().map(|route| format!("#{route}")).unwrap_or_default();
                let path = if shot.page == "login" { path_of(&url) } else { format!("{}{route}", url.path()) };
                seen.login = Some(LoginForm { path, user, password, required: shot.page == "start" });
            }
            Some(_) => {}
            None => seen.add(shot, start),
        }
    }
    Ok(())
}

/// The selectors of the user's field and the password's. A form with two passwords makes an account.
fn login_fields(layout: &Layout) -> Option<(Option<String>, String)> {
    let inputs = |types: &[&str]| {
        let fitting = layout
            .elements
            .iter()
            .enumerate()
            .filter(|(_, element)| element.tag == "input" && types.contains(&element.attribute("type")));
        fitting.map(|(index, _)| index).collect::<Vec<_>>()
    };
    let [password] = inputs(&["password"])[..] else { return None };
    let user = inputs(&["", "text", "email"]).into_iter().rfind(|&index| index < password);
    Some((user.map(|index| layout.selector(index)), layout.selector(password)))
}

fn cookie_button(layout: &Layout) -> Option<String> {
    let accepts = |index: &usize| {
        let text = layout.visible_text(*index).unwrap_or_default().to_lowercase();
        layout.elements[*index].control
            && ["accept", "allow all", "agree", "got it"].iter().any(|word| text.starts_with(word))
    };
    let about_cookies = |index: &usize| {
        let names = |at: usize| ["id", "class"].map(|name| layout.elements[at].attribute(name).to_lowercase());
        layout.lineage(*index).flat_map(names).any(|name| name.contains("cookie") || name.contains("consent"))
    };
    (0..layout.elements.len()).filter(accepts).find(about_cookies).map(|index| layout.selector(index))
}
