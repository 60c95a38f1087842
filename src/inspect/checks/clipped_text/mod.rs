//! Text cut off by a box that hides its overflow, with nothing to say that there is more.

mod unseen;

use std::{iter::successors, sync::LazyLock};

use regex::Regex;

use crate::{
    evidence::{
        Rect, Severity,
        page::{Overflow, SymptomKind},
    },
    inspect::{
        defect::Defect,
        scene::{Mark, Paint, SLACK, Scene},
        wording::pattern,
    },
};

static EXPANDS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(?:(?:read|show|see|view) (?:more|all|full)|expand|continue reading)|^more\b"));

const GROW: &str = "Use min-height in place of height, or `line-clamp` if it is meant to be shortened.";

pub fn check(scene: &Scene) -> Vec<Defect> {
    let cut = scene.paragraphs().filter_map(|lines| clipped(scene, lines));
    let unseen = (0..scene.nodes.len()).filter_map(|at| unseen::below(scene, at).or_else(|| unseen::beside(scene, at)));
    cut.chain(unseen).collect()
}

fn clipped(scene: &Scene, lines: &[Mark]) -> Option<Defect> {
    let index = lines[0].element;
    let (element, node, size) = (scene.element(index), &scene.nodes[index], scene.style(index).font_size);
    let is_typed_in = element.tag == "select"
        || (element.tag == "input" && !matches!(element.attribute("type"), "submit" | "button" | "reset"));
    if node.turned || node.decorative || is_typed_in || !element.text.contains(char::is_alphanumeric) {
        return None;
    }
    let cutters = successors(Some(index), |&at| scene.nodes[at].holder).filter(|&at| scene.nodes[at].clips);
    for cutter in cutters {
        let (style, edge) = (scene.style(cutter), scene.element(cutter).rect);
        let across =
            lines.iter().map(|line| (edge.x - line.full.x).max(line.full.right() - edge.right())).fold(0.0, f64::max);
        let through =
            lines.iter().map(|line| (edge.y - line.full.y).max(line.full.bottom() - edge.bottom())).fold(0.0, f64::max);
        let below = element.lines.iter().filter(|line| line.y + line.height * 0.3 >= edge.bottom()).count();
        let is_announced = style.ellipsis && !style.display.ends_with("flex");
        let cut_across = style.overflow_x == Overflow::Hidden && across > (size * 0.4).max(SLACK) && !is_announced;
        let cut_down = style.overflow_y == Overflow::Hidden
            && (through > (size * 0.22).max(SLACK) || below > 0)
            && !style.line_clamp;
        // At the side of the window it is the page that overflows.
        let is_at_side = scene.spans_window(cutter)
            || (scene.is_page_pane(cutter) && lines.iter().all(|line| line.full.x >= edge.x));
        let cut_across = cut_across && (cutter == index || !is_at_side);
        if !cut_across && !cut_down {
            if style.scrolls() || style.ellipsis || style.line_clamp {
                return None;
            }
            continue;
        }
        let seen = lines.iter().find(|line| line.shown != line.full).unwrap_or(&lines[lines.len() - 1]);
        if style.shaped
            || scene.is_in_carousel(index, cutter)
            || is_faded(scene, seen, cutter)
            || can_expand(scene, cutter)
            || !scene.shows_text(seen, &seen.shown)
        {
            return None;
        }
        let is_alone = scene.marks_in(edge).filter(|mark| mark.paint == Paint::Text).count() == 1;
        let (measurement, is_much, advice) = match () {
            () if cut_across => (
                format!("{across:.0} px of the line is hidden"),
                (across > seen.full.width * 0.5 && is_alone)
                    || (across > size.max(seen.full.width / 4.0) && is_in_control(scene, index, cutter)),
                "Let it wrap or widen the box. If it is meant to be shortened, add `text-overflow: ellipsis`.",
            ),
            () if through > size * 0.22 => {
                (format!("a line is cut through, by {through:.0} px"), through > size * 0.4 && is_alone, GROW)
            }
            () => (format!("{below} of {} lines are hidden", element.lines.len()), false, GROW),
        };
        let layout = scene.layout;
        let shown: Rect = lines.iter().fold(seen.shown, |all, line| all.union(&line.shown));
        let severity = if is_much { Severity::High } else { Severity::Medium };
        let defect =
            Defect::new(severity, layout.signature(cutter), format!("Text is cut off: {}", layout.describe(index)))
                .at(index, shown)
                .with_symptom(SymptomKind::Cut, &[index])
                .measured(measurement)
                .advise(format!("{} hides its overflow. {advice}", layout.name(cutter)));
        return Some(defect);
    }
    None
}

fn is_in_control(scene: &Scene, index: usize, cutter: usize) -> bool {
    scene.path(index, cutter).any(|at| scene.element(at).control)
}

/// A gradient over the cut says that there is more.
fn is_faded(scene: &Scene, line: &Mark, cutter: usize) -> bool {
    let area = line.shown.union(&Rect { y: scene.element(cutter).rect.bottom() - 2.0, height: 1.0, ..line.shown });
    let mut over = scene.marks_in(area).filter(|mark| mark.paint == Paint::Box && scene.is_above(mark, line));
    over.any(|mark| scene.style(mark.element).background_image)
}

/// So does a "Read more" beside it.
fn can_expand(scene: &Scene, cutter: usize) -> bool {
    let edge = scene.element(cutter).rect;
    let mut near = scene.marks_in(Rect { y: edge.bottom() - 32.0, height: 96.0, ..edge });
    near.any(|mark| {
        let element = scene.element(mark.element);
        element.text.len() < 30 && EXPANDS.is_match(&element.text) && !scene.layout.holds(cutter, mark.element)
    })
}
