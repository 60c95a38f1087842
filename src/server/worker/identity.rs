//! From a pod's token to its order. Any pod can ask for a token with our audience, so the token proves only which
//! pod is calling; that pod must also belong to the Job that the operator made for the order.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::http::{HeaderMap, StatusCode};
use k8s_openapi::api::{authentication::v1::UserInfo, batch::v1::Job, core::v1::Pod};
use kube::{Api, Client, ResourceExt};
use tokio::sync::Semaphore;

use crate::{
    base::Reason,
    pipeline::order::Order,
    server::{
        Refusal, Server,
        memo::Memo,
        resources::visible,
        tokens::{Fingerprint, Tokens, bearer, fingerprint},
    },
};

/// The audience of a worker's projected token.
pub const TOKEN_AUDIENCE: &str = "sightline.dev/artifacts";

/// How long a worker outlasts the deletion of its Job.
const TRUSTED_FOR: Duration = Duration::from_secs(5);
const UPLOADS_AT_ONCE: usize = 8;

pub struct Workers {
    tokens: Tokens,
    known: Memo<Fingerprint, Arc<Order>>,
    uploads: Memo<String, Arc<Semaphore>>,
}

impl Workers {
    pub fn new(client: Client) -> Self {
        Self {
            tokens: Tokens::new(client, Some(TOKEN_AUDIENCE)),
            known: Memo::new(TRUSTED_FOR, 1024),
            uploads: Memo::new(Duration::MAX, 4096),
        }
    }

    /// Each upload holds memory, so a namespace's take turns, and its flood neither fills the operator nor delays others.
    pub(super) async fn upload_turns(&self, order: &Order) -> Arc<Semaphore> {
        let namespace = order.scope().namespace();
        let new = async { Ok::<_, Infallible>(Arc::new(Semaphore::new(UPLOADS_AT_ONCE))) };
        let Ok(turns) = self.uploads.get(namespace.to_owned(), new).await;
        turns
    }
}

pub fn refused(message: impl Into<String>) -> Refusal {
    Refusal::new(StatusCode::FORBIDDEN, Reason::StoreRefused, message)
}

impl Server {
    /// The order of the worker that sent `headers`.
    pub(super) async fn order(&self, headers: &HeaderMap) -> Result<Arc<Order>, Refusal> {
        let token = bearer(headers)?;
        let look_up = async {
            let user = self.workers.tokens.owner(token).await?;
            self.transfer_rate.admit(user.username.as_deref().unwrap_or_default())?;
            let stranger = || refused("this pod does not belong to the current Job of a run");
            let job = self.job_of(&user).await?.filter(is_current).ok_or_else(stranger)?;
            let key = self.signer.order_of(&job).ok_or_else(stranger)?;
            self.store.get_json(key).await?.map(Arc::new).ok_or_else(stranger)
        };
        let order = self.workers.known.get(fingerprint(token), look_up).await?;
        self.transfer_rate.admit(&order.key())?;
        Ok(order)
    }

    /// The Job that controls the pod to which a token is bound.
    async fn job_of(&self, user: &UserInfo) -> Result<Option<Job>, Refusal> {
        let Some((namespace, name, uid)) = bound_pod(user) else { return Ok(None) };
        let pod = visible(Api::<Pod>::namespaced(self.client.clone(), namespace).get_metadata(name).await)?;
        let Some(pod) = pod.filter(|pod| pod.uid().as_deref() == Some(uid)) else { return Ok(None) };
        let owner = pod.owner_references().iter().find(|owner| owner.controller == Some(true) && owner.kind == "Job");
        let Some(owner) = owner else { return Ok(None) };
        let job = visible(Api::<Job>::namespaced(self.client.clone(), namespace).get(&owner.name).await)?;
        // A pod can name any owner. Only one that the Job also selects is counted, and culled, as the Job's own.
        let selected = pod.labels().get("batch.kubernetes.io/controller-uid") == Some(&owner.uid);
        Ok(job.filter(|job| selected && job.uid().as_ref() == Some(&owner.uid)))
    }
}

/// The namespace, name and UID of the pod.
fn bound_pod(user: &UserInfo) -> Option<(&str, &str, &str)> {
    let (namespace, _) = user.username.as_ref()?.strip_prefix("system:serviceaccount:")?.split_once(':')?;
    let extra = |name| user.extra.as_ref()?.get(&format!("authentication.kubernetes.io/{name}"))?.first();
    Some((namespace, extra("pod-name")?, extra("pod-uid")?))
}

fn is_current(job: &Job) -> bool {
    let mut conditions = job.status.iter().flat_map(|status| status.conditions.iter().flatten());
    let ended = conditions.any(|it| matches!(it.type_.as_str(), "Complete" | "Failed") && it.status == "True");
    !ended && job.metadata.deletion_timestamp.is_none()
}
