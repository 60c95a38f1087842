//! Says how screenshots differ: where ([`pixels`]), and in words ([`explain`]), leaving aside what is [`live`].
//!
//! [`shots`] does so for a run and gives findings; [`folders`] does so for any two folders of PNGs.

mod difference;
mod explain;
mod files;
mod findings;
pub mod folders;
mod live;
mod masks;
pub mod pixels;
mod sequence;
pub mod shots;
pub mod unstable;
mod view;

pub use explain::Matching;
use pixels::Tolerance;
pub use view::Side;

use crate::api::baseline::Thresholds;

impl From<Thresholds> for Tolerance {
    fn from(set: Thresholds) -> Self {
        let default = Self::default();
        Self {
            threshold: set.threshold.unwrap_or(default.threshold),
            max_changed_pixels: set.max_changed_pixels.map_or(default.max_changed_pixels, |pixels| pixels as usize),
            ignore_antialiasing: set.ignore_antialiasing.unwrap_or(default.ignore_antialiasing),
            ..default
        }
    }
}
