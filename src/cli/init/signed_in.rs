//! What an application shows once one has signed in.

use std::{
    env,
    io::{IsTerminal, stdin},
};

use serde_json::{Value, json};
use url::Url;

use super::{
    look::{LoginForm, Seen, discovery, path_of, visit},
    pages::MOST_PAGES,
};
use crate::{
    api::{
        KeyRef, Sources,
        sources::{Reference, SourceKind},
    },
    base::{Failure, Progress, Reason},
    pipeline::scratch,
};

const PASSWORD: &str = "SIGHTLINE_PASSWORD";

/// It has a password in it, so it has no `Debug`.
pub struct Account {
    pub user: String,
    pub password: String,
}

impl Account {
    /// A flag would leave the password in the shell's history and in the list of processes.
    pub fn ask(user: String) -> Result<Self, Failure> {
        let typed = || match stdin().is_terminal() {
            true => {
                let terminal = console::Term::stderr();
                terminal.write_str(&format!("Password for {user}: ")).and_then(|()| terminal.read_secure_line()).ok()
            }
            false => stdin().lines().next()?.ok(),
        };
        let password = env::var(PASSWORD).ok().or_else(typed);
        let password = password.map(|it| it.trim_start_matches('\u{feff}').to_owned()).filter(|it| !it.is_empty());
        let missing = || Failure::invalid(format!("--user needs a password. Type it, pipe it in, or set {PASSWORD}."));
        Ok(Self { password: password.ok_or_else(missing)?, user })
    }
}

/// The steps that fill in `form`. The user's name is no secret: as one, it would be redacted from every page.
pub fn steps(form: &LoginForm, user: &str, secret: &str) -> Vec<Value> {
    let from = json!({"secretKeyRef": {"name": secret, "key": "password"}});
    let name = form.user.iter().map(|field| json!({"fill": {"selector": field, "value": user}}));
    name.chain([
        json!({"fill": {"selector": form.password, "valueFrom": from}}),
        json!({"press": {"selector": form.password, "key": "Enter"}}),
    ])
    .collect()
}

/// Replaces the pages in `seen` with those that `account` sees.
pub async fn look(url: &Url, account: &Account, seen: &mut Seen, progress: &Progress) -> Result<(), Failure> {
    let no_form = || {
        let advice = "Give its path with --login. For a login of several pages, leave out --user and write its steps.";
        let problems = seen.notes.iter().map(|note| format!(" Also, {note}")).collect::<String>();
        Failure::new(Reason::LoginFailed, format!("no form with a password was found. {advice}{problems}"))
    };
    let form = seen.login.as_ref().ok_or_else(no_form)?;
    let mut sources = Sources::default();
    let at = KeyRef { name: "login".into(), key: "password".into() };
    sources.insert(Reference { kind: SourceKind::Secret, at }, account.password.clone().into());
    let start = if url.path() == form.path { "/".into() } else { path_of(url) };
    let spec = json!({
        "logins": [{"name": "user", "path": form.path, "steps": steps(form, &account.user, "login")}],
        "dismiss": Vec::from_iter(&seen.dismiss),
        "evidence": [],
        "pageDefaults": {"fullPage": false},
        // Wherever it leads is the first page.
        "pages": [{"name": "start", "path": start, "expectUrl": "/**"}],
        // Some will be of one kind, and some no pages.
        "discover": discovery(2 * MOST_PAGES),
    });
    let folder = scratch()?;
    let snapshot = visit(url, spec, sources, folder.path(), progress).await?;
    seen.paths.clear();
    for shot in &snapshot.manifest.shots {
        seen.add(shot, url);
    }
    match snapshot.manifest.failure().filter(|_| seen.paths.is_empty()) {
        Some(failure) => Err(failure),
        None => Ok(()),
    }
}
