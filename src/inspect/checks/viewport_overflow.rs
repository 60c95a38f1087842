//! Content that passes a side of the window, whether the page then scrolls sideways or hides it.

use std::{collections::BTreeMap, iter::successors};

use crate::{
    evidence::{
        Rect, Severity,
        page::{Element, Overflow, Position, SymptomKind, Transform},
    },
    inspect::{
        defect::Defect,
        scene::{Mark, Paint, SLACK, Scene},
    },
};

/// A box that is less than this many pixels out looks whole.
const NOTICED: f64 = 5.0;

pub fn check(scene: &Scene) -> Vec<Defect> {
    if scene.shot.element.is_some() {
        return Vec::new();
    }
    let unseen: Vec<Mark> = (0..scene.nodes.len()).filter_map(|index| cut_away(scene, index)).collect();
    let mut beyond: Vec<&Mark> =
        scene.marks.iter().chain(&unseen).filter(|mark| excess(scene, &mark.full) > SLACK).collect();
    // The first defect of a cause speaks for it: let that be content, and the furthest out.
    beyond.sort_by_key(|mark| (mark.paint == Paint::Box, -excess(scene, &mark.full) as i64));
    let mut found = BTreeMap::<usize, Defect>::new();
    for (source, defect) in beyond.into_iter().filter_map(|mark| overflow(scene, mark)) {
        let kept = found.entry(source).or_insert_with(|| defect.clone());
        kept.severity = kept.severity.max(defect.severity);
        kept.symptoms.extend(defect.symptoms);
    }
    if found.is_empty() { Vec::from_iter(empty_overflow(scene)) } else { found.into_values().collect() }
}

/// Text or a control that paints nothing, since it is in the part of a wide box that a wrapper of the page hides.
fn cut_away(scene: &Scene, index: usize) -> Option<Mark> {
    let (element, node) = (scene.element(index), &scene.nodes[index]);
    let (paint, full, clip) = match element.lines.first() {
        Some(&line) if element.text.contains(char::is_alphanumeric) => (Paint::Text, line, node.inner_clip),
        _ if element.control => (Paint::Control, element.rect, node.clip),
        _ => return None,
    };
    let (left, right) = scene.window_sides();
    let band = Rect { x: left, width: right - left, ..full };
    let is_past = |rect: Rect| rect.x >= right - SLACK || rect.right() <= left + SLACK;
    if node.hidden
        || scene.style(index).invisible
        || full.width.min(full.height) < 8.0
        || !is_past(full)
        || full.intersection(&clip).is_some()
        || band.intersection(&clip)?.intersection(&scene.picture)?.area() < band.area() * 0.5
    {
        return None;
    }
    // A pane as wide as the window is waiting for its turn.
    let is_next_pane = |rect: Rect| is_past(rect) && rect.width >= band.width * 0.7;
    let around = || scene.layout.lineage(index).map(|at| scene.element(at).rect);
    let is_in_wide_box = around().any(|rect| !is_past(rect) && excess(scene, &rect) > SLACK);
    (is_in_wide_box && !around().any(is_next_pane)).then_some(Mark {
        element: index,
        paint,
        full,
        shown: full,
        fill: 0.0,
    })
}

/// The outermost element around `index` that passes the side; or, if that would fit by itself, the row that pushes it.
fn culprit_of(scene: &Scene, index: usize) -> usize {
    let passes = |&at: &usize| excess(scene, &scene.element(at).rect) > SLACK;
    let outermost = scene.layout.lineage(index).filter(passes).last().unwrap_or(index);
    let (style, rect) = (scene.style(outermost), scene.element(outermost).rect);
    let is_row = |&row: &usize| {
        let is_before = |&other: &usize| {
            let other = scene.element(other).rect;
            other.area() > 0.0 && other.right() <= rect.x + SLACK && other.y < rect.bottom() && other.bottom() > rect.y
        };
        !style.is_out_of_flow()
            && rect.width < scene.layout.viewport.width * 0.7
            && scene.nodes[row].children.iter().any(is_before)
    };
    scene.layout.parent(outermost).filter(is_row).unwrap_or(outermost)
}

/// The layers of a chart or a widget are positioned one by one, but overflow as one.
fn source_of(scene: &Scene, culprit: usize) -> usize {
    let mut holders = successors(Some(culprit), |&at| scene.nodes[at].holder);
    let anchor = holders.find(|&at| !scene.style(at).is_out_of_flow());
    anchor.filter(|&at| !scene.spans_window(at)).unwrap_or(culprit)
}

