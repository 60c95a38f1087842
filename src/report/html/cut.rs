//! Which part of a screenshot a picture shows.

use crate::evidence::Rect;

/// The least of a page that a crop shows, in CSS pixels: enough to tell where the element is.
const CONTEXT_WIDTH: f64 = 440.0;
const CONTEXT_MARGIN: f64 = 28.0;
const CROP_ASPECT: f64 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    /// The top of the page, this many times as wide as high.
    Tile {
        aspect: f64,
    },
    /// An element, in CSS pixels, and its surroundings; with no element, the top of the page.
    Crop {
        focus: Option<Rect>,
        scale: f64,
    },
    Whole,
}

impl Cut {
    /// The part of `image` to show, in its pixels. It lies within the image wherever the focus is.
    pub fn area(self, image: Rect) -> Rect {
        let area = match self {
            Self::Whole => image,
            Self::Tile { aspect } => {
                let width = image.width.min(image.height * aspect);
                Rect::new(0.0, 0.0, width, width / aspect)
            }
            Self::Crop { focus: None, .. } => {
                Rect::new(0.0, 0.0, image.width, image.height.min(image.width / CROP_ASPECT))
            }
            Self::Crop { focus: Some(focus), scale } => {
                let focus = focus.grown(CONTEXT_MARGIN).scaled(scale);
                let width = focus.width.max(focus.height * CROP_ASPECT).max(CONTEXT_WIDTH * scale).min(image.width);
                let height = (width / CROP_ASPECT).min(image.height);
                // Centred if it fits; otherwise its start is what a reader knows it by.
                let place = |start: f64, length: f64, window: f64, limit: f64| {
                    (start - (window - length).max(0.0) / 2.0).min(limit - window).max(0.0)
                };
                let x = place(focus.x, focus.width, width, image.width);
                Rect::new(x, place(focus.y, focus.height, height, image.height), width, height)
            }
        };
        Rect::new(area.x.floor(), area.y.floor(), area.width.floor().max(1.0), area.height.floor().max(1.0))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_crop_holds_its_element_at_the_scale_of_the_image() {
        let focus = Rect::new(300.0, 900.0, 60.0, 20.0);
        let area = Cut::Crop { focus: Some(focus), scale: 2.0 }.area(Rect::new(0.0, 0.0, 750.0, 4000.0));
        assert!(area.contains(&focus.scaled(2.0)), "{area:?}");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_crop_is_within_the_image_wherever_its_element_is(
            (x, y) in (-9e3..9e3, -9e3..9e3), (width, height) in (0.0..9e3, 0.0..9e3), size in (1..3000u32, 1..3000u32)
        ) {
            let image = Rect::new(0.0, 0.0, size.0.into(), size.1.into());
            let area = Cut::Crop { focus: Some(Rect::new(x, y, width, height)), scale: 1.5 }.area(image);
            prop_assert!(image.contains(&area) && area.area() > 0.0);
        }
    }
}
