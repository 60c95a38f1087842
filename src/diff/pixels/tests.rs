//! Properties of the comparison, on made-up pages.

use proptest::{collection::vec, prelude::*};

use super::*;
use crate::evidence::Image;

const WHITE: Pixel = [255; 3];
const WIDTH: usize = 96;

type Rows = Vec<Vec<Pixel>>;

fn picture(rows: &Rows) -> Picture {
    let rgba = rows.iter().flatten().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
    Picture::from(&Image { width: rows[0].len() as u32, height: rows.len() as u32, rgba })
}

fn framed(before: &Rows, after: &Rows, frame: Frame) -> Vec<Patch> {
    compare(&picture(before), &picture(after), Tolerance::default(), frame)
}

fn patches(before: &Rows, after: &Rows) -> Vec<Patch> {
    framed(before, after, Frame::Page)
}

/// Each patch's kind and its number of rows.
fn sizes(patches: &[Patch]) -> Vec<(Kind, usize)> {
    patches.iter().map(|patch| (patch.kind, patch.before.len().max(patch.after.len()))).collect()
}

fn flat(width: usize, height: usize, colour: Pixel) -> Rows {
    vec![vec![colour; width]; height]
}

/// Eight rows of black specks, as `seed` scatters them, and six blank rows.
fn line(width: usize, seed: u64) -> Rows {
    let speck = |x: usize, y: usize| {
        let mixed = (seed << 20 | (y << 10 | x) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        if (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 62 == 0 { [0; 3] } else { WHITE }
    };
    (0..8).map(|y| (0..width).map(|x| speck(x, y)).collect()).chain(flat(width, 6, WHITE)).collect()
}

fn text(width: usize, seeds: Range<u64>) -> Rows {
    seeds.flat_map(|seed| line(width, seed)).collect()
}

/// Few kinds of part, so that pages repeat themselves as real ones do.
fn part() -> impl Strategy<Value = Rows> {
    prop_oneof![
        (0..12u64).prop_map(|seed| line(WIDTH, seed)),
        (1..30usize).prop_map(|height| flat(WIDTH, height, WHITE)),
        (1..30usize, 0..3u8).prop_map(|(height, shade)| flat(WIDTH, height, [shade * 60, 80, 200])),
    ]
}

fn page() -> impl Strategy<Value = Rows> {
    vec(part(), 1..14).prop_map(|parts| parts.concat())
}

fn inserted(page: &Rows, at: usize, block: &Rows) -> Rows {
    [&page[..at], block, &page[at..]].concat()
}

/// `left` and `right` side by side, the shorter one padded with white.
fn beside(left: &Rows, right: &Rows) -> Rows {
    let row = |rows: &Rows, y: usize| rows.get(y).cloned().unwrap_or_else(|| vec![WHITE; rows[0].len()]);
    (0..left.len().max(right.len())).map(|y| [row(left, y), row(right, y)].concat()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..crate::seeded() })]

    #[test]
    fn an_image_equals_itself(page in page()) {
        prop_assert_eq!(patches(&page, &page), []);
    }

    #[test]
    fn any_inserted_block_is_found_with_its_size(page in page(), block in page(), at: prop::sample::Index) {
        let longer = inserted(&page, at.index(page.len() + 1), &block);
        let found = patches(&page, &longer);
        prop_assert_eq!(sizes(&found), [(Kind::Inserted, block.len())]);
        let mut without = longer.clone();
        without.drain(found[0].after.clone());
        prop_assert!(without == page, "taking the patch out does not give the page back");
        prop_assert_eq!(sizes(&patches(&longer, &page)), [(Kind::Removed, block.len())]);
    }

    #[test]
    fn no_visible_change_is_lost_to_alignment(
        page in page(),
        edits in vec((any::<prop::sample::Index>(), part(), 0..20usize), 0..4),
        sidebar in prop::option::of(1..8u64),
        (x, y) in (any::<prop::sample::Index>(), any::<prop::sample::Index>()),
    ) {
        let mut edited = page.clone();
        for (at, block, removed) in edits {
            let at = at.index(edited.len());
            edited.splice(at..edited.len().min(at + removed), block);
        }
        let dress = |rows: Rows| sidebar.map_or(rows.clone(), |lines| beside(&text(32, 100..100 + lines), &rows));
        let (before, mut after) = (dress(page), dress(edited));
        let (x, y) = (x.index(after[0].len()), y.index(after.len()));
        after[y][x] = [255, 0, 255];
        let found = patches(&before, &after);
        prop_assert!(found.iter().any(|patch| patch.columns.contains(&x) && patch.after.contains(&y)), "{},{} is not in {:?}", x, y, found);
    }

    #[test]
    fn pictures_of_different_sizes_are_never_the_same(before in page(), after in page()) {
        prop_assume!(before.len() != after.len());
        prop_assert!(!framed(&before, &after, Frame::Window).is_empty());
    }

    #[test]
    fn a_block_beside_a_fixed_sidebar_is_one_insertion(
        (at, height) in (0..100usize, 1..60usize),
        (width, lines, on_left) in (12..60usize, 2..10u64, any::<bool>()),
    ) {
        let (sidebar, main) = (text(width, 100..100 + lines), text(WIDTH, 0..12));
        let dress = |main: &Rows| if on_left { beside(&sidebar, main) } else { beside(main, &sidebar) };
        let found = patches(&dress(&main), &dress(&inserted(&main, at, &flat(WIDTH, height, [250, 200, 0]))));
        prop_assert_eq!(sizes(&found), [(Kind::Inserted, height)]);
        prop_assert_eq!(found[0].after.start, at);
    }
}

