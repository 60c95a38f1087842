//! Whether the cluster can run reviews.

use k8s_openapi::api::{apps::v1::Deployment, core::v1::Service};
use kube::{Api, ResourceExt, api::ListParams};

use super::Check;
use crate::{
    base::{Failure, Reason},
    cli::cluster::{Cluster, ClusterArgs, Kind, refusal},
};

const CHART_LABEL: &str = "app.kubernetes.io/name=sightline";

pub async fn checks(args: &ClusterArgs) -> Vec<Check> {
    let cluster = match args.connect().await {
        Ok(cluster) => cluster,
        Err(_) if !args.names_a_cluster() => {
            return vec![Check::skipped("cluster", "There is no kubeconfig. `sightline run` needs none.")];
        }
        Err(failure) => return vec![Check::of("cluster", Err(failure))],
    };
    let reached = async {
        let version = cluster.client.apiserver_version().await.map_err(refusal)?.git_version;
        let reviews = cluster.list(Kind::Review).await?.len();
        Ok(format!(
            "Kubernetes {version} has Sightline's resources; reviews in namespace {}: {reviews}.",
            cluster.namespace
        ))
    };
    let reached = reached.await;
    if reached.is_err() {
        return vec![Check::of("cluster", reached)];
    }
    let mut checks = vec![Check::of("cluster", reached)];
    match Api::<Deployment>::all(cluster.client.clone()).list(&ListParams::default().labels(CHART_LABEL)).await {
        Err(error) => {
            checks.push(Check::skipped("operator", format!("It cannot be looked for: {}", refusal(error).message)))
        }
        Ok(found) if found.items.is_empty() => {
            checks.push(Check::of(
                "operator",
                Err(Failure::new(
                    Reason::NotInstalled,
                    "the resources are defined but no operator runs. Install the Helm chart.",
                )),
            ));
        }
        Ok(found) => {
            for operator in &found.items {
                checks.push(Check::of("operator", availability(operator)));
                checks.extend(storage(&cluster, operator).await);
            }
        }
    }
    checks
}

fn availability(operator: &Deployment) -> Result<String, Failure> {
    let (name, namespace) = (operator.name_any(), operator.namespace().unwrap_or_default());
    match operator.status.as_ref().and_then(|status| status.available_replicas).unwrap_or(0) {
        0 => Err(Failure::new(
            Reason::OperatorUnavailable,
            format!(
                "{namespace}/{name} has no ready pod; a volume that is not bound or a bucket that refuses it are the usual causes. See `kubectl -n {namespace} describe pods -l {CHART_LABEL}`, and their logs."
            ),
        )),
        ready => Ok(format!("{namespace}/{name} is running; ready pods: {ready}.")),
    }
}

/// The operator's readiness route tries its store.
async fn storage(cluster: &Cluster, operator: &Deployment) -> Option<Check> {
    availability(operator).ok()?;
    let (name, namespace) = (operator.name_any(), operator.namespace()?);
    let service = Api::<Service>::namespaced(cluster.client.clone(), &namespace).get(&name).await.ok()?;
    let port = service.spec?.ports?.first()?.port;
    let address = match cluster.forward(&format!("http://{name}.{namespace}.svc:{port}"), 0).await {
        Ok(address) => address,
        Err(failure) => return Some(Check::skipped("artifacts", failure.message)),
    };
    let asked = async {
        reqwest::Client::builder()
            .no_proxy()
            .build()?
            .get(format!("http://{address}/readyz"))
            .send()
            .await?
            .error_for_status()
    };
    let advice = |error: reqwest::Error| {
        format!(
            "{}. Check the chart's storage values, and `kubectl -n {namespace} logs deploy/{name}`.",
            error.without_url()
        )
    };
    Some(Check::of(
        "artifacts",
        asked
            .await
            .map(|_| "The operator reaches its store.".into())
            .map_err(|error| Failure::new(Reason::StoreUnavailable, advice(error))),
    ))
}