/// Some applications scroll this in place of the window.
fn is_page(scene: &Scene, index: usize) -> bool {
    matches!(scene.element(index).tag.as_str(), "body" | "main")
}

/// How far `rect` passes either side of the window.
fn excess(scene: &Scene, rect: &Rect) -> f64 {
    let (left, right) = scene.window_sides();
    (rect.right() - right).max(left - rect.x)
}

/// How far the user can scroll sideways.
fn scroll_range(scene: &Scene) -> f64 {
    let mut roots = (0..scene.nodes.len().min(2)).filter(|&root| !scene.nodes[root].clips);
    let is_locked = roots.any(|root| scene.style(root).overflow_x == Overflow::Hidden);
    if is_locked { 0.0 } else { scene.layout.document.width - scene.layout.viewport.width }
}

fn overflow(scene: &Scene, mark: &Mark) -> Option<(usize, Defect)> {
    let (index, past, (left, right)) = (mark.element, excess(scene, &mark.full), scene.window_sides());
    let first = if mark.paint == Paint::Text { Some(index) } else { scene.nodes[index].holder };
    let holders: Vec<usize> = successors(first, |&at| scene.nodes[at].holder).collect();
    let cutter = holders.iter().copied().find(|&at| {
        scene.nodes[at].clips
            && scene.style(at).overflow_x != Overflow::Visible
            && excess(scene, &scene.element(at).rect) <= SLACK
    });
    // A narrower box that cuts it is a matter of clipped text; one that scrolls or ends in an ellipsis is no matter.
    let is_contained = |at: usize| {
        at == index
            || !(scene.spans_window(at) || (scene.is_page_pane(at) && mark.full.right() > right))
            || (scene.style(at).overflow_x == Overflow::Scroll && !is_page(scene, at))
            || scene.style(at).ellipsis
    };
    if cutter.is_some_and(is_contained) || (cutter.is_none() && excess(scene, &mark.shown) <= SLACK) {
        return None;
    }
    let is_fixed = holders.iter().chain([&index]).any(|&at| scene.style(at).position == Position::Fixed);
    let is_on_open_side = (mark.full.right() > right) != scene.style(0).rtl;
    let can_scroll = cutter.map_or(scroll_range(scene) > SLACK, |at| scene.style(at).overflow_x == Overflow::Scroll);
    let scrolls = can_scroll && !is_fixed && is_on_open_side;
    // A box that scrolls may itself be a little too wide, to hide its scrollbar.
    let brings_it_in = |&at: &usize| {
        let Element { rect, content, .. } = scene.element(at);
        scene.nodes[at].clips
            && scene.style(at).overflow_x == Overflow::Scroll
            && content.is_some_and(|content| content.width - rect.width >= past - SLACK)
    };
    if !scrolls && holders.iter().any(brings_it_in) {
        return None;
    }
    let culprit = culprit_of(scene, index);
    let source = source_of(scene, culprit);
    let layout = scene.layout;
    let (severity, effect) = if scrolls {
        let severity = match mark.paint {
            Paint::Text if past < NOTICED => Severity::Low,
            _ if past < NOTICED => return None,
            Paint::Text | Paint::Control if past > (right - left) / 4.0 => Severity::High,
            _ => Severity::Medium,
        };
        (severity, "so the page scrolls sideways".to_owned())
    } else {
        (
            lost(scene, mark, past, cutter.unwrap_or(0))?,
            format!("and {} is cut off with no way to scroll to it", layout.describe(index)),
        )
    };
    let name = layout.name(culprit);
    let advice = match scene.element(culprit).tag.as_str() {
        "table" | "pre" => format!("Put {name} in a box with `overflow-x: auto`."),
        "img" | "video" | "iframe" | "svg" | "canvas" => format!("Give {name} `max-width: 100%`."),
        _ if culprit != index && excess(scene, &scene.element(culprit).rect) <= SLACK => {
            format!("Let the items of {name} wrap or shrink: `flex-wrap: wrap`, `min-width: 0`.")
        }
        _ if excess(scene, &scene.element(culprit).rect) <= SLACK => {
            format!("Let the text of {name} break: `overflow-wrap: anywhere`, and no `white-space: nowrap`.")
        }
        _ => format!(
            "Replace the fixed width, min-width or offset of {name} with `max-width: 100%`, or let its \
             row wrap."
        ),
    };
    let own = scene.element(culprit).rect;
    let past = if scrolls { excess(scene, &own).min(scroll_range(scene)).max(past) } else { past };
    let defect =
        Defect::new(severity, layout.signature(source), format!("{name} passes the side of the viewport, {effect}"))
            .at(
                culprit,
                if excess(scene, &own) > SLACK && own.height > SLACK {
                    own
                } else {
                    mark.full.union(&Rect { x: own.x, ..mark.full })
                },
            )
            .measured(format!("{:.0} px beyond a viewport of {:.0} px", past, right - left))
            .advise(advice);
    let defect = if mark.paint == Paint::Box {
        defect.with_symptom(SymptomKind::Scrolls, &[])
    } else {
        defect.with_symptom(SymptomKind::Beyond, &[index])
    };
    Some((source, defect))
}

