//! Every page at every viewport.

use maud::html;

use super::{super::wording, Exhibits, Section, figure};
use crate::evidence::Manifest;

pub fn section(manifest: &Manifest, exhibits: &Exhibits) -> Option<Section> {
    let shots = || manifest.shots.iter().filter(|shot| shot.flow.is_none());
    let pages = wording::distinct(shots().map(|shot| &shot.page));
    let body = html! {
        div.pairs {
            @for &page in &pages {
                @let shots: Vec<_> = shots().filter(|shot| shot.page == *page).collect();
                @let described = manifest.pages.iter().find(|info| info.name == *page);
                article.card.padded.stack {
                    div {
                        div.row { h3 { (page) } span.small.soft { (shots[0].url.strip_prefix(manifest.target.trim_end_matches('/')).unwrap_or(&shots[0].url)) } }
                        @if let Some(description) = described.and_then(|info| info.description.as_ref()) {
                            p.small.soft { (description) }
                        }
                    }
                    div.tiles {
                        @for view in shots.iter().filter_map(|shot| exhibits.views.of_shot(&shot.id)) {
                            (figure::tile(view, &view.variant, exhibits))
                        }
                    }
                }
            }
        }
    };
    (!pages.is_empty()).then_some(Section { title: "Pages", count: Some(pages.len()), body })
}
