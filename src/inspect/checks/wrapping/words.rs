//! Words that are broken in the middle, and columns too narrow for their text.

use crate::{
    evidence::{Rect, Severity},
    inspect::{
        defect::Defect,
        scene::{Mark, Paint, SLACK, Scene, Side},
    },
};

/// Lines of no more characters than this, on average, are spelled out and not read.
const SPELLED: f64 = 4.0;
/// A column of this many lines is squeezed, and not merely short of room for one word.
const SQUEEZED_LINES: usize = 3;
/// Ordinary words are no longer than this. Any layout has to have room for them.
const ORDINARY_WORD: u32 = 12;
/// What is longer than this is an address or a key, which has to break somewhere.
const LONGEST_NAME: u32 = 40;
/// Room beside a column is free, and no gutter, if it is this many ems more than the word needs.
const GUTTER: f64 = 3.0;
/// A sentence is set as a ribbon if it has this many lines, and each is about one word of under this many ems.
const RIBBON: (usize, f64) = (8, 5.0);

pub fn check(scene: &Scene, lines: &[Mark]) -> Option<Defect> {
    let index = lines[0].element;
    let (element, node, size) = (scene.element(index), &scene.nodes[index], scene.style(index).font_size);
    if lines.len() < 2 || node.turned || node.decorative || !scene.is_words(index) {
        return None;
    }
    let area = lines.iter().fold(lines[0].shown, |all, line| all.union(&line.shown));
    let (characters, count) = (element.text.chars().count() as f64, element.lines.len());
    let letter = element.lines.iter().map(|line| line.width).sum::<f64>() / characters;
    let shortest = element.split_words.iter().min_by_key(|[before, after]| before + after);
    let is_code = scene.layout.lineage(index).any(|at| scene.element(at).tag == "pre");
    let (severity, fault, measurement) = match shortest.map(|[before, after]| (before + after, *after)) {
        Some(_) if count >= SQUEEZED_LINES && characters / count as f64 <= SPELLED => (
            Severity::Medium,
            "is squeezed to a few letters a line",
            format!("{count} lines in a column of {:.0} px", area.width),
        ),
        Some((length, after)) if length <= LONGEST_NAME && !is_code => {
            let room = free_room(scene, index, &area, Side::Left).max(free_room(scene, index, &area, Side::Right));
            match () {
                () if room >= f64::from(after) * letter + size * GUTTER
                    && f64::from(length) * letter > area.width - letter =>
                {
                    (Severity::Medium, "breaks in the middle of a word", format!("{room:.0} px beside it are free"))
                }
                () if length <= ORDINARY_WORD => {
                    (Severity::Low, "breaks in the middle of a word", format!("a word of {length} characters is split"))
                }
                () => return None,
            }
        }
        None if count >= RIBBON.0 && area.width < size * RIBBON.1 && element.text.split(' ').count() >= count => (
            Severity::Low,
            "is squeezed to a word a line",
            format!("{count} lines in a column of {:.0} px", area.width),
        ),
        _ => return None,
    };
    if !scene.can_see(&area) || !scene.shows_text(&lines[0], &lines[0].shown) || scene.veils(&lines[0]).next().is_some()
    {
        return None;
    }
    let layout = scene.layout;
    let defect = Defect::new(severity, layout.signature(index), format!("Hard to read: {} {fault}", layout.describe(index)))
        .at(index, area)
        .measured(measurement)
        .advise(format!(
            "Give {} a min-width or `flex-shrink: 0`, and use `overflow-wrap: break-word` in place of `word-break` or `anywhere`.",
            layout.name(index)
        ));
    Some(defect)
}

/// How far the text could run on towards `end` before it met other content, or the end of the row or visible box that it is in.
fn free_room(scene: &Scene, index: usize, area: &Rect, end: Side) -> f64 {
    let bounds = |&at: &usize| {
        let style = scene.style(at);
        let is_outlined = style.is_painted() && !style.is_inline() && style.display != "table-cell" && at != index;
        is_outlined || style.display == "table-row" || (scene.nodes[at].clips && at != index)
    };
    // The margins of a page are no room, so the search ends with the outermost row.
    let mut rows = scene
        .layout
        .lineage(index)
        .filter(|&at| ["flex", "grid"].iter().any(|it| scene.style(at).display.ends_with(it)));
    let frame =
        scene.layout.lineage(index).find(bounds).max(rows.find(|&at| scene.element(at).rect.width > 2.0 * area.width));
    let Some(frame) = frame.map(|at| scene.element(at).rect) else { return 0.0 };
    let band = Rect { y: area.y, height: area.height, ..frame };
    let others =
        scene.marks_in(band).filter(|mark| mark.paint != Paint::Box && !scene.layout.holds(mark.element, index));
    let starts = others.map(|mark| -end.opposite().of(&mark.shown)).filter(|&start| start >= end.of(area) - SLACK);
    starts.fold(end.of(&frame), f64::min) - end.of(area)
}
