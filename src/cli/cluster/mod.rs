//! The user's cluster, reached as kubectl reaches it.

mod follow;
mod forward;
mod freshness;
mod gate;
mod links;
mod subject;

use std::{path::PathBuf, time::Duration};

pub use follow::Patience;
pub use gate::{Gate, suspended};
use kube::{
    Api, Client, Config,
    api::{DynamicObject, ListParams, Patch, PatchParams},
    config::{KubeConfigOptions, Kubeconfig},
};
pub use links::Links;
use serde_json::json;
pub use subject::{Kind, Subject};

use crate::{
    api::lending::Voucher,
    base::{Failure, Reason},
    load::suggest,
};

/// kubectl's own flags.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Cluster")]
pub struct ClusterArgs {
    /// The namespace; by default the context's.
    #[arg(short, long)]
    namespace: Option<String>,
    /// The kubeconfig context; by default the current one.
    #[arg(long)]
    context: Option<String>,
    /// The kubeconfig file; by default $KUBECONFIG or ~/.kube/config.
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
}

pub struct Cluster {
    pub client: Client,
    pub namespace: String,
}

impl ClusterArgs {
    /// Whether the user has pointed at a cluster, so that failing to find one is a fault.
    pub fn names_a_cluster(&self) -> bool {
        self.context.is_some()
            || self.kubeconfig.is_some()
            || std::env::var_os("KUBECONFIG").is_some_and(|path| !path.is_empty())
    }

    pub fn is_given(&self) -> bool {
        self.namespace.is_some() || self.context.is_some() || self.kubeconfig.is_some()
    }

    pub async fn connect(&self) -> Result<Cluster, Failure> {
        let none = |error: &dyn std::error::Error| {
            let message =
                format!("{error}. Set KUBECONFIG, or give --store DIR for what `sightline run` made on this machine.");
            Failure::new(Reason::NoCluster, message)
        };
        let options = KubeConfigOptions { context: self.context.clone(), ..KubeConfigOptions::default() };
        let mut config = match (&self.kubeconfig, &self.context) {
            (Some(path), _) => {
                let file = Kubeconfig::read_from(path).map_err(|error| none(&error))?;
                Config::from_custom_kubeconfig(file, &options).await.map_err(|error| none(&error))?
            }
            (None, Some(_)) => Config::from_kubeconfig(&options).await.map_err(|error| none(&error))?,
            (None, None) => Config::infer().await.map_err(|error| none(&error))?,
        };
        (config.connect_timeout, config.read_timeout) = (Some(Duration::from_secs(10)), Some(Duration::from_secs(60)));
        let namespace = self.namespace.clone().unwrap_or_else(|| config.default_namespace.clone());
        Ok(Cluster { client: Client::try_from(config).map_err(|error| none(&error))?, namespace })
    }
}

pub fn refusal(error: kube::Error) -> Failure {
    match error {
        kube::Error::Api(status) if status.code == 404 => Failure::new(
            Reason::NotInstalled,
            "this cluster does not have Sightline's resources. Install the Helm chart.",
        ),
        kube::Error::Api(status) if status.code < 500 && status.code != 429 => {
            Failure::new(Reason::named(&status.reason), status.message)
        }
        error => Failure::new(
            Reason::ClusterUnreachable,
            format!("{error}. Check that `kubectl version` reaches the cluster."),
        ),
    }
}

impl Cluster {
    fn api(&self, kind: Kind) -> Api<DynamicObject> {
        Api::namespaced_with(self.client.clone(), &self.namespace, &kind.resource())
    }

    pub async fn list(&self, kind: Kind) -> Result<Vec<Subject>, Failure> {
        let objects = self.api(kind).list(&ListParams::default()).await.map_err(refusal)?;
        objects.items.into_iter().map(|object| Subject::decode(kind, object)).collect()
    }

    /// `NAME` is a review or, if there is none of that name, a capture. `KIND/NAME` is exact.
    pub async fn find(&self, target: &str) -> Result<Subject, Failure> {
        let (kinds, name) = match target.split_once('/') {
            Some((kind, name)) => (vec![kind.parse()?], name),
            None => (vec![Kind::Review, Kind::Capture], target),
        };
        for &kind in &kinds {
            match self.get(kind, name).await {
                Ok(Some(subject)) => return Ok(subject),
                // A gate's role may cover reviews alone.
                Err(failure) if kind == kinds[0] => return Err(failure),
                _ => {}
            }
        }
        let others: Vec<String> =
            self.list(kinds[0]).await.unwrap_or_default().iter().take(50).map(Subject::name).collect();
        let others: Vec<&str> = others.iter().map(String::as_str).collect();
        let hint = if others.is_empty() { "is it in another one (-n)?".into() } else { suggest(name, &others) };
        Err(Failure::new(
            Reason::NotFound,
            format!("namespace {} has no {} named {name}; {hint}", self.namespace, kinds[0].resource().kind),
        ))
    }

    async fn get(&self, kind: Kind, name: &str) -> Result<Option<Subject>, Failure> {
        let object = self.api(kind).get_opt(name).await.map_err(refusal)?;
        object.map(|object| Subject::decode(kind, object)).transpose()
    }

    /// Tells the lender of `borrower` that the approval `request` holds for it too, if the caller may.
    pub async fn vouch(&self, borrower: &Subject, request: &str) -> Result<(), Failure> {
        let Subject::Review(borrower) = borrower else { return Ok(()) };
        let Some(Voucher { namespace, lender, key, value }) = borrower.voucher(request) else { return Ok(()) };
        let patch = Patch::Merge(json!({"metadata": {"annotations": {key: value}}}));
        let reviews = Self { client: self.client.clone(), namespace }.api(Kind::Review);
        match reviews.patch(&lender, &PatchParams::default(), &patch).await {
            Err(kube::Error::Api(status)) if status.is_forbidden() || status.is_not_found() => Ok(()),
            patched => patched.map(drop).map_err(refusal),
        }
    }

    /// Returns the resource as it was just after the change.
    pub async fn annotate(&self, subject: &Subject, annotation: &str, value: &str) -> Result<Subject, Failure> {
        let patch = Patch::Merge(json!({"metadata": {"annotations": {annotation: value}}}));
        let patched = self.api(subject.kind()).patch(&subject.name(), &PatchParams::default(), &patch).await;
        Subject::decode(subject.kind(), patched.map_err(refusal)?)
    }
}
