//! Runs the real stages on made-up snapshots, in a store in memory.

use std::fs;

use serde_json::{Value, json};

use crate::{
    base::Failure,
    evidence::{Approval, Image, Manifest, Run, Shot, comparison::ChangeState, manifest, manifest::Viewport, run},
    pipeline::{
        Host,
        approve::{
            approve,
            hand_on::{HandOn, Loan},
        },
        order::{ApproveOrder, ReviewOrder},
        review::review,
        scratch,
    },
    store::{RunIndex, Scope, SnapshotIndex, Store},
};

/// Pages of one shot each, by name and shade.
pub type Pages<'a> = &'a [(&'a str, u8)];

pub struct Rig {
    pub host: Host,
    /// The latest run's order.
    pub order: ReviewOrder,
    /// What the next snapshots' manifests start from.
    pub manifest: Manifest,
    /// What each of their shots starts from.
    pub shot: Shot,
}

impl Rig {
    /// A review that fails on any change.
    pub fn new(baseline: Value) -> Self {
        let host = Host { store: Store::memory(), sources: Default::default(), progress: Default::default() };
        Self::on(host, "main", baseline)
    }

    /// A review that borrows this one's baseline.
    pub fn borrower(&self) -> Self {
        self.borrower_named("pull")
    }

    pub fn borrower_named(&self, name: &str) -> Self {
        let mut rig = Self::on(self.host.clone(), name, json!({"review": "main"}));
        rig.order.borrowed_scope = Some(self.order.scope.clone());
        rig
    }

    fn on(host: Host, name: &str, baseline: Value) -> Self {
        let gate = json!({"failOnChange": true, "newOnly": true});
        let order = json!({
            "scope": Scope::of_key("test", name), "snapshot_scope": Scope::of_key("test", name),
            "number": 0, "snapshot": 0, "name": name, "started_at": "2026-01-01T00:00:00Z", "request": {},
            "spec": {"capture": {"target": {"url": "http://shop"}}, "baseline": baseline, "gate": gate},
        });
        Self {
            host,
            order: serde_json::from_value(order).unwrap(),
            manifest: Manifest::default(),
            shot: Shot::default(),
        }
    }

    pub async fn run(&mut self, pages: Pages<'_>) -> Run {
        let (folder, mut manifest) = (scratch().unwrap(), self.manifest.clone());
        for &(page, shade) in pages {
            let rgba = (0..64).flat_map(|x| if x % 8 < 4 { [shade, 0, 0, 255] } else { [255; 4] }).collect();
            let file = format!("{page}.png");
            fs::write(folder.path().join(&file), Image { width: 8, height: 8, rgba }.to_png()).unwrap();
            let viewport = Viewport { width: 8, height: 8, scale: 1.0, ..Viewport::default() };
            manifest.shots.push(Shot { id: page.into(), page: page.into(), file, viewport, ..self.shot.clone() });
        }
        fs::write(folder.path().join(manifest::FILE), serde_json::to_vec(&manifest).unwrap()).unwrap();
        self.order.snapshot += 1;
        let (store, scope) = (&self.host.store, &self.order.scope);
        let index = SnapshotIndex::new((&manifest).into(), store.upload_folder(scope, folder.path()).await.unwrap());
        store.put_json(&scope.snapshot(self.order.snapshot), &index).await.unwrap();
        self.judge_again().await
    }

    /// A new run on the latest snapshot.
    pub async fn judge_again(&mut self) -> Run {
        self.order.number += 1;
        self.read(review(&self.order, &self.host, scratch().unwrap().path()).await.unwrap()).await
    }

    pub async fn approve(&self, approval: Approval) -> Result<Run, Failure> {
        let order = ApproveOrder { scope: self.order.scope.clone(), approval };
        Ok(self.read(approve(&order, &self.host, scratch()?.path()).await?).await)
    }

    /// Approves, and tells the lender as a host does. Returns what the approver is told.
    pub async fn approve_for_lender(&self, approval: Approval, is_entitled: bool) -> Option<String> {
        let ReviewOrder { scope, name, borrowed_scope, .. } = &self.order;
        let (order, store) = (ApproveOrder { scope: scope.clone(), approval }, &self.host.store);
        let judged = approve(&order, &self.host, scratch().unwrap().path()).await.unwrap();
        let loan = Loan { borrower: scope, name, lender: borrowed_scope.as_ref()?, is_entitled };
        let hand_on = HandOn::of(loan, &order.approval, &judged, store).await.unwrap()?;
        hand_on.carry_out(store).await.unwrap();
        hand_on.words("main")
    }

    async fn read(&self, index: RunIndex) -> Run {
        self.host.store.file_json(&self.order.scope, &index.files, run::FILE).await.unwrap().unwrap()
    }

    /// Deletes everything in the scope's `folder`.
    pub async fn lose(&self, folder: &str) {
        for entry in self.host.store.list(&self.order.scope.key(folder)).await.unwrap() {
            self.host.store.delete(&entry.key).await.unwrap();
        }
    }
}

pub fn approval(id: &str, run: u32, shots: &[&str]) -> Approval {
    let shots = shots.iter().map(|&shot| shot.into()).collect();
    Approval { id: id.into(), run, shots, ..Default::default() }
}

/// The differences that nobody has approved, such as `home Changed`.
pub fn open_changes(run: &Run) -> Vec<String> {
    let shots = run.comparison.as_ref().expect("the run was compared").shots.iter();
    let open = shots.filter(|shot| shot.state != ChangeState::Same && !shot.approved);
    open.map(|shot| format!("{} {:?}", shot.shot, shot.state)).collect()
}