/// How bad it is that `past` pixels of a mark cannot be reached. Decoration, slides and closed drawers lose nothing.
fn lost(scene: &Scene, mark: &Mark, past: f64, window: usize) -> Option<Severity> {
    let (index, node) = (mark.element, &scene.nodes[mark.element]);
    let is_parked = |at: usize| {
        let rect = scene.element(at).rect;
        scene.is_placed(at) && excess(scene, &rect) >= rect.width * 0.8
    };
    let is_far_left = mark.full.right() <= scene.window_sides().0;
    if node.decorative
        || node.turned
        || is_far_left
        || scene.path(index, window).any(is_parked)
        || scene.is_in_carousel(index, window)
    {
        return None;
    }
    // What has been shifted may be on a surface that the user drags.
    let is_shifted = scene.path(index, window).any(|at| scene.style(at).transform == Some(Transform::Moved));
    let grade = |is_much: bool| Some(if is_much && !is_shifted { Severity::High } else { Severity::Medium });
    let size = scene.style(index).font_size;
    let on_page = mark.shown.intersection(&scene.picture);
    match mark.paint {
        Paint::Text
            if past < size * 0.4 || on_page.is_some_and(|part| part.width > size && !scene.shows_text(mark, &part)) =>
        {
            None
        }
        Paint::Text => grade(past > size * 2.0),
        Paint::Control if past > 4.0 => grade(past > mark.full.width / 2.0),
        Paint::Picture => {
            // Wide pictures are cropped on purpose, and ornaments are positioned to bleed off the page.
            let is_ornament = |at: usize| scene.style(at).is_out_of_flow() || scene.style(at).transform.is_some();
            let is_small = mark.full.width < scene.layout.viewport.width * 0.6;
            let is_meant = scene.path(index, window).any(is_ornament) || !is_small;
            (!is_meant && past > (mark.full.width / 10.0).max(6.0)).then_some(Severity::Low)
        }
        _ => None,
    }
}

/// The page scrolls sideways to nothing: a box that paints nothing is too wide.
fn empty_overflow(scene: &Scene) -> Option<Defect> {
    let range = Some(scroll_range(scene)).filter(|&range| range >= 8.0)?;
    let reaches_end = |&index: &usize| {
        let rect = scene.element(index).rect;
        let rect = Rect { height: rect.height.max(1.0), ..rect }.intersection(&scene.nodes[index].clip);
        rect.is_some_and(|rect| (excess(scene, &rect) - range).abs() <= SLACK)
    };
    let culprit = (0..scene.nodes.len()).find(reaches_end).unwrap_or(0);
    let rect = scene.element(culprit).rect;
    let rect = Rect { height: rect.height.max(8.0), ..rect };
    // What is above or below the picture is judged in the shot that shows it.
    scene.nearest_on_picture(&rect)?;
    let name = scene.layout.name(culprit);
    let defect = Defect::new(
        if range < 50.0 { Severity::Low } else { Severity::Medium },
        scene.layout.signature(culprit),
        format!("{name} passes the side of the viewport, so the page scrolls sideways"),
    )
    .at(culprit, rect)
    .with_symptom(SymptomKind::Scrolls, &[])
    .measured(format!("{range:.0} px beyond a viewport of {:.0} px", scene.layout.viewport.width))
    .advise(format!(
        "Look for a negative margin, a width of 100vw, or padding without `box-sizing: border-box` on {name}."
    ));
    Some(defect)
}
