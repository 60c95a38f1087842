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

/// Whether a comparison with `used` shows every change that one with `wanted` would.
pub fn is_as_strict(used: Thresholds, wanted: Thresholds) -> bool {
    let leeway = |set: Thresholds| {
        let Tolerance { threshold, max_changed_pixels, ignore_antialiasing, .. } = set.into();
        let ignores_text = set.ignore_volatile_text.unwrap_or(true);
        [usize::from(threshold), max_changed_pixels, ignore_antialiasing.into(), ignores_text.into()]
    };
    leeway(used).into_iter().zip(leeway(wanted)).all(|(used, wanted)| used <= wanted)
}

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
