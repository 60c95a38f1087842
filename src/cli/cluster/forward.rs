//! A port on loopback that leads to the operator, as `kubectl port-forward` makes one.

use std::net::{Ipv4Addr, SocketAddr};

use k8s_openapi::{
    api::core::v1::{Pod, Service},
    apimachinery::pkg::util::intstr::IntOrString,
};
use kube::{Api, ResourceExt, api::ListParams};
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
};
use url::Url;

use super::{Cluster, refusal};
use crate::base::{Failure, Reason};

impl Cluster {
    /// Forwards `local_port` (0 for any) to `service`, an address such as `http://NAME.NAMESPACE.svc:PORT`,
    /// until the process ends.
    pub async fn forward(&self, service: &str, local_port: u16) -> Result<SocketAddr, Failure> {
        let (pods, pod, port) = self.ready_pod(service).await?;
        // Once now, so that a missing right is an error and not a connection that closes.
        pods.portforward(&pod, &[port]).await.map_err(|error| {
            let message = format!("no port could be forwarded to the operator: {error}. That takes the right to create pods/portforward in its namespace; or set the chart's externalUrl.");
            Failure::new(Reason::ForwardFailed, message)
        })?.abort();
        let busy = |error| Failure::new(Reason::ForwardFailed, format!("port {local_port} cannot be used: {error}"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, local_port)).await.map_err(busy)?;
        let address = listener.local_addr().map_err(busy)?;
        tokio::spawn(async move {
            while let Ok((connection, _)) = listener.accept().await {
                tokio::spawn(carry(pods.clone(), pod.clone(), port, connection));
            }
        });
        Ok(address)
    }

    async fn ready_pod(&self, address: &str) -> Result<(Api<Pod>, String, u16), Failure> {
        let absent = || {
            Failure::new(
                Reason::OperatorUnavailable,
                format!("no ready pod is behind {address}. `sightline doctor` says more."),
            )
        };
        let url = Url::parse(address).map_err(|_| absent())?;
        let [name, namespace, ..] = url.host_str().unwrap_or_default().split('.').collect::<Vec<_>>()[..] else {
            return Err(absent());
        };
        let service =
            Api::<Service>::namespaced(self.client.clone(), namespace).get_opt(name).await.map_err(refusal)?;
        let spec = service.and_then(|service| service.spec).ok_or_else(absent)?;
        let selector: Vec<String> =
            spec.selector.iter().flatten().map(|(key, value)| format!("{key}={value}")).collect();
        let pods = Api::<Pod>::namespaced(self.client.clone(), namespace);
        let listed = pods.list(&ListParams::default().labels(&selector.join(","))).await.map_err(refusal)?;
        let pod = listed.items.into_iter().find(is_ready).ok_or_else(absent)?;
        let wanted = url.port_or_known_default().map(i32::from);
        let exposed = spec.ports.into_iter().flatten().find(|port| Some(port.port) == wanted).ok_or_else(absent)?;
        let port = match exposed.target_port {
            Some(IntOrString::Int(port)) => port,
            Some(IntOrString::String(named)) => {
                let mut ports = pod
                    .spec
                    .iter()
                    .flat_map(|spec| &spec.containers)
                    .flat_map(|container| container.ports.iter().flatten());
                ports.find(|port| port.name.as_ref() == Some(&named)).ok_or_else(absent)?.container_port
            }
            None => exposed.port,
        };
        Ok((pods, pod.name_any(), port as u16))
    }
}

fn is_ready(pod: &Pod) -> bool {
    let mut conditions = pod.status.iter().flat_map(|status| status.conditions.iter().flatten());
    pod.metadata.deletion_timestamp.is_none()
        && conditions.any(|condition| condition.type_ == "Ready" && condition.status == "True")
}

/// Whoever made the connection sees it close, and reports that.
async fn carry(pods: Api<Pod>, pod: String, port: u16, mut connection: TcpStream) -> Option<()> {
    let mut forwarder = pods.portforward(&pod, &[port]).await.ok()?;
    let _ = copy_bidirectional(&mut connection, &mut forwarder.take_stream(port)?).await;
    forwarder.abort();
    Some(())
}
