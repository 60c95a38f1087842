use std::{
    net::Ipv4Addr,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    http::{HeaderMap, StatusCode},
};
use serde_json::{Value, json};

use super::*;
use crate::{
    api::{AcceptanceReview, Sources, sources::Reference},
    base::{Progress, Reason},
    evidence::{
        Severity,
        run::{ScoreRow, TopFinding},
    },
    store::Store,
};

/// A listener that gives `answers` in turn, and then the last for ever.
struct Hook {
    url: String,
    received: Arc<Mutex<Vec<(HeaderMap, Value)>>>,
}

impl Hook {
    async fn start(answers: &'static [u16]) -> Self {
        Self::at(Ipv4Addr::LOCALHOST, answers, "/").await
    }

    async fn at(address: Ipv4Addr, answers: &'static [u16], location: &str) -> Self {
        let listener = tokio::net::TcpListener::bind((address, 0)).await.unwrap();
        let hook =
            Self { url: format!("http://{}/secret-path", listener.local_addr().unwrap()), received: Arc::default() };
        let (received, location) = (hook.received.clone(), location.to_owned());
        let receive = move |headers: HeaderMap, Json(body): Json<Value>| async move {
            let mut received = received.lock().unwrap();
            let answer = answers[received.len().min(answers.len() - 1)];
            received.push((headers, body));
            (StatusCode::from_u16(answer).unwrap(), [("location", location)])
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(receive)).into_future());
        hook
    }

    fn received(&self) -> Vec<(HeaderMap, Value)> {
        self.received.lock().unwrap().clone()
    }
}

fn due(notify: Value, run: &RunSummary, previous: Option<Option<Verdict>>) -> Option<NotifyOrder> {
    let review = json!({"metadata": {"namespace": "shop", "name": "a"}, "spec": {"notify": notify}});
    let review: AcceptanceReview = serde_json::from_value(review).unwrap();
    let previous = previous.map(|verdict| ScoreRow { verdict, ..Default::default() });
    let report = Some("https://s.example/report.html".into());
    NotifyOrder::due(&review, &Scope::of_uid("shop", "1"), run, previous.as_ref(), report, true)
}

fn failed() -> RunSummary {
    RunSummary { run: 3, judgement: 1, verdict: Some(Verdict::Fail), ..Default::default() }
}

fn order(urls: &[&str]) -> NotifyOrder {
    due(urls.iter().map(|url| json!({"webhook": {"url": url}})).collect(), &failed(), None).unwrap()
}

fn host() -> Host {
    Host { store: Store::memory(), sources: Sources::default(), progress: Progress::default() }
}

#[test]
fn each_occasion_arises_when_its_name_says() {
    let all = ["Finished", "Failed", "Errored", "VerdictChanged", "NewFindings", "Escalated", "Approved"];
    let arising = |run: RunSummary, previous| {
        json!(due(json!([{"webhook": {}, "when": all}]), &run, Some(previous)).unwrap().recipients[0].occasions)
    };
    let fail = Some(Verdict::Fail);
    assert_eq!(arising(failed(), fail), json!(["Finished", "Failed"]));
    assert_eq!(arising(RunSummary::default(), fail), json!(["Finished", "Errored", "VerdictChanged"]));
    let mut stuck = RunSummary { escalation: Some("no progress".into()), ..failed() };
    stuck.counts.new = 1;
    assert_eq!(arising(stuck.clone(), fail), json!(["Finished", "Failed", "NewFindings", "Escalated"]));
    let approval = json!({"id": "x", "run": 3, "shots": [], "accept_findings": true, "at": "2026-12-25T00:00:00Z"});
    stuck.approval = serde_json::from_value(approval).unwrap();
    assert_eq!(arising(stuck, fail), json!(["Approved"]));
    assert_eq!(due(json!([{"webhook": {}}]), &failed(), Some(fail)), None);
}

#[tokio::test]
async fn a_busy_receiver_is_tried_again_with_the_same_id() {
    let hook = Hook::start(&[503, 429, 204]).await;
    notify(&order(&[&hook.url]), &host()).await.unwrap();
    let received = hook.received();
    let body = &received[0].1;
    assert_eq!((received.len(), &body["verdict"], &body["events"]), (3, &json!("fail"), &json!(["VerdictChanged"])));
    assert!(
        received
            .iter()
            .all(|(headers, it)| it == body && headers["sightline-delivery"] == body["id"].as_str().unwrap())
    );
}

