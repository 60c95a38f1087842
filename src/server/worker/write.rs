//! A worker's write: a blob must match its name, an index is written once, and a sealed stage takes no more.

use axum::http::StatusCode;

use super::{
    not_allowed,
    rights::{self, Action, Output},
};
use crate::{
    base::{Failure, Reason},
    pipeline::order::Order,
    server::{App, Refusal, transfer::Upload},
    store::{RunIndex, SnapshotIndex, Store},
};

/// A conditional write cannot be streamed. An index takes about 150 bytes a file.
const LARGEST_RECORD: u64 = 16 << 20;

pub async fn write(
    app: &App,
    order: &Order,
    key: &str,
    upload: &mut Upload,
    only_if_absent: bool,
) -> Result<(), Refusal> {
    let store = &app.store;
    let output = rights::output(order, key).ok_or_else(|| not_allowed(order, Action::Write, key))?;
    let exists =
        || Refusal::new(StatusCode::PRECONDITION_FAILED, Reason::AlreadyExists, format!("{key} is already written"));
    let once = only_if_absent || matches!(output, Output::Snapshot | Output::Judgement { .. });
    if is_sealed(store, order).await? {
        let message = format!("{} is finished and sealed, so {key} cannot be written", order.name());
        let sealed = Refusal::new(StatusCode::CONFLICT, Reason::StageSealed, message);
        return Err(if once && store.exists(key).await? { exists() } else { sealed });
    }
    let turns = app.workers.upload_turns(order).await;
    let _turn = if upload.is_small() { None } else { turns.acquire().await.ok() };
    match output {
        Output::Blob { digest } => {
            let namespace = order.scope().namespace();
            // What has been captured is still judged and can be approved, so only captures are refused.
            if matches!(order, Order::Capture(_)) {
                app.usage.require_room(store, namespace).await.map_err(|failure| match failure.reason {
                    Reason::StoreFull => Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, failure.reason, failure.message),
                    _ => failure.into(),
                })?;
            }
            upload.store(store, key, app.max_upload, Some(digest)).await?;
            app.usage.add(namespace, upload.received());
            Ok(())
        }
        _ if once => {
            let bytes = upload.bytes(LARGEST_RECORD).await?;
            check_index(store, order, output, &bytes).await?;
            store.create(key, bytes).await?.then_some(()).ok_or_else(exists)
        }
        _ => upload.store(store, key, app.max_upload, None).await,
    }
}

async fn is_sealed(store: &Store, order: &Order) -> Result<bool, Failure> {
    match order {
        Order::Capture(order) => store.exists(&order.scope.snapshot(order.number)).await,
        Order::Review(order) => store.exists(&order.scope.judgement(order.number, 1)).await,
        Order::Approve(order) => {
            let (scope, run) = (&order.scope, order.approval.run);
            for judgement in store.numbers(scope, &format!("runs/{run}")).await?.into_iter().skip(1) {
                let index: Option<RunIndex> = store.get_json(&scope.judgement(run, judgement)).await?;
                if index.and_then(|index| index.summary.approval).is_some_and(|made| made.id == order.approval.id) {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        Order::Step(order) => store.exists(&order.result()).await,
        Order::Notify(_) | Order::Status(_) => Ok(false),
    }
}

/// An index can never be replaced, so one that its readers could not use must not get in.
async fn check_index(store: &Store, order: &Order, output: Output<'_>, bytes: &[u8]) -> Result<(), Refusal> {
    let invalid = |cause: String| Refusal::invalid(format!("the index of {} is refused: {cause}", order.name()));
    match output {
        Output::Snapshot => {
            serde_json::from_slice::<SnapshotIndex>(bytes).map(drop).map_err(|error| invalid(error.to_string()))
        }
        Output::Judgement { run, judgement } => {
            let RunIndex { summary, .. } = serde_json::from_slice(bytes).map_err(|error| invalid(error.to_string()))?;
            let approval = if let Order::Approve(order) = order { Some(&order.approval.id) } else { None };
            if (summary.run, summary.judgement, summary.approval.as_ref().map(|it| &it.id))
                != (run, judgement, approval)
            {
                return Err(invalid("it describes another run, judgement or approval".into()));
            }
            if judgement > 1 && !store.exists(&order.scope().judgement(run, judgement - 1)).await? {
                return Err(invalid(format!("{judgement} is not the next judgement of run {run}")));
            }
            Ok(())
        }
        Output::Blob { .. } | Output::Record => Ok(()),
    }
}
