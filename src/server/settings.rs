//! What an administrator can set.

use std::net::SocketAddr;

use super::oidc;

#[derive(Clone, Debug, clap::Args)]
#[group(id = "server")]
pub struct Settings {
    /// Where to serve workers, signed links, the API and the dashboard.
    #[arg(long, env = "SIGHTLINE_LISTEN", default_value = "[::]:8080")]
    pub listen: SocketAddr,
    /// Where to serve /metrics, which needs no token.
    #[arg(long, env = "SIGHTLINE_METRICS_LISTEN", default_value = "[::]:9090")]
    pub metrics_listen: SocketAddr,
    /// The largest file that a worker may store, in MiB.
    #[arg(long, env = "SIGHTLINE_MAX_UPLOAD_MIB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_upload_mib: u32,
    /// Requests a second for each caller of the API. A worker or a signed link gets twenty times as many.
    #[arg(long, env = "SIGHTLINE_REQUESTS_PER_SECOND", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..))]
    pub requests_per_second: u32,
    /// The OpenID Connect provider at which people sign in to the dashboard: the chart's `oidc` values, as JSON.
    #[arg(long, env = "SIGHTLINE_OIDC", value_parser = oidc::Settings::parse)]
    pub oidc: Option<oidc::Settings>,
    /// The client's secret at that provider.
    #[arg(long, env = "SIGHTLINE_OIDC_CLIENT_SECRET", hide_env_values = true)]
    pub oidc_client_secret: Option<String>,
}
