//! Prometheus metrics. Counters are told of what happens; gauges are read from the caches at each scrape,
//! so a deleted review leaves no series behind.

use axum::{
    extract::{Request, State},
    http::header::CONTENT_TYPE,
    middleware::Next,
    response::{IntoResponse, Response},
};
use kube::ResourceExt;
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::{ConstGauge, Gauge},
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use super::{App, Cache};
use crate::{
    api::{AcceptanceReview, VisualCapture, status::Phase},
    evidence::{Verdict, run::RunSummary},
    store::usage::Usage,
};

type Labels = Vec<(&'static str, String)>;

#[derive(Clone)]
pub struct Metrics {
    runs: Family<Labels, Counter>,
    tokens: Family<Labels, Counter>,
    durations: Histogram,
    reconcile_errors: Family<Labels, Counter>,
    requests: Family<Labels, Counter>,
}

impl Default for Metrics {
    fn default() -> Self {
        // An alert on a rate misses the first error unless the series was there before it.
        let reconcile_errors = Family::<Labels, Counter>::default();
        for kind in ["AcceptanceReview", "VisualCapture"] {
            drop(reconcile_errors.get_or_create(&vec![("kind", kind.into())]));
        }
        Self {
            runs: Family::default(),
            tokens: Family::default(),
            durations: Histogram::new(exponential_buckets(5.0, 2.0, 11)),
            reconcile_errors,
            requests: Family::default(),
        }
    }
}

fn outcome(verdict: Option<Verdict>) -> String {
    verdict.map_or_else(|| "error".into(), |verdict| verdict.to_string())
}

impl Metrics {
    pub fn run_finished(&self, namespace: &str, run: &RunSummary) {
        self.runs.get_or_create(&vec![("namespace", namespace.into()), ("verdict", outcome(run.verdict))]).inc();
        self.tokens.get_or_create(&vec![("namespace", namespace.into())]).inc_by(run.tokens);
        self.durations.observe(run.finished_at.duration_since(run.started_at).as_secs_f64().max(0.0));
    }

    pub fn reconcile_error(&self, kind: &str) {
        self.reconcile_errors.get_or_create(&vec![("kind", kind.into())]).inc();
    }

    fn render(&self, reviews: &Cache<AcceptanceReview>, captures: &Cache<VisualCapture>, usage: &Usage) -> String {
        let mut registry = Registry::with_prefix("sightline");
        registry.register("runs", "Finished runs", self.runs.clone());
        registry.register("model_tokens", "Model tokens paid for", self.tokens.clone());
        registry.register("run_duration_seconds", "From a run's start to its end", self.durations.clone());
        registry.register("reconcile_errors", "Reconciles that failed", self.reconcile_errors.clone());
        registry.register("http_requests", "Requests served", self.requests.clone());
        add_gauges(&mut registry, reviews, captures);
        add_store(&mut registry, usage);
        let mut text = String::new();
        encode(&mut text, &registry).expect("writing to a String cannot fail");
        text
    }
}

fn add_store(registry: &mut Registry, usage: &Usage) {
    let used = Family::<Labels, Gauge>::default();
    for (namespace, bytes) in usage.by_namespace() {
        used.get_or_create(&vec![("namespace", namespace)]).set(bytes as i64);
    }
    registry.register("store_used_bytes", "What each namespace has in the store", used);
    let space = usage.space();
    for (name, help, bytes) in [
        ("store_namespace_limit_bytes", "What one namespace may have", usage.limit()),
        ("store_capacity_bytes", "The size of the store's volume", space.as_ref().map(|space| space.capacity)),
        ("store_free_bytes", "What is left of the store's volume", space.as_ref().map(|space| space.free)),
    ] {
        if let Some(bytes) = bytes {
            registry.register(name, help, ConstGauge::new(bytes as i64));
        }
    }
}

fn add_gauges(registry: &mut Registry, reviews: &Cache<AcceptanceReview>, captures: &Cache<VisualCapture>) {
    let mut gauge = |name, help| {
        let family = Family::<Labels, Gauge>::default();
        registry.register(name, help, family.clone());
        move |labels: Labels, amount: i64| {
            family.get_or_create(&labels).inc_by(amount);
        }
    };
    let phases = gauge("reviews", "Reviews in each phase");
    let verdicts = gauge("review_verdict", "1 for the outcome of each review's latest finished run");
    let finished = gauge("review_last_run_timestamp_seconds", "When each review's latest finished run ended");
    let scores = gauge("review_score", "Each reviewer's latest score");
    let findings = gauge("review_findings", "Issues of the latest run that are not waived");

    let captures = captures.iter().flat_map(|cache| cache.state()).filter(|it| !it.outline.is_owned);
    let mut queued = captures.filter(|it| it.outline.phase == Some(Phase::Queued)).count();
    for review in reviews.iter().flat_map(|cache| cache.state()) {
        let status = &review.outline;
        let own = || vec![("namespace", review.namespace().unwrap_or_default()), ("name", review.name_any())];
        let with = |label, value: String| [own(), vec![(label, value)]].concat();
        if let Some(phase) = status.phase {
            phases(vec![("phase", phase.to_string())], 1);
            queued += usize::from(phase == Phase::Queued);
        }
        // History stays while the next run is in progress, so an alert on a verdict does not flap.
        if let Some((verdict, finished_at)) = status.standing {
            verdicts(with("verdict", outcome(verdict)), 1);
            finished(own(), finished_at.as_second());
        }
        for score in &status.scores {
            // The encoder does not escape label values.
            let reviewer = score.reviewer.replace(['"', '\\', '\n'], "_");
            scores(with("reviewer", reviewer), score.score.into());
        }
        if let Some(it) = status.findings {
            for (severity, count) in
                [("critical", it.critical), ("high", it.high), ("medium", it.medium), ("low", it.low)]
            {
                findings(with("severity", severity.into()), count.into());
            }
        }
    }
    let queue = Gauge::<i64>::default();
    queue.set(queued as i64);
    registry.register("queued_runs", "Runs that wait for their turn", queue);
}

pub(super) async fn scrape(State(app): State<App>) -> impl IntoResponse {
    let media_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(CONTENT_TYPE, media_type)], app.metrics.render(&app.reviews, &app.captures, &app.usage))
}

