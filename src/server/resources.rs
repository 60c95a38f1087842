//! Reading resources with a caller's rights.

use std::{collections::BTreeSet, sync::Arc};

use futures::{StreamExt, TryStreamExt, stream};
use kube::Api;

use super::{
    Cached, Caller, Refusal, Server,
    served::{Served, place},
};

const QUESTIONS_AT_ONCE: usize = 8;

impl Server {
    /// In order of namespace and name. With no `namespace`, from every one in which the caller may list.
    pub(super) async fn list<K: Served>(
        &self,
        caller: &Caller,
        namespace: Option<&str>,
    ) -> Result<Vec<Arc<Cached<K>>>, Refusal> {
        let mut all: Vec<Arc<Cached<K>>> = K::cache(self).iter().flat_map(|cache| cache.state()).collect();
        if let Some(namespace) = namespace {
            self.require::<K>(caller, "list", namespace, None).await?;
            all.retain(|resource| place(&**resource).0 == namespace);
        } else if !self.may::<K>(caller, "list", None, None).await? {
            let namespaces: BTreeSet<String> = all.iter().map(|resource| place(&**resource).0.to_owned()).collect();
            let ask = |namespace: String| async move {
                self.may::<K>(caller, "list", Some(&namespace), None).await.map(|may| may.then_some(namespace))
            };
            let answers: Vec<_> =
                stream::iter(namespaces).map(ask).buffer_unordered(QUESTIONS_AT_ONCE).try_collect().await?;
            let allowed: BTreeSet<String> = answers.into_iter().flatten().collect();
            all.retain(|resource| allowed.contains(place(&**resource).0));
        }
        all.sort_by(|a, b| place(&**a).cmp(&place(&**b)));
        Ok(all)
    }

    pub(super) async fn get<K: Served>(&self, caller: &Caller, namespace: &str, name: &str) -> Result<K, Refusal> {
        self.require::<K>(caller, "get", namespace, Some(name)).await?;
        self.live(namespace, name).await
    }

    /// From the API server, because a cache could still show the verdict from before the caller's last write.
    /// Nobody's rights are checked.
    pub(super) async fn live<K: Served>(&self, namespace: &str, name: &str) -> Result<K, Refusal> {
        visible(Api::<K>::namespaced(self.client.clone(), namespace).get(name).await)?.ok_or_else(|| {
            let kind = K::kind(&());
            Refusal::not_found(format!("there is no {kind} {name} in {namespace}, or the operator does not watch it"))
        })
    }
}

/// The operator is forbidden to look in a namespace that it does not watch.
pub fn visible<K>(result: kube::Result<K>) -> kube::Result<Option<K>> {
    match result {
        Err(kube::Error::Api(status)) if status.is_not_found() || status.is_forbidden() => Ok(None),
        result => result.map(Some),
    }
}
