//! Waits until the target answers and has the data that the pages need.

use std::time::Duration;

use backon::{ConstantBuilder, Retryable};
use serde_json::Value;
use tokio::time::Instant;
use url::Url;

use super::{Driver, Setup, expression};
use crate::{
    api::capture::ANONYMOUS,
    base::{Failure, Reason},
    evidence::text::clip,
};

const RETRY: Duration = Duration::from_millis(500);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// Waiting does not mend these.
const FINAL: [Reason; 3] = [Reason::DriverFailed, Reason::ExpressionTooCostly, Reason::CertificateInvalid];

pub async fn target_answers(setup: &Setup<'_>, driver: &Driver) -> Result<(), Failure> {
    let target = &setup.spec.target;
    let url = setup.site.at(target.health_path.as_deref().unwrap_or("/"));
    let (limit, advice) =
        (target.ready_timeout, "Check target.url, and that the application is running and can be reached from here.");
    // Where every path is guarded, only a login's headers get through.
    let role = setup.spec.logins.first().map_or(ANONYMOUS, |login| &login.name);
    setup.progress.step("Waiting for the target", url.as_str(), 0, 0);
    retry(limit.0, async || {
        let status = match driver.fetch(Some(role), &url, limit.0.clamp(Duration::from_secs(5), REQUEST_TIMEOUT)).await
        {
            Err(failure) if failure.reason == Reason::RequestFailed => {
                let message = format!("{url} did not answer within {limit}: {}. {advice}", failure.message);
                return Err(Failure::new(Reason::TargetUnreachable, message));
            }
            reply => reply?.status,
        };
        // From 502 up it is a proxy that answers. An application's own error page is for the review to judge.
        let ready = if target.health_path.is_some() { (200..300).contains(&status) } else { status < 502 };
        let advice = "Check the application's log, and target.healthPath.";
        ready.then_some(()).ok_or_else(|| {
            Failure::new(Reason::TargetUnhealthy, format!("{url} still answered {status} after {limit}. {advice}"))
        })
    })
    .await
}

/// Waits for `healthPath`, if there is one, with no driver.
pub async fn is_healthy(setup: &Setup<'_>) -> Result<(), Failure> {
    let (target, limit) = (&setup.spec.target, setup.spec.target.ready_timeout);
    let Some(url) = target.health_path.as_deref().map(|path| setup.site.at(path)) else { return Ok(()) };
    setup.progress.step("Waiting for the target", url.as_str(), 0, 0);
    retry(limit.0, async || {
        let asked =
            async { reqwest::Client::builder().timeout(REQUEST_TIMEOUT).build()?.get(url.clone()).send().await };
        let (reason, problem) = match asked.await.map(|reply| reply.status()) {
            Ok(status) if status.is_success() => return Ok(()),
            Ok(status) => (Reason::TargetUnhealthy, format!("still answered {}", status.as_u16())),
            Err(_) => (Reason::TargetUnreachable, "did not answer".into()),
        };
        Err(Failure::new(
            reason,
            format!("{url} {problem} after {limit}. Check the application, and target.healthPath."),
        ))
    })
    .await
}

pub async fn data_is_there(setup: &Setup<'_>, driver: &Driver) -> Result<(), Failure> {
    let target = &setup.spec.target;
    retry(target.ready_timeout.0, async || {
        for requirement in &target.requires {
            let (path, expression) = (&requirement.path, &requirement.expression);
            let body = json(driver, None, &setup.site.at(path)).await;
            let cel = expression.clone();
            let problem = match expression::bounded(path, move || expression::holds(&cel, &body?)).await? {
                Ok(true) => continue,
                Ok(false) => format!("{expression} is false"),
                Err(problem) => clip(&driver.redact(&problem), 500),
            };
            let advice = "Load the data that the pages need, or correct target.requires.";
            return Err(Failure::new(Reason::RequirementNotMet, format!("{path}: {problem}. {advice}")));
        }
        Ok(())
    })
    .await
}

/// The body at `url`, as `role` or else as the first login.
pub async fn text(driver: &Driver, role: Option<&str>, url: &Url) -> Result<String, String> {
    let reply = driver.fetch(role, url, REQUEST_TIMEOUT).await.map_err(|failure| failure.message)?;
    (reply.status < 300).then_some(reply.body).ok_or(format!("it answered {}", reply.status))
}

pub async fn json(driver: &Driver, role: Option<&str>, url: &Url) -> Result<Value, String> {
    serde_json::from_str(&text(driver, role, url).await?).map_err(|error| format!("its reply is not JSON ({error})"))
}

async fn retry(limit: Duration, attempt: impl AsyncFn() -> Result<(), Failure>) -> Result<(), Failure> {
    let deadline = Instant::now() + limit;
    let pauses = ConstantBuilder::new().with_delay(RETRY).without_max_times();
    (|| attempt()).retry(pauses).when(|failure| !FINAL.contains(&failure.reason) && Instant::now() < deadline).await
}
