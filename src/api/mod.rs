//! The custom resources. Doc comments on their fields are the text of `kubectl explain`.

pub(crate) mod approver;
pub mod baseline;
pub mod capture;
pub mod check;
pub mod crd;
pub mod duration;
pub mod environment;
pub mod fix;
pub mod gate;
pub mod lending;
pub mod names;
pub mod notify;
pub mod panel;
pub mod profile;
pub mod pull_request;
pub mod recurrence;
pub mod request;
pub mod review;
pub mod schema;
pub mod server_logs;
pub mod source;
pub mod sources;
pub mod status;

pub use capture::{CaptureSpec, VisualCapture};
pub use duration::Duration;
pub use review::{AcceptanceReview, ReviewSpec};
pub use sources::{KeyRef, Sources, ValueFrom};
