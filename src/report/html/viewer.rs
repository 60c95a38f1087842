//! The full-size viewer. Each screenshot waits in a template, and each picture as text, until it is opened.

use maud::{Markup, PreEscaped, html};

use super::{
    super::{
        look::{self, Icon},
        wording,
    },
    Exhibits,
    cut::Cut,
    figure, flows, review,
    views::View,
};
use crate::evidence::{Issue, Rect, comparison::ShotChange};

/// The ways to show a change, with their labels.
pub const COMPARISONS: [(&str, &str); 3] =
    [("slider", "Slider"), ("sides", "Side by side"), ("regions", "Highlighted")];

pub fn dialog(exhibits: &Exhibits) -> Markup {
    let files = wording::distinct(exhibits.views.all.iter().flat_map(View::files));
    html! {
        dialog #viewer aria-labelledby="viewer-title" {
            div.row.head {
                h2 #viewer-title .grow { "Screenshot" }
                div.row.modes role="group" aria-label="What to show" {
                    button data-mode="findings" { "Findings" }
                    @for (mode, label) in COMPARISONS { button data-mode=(mode) { (label) } }
                }
                div.row {
                    button.square data-zoom aria-label="Zoom" title="Zoom" { (Icon::Zoom) }
                    button.square data-notes aria-label="Notes" aria-pressed="false" { (Icon::List) }
                    button.square data-step="-1" aria-label="Previous screenshot" { (Icon::Left) }
                    button.square data-step="1" aria-label="Next screenshot" { (Icon::Right) }
                    button.square data-close aria-label="Close" { (Icon::Cross) }
                }
            }
            div #viewer-body {}
            (review::bar())
        }
        @for view in &exhibits.views.all { (template(view, exhibits)) }
        @for file in files {
            @if let Some(picture) = exhibits.pictures.get(file, Cut::Whole) {
                script type="text/plain" id=(picture_id(file)) { (PreEscaped(&picture.uri)) }
            }
        }
    }
}

/// What the viewer calls the marks of a shot's region.
pub fn region_key(index: usize) -> String {
    format!("region-{index}")
}

fn picture_id(file: &str) -> String {
    format!("picture-{}", wording::address(file))
}

fn template(view: &View, exhibits: &Exhibits) -> Markup {
    let stage = Stage { view, exhibits };
    let marks = |area| stage.marks(placed(view).map(|(issue, boxes)| (issue.id.clone(), boxes.to_vec())), area);
    html! {
        template id=(view.anchor()) data-title=(view.name()) {
            div.stage tabindex="0" role="group" aria-label="Screenshot" {
                div data-pane="findings" { (stage.canvas(view.file, None, marks)) }
                @if let Some(change) = view.change { (stage.comparisons(change)) }
            }
            div.notes.stack tabindex="0" role="group" aria-label="About this screenshot" { (notes(view)) }
        }
    }
}

/// The issues that have a place on the picture, and so a number.
fn placed<'v, 'a>(view: &'v View<'a>) -> impl Iterator<Item = &'v (&'a Issue, Vec<Rect>)> {
    view.marks.iter().filter(|(_, boxes)| !boxes.is_empty())
}

struct Stage<'a> {
    view: &'a View<'a>,
    exhibits: &'a Exhibits<'a>,
}

