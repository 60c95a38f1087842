//! Plans a capture and runs the browser driver.

mod browser;
mod declarations;
mod discover;
mod driver;
mod expression;
mod install;
mod limits;
mod page_info;
mod plan;
mod prepare;
mod protocol;
mod readiness;
mod routines;
mod selectors;
mod site;
mod suite;
mod tasks;
mod unique;
mod viewports;

pub use browser::find_browser;
pub use declarations::declarations;
pub use driver::Driver;
pub use prepare::{Prepared, Setup};
pub use protocol::{Outcome, Started, Task};
pub use selectors::unusable_selectors;
pub use suite::{Call, SuiteReport, TestEnding, TestReport};
pub use tasks::flows_for;
pub use unique::Unique;
