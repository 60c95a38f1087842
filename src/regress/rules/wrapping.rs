//! Labels and rows that had one line, and now break.

use crate::{
    inspect::scene::SLACK,
    regress::{
        pair::{Both, Kept, Pair, gap_across, side_by_side},
        regression::Regression,
    },
};

/// More words than this are prose, which may wrap anywhere.
const MAX_LABEL_WORDS: usize = 4;
/// Scripts without spaces have no words to count.
const MAX_LABEL_LETTERS: usize = 40;
/// How many elements out from a label its row may be.
const ROW_DEPTH: usize = 4;
/// A block whose width changes by more than this share was laid out anew.
const SAME_WIDTH: f64 = 0.1;
/// Two blocks of this height side by side are columns of the page.
const MIN_COLUMN_HEIGHT: f64 = 120.0;
/// A row of up to this height holds a label and what goes with it.
const MAX_ROW_HEIGHT: f64 = 120.0;

pub fn find(pair: &Pair) -> Vec<Regression> {
    let rows = pair.families().filter_map(|(row, items)| broken_row(pair, row, &items));
    pair.whole().filter_map(|kept| broken_label(pair, kept)).chain(rows).collect()
}

fn broken_label(pair: &Pair, &Kept { at, .. }: &Kept) -> Option<Regression> {
    let (before, after) = (&pair.before, &pair.after);
    let (text, lines) = (&after.element(at.is).text, after.line_count(at.is));
    let words = text.split_whitespace().count();
    if before.line_count(at.was) != 1
        || lines < 2
        || words > MAX_LABEL_WORDS
        || text.chars().count() > MAX_LABEL_LETTERS
    {
        return None;
    }
    let block = before.layout.lineage(at.was).find(|&up| !before.style(up).is_inline())?;
    let is_in_prose = before.contents[block].letters > MAX_LABEL_LETTERS * 2 && block != at.was;
    let around = before.layout.lineage(block).take(ROW_DEPTH);
    let row = around.take_while(|&up| before.element(up).rect.height <= MAX_ROW_HEIGHT).last().unwrap_or(block);
    // The columns of a table share their width out by all of its rows.
    let sharing = before.layout.lineage(row).find(|&up| before.element(up).tag == "table").unwrap_or(row);
    let is_same_type = before.style(at.was).font_family == after.style(at.is).font_family;
    let is_verbatim = after.layout.lineage(at.is).any(|up| after.element(up).tag == "pre");
    if is_in_prose
        || is_verbatim
        || !is_same_type
        || !pair.has_same_contents(pair.now(sharing)?)
        || !before.is_sound(sharing)
    {
        return None;
    }
    let breakable = text.split(|letter: char| letter.is_whitespace() || letter == '-' || letter >= '\u{2e80}').count();
    let how = if lines > breakable { "breaks in the middle of a word" } else { "wraps" };
    let found = Regression::new(pair, at.was, at, format!("{} now {how}", pair.name(at)));
    Some(found.measured(format!("{lines} lines, and was 1")))
}

/// A row that has become a column is a design. One whose end has dropped below it is not.
fn broken_row(pair: &Pair, row: Both, items: &[Both]) -> Option<Regression> {
    let rects: Vec<_> = items.iter().map(|&item| pair.rects(item)).collect();
    let was_one_row = rects.windows(2).all(|two| side_by_side(&two[0][0], &two[1][0]));
    let dropped = 1 + rects.windows(2).position(|two| two[1][1].y >= two[0][1].bottom() - SLACK)?;
    let keeps_width = rects.iter().all(|[was, is]| (was.width - is.width).abs() <= was.width * SAME_WIDTH);
    let are_columns = rects.iter().all(|[was, _]| was.height >= MIN_COLUMN_HEIGHT);
    let is_prose = pair.before.element(row.was).text.split_whitespace().count() > MAX_LABEL_WORDS;
    let keeps_its_start = dropped > 1 && dropped * 2 >= items.len();
    // Controls that were joined have the corners for a row.
    let were_joined = rects.windows(2).all(|two| gap_across(&two[0][0], &two[1][0]) <= SLACK)
        && items.iter().all(|item| {
            pair.after.has_box(item.is) && pair.after.style(item.is).radii() == pair.before.style(item.was).radii()
        })
        && items.iter().any(|item| pair.after.style(item.is).corners.is_some());
    let counts = was_one_row && !is_prose && (were_joined || (keeps_width && (keeps_its_start || are_columns)));
    let outer = pair.before.layout.parent(row.was).unwrap_or(row.was);
    let fitted = || pair.before.element(outer).rect.grown(SLACK).right() >= pair.before.extent(row.was).right();
    (counts && pair.before.is_sound(row.was) && fitted()).then(|| {
        let (item, last) = (items[dropped], items[dropped - 1]);
        let effect = format!("{} has dropped below its row, and was beside {}", pair.name(item), pair.name(last));
        Regression::new(pair, row.was, item, effect)
    })
}