impl Stage<'_> {
    fn area(&self, file: &str) -> Option<Rect> {
        self.exhibits.pictures.get(file, Cut::Whole).map(|picture| picture.area)
    }

    /// `file` at its size on screen, in a `frame` that makes two pictures shrink alike.
    fn canvas(&self, file: &str, frame: Option<Rect>, marks: impl Fn(Rect) -> Markup) -> Markup {
        let absent = |hidden: bool| {
            html! {
                p.callout.note hidden[hidden] { "This picture is not within the report. " a href=(wording::address(file)) { "Open " (file) } }
            }
        };
        let Some(area) = self.area(file) else { return absent(false) };
        let frame = frame.unwrap_or(area);
        html! {
            svg.canvas viewBox=(figure::view_box(frame)) width=(frame.width / self.view.scale()) role="img"
                aria-label=(self.view.name()) {
                image data-picture=(picture_id(file)) width=(area.width) height=(area.height) {}
                (marks(area))
            }
            @if self.exhibits.pictures.left_out.contains(&file) { (absent(true)) }
        }
    }

    /// The boxes of each key, and the numbers by which the notes refer to them.
    fn marks(&self, marks: impl Iterator<Item = (String, Vec<Rect>)>, area: Rect) -> Markup {
        const RADIUS: f64 = 11.0;
        let scale = self.view.scale();
        let radius = RADIUS * scale;
        let corner = |start: f64, limit: f64| (start * scale - radius).min(limit - radius).max(radius);
        let mut taken: Vec<(f64, f64)> = Vec::new();
        // A number moves down until it covers no other.
        let mut place = |first: &Rect| {
            let (x, mut y) = (corner(first.x, area.width), corner(first.y, area.height));
            while y + 3.0 * radius < area.height && taken.iter().any(|at| (at.0 - x).hypot(at.1 - y) < 2.0 * radius) {
                y += radius;
            }
            taken.push((x, y));
            format!("translate({x:.0} {y:.0}) scale({scale})")
        };
        html! {
            @for (index, (key, boxes)) in marks.enumerate() {
                @if let Some(first) = boxes.first() {
                    g data-mark=(key) {
                        (figure::outlines(boxes.iter().copied(), scale, area))
                        g transform=(place(first)) { circle r=(RADIUS) {} text { (index + 1) } }
                    }
                }
            }
        }
    }

    fn comparisons(&self, change: &ShotChange) -> Markup {
        let (Some(before), Some(after)) = (&change.before, &change.after) else { return html! {} };
        let frame = self.area(before).zip(self.area(after)).map(|(before, after)| before.union(&after));
        let marked = |file, side: usize, frame| {
            let boxes = change.regions.iter().map(|region| Vec::from_iter(region.places()[side]));
            self.canvas(file, frame, |area| {
                self.marks(boxes.clone().enumerate().map(|(at, boxes)| (region_key(at), boxes)), area)
            })
        };
        html! {
            @if frame.is_some() {
                div data-pane="slider" {
                    div.guide {
                        label.handle {
                            span { "Only after" }
                            input type="range" value="50" aria-label="How much of the earlier picture shows";
                            span { "Only before" }
                        }
                        div.halves aria-hidden="true" { span { b { "Before" } } span { b { "After" } } }
                    }
                    div.layers { div { (marked(after, 1, frame)) } div { (self.canvas(before, frame, |_| html! {})) } }
                }
            }
            div data-pane="sides" {
                figure { figcaption { "Before" } (marked(before, 0, frame)) }
                figure { figcaption { "After" } (marked(after, 1, frame)) }
            }
            div data-pane="regions" { (marked(change.diff.as_ref().unwrap_or(after), 1, None)) }
        }
    }
}

fn notes(view: &View) -> Markup {
    let regions = view.change.map_or(&[][..], |change| &change.regions);
    let errors = view.own_shot().map(flows::errors).unwrap_or_default();
    let point = |key: &str, index: usize| {
        html! { button.pin data-point=(key) aria-label={ "Point at number " (index + 1) } { (index + 1) } }
    };
    html! {
        @if !regions.is_empty() {
            h3 { "What changed" }
            ul.lines.small {
                @for (index, region) in regions.iter().enumerate() {
                    li { (point(&region_key(index), index)) span.grow { (region.explanation) } }
                }
            }
        }
        @if !view.marks.is_empty() {
            h3 { "Findings" }
            ul.lines.small {
                @for (issue, _) in &view.marks {
                    li {
                        @if let Some(index) = placed(view).position(|(other, _)| other.id == issue.id) { (point(&issue.id, index)) }
                        div.grow {
                            p.row { (look::severity(issue.severity)) a href={ "#" (issue.id) } { (issue.id) } span.soft { (issue.standing) } }
                            p { (look::prose(&issue.description)) }
                        }
                    }
                }
            }
        }
        @if !errors.is_empty() {
            h3 { "Errors" }
            @for error in errors { samp.callout.bad { (error) } }
        }
        h3 { "Screenshot" }
        dl.rows.small {
            @if let Some(shot) = view.own_shot() {
                dt { "Address" } dd { (shot.url) }
                dt { "Viewport" } dd { (shot.viewport.width) " × " (shot.viewport.height) }
                @if let Some(action) = &shot.action { dt { "Step" } dd { (action.description) } }
            }
            dt { "File" } dd { a href=(wording::address(view.file)) { (view.file) } }
        }
    }
}
