//! A server on a loopback port, for tests.

mod cluster;
pub mod orders;

use std::sync::MutexGuard;

use axum::Router;
use cluster::{Cluster, Contents};
use kube::{
    Client, Config, ResourceExt,
    runtime::{reflector, watcher},
};
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpListener;

use super::{App, Cached, Metrics, Parts, Server, Settings, TOKEN_AUDIENCE, routes};
use crate::{
    api::AcceptanceReview,
    base::Signer,
    pipeline::order::Order,
    store::{Store, usage::Usage},
};

pub struct Rig {
    pub app: App,
    pub url: String,
    pub folder: TempDir,
    cluster: Cluster,
    reviews: reflector::store::Writer<Cached<AcceptanceReview>>,
    http: reqwest::Client,
    version: u32,
}

pub async fn listen(routes: Router) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());
    url
}

/// A review whose status, with the fields of `status`, is up to date with its spec.
pub fn review(namespace: &str, name: &str, mut status: Value) -> AcceptanceReview {
    status["inputs"] = json!({"generation": 1, "capture": "", "scope": ""});
    let metadata = json!({"namespace": namespace, "name": name, "uid": "1", "generation": 1});
    serde_json::from_value(json!({"metadata": metadata, "spec": {}, "status": status})).unwrap()
}

fn path_of(namespace: &str, name: &str) -> String {
    format!("/apis/sightline.dev/v1alpha1/namespaces/{namespace}/acceptancereviews/{name}")
}

impl Rig {
    /// Uploads are limited to 2 MiB.
    pub async fn start() -> Self {
        let (cluster, folder) = (Cluster::default(), tempfile::tempdir().unwrap());
        let client = Client::try_from(Config::new(listen(cluster.routes()).await.parse().unwrap())).unwrap();
        let store = Store::folder(&folder.path().join("store")).unwrap();
        let signer = Signer::open(&store, "").await.unwrap();
        let (cache, reviews) = reflector::store();
        let any = ([127, 0, 0, 1], 0).into();
        let settings = Settings {
            listen: any,
            metrics_listen: any,
            max_upload_mib: 2,
            requests_per_second: 50,
            oidc: None,
            oidc_client_secret: None,
        };
        let usage = Usage::new(folder.path().to_str().unwrap(), Some(1 << 30)).into();
        let parts =
            Parts { client, store, signer, metrics: Metrics::default(), usage, reviews: vec![cache], captures: vec![] };
        let app = Server::new(&settings, parts).unwrap();
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        Self { url: listen(routes(&app)).await, app, folder, cluster, reviews, http, version: 0 }
    }

    pub fn cluster(&self) -> MutexGuard<'_, Contents> {
        self.cluster.0.lock().unwrap()
    }

    /// Puts `review` into the cluster and the cache.
    pub fn apply(&mut self, mut review: AcceptanceReview) {
        self.version += 1;
        review.metadata.resource_version = Some(self.version.to_string());
        self.cluster().objects.insert(path_of(&review.namespace().unwrap(), &review.name_any()), json!(review));
        self.reviews.apply_watcher_event(&watcher::Event::Apply(Cached::of(&review)));
    }

    pub fn review(&self, namespace: &str, name: &str) -> AcceptanceReview {
        serde_json::from_value(self.cluster().objects[&path_of(namespace, name)].clone()).unwrap()
    }

    /// A user, whose token is its name, with `verbs` on the reviews of `namespace`.
    pub fn user(&self, name: &str, verbs: &[&str], namespace: &str) {
        let mut cluster = self.cluster();
        cluster.tokens.insert(name.into(), (None, json!({"username": name})));
        cluster.grants.extend(verbs.iter().map(|verb| format!("{name} {verb} acceptancereviews {namespace}")));
    }

    /// Stores `order` and makes its Job and that Job's pod. Both, and the pod's token, are called `name`.
    pub async fn worker(&self, name: &str, order: &Order) {
        self.app.store.put_json(&order.key(), order).await.unwrap();
        let annotations = self.app.signer.job_annotations(order, name);
        let job = json!({"metadata": {"namespace": "shop", "name": name, "uid": "j", "annotations": annotations}});
        let owner = json!({"apiVersion": "batch/v1", "kind": "Job", "name": name, "uid": "j", "controller": true});
        let labels = json!({"batch.kubernetes.io/controller-uid": "j"});
        let pod = json!({"metadata": {"name": name, "uid": "p", "labels": labels, "ownerReferences": [owner]}});
        let extra =
            json!({"authentication.kubernetes.io/pod-name": [name], "authentication.kubernetes.io/pod-uid": ["p"]});
        let user = json!({"username": "system:serviceaccount:shop:default", "extra": extra});
        let mut cluster = self.cluster();
        cluster.objects.insert(format!("/apis/batch/v1/namespaces/shop/jobs/{name}"), job);
        cluster.objects.insert(format!("/api/v1/namespaces/shop/pods/{name}"), pod);
        cluster.tokens.insert(name.into(), (Some(TOKEN_AUDIENCE), user));
    }

    pub fn get(&self, path: &str) -> RequestBuilder {
        self.request(Method::GET, path)
    }

    pub fn post(&self, path: &str, body: Value) -> RequestBuilder {
        self.request(Method::POST, path).json(&body)
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url))
    }
}

/// The status, and the body if it is JSON.
pub async fn send(request: RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap_or_default())
}