#[tokio::test]
async fn a_refusal_is_named_without_its_secret_and_a_second_pod_tells_only_who_has_not_heard() {
    let (gone, good, host) = (Hook::start(&[404]).await, Hook::start(&[200]).await, host());
    for _ in 0..2 {
        let failure = notify(&order(&[&gone.url, &good.url]), &host).await.unwrap_err();
        assert_eq!(failure.reason, Reason::NotificationFailed);
        assert!(
            failure.message.starts_with("notify[0]: 127.0.0.1 answered 404") && !failure.message.contains("secret")
        );
    }
    assert_eq!((gone.received().len(), good.received().len()), (2, 1));
    assert_ne!(gone.received()[0].1["id"], good.received()[0].1["id"]);
}

#[tokio::test]
async fn loopback_is_refused_by_number_and_by_name_and_other_schemes_always() {
    let hook = Hook::start(&[200]).await;
    for spelling in ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"] {
        let order = NotifyOrder { allow_local: false, ..order(&[&hook.url.replace("127.0.0.1", spelling)]) };
        assert!(notify(&order, &host()).await.unwrap_err().message.contains("loopback"), "{spelling}");
    }
    let ftp = order(&[&hook.url.replace("http", "ftp")]);
    assert!(notify(&ftp, &host()).await.unwrap_err().message.contains("http:// or https://"));
    assert!(hook.received().is_empty());
}

#[tokio::test]
async fn a_redirect_is_checked_again_and_takes_the_body_but_not_the_credentials() {
    const INNER: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
    let inner = Hook::at(INNER, &[200], "/").await;
    let outer = Hook::at(Ipv4Addr::LOCALHOST, &[307], &inner.url).await;
    let (url, authorization, guard) = (outer.url.clone(), Some("Bearer a".into()), Guard { refuses: |ip| ip == INNER });
    let post = Post { url, authorization, delivery_id: "1".into(), body: json!("news"), guard };
    assert!(post.send().await.unwrap_err().message.contains("127.0.0.2"));
    assert!(inner.received().is_empty());
    Post { guard: Guard::new(true), ..post }.send().await.unwrap();
    assert_eq!(outer.received()[0].0["authorization"], "Bearer a");
    assert_eq!((inner.received()[0].0.get("authorization"), &inner.received()[0].1), (None, &json!("news")));
}

#[tokio::test]
async fn a_redirect_that_would_drop_the_body_is_not_a_delivery() {
    let hook = Hook::start(&[302, 200]).await;
    assert!(notify(&order(&[&hook.url]), &host()).await.unwrap_err().message.contains("302"));
}

#[tokio::test]
async fn slack_gets_a_pages_words_as_text_within_its_limits_at_an_address_from_a_secret() {
    let (hook, mut host) = (Hook::start(&[200]).await, host());
    let description = format!("<!channel> <https://x.example|click> {}", "&".repeat(300));
    let (id, rule, page) = ("VIS-001".into(), "contrast".into(), "home".into());
    let finding = TopFinding {
        more_pages: None,
        id,
        severity: Severity::High,
        rule,
        blocking: true,
        state: None,
        page,
        elsewhere: Vec::new(),
        description,
    };
    let webhook = json!({"urlFrom": {"secretKeyRef": {"name": "hooks", "key": "slack"}}, "format": "Slack"});
    let order =
        due(json!([{"webhook": webhook}]), &RunSummary { top_findings: vec![finding; 10], ..failed() }, None).unwrap();
    assert!(notify(&order, &host).await.unwrap_err().message.contains("Secret hooks does not exist"));
    host.sources.insert(Reference::all_in(&order).pop_first().unwrap(), format!("\u{feff}{}\r\n", hook.url).into());
    notify(&order, &host).await.unwrap();
    let message = &hook.received()[0].1;
    let links = "<https://s.example/report.html|Open the report> or <https://s.example/ui/shop/a/runs/3|approve in the dashboard>";
    assert_eq!(message["text"], format!(":x: *shop/a* failed in run 3. {links}"));
    let findings = message["blocks"][1]["text"]["text"].as_str().unwrap();
    assert!(findings.starts_with("• VIS-001 (high, home): &lt;!channel&gt;") && !findings.contains('<'), "{findings}");
    assert!(findings.chars().count() <= 3000);
}
