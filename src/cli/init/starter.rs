//! The text of a starter review.

use serde_json::Value;
use url::Url;

use super::{
    look::{LoginForm, Seen},
    pages,
    signed_in::steps,
};
use crate::evidence::text::one_line;

/// `text` as a name that Kubernetes accepts, or `otherwise` if nothing of it is left.
pub fn slug(text: &str, otherwise: &str) -> String {
    let lower = text.to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { otherwise.to_owned() } else { crate::api::names::shorten(&words.join("-"), 48) }
}

/// A JSON string is a YAML one, and stays text whatever the page put in it.
fn quoted(text: &str) -> String {
    Value::from(one_line(text)).to_string()
}

fn commented(block: &str) -> String {
    block.lines().map(|line| format!("    # {}\n", line.strip_prefix("    ").unwrap_or(line))).collect()
}

/// `user` is the name that signed in, if one did.
pub fn write(name: &str, url: &Url, seen: &Seen, user: Option<&str>) -> String {
    let mut text = format!(
        "# On this machine:  sightline run FILE\n\
         # In a cluster:     kubectl apply -f FILE   (with a target that pods can reach)\n\
         # Every field:      kubectl explain acceptancereview.spec\n\
         apiVersion: sightline.dev/v1alpha1\nkind: AcceptanceReview\nmetadata:\n  name: {}\nspec:\n  capture:\n    target:\n      url: {}\n",
        quoted(name),
        quoted(&url.origin().ascii_serialization())
    );
    text.extend(
        seen.health_path.map(|path| format!("      healthPath: {path}  # must answer well, or nothing is captured\n")),
    );
    if let Some(form) = &seen.login {
        text += &format!(
            "    # The password comes from a Secret, which `sightline run` reads from another file. {}:\n    \
             #   kubectl create secret generic {name}-login --from-literal=password=... --dry-run=client -o yaml > secret.yaml\n",
            if user.is_some() { "To make a new one" } else { "Use `init --user NAME`, or" }
        );
        let login = login(name, form, user.unwrap_or("your-user-name"));
        text += &if form.required || user.is_some() { login } else { commented(&login) };
    }
    text.extend(
        seen.dismiss.as_ref().map(|button| format!("    dismiss: [{}]  # clicked whenever it shows\n", quoted(button))),
    );
    text += "    pageDefaults:\n      explore: true  # also open menus, tabs and dialogs, and try the Tab key; writes are blocked meanwhile\n";
    text += "    # Each page is taken whole, at desktop, tablet and phone sizes.\n    pages:\n";
    let paths = pages::choose(&seen.paths);
    for (path, page) in paths.iter().zip(pages::names(&paths, user)) {
        // Braces in a path would name a parameter.
        text += &format!(
            "      - {{name: {}, path: {}}}\n",
            quoted(&page),
            quoted(&path.replace('{', "%7B").replace('}', "%7D"))
        );
    }
    text += &match seen.index {
        Some((field, path)) => {
            format!("    # discover: {{{field}: {path}, maxPages: 50}}  # it has one: add the pages that it lists\n")
        }
        None => "    # discover: {links: true, maxPages: 20}  # add the pages that these link to\n".into(),
    };
    text + "    # mask: [\".timestamp\"]  # paint over what differs every time\n    \
            # colorSchemes: [light, dark]\n    \
            # sweep: {from: 320, to: 1400}  # also find failures between those sizes\n  \
            gate:\n    failOn: high  # critical and high findings block\n    \
            # newOnly: true  # after `sightline approve --accept-findings`, only new ones do\n  \
            # schedule: {cron: \"0 6 * * *\"}  # in a cluster: again every morning\n"
}

fn login(name: &str, form: &LoginForm, user: &str) -> String {
    let steps = steps(form, user, &format!("{name}-login"));
    let lines = steps.iter().filter_map(Value::as_object).flatten();
    format!(
        "    logins:\n      - name: user\n        path: {}\n        steps:\n{}        \
         # successSelector: nav .avatar  # something that shows only when signed in\n",
        quoted(&form.path),
        lines.map(|(action, fields)| format!("          - {action}: {}\n", inline(fields))).collect::<String>(),
    )
}

fn inline(value: &Value) -> String {
    let Value::Object(fields) = value else { return value.to_string() };
    format!(
        "{{{}}}",
        Vec::from_iter(fields.iter().map(|(name, value)| format!("{name}: {}", inline(value)))).join(", ")
    )
}

/// The Secret that the review's login refers to.
pub fn secret(name: &str, password: &str) -> String {
    format!(
        "# This file holds a password. Keep it out of Git.\napiVersion: v1\nkind: Secret\nmetadata:\n  name: {name}-login\n\
         stringData:\n  password: {}\n",
        Value::from(password)
    )
}
