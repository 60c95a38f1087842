//! Migrates an environment's database, unless that would destroy data unasked.

use super::program::{self, KEPT_BYTES, Options, with_last_words};
use crate::{
    api::{Duration, environment::Migrate},
    base::{Failure, Reason, Redactor},
    evidence::{ledger::Migrations, text::clip},
};

/// In a cluster the whole record travels in a termination message, which holds 4096 bytes.
const PENDING_KEPT: usize = 500;

/// Says what it did. `record` is told before anything is applied, in case nothing can be said afterwards.
pub async fn migrate(
    spec: &Migrate,
    options: &Options,
    redactor: &Redactor,
    timeout: Duration,
    mut record: impl FnMut(&Migrations),
) -> Migrations {
    let failed = |field: &str, how: &str, output: &str| {
        Failure::new(
            Reason::MigrationFailed,
            with_last_words(&format!("migrate.{field} {how}"), &redactor.clean(output)),
        )
    };
    let status = program::run(&spec.status_command, options, timeout).await;
    let mut done = Migrations { pending: clip(&redactor.clean(&status.output), PENDING_KEPT), ..Migrations::default() };
    let destructive = spec.destructive().map(|pattern| pattern.find(&status.output).map(|found| found.start()));
    done.destructive = matches!(destructive, Ok(Some(_)));
    done.error = match (status.failure, destructive) {
        (Some(how), _) => Some(failed("statusCommand", &format!("{how}, so nothing was applied"), &status.output)),
        (_, Err(failure)) => Some(failure),
        _ if spec.acknowledge_destructive => None,
        (_, Ok(Some(at))) => {
            let line = status.output[status.output[..at].rfind('\n').map_or(0, |end| end + 1)..]
                .lines()
                .next()
                .unwrap_or_default();
            let message = format!(
                "a pending migration may destroy data ({}), so nothing was applied. If that is meant, set environment.migrate.acknowledgeDestructive.",
                clip(redactor.clean(line).trim(), 200)
            );
            Some(Failure::new(Reason::DestructiveMigration, message))
        }
        _ if status.is_cut => Some(failed(
            "statusCommand",
            &format!("printed over {} MiB, too much to check, so nothing was applied", KEPT_BYTES >> 20),
            "",
        )),
        _ => None,
    };
    if done.error.is_none() {
        done.applied = true;
        record(&done);
        let applied = program::run(&spec.apply_command, options, timeout).await;
        done.error = applied.failure.map(|how| failed("applyCommand", &how, &applied.output));
    }
    record(&done);
    done
}
