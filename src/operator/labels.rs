//! The labels on what the operator creates.

use std::collections::BTreeMap;

use crate::api::names::shorten;

/// Selects everything that the operator has created, so that it need not watch anything else.
pub const SELECTOR: &str = OWNER;

/// The UID of the resource that the object was created for.
pub const OWNER: &str = "sightline.dev/owner";
pub const RUN: &str = "sightline.dev/run";
pub const COMPONENT: &str = "app.kubernetes.io/component";
const NAME: &str = "sightline.dev/name";

pub fn of_child(name: &str, owner_uid: &str) -> BTreeMap<String, String> {
    let labels = [("app.kubernetes.io/managed-by", "sightline"), (NAME, &shorten(name, 63)), (OWNER, owner_uid)];
    labels.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
}

/// The container that runs a user's own program.
pub const PROGRAM_CONTAINER: &str = "main";

/// Selects one kind of pod of one resource.
pub fn selecting(component: &str, owner_uid: &str) -> BTreeMap<String, String> {
    [(COMPONENT.into(), component.into()), (OWNER.into(), owner_uid.into())].into()
}
