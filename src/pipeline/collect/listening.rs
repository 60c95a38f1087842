//! Notices an application that has died inside a shell or a supervisor that lives on.

use std::{io::ErrorKind, time::Duration};

use backon::{ConstantBuilder, Retryable};
use tokio::{net::TcpStream, time::timeout};
use url::Url;

use crate::base::{Failure, Reason};

/// A development server may be restarting just then, so it is asked this often, a second apart.
const RETRIES: usize = 2;
const PATIENCE: Duration = Duration::from_secs(5);

/// The failure, if `target` refuses every connection. One that is merely slow or out of reach proves nothing.
pub async fn has_stopped(target: &str) -> Option<Failure> {
    let url = Url::parse(target).ok()?;
    let address = format!("{}:{}", url.host_str()?, url.port_or_known_default()?);
    let connect = || TcpStream::connect(&address);
    let error = timeout(PATIENCE, connect.retry(ConstantBuilder::new().with_max_times(RETRIES))).await.ok()?.err()?;
    let message = "the application no longer listened when the capture was done, although its command had not ended. \
                   See its log.";
    (error.kind() == ErrorKind::ConnectionRefused).then(|| Failure::new(Reason::EnvironmentFailed, message))
}
