//! A mask is as wide as the text under it, so its edge moves when that text changes.

use super::{explain::Area, pixels::Kind};
use crate::evidence::Rect;

/// Masks are painted on whole pixels.
const SLACK: f64 = 1.5;

/// Whether `area` is only where the ends of a mask went.
pub fn account_for(area: &Area, before: &[Rect], after: &[Rect]) -> bool {
    let near = |a: f64, b: f64| (a - b).abs() < SLACK;
    let pair = |was: &Rect, is: &Rect| {
        let was = Rect { y: was.y + area.after.y - area.before.y, ..*was };
        near(was.y, is.y)
            && near(was.height, is.height)
            && was.intersection(is).is_some()
            && was.union(is).grown(SLACK).contains(&area.after)
    };
    area.kind == Kind::Changed && before.iter().any(|was| after.iter().any(|is| pair(was, is)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wider_mask_is_no_change_but_a_new_or_taller_one_is() {
        let edge = Rect::new(100.0, 50.0, 8.0, 20.0);
        let area = Area { kind: Kind::Changed, before: edge, after: edge };
        let mask = |width, height| [Rect::new(20.0, 50.0, width, height)];
        assert!(account_for(&area, &mask(80.0, 20.0), &mask(88.0, 20.0)));
        assert!(!account_for(&area, &[], &mask(88.0, 20.0)));
        assert!(!account_for(&area, &mask(80.0, 20.0), &mask(88.0, 40.0)));
        assert!(!account_for(&area, &mask(80.0, 20.0), &mask(84.0, 20.0)));
    }
}
