//! What every layer needs: failures, progress, hiding secrets and signing.

mod failure;
mod progress;
pub mod reason;
pub mod redact;
mod retry;
mod scratch;
mod signer;

pub use failure::Failure;
pub use progress::{Progress, Update};
pub use reason::Reason;
pub use redact::Redactor;
pub use retry::AttemptError;
pub use scratch::{Scratch, scratch};
pub use signer::Signer;
