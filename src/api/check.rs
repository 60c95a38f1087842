//! One question about one page, as `sightline check`, `sightline mcp` and the HTTP API take it. Each makes a review of it.

use jiff::Timestamp;
use kube::ResourceExt;
use serde_json::{Value, json};
use url::Url;

use super::{AcceptanceReview, capture::Viewport};
use crate::{
    base::{Failure, Signer},
    evidence::memory::CRITERION,
};

/// When the operator deletes the review, and the signature which shows that the API set that time.
pub const EXPIRY_ANNOTATION: &str = "sightline.dev/expires";

pub struct Check<'a> {
    pub url: &'a str,
    /// Standard names, or sizes such as `1280x720`. Empty means the standard three.
    pub viewports: &'a [String],
    pub criteria: &'a [String],
}

impl Check<'_> {
    /// An AcceptanceReview with no model yet. It has no baseline, and a criterion that is only partly met fails it.
    pub fn review(&self, name: &str) -> Result<Value, Failure> {
        let url = Url::parse(self.url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| Failure::invalid("give an address that starts with http:// or https://"))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Failure::invalid("an address cannot hold a login. For that, write a review with `logins`."));
        }
        if self.criteria.iter().any(|criterion| criterion.trim().is_empty()) {
            return Err(Failure::invalid("a criterion cannot be empty"));
        }
        // Braces in a page's path would be read as a parameter.
        let path = url[url::Position::BeforePath..].replace('{', "%7B").replace('}', "%7D");
        let mut capture = json!({
            "target": {"url": url.origin().ascii_serialization(), "readyTimeout": "10s"},
            "pages": [{"name": "page", "path": path}],
        });
        if !self.viewports.is_empty() {
            capture["viewports"] = self.viewports.iter().map(|name| viewport(name)).collect::<Result<_, _>>()?;
        }
        let rules = [json!({"name": CRITERION, "severity": "high"})];
        let spec =
            json!({"capture": capture, "baseline": {"compareTo": "None"}, "criteria": self.criteria, "rules": rules});
        Ok(
            json!({"apiVersion": "sightline.dev/v1alpha1", "kind": "AcceptanceReview", "metadata": {"name": name}, "spec": spec}),
        )
    }
}

fn viewport(name: &str) -> Result<Value, Failure> {
    let standard = Viewport::standard().into_iter().find(|viewport| viewport.name == name);
    let size =
        name.split_once('x').and_then(|(width, height)| width.parse::<u32>().ok().zip(height.parse::<u32>().ok()));
    let sized = size.map(|(width, height)| json!({"name": name, "width": width, "height": height}));
    standard.map(|viewport| json!(viewport)).or(sized).ok_or_else(|| {
        Failure::invalid(format!(
            "{name:?} is not a viewport. Give desktop, tablet, mobile or a size such as 1280x720."
        ))
    })
}

impl Signer {
    /// The value of [`EXPIRY_ANNOTATION`] for the review `name`.
    pub(crate) fn expiry(&self, namespace: &str, name: &str, at: Timestamp) -> String {
        format!("{at} {}", self.sign(&["expiry", namespace, name, &at.to_string()]))
    }

    /// Without the signature, anyone who may edit a review could have the operator delete it.
    pub(crate) fn has_expired(&self, review: &AcceptanceReview, now: Timestamp) -> bool {
        let (namespace, name) = (review.namespace().unwrap_or_default(), review.name_any());
        let is_signed =
            |at: Timestamp, signature| self.verify(&["expiry", &namespace, &name, &at.to_string()], signature);
        review.expiry().is_some_and(|(at, signature)| at <= now && is_signed(at, signature))
    }
}

impl AcceptanceReview {
    /// The time and the signature in [`EXPIRY_ANNOTATION`].
    pub(crate) fn expiry(&self) -> Option<(Timestamp, &str)> {
        let (at, signature) = self.annotations().get(EXPIRY_ANNOTATION)?.split_once(' ')?;
        Some((at.parse().ok()?, signature))
    }
}
