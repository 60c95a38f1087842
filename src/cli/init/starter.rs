//! The text of a starter review.

use url::Url;

use super::look::{LoginForm, Seen};
use crate::evidence::text::one_line;

/// `text` as a name that Kubernetes accepts, or `otherwise` if nothing of it is left.
pub fn slug(text: &str, otherwise: &str) -> String {
    let lower = text.to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { otherwise.to_owned() } else { crate::api::names::shorten(&words.join("-"), 48) }
}

/// A JSON string is a YAML one, and stays text whatever the page put in it.
fn quoted(text: &str) -> String {
    serde_json::Value::from(one_line(text)).to_string()
}

fn commented(block: &str) -> String {
    block.lines().map(|line| format!("    # {}\n", line.strip_prefix("    ").unwrap_or(line))).collect()
}

pub fn write(name: &str, url: &Url, seen: &Seen) -> String {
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
            "    # The password comes from a Secret. `sightline run` reads that from another file:\n    #   kubectl create secret generic {name}-login --from-literal=user=... --from-literal=password=... --dry-run=client -o yaml > secret.yaml\n    # A Secret's value is redacted everywhere, so give a user name such as admin as a plain `value`.\n"
        );
        text += &if form.required { login(name, form) } else { commented(&login(name, form)) };
    }
    text.extend(
        seen.dismiss.as_ref().map(|button| format!("    dismiss: [{}]  # clicked whenever it shows\n", quoted(button))),
    );
    text += "    pageDefaults:\n      explore: true  # also open menus, tabs and dialogs, and try the Tab key; writes are blocked meanwhile\n";
    text += "    # Each page is taken whole, at desktop, tablet and phone sizes.\n    pages:\n";
    let mut names: Vec<String> = Vec::new();
    for path in &seen.paths {
        let page = slug(path.split('?').next().unwrap_or_default(), "home");
        let page = if names.contains(&page) { format!("{page}-{}", names.len() + 1) } else { page };
        // Braces in a path would name a parameter.
        text += &format!(
            "      - {{name: {}, path: {}}}\n",
            quoted(&page),
            quoted(&path.replace('{', "%7B").replace('}', "%7D"))
        );
        names.push(page);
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

fn login(name: &str, form: &LoginForm) -> String {
    let fill = |selector: &str, key: &str| {
        format!(
            "          - fill: {{selector: {}, valueFrom: {{secretKeyRef: {{name: {name}-login, key: {key}}}}}}}\n",
            quoted(selector)
        )
    };
    format!(
        "    logins:\n      - name: user\n        path: {}\n        steps:\n{}{}          - press: {{selector: {}, key: Enter}}\n        \
         # successSelector: nav .avatar  # something that shows only when signed in\n",
        quoted(&form.path),
        form.user.as_ref().map(|user| fill(user, "user")).unwrap_or_default(),
        fill(&form.password, "password"),
        quoted(&form.password),
    )
}
