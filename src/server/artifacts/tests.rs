use proptest::prelude::*;

use super::*;
use crate::{
    evidence::run::RunSummary,
    server::testing::{Rig, orders::scope, send},
    store::Files,
};

async fn seal(rig: &Rig, run: u32, judgement: u32, contents: &[(&str, &'static str)]) {
    let mut files = Files::new();
    for &(name, content) in contents {
        files.insert(name.into(), rig.app.store.put_blob(&scope(), content.into()).await.unwrap());
    }
    let index = Index::new(RunSummary { run, judgement, ..Default::default() }, files);
    rig.app.store.seal_run(&scope(), index).await.unwrap();
}

async fn text(rig: &Rig, path: &str) -> String {
    rig.get(path).send().await.unwrap().text().await.unwrap()
}

#[tokio::test]
async fn a_link_opens_every_file_of_its_runs_latest_judgement_until_the_run_is_pruned() {
    let rig = Rig::start().await;
    seal(&rig, 1, 1, &[("report.html", "first"), ("diffs/é #1.png", "picture")]).await;
    let link = |file| rig.app.signer.run_path(&scope(), 1, file);
    assert_eq!(text(&rig, &link("diffs/é #1.png")).await, "picture");
    assert_eq!(send(rig.get(&link(""))).await.1["files"]["report.html"]["size"], 5);
    assert_eq!(send(rig.get(&link("missing.png"))).await.0, 404);
    seal(&rig, 1, 2, &[("report.html", "approved")]).await;
    assert_eq!(text(&rig, &link("report.html")).await, "approved");
    for judgement in [1, 2] {
        rig.app.store.delete(&scope().judgement(1, judgement)).await.unwrap();
    }
    assert_eq!(send(rig.get(&link("report.html"))).await.0, 404);
}

#[tokio::test]
async fn a_link_that_is_unsigned_or_signed_for_something_else_is_refused() {
    let rig = Rig::start().await;
    seal(&rig, 1, 1, &[("run.json", "{}")]).await;
    seal(&rig, 2, 1, &[("run.json", "{}")]).await;
    let link = rig.app.signer.run_path(&scope(), 1, "run.json");
    let signature = link.split('/').nth(6).unwrap();
    for (from, to) in [
        (&*format!("/{signature}"), ""),
        (signature, ""),
        (signature, "AAAAAAAAAAAAAAAAAAAAAAAA"),
        ("/runs/1/", "/runs/2/"),
        ("/runs/", "/snapshots/"),
        ("/uid-1/", "/uid-2/"),
        ("/shop/", "/other/"),
    ] {
        assert_eq!(send(rig.get(&link.replace(from, to))).await.0, 403, "{from} to {to}");
    }
    assert_eq!(send(rig.get(&link.replace("run.json", "..%2F..%2F2%2F1.json"))).await.0, 404);
    assert_eq!(send(rig.get(&link)).await.0, 200);
}

#[tokio::test]
async fn a_link_tells_nothing_of_later_runs() {
    let rig = Rig::start().await;
    for run in 1..=3 {
        seal(&rig, run, 1, &[]).await;
    }
    let (_, rows) = send(rig.get(&rig.app.signer.run_path(&scope(), 2, HISTORY))).await;
    assert_eq!(rows.as_array().unwrap().iter().map(|row| row["run"].clone()).collect::<Vec<_>>(), [1, 2]);
}

#[tokio::test]
async fn every_file_is_sandboxed_and_keeps_its_address_to_itself() {
    let rig = Rig::start().await;
    seal(&rig, 1, 1, &[("a.html", "<script>"), ("a.svg", "<svg/>"), ("a.xhtml", "<html/>")]).await;
    for file in ["a.html", "a.svg", "a.xhtml"] {
        let response = rig.get(&rig.app.signer.run_path(&scope(), 1, file)).send().await.unwrap();
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("sandbox allow-scripts") && !policy.contains("allow-same-origin"));
        assert_eq!(response.headers()["referrer-policy"], "no-referrer");
    }
}

#[tokio::test]
async fn a_player_can_seek_and_a_browser_need_not_fetch_twice() {
    let rig = Rig::start().await;
    seal(&rig, 1, 1, &[("flow.webm", "0123456789")]).await;
    let get =
        |name, value: &str| rig.get(&rig.app.signer.run_path(&scope(), 1, "flow.webm")).header(name, value).send();
    let part = get("range", "bytes=2-4").await.unwrap();
    assert_eq!(part.headers()["content-range"], "bytes 2-4/10");
    assert_eq!(get("if-none-match", part.headers()["etag"].to_str().unwrap()).await.unwrap().status(), 304);
    assert_eq!((part.status().as_u16(), part.text().await.unwrap()), (206, "234".into()));
    for (range, expected) in [("bytes=8-", "89"), ("bytes=8-99", "89"), ("bytes=10-", "0123456789")] {
        assert_eq!(get("range", range).await.unwrap().text().await.unwrap(), expected);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn what_is_served_is_always_what_was_signed(path in r"([a.é]{0,2}/){1,3}(runs|snapshots|x)/[0-9+]{0,3}(/[a.é]{0,3}){0,4}") {
        if let Some(link) = Link::parse(&path) {
            prop_assert_eq!(&format!("{}/{}/{}", link.subject, link.signature, link.file), &path);
            let folder = link.scope.key(if link.is_run { "runs/" } else { "snapshots/" });
            prop_assert_eq!(link.subject.strip_prefix(&folder).and_then(|it| it.parse().ok()), Some(link.number));
        }
    }
}
