//! The labels on what the operator creates.

use std::collections::BTreeMap;

use crate::api::names::shorten;

/// Selects everything that the operator has created, so that it need not watch anything else.
pub const SELECTOR: &str = OWNER;

/// The UID of the resource that the object was created for.
pub const OWNER: &str = "sightline.dev/owner";
pub const RUN: &str = "sightline.dev/run";
const NAME: &str = "sightline.dev/name";

pub fn of_child(name: &str, owner_uid: &str) -> BTreeMap<String, String> {
    let labels = [("app.kubernetes.io/managed-by", "sightline"), (NAME, &shorten(name, 63)), (OWNER, owner_uid)];
    labels.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
}