pub(super) async fn count(State(app): State<App>, request: Request, next: Next) -> Response {
    let first = request.uri().path().split('/').nth(1);
    let area = ["api", "artifacts", "worker", "hooks", "ui"].into_iter().find(|area| Some(*area) == first);
    let response = next.run(request).await;
    let labels = vec![("area", area.unwrap_or("other").into()), ("code", response.status().as_str().into())];
    app.metrics.requests.get_or_create(&labels).inc();
    response
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::server::testing::{Rig, review};

    #[tokio::test]
    async fn a_scrape_has_each_reviews_last_result_the_queue_and_the_counters() {
        let mut rig = Rig::start().await;
        let at = "1970-01-01T00:01:00Z";
        let history = json!([{"run": 1, "verdict": "fail", "startedAt": at, "finishedAt": at}]);
        rig.apply(review("shop", "a", json!({"phase": "Queued", "history": history})));
        rig.apply(review(
            "shop",
            "b",
            json!({"phase": "Completed", "scores": [{"reviewer": "inspector", "score": 88}]}),
        ));
        let metrics = &rig.app.metrics;
        metrics.run_finished("shop", &RunSummary { tokens: 7, finished_at: at.parse().unwrap(), ..Default::default() });
        metrics.reconcile_error("VisualCapture");
        rig.app.usage.add("shop", 5);
        let text = metrics.render(&rig.app.reviews, &rig.app.captures, &rig.app.usage);
        for line in [
            r#"sightline_review_verdict{namespace="shop",name="a",verdict="fail"} 1"#,
            r#"sightline_review_last_run_timestamp_seconds{namespace="shop",name="a"} 60"#,
            r#"sightline_review_score{namespace="shop",name="b",reviewer="inspector"} 88"#,
            r#"sightline_runs_total{namespace="shop",verdict="error"} 1"#,
            r#"sightline_model_tokens_total{namespace="shop"} 7"#,
            r#"sightline_reconcile_errors_total{kind="VisualCapture"} 1"#,
            "sightline_run_duration_seconds_sum 60.0",
            "sightline_queued_runs 1",
            r#"sightline_store_used_bytes{namespace="shop"} 5"#,
            "sightline_store_namespace_limit_bytes 1073741824",
        ] {
            assert!(text.lines().any(|it| it == line), "{line} is not in\n{text}");
        }
    }
}
