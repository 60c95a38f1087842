//! Sends notifications.

use serde::{Deserialize, Serialize};

use super::Host;
use crate::{evidence::Failure, store::Scope};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NotifyOrder {
    pub scope: Scope,
    pub id: String,
}

pub async fn notify(_order: &NotifyOrder, _host: &Host) -> Result<(), Failure> {
    Ok(())
}
