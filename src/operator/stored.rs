//! Opens what each format version stored. `tests/stored/README.md` says how the samples are made.

use std::{fs, path::PathBuf, sync::Arc, time::Duration};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    cluster::service::target_of,
    plan::{self, Backends, Setup, Workload, WorkloadState, review::ObservedReview},
    storage::Storage,
};
use crate::{
    api::{AcceptanceReview, VisualCapture, status::WorkloadRef},
    base::Signer,
    evidence::{FORMAT_VERSION, Manifest, Run, page::PageEvidence, run::ScoreRow},
    pipeline::conclude::Record,
    store::{
        Files, RunIndex, Scope, SnapshotIndex, Store,
        baseline::{Baseline, Recent, Series},
        title::Tenancy,
    },
    verdict::Registry,
};

fn samples() -> impl Iterator<Item = PathBuf> {
    (1..=FORMAT_VERSION).map(|version| format!("{}/tests/stored/{version}", env!("CARGO_MANIFEST_DIR")).into())
}

fn assert_holds(new: &Value, old: &Value, at: &str) {
    match old {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, old)| assert_holds(&new[key], old, &format!("{at}.{key}")))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(n, old)| assert_holds(&new[n], old, &format!("{at}[{n}]")))
        }
        Value::Number(number) => assert_eq!(new.as_f64(), number.as_f64(), "{at}"),
        _ => assert_eq!(new, old, "{at}"),
    }
}

