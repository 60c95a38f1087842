//! The relations: one a file, each a pure function of a [`Structure`].

mod arrow;
mod caption;
mod centre;
mod column;
mod corner;
mod edge;
mod emphasis;
mod end;
mod font;
mod gap;
mod heading;
mod icon;
mod inset;
mod joint;
mod level;
mod link;
mod list;
mod native;
mod proportion;
mod seam;
mod separation;
mod size;
mod squeeze;
mod state;
mod stretch;
mod theme;
mod width;
mod wrap;

use super::{Kind, Relation, structure::Structure};

type Measure = fn(&Structure) -> Vec<Relation>;

/// The kinds of one rule stand together.
pub const ALL: &[(&Kind, Measure)] = &[
    (&level::KIND, level::measure),
    (&edge::KIND, edge::measure),
    (&caption::KIND, caption::measure),
    (&column::KIND, column::measure),
    (&centre::KIND, centre::measure),
    (&gap::KIND, gap::measure),
    (&inset::KIND, inset::measure),
    (&separation::KIND, separation::measure),
    (&size::KIND, size::measure),
    (&width::KIND, width::measure),
    (&icon::KIND, icon::measure),
    (&wrap::KIND, wrap::measure),
    (&proportion::KIND, proportion::measure),
    (&stretch::KIND, stretch::measure),
    (&squeeze::KIND, squeeze::measure),
    (&font::KIND, font::measure),
    (&heading::KIND, heading::measure),
    (&emphasis::KIND, emphasis::measure),
    (&link::KIND, link::measure),
    (&list::KIND, list::measure),
    (&native::KIND, native::measure),
    (&theme::KIND, theme::measure),
    (&state::KIND, state::measure),
    (&arrow::KIND, arrow::measure),
    (&corner::KIND, corner::measure),
    (&end::KIND, end::measure),
    (&joint::KIND, joint::measure),
    (&seam::KIND, seam::measure),
];

/// The smallest of several distances, whatever their signs: things are aligned if they are so in any one way.
fn least(distances: impl IntoIterator<Item = f64>) -> f64 {
    distances.into_iter().map(f64::abs).fold(f64::MAX, f64::min)
}
