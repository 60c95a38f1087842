//! Pictures with boxes drawn on them. The boxes are SVG, since the policy allows no `style` attribute.

use maud::{Markup, html};

use super::{super::wording, Exhibits, pictures::Picture, views::View};
use crate::evidence::{Rect, text::count};

/// More boxes than this, of one issue on one picture, only hide the page.
const BOXES: usize = 40;

pub fn view_box(area: Rect) -> String {
    format!("{} {} {} {}", area.x, area.y, area.width, area.height)
}

/// Boxes in CSS pixels, outlined a little outside themselves so that their content stays readable.
pub fn outlines(boxes: impl IntoIterator<Item = Rect>, scale: f64, within: Rect) -> Markup {
    let path = |rect: Rect| {
        let Rect { x, y, width, height } = rect.grown(3.0).scaled(scale).intersection(&within.grown(-1.0))?;
        // Where something is missing, there is a line.
        Some(match rect.height > 0.0 {
            true => format!("M{x:.0} {y:.0}h{width:.0}v{height:.0}H{x:.0}z"),
            false => format!("M{x:.0} {:.0}h{width:.0}", y + height / 2.0),
        })
    };
    let path: String = boxes.into_iter().filter_map(path).take(BOXES).collect();
    html! { @if !path.is_empty() { path.halo d=(path) {} path.outline d=(path) {} } }
}

/// A picture, or what stands in for one that the report does not hold.
pub fn marked(
    picture: Option<&Picture>,
    description: &str,
    boxes: impl IntoIterator<Item = Rect>,
    scale: f64,
) -> Markup {
    let Some(picture) = picture else { return html! { span.picture.absent { "Open" } } };
    let outlines = outlines(boxes, scale, picture.area);
    let loading = (!picture.uri.starts_with("data:")).then_some("lazy");
    let image = html! {
        img loading=[loading] src=(picture.uri) alt=(description) width=(picture.holds.width) height=(picture.holds.height);
    };
    html! {
        span.picture {
            @if picture.holds == picture.area {
                (image)
            } @else {
                // Unlike SVG's own image, an img can wait to be loaded until it is near the window.
                svg.window viewBox=(view_box(picture.area)) {
                    foreignObject width=(picture.holds.width) height=(picture.holds.height) { (image) }
                }
            }
            @if !outlines.0.is_empty() {
                svg.marks viewBox=(view_box(picture.area)) preserveAspectRatio="none" aria-hidden="true" { (outlines) }
            }
        }
    }
}

/// A link that opens the viewer, or without script the file. `show` is a mode of the viewer or an issue to point at.
pub fn opener(view: &View, class: &str, show: Option<&str>, content: Markup) -> Markup {
    html! { a class=(class) href=(wording::address(view.file)) data-view=(view.anchor()) data-show=[show] { (content) } }
}

/// The top of a screenshot with its findings, and a caption.
pub fn tile(view: &View, caption: &str, exhibits: &Exhibits) -> Markup {
    let boxes = view.open_marks().flat_map(|(_, boxes)| boxes.iter().copied());
    let content = html! {
        (marked(exhibits.pictures.get(view.file, view.tile()), &format!("Screenshot of {}", view.title), boxes, view.scale()))
        span.small { (caption) }
        span.row {
            @if let Some(worst) = view.open_marks().map(|(issue, _)| issue.severity).max() {
                span.badge.(worst.to_string()) { (count(view.open_marks().count(), "finding")) }
            }
            @if let Some(change) = view.change { (super::changes::state(change.state)) }
        }
    };
    opener(view, "tile", None, content)
}