/// Decodes `bytes`, and checks that no value was lost or changed on the way.
fn whole<T: DeserializeOwned + Serialize>(bytes: &[u8], name: &str) -> T {
    let opened: T = serde_json::from_slice(bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_holds(&json!(opened), &serde_json::from_slice(bytes).unwrap(), name);
    opened
}

async fn open_files(store: &Store, scope: &Scope, files: &Files) {
    for (name, blob) in files {
        let bytes = store.get_blob(scope, blob).await.unwrap();
        match name.as_str() {
            "run.json" => drop(whole::<Run>(&bytes, name)),
            Record::FILE => drop(whole::<Record>(&bytes, name)),
            "manifest.json" => {
                for evidence in whole::<Manifest>(&bytes, name).shots.iter().filter_map(|shot| shot.evidence.as_ref()) {
                    let page: PageEvidence = store.file_json(scope, files, evidence).await.unwrap().unwrap();
                    assert!(page.layout.is_some_and(|layout| !layout.elements.is_empty()), "{evidence}");
                }
            }
            _ => {}
        }
    }
}

#[tokio::test]
async fn every_stored_record_opens_whole() {
    for folder in samples().flat_map(|sample| ["cluster", "laptop"].map(|host| sample.join(host))) {
        let (store, mut judgements) = (Store::folder(&folder).unwrap(), 0);
        for key in store.list("").await.unwrap().into_iter().map(|entry| entry.key) {
            let (Some(scope), Some(bytes)) = (Scope::containing(&key), store.get(&key).await.unwrap()) else {
                continue;
            };
            match key.split('/').collect::<Vec<_>>()[2..] {
                ["snapshots", _] => open_files(&store, &scope, &whole::<SnapshotIndex>(&bytes, &key).files).await,
                ["runs", ..] => {
                    open_files(&store, &scope, &whole::<RunIndex>(&bytes, &key).files).await;
                    judgements += 1;
                }
                ["history", "imported.json"] => drop(whole::<Vec<ScoreRow>>(&bytes, &key)),
                ["history", _] => drop(whole::<ScoreRow>(&bytes, &key)),
                ["issues", _] => drop(whole::<Registry>(&bytes, &key)),
                ["baseline", "recent.json"] => drop(whole::<Recent>(&bytes, &key)),
                ["baseline", ..] => drop(whole::<Baseline>(&bytes, &key)),
                ["claims", ..] => drop(whole::<String>(&bytes, &key)),
                // Blobs are opened through their indexes, and a laptop's `names/NAME.json` by `stored.test.js`.
                ["blobs", _] | [] => {}
                _ => panic!("nothing opens {key}"),
            }
        }
        assert_eq!(judgements, 3, "{}", folder.display());
    }
}

#[tokio::test]
async fn stored_resources_keep_their_verdicts_and_links_and_start_nothing() {
    for sample in samples() {
        let read = |name: &str| fs::read(sample.join(name)).unwrap();
        let review: AcceptanceReview = whole(&read("acceptancereview.json"), "review");
        let capture: VisualCapture = whole(&read("visualcapture.json"), "capture");
        let signer = Signer::open(&Store::folder(&sample.join("cluster")).unwrap(), "").await.unwrap();
        let status = review.status.as_ref().unwrap();
        let link = signer.run_path(&Scope::of_review(&review), 2, "report.html");
        assert!(status.history[0].report.as_ref().unwrap().ends_with(&link));

        let setup = Setup {
            signer,
            service_url: status.common.service.clone(),
            start_timeout: Duration::MAX,
            longest_timeout: Duration::MAX,
            allow_local_webhooks: false,
        };
        let now = status.history[0].finished_at + Duration::from_secs(3600);
        let of_capture = plan::capture::plan(&capture, &Default::default(), &setup, now);
        assert_eq!((of_capture.effects.len(), of_capture.status.common.phase), (0, status.common.phase));
        let shop = WorkloadRef { kind: Default::default(), name: "shop".into() };
        let backends = target_of(&review, None).map(|service| Backends {
            service,
            workloads: vec![shop.clone()],
            whole: Workload { template: "any".into(), images: vec!["shop".into()], state: WorkloadState::Settled },
            slowest: Some(shop),
            available: true,
        });
        let observed = ObservedReview { own_capture: Some(Arc::new(capture)), backends, ..Default::default() };
        let mut plan = plan::review::plan(&review, &observed, &setup, now);
        let upgraded = AcceptanceReview { status: Some(plan.status.clone()), ..review.clone() };
        assert!(upgraded.answer(&Default::default()).is_some());
        // A new default changes the digests of the inputs, and nothing else.
        plan.status.common.inputs.clone_from(&status.common.inputs);
        assert_eq!(plan.status.standing.take(), Some(crate::api::status::Standing::Outdated));
        // Nothing says which release that verdict was of, so `sightline wait` asks for another.
        assert!(!plan.status.is_tied_to_workloads() && plan.status.target.take().is_some());
        assert_eq!((plan.effects.len(), &plan.status), (0, status));
    }
}

#[tokio::test]
async fn a_released_store_migrates_so_that_its_review_carries_on_in_its_own_namespace_and_no_other() {
    for sample in samples() {
        let live: AcceptanceReview =
            serde_json::from_slice(&fs::read(sample.join("acceptancereview.json")).unwrap()).unwrap();
        let (scope, created) = (Scope::of_review(&live), live.metadata.creation_timestamp.clone().unwrap().0);
        let mut restored = AcceptanceReview { status: None, ..live.clone() };
        restored.metadata.uid = Some("restored".into());
        let later = created + Duration::from_secs(86_400);
        for (review, created, carries_on) in
            [(&live, created, true), (&restored, created, true), (&restored, later, false)]
        {
            let (released, storage) = (Store::folder(&sample.join("cluster")).unwrap(), Storage::new(Store::memory()));
            for entry in released.list("").await.unwrap() {
                storage.store.put(&entry.key, released.get(&entry.key).await.unwrap().unwrap()).await.unwrap();
            }
            let (mut observed, tenancy) = (ObservedReview::default(), Tenancy { uid: "namespace".into(), created });
            observed.common.tenancy = Some(tenancy.clone());
            let mut home = storage.find_home(review, &observed).await.unwrap();
            assert_eq!((home.folder == scope.folder(), home.withheld), (carries_on, !carries_on));
            if !carries_on {
                storage.store.hand_over(scope.namespace(), &tenancy, later).await.unwrap();
                home = storage.find_home(review, &observed).await.unwrap();
            }
            assert_eq!((home.folder.as_str(), home.baseline_version), (scope.folder(), 2));
            assert_eq!(storage.store.baseline(&scope, Series::Own).await.unwrap().1.unwrap().approvals.len(), 1);
            assert_eq!(storage.store.check(false).await.unwrap(), []);
        }
    }
}
