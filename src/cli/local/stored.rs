//! Which snapshot `--stored-snapshot` judges again, and when none can stand for a new one.

use serde_json::{Value, json};

use crate::{
    base::{Failure, Reason},
    pipeline::{collect::LOG_FILE, conclude::Record, order::ReviewOrder},
    store::Store,
};

/// The number of the latest snapshot.
pub async fn snapshot_for(order: &ReviewOrder, store: &Store) -> Result<u32, Failure> {
    let missing = "the store has no snapshot to judge. Run once without --stored-snapshot, with every file.";
    let latest = store.numbers(&order.snapshot_scope, "snapshots").await?.pop();
    let latest = latest.ok_or_else(|| Failure::new(Reason::CaptureNotFound, missing))?;
    for number in store.numbers(&order.scope, "runs").await?.into_iter().rev() {
        let Some(index) = store.run(&order.scope, number).await? else { continue };
        let record = store.file_json::<Record>(&order.scope, &index.files, Record::FILE).await?;
        let Some(Record { order: earlier, .. }) = record.filter(|it| it.order.snapshot == latest) else { continue };
        let why = match () {
            _ if index.files.contains_key(LOG_FILE) => "its verdict rested on a server's log too",
            _ if subject(&earlier) != subject(order) => "`capture` has changed since it was taken",
            _ => break,
        };
        return Err(Failure::invalid(format!(
            "the snapshot cannot be judged again: {why}. Leave out --stored-snapshot."
        )));
    }
    Ok(latest)
}

/// What the review asks to be captured, whatever the way to the application.
fn subject(order: &ReviewOrder) -> Value {
    let mut capture = json!(order.spec.capture);
    capture
        .as_object_mut()
        .into_iter()
        .for_each(|it| it.retain(|key, _| !["target", "logins", "tests"].contains(&&**key)));
    capture
}
