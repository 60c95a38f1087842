//! Ctrl-C and SIGTERM.

use std::sync::LazyLock;

use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

use crate::base::{Failure, Reason};

/// Cancelled by the first signal, after which a command tidies up. A second one ends the process at once.
pub fn stopped() -> &'static CancellationToken {
    static STOPPED: LazyLock<CancellationToken> = LazyLock::new(|| {
        let kinds = [SignalKind::interrupt(), SignalKind::terminate()];
        let [mut interrupt, mut terminate] = kinds.map(|kind| signal(kind).expect("these signals can be caught"));
        tokio::spawn(async move {
            loop {
                tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
                if stopped().is_cancelled() {
                    std::process::exit(super::Exit::NoVerdict as i32);
                }
                stopped().cancel();
            }
        });
        CancellationToken::new()
    });
    &STOPPED
}

/// Does `work` unless a signal comes first. Then it is dropped, which ends its children and removes its folders.
pub async fn interruptible<T>(work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let interrupted = || Failure::new(Reason::Interrupted, "a signal stopped the run before it was done");
    stopped().run_until_cancelled(Box::pin(work)).await.ok_or_else(interrupted)?
}