#[test]
fn two_insertions_and_a_removal_are_each_reported() {
    let before = text(WIDTH, 0..12);
    let after =
        [flat(WIDTH, 48, [250, 200, 0]), text(WIDTH, 0..4), line(WIDTH, 50), text(WIDTH, 4..8), text(WIDTH, 10..12)];
    let found = patches(&before, &after.concat());
    assert_eq!(sizes(&found), [(Kind::Inserted, 48), (Kind::Inserted, 14), (Kind::Removed, 28)]);
}

#[test]
fn new_space_below_a_removal_is_reported_unless_it_keeps_a_footer_in_place() {
    let page = |lines, space| [text(WIDTH, lines), flat(WIDTH, space, [9; 3]), text(WIDTH, 20..24)].concat();
    assert_eq!(sizes(&patches(&page(0..8, 30), &page(2..8, 50))), [(Kind::Removed, 28), (Kind::Inserted, 20)]);
    assert_eq!(sizes(&patches(&page(0..8, 30), &page(2..8, 58))), [(Kind::Removed, 28)]);
}

#[test]
fn what_a_banner_pushes_out_of_a_window_is_not_removed() {
    let before = text(WIDTH, 0..12);
    let after = inserted(&before, 0, &flat(WIDTH, 48, [250, 200, 0]))[..before.len()].to_vec();
    assert_eq!(sizes(&framed(&before, &after, Frame::Window)), [(Kind::Inserted, 48)]);
    assert_eq!(sizes(&framed(&before, &after, Frame::Page)), [(Kind::Inserted, 48), (Kind::Removed, 48)]);
}

#[test]
fn a_wider_picture_has_its_extra_columns_reported() {
    let (narrow, wide) = (flat(40, 10, WHITE), flat(50, 10, WHITE));
    let widened = Patch { kind: Kind::Widened, columns: 40..50, before: 0..0, after: 0..10, pixels: 100 };
    assert_eq!(patches(&narrow, &wide), [widened]);
    assert_eq!(sizes(&patches(&wide, &narrow)), [(Kind::Narrowed, 10)]);
}

#[test]
fn a_smoothed_edge_is_the_same_unless_smoothing_counts() {
    let edge = |between: u8| beside(&beside(&flat(10, 20, [0; 3]), &flat(1, 20, [between; 3])), &flat(10, 20, WHITE));
    assert_eq!(patches(&edge(255), &edge(130)), []);
    assert_eq!(sizes(&patches(&edge(255), &edge(0))), [(Kind::Changed, 20)]);
    let strict = Tolerance { ignore_antialiasing: false, ..Tolerance::default() };
    assert_eq!(compare(&picture(&edge(255)), &picture(&edge(130)), strict, Frame::Page).len(), 1);
}

#[test]
fn a_line_between_dark_and_light_that_changes_its_hue_is_no_smoothing() {
    let edge = |between: Pixel| [flat(20, 10, [0; 3]), flat(20, 1, between), flat(20, 10, WHITE)].concat();
    assert_eq!(sizes(&patches(&edge([128; 3]), &edge([220, 40, 40]))), [(Kind::Changed, 1)]);
}
