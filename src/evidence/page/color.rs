//! Colours, and WCAG's arithmetic on them.

use std::{fmt, sync::LazyLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// sRGB with alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Color(pub [u8; 4]);

static LINEAR: LazyLock<[f64; 256]> = LazyLock::new(|| {
    std::array::from_fn(|value| match value as f64 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    })
});

impl Color {
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    pub const WHITE: Self = Self([255; 4]);

    pub fn alpha(self) -> f64 {
        f64::from(self.0[3]) / 255.0
    }

    pub fn luminance(self) -> f64 {
        let (linear, [red, green, blue, _]) = (&*LINEAR, self.0);
        0.2126 * linear[red as usize] + 0.7152 * linear[green as usize] + 0.0722 * linear[blue as usize]
    }

    /// From 1 to 21.
    pub fn contrast(self, other: Self) -> f64 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    /// The opaque colour that is `share` of the way from this one to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        let mix = |at: usize| (f64::from(self.0[at]) * (1.0 - share) + f64::from(other.0[at]) * share).round() as u8;
        Self([mix(0), mix(1), mix(2), 255])
    }

    /// The largest difference in any of red, green and blue.
    pub fn distance(self, other: Self) -> u8 {
        let (a, b) = (self.0, other.0);
        a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", hex::encode(&self.0[..if self.0[3] == 255 { 3 } else { 4 }]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_follows_wcag() {
        assert!((Color::BLACK.contrast(Color::WHITE) - 21.0).abs() < 1e-9);
        assert!(Color([0x76, 0x76, 0x76, 255]).contrast(Color::WHITE) > 4.5);
        assert!(Color([0x77, 0x77, 0x77, 255]).contrast(Color::WHITE) < 4.5);
    }
}
