//! `report.html`, which reads without script. A run's is one file that needs nothing else.

mod about;
mod changes;
mod cut;
mod figure;
mod filters;
mod findings;
mod fixes;
mod flows;
mod gallery;
mod overview;
mod pictures;
mod proofs;
mod review;
mod scorecard;
mod viewer;
mod views;
mod waivers;

use std::path::Path;

use maud::{Markup, html};

use self::{cut::Cut, pictures::Pictures, views::Views};
use super::{
    look::{self, Assets, Icon},
    wording,
};
use crate::evidence::{Manifest, Run, comparison::Comparison};

const ASSETS: Assets = Assets {
    styles: &[
        include_str!("style/overview.css"),
        include_str!("style/evidence.css"),
        include_str!("style/viewer.css"),
        include_str!("style/print.css"),
    ],
    scripts: &[
        include_str!("script/memory.js"),
        include_str!("script/page.js"),
        include_str!("script/findings.js"),
        include_str!("script/waivers.js"),
        include_str!("script/review.js"),
        include_str!("script/decided.js"),
        include_str!("script/shared.js"),
        include_str!("script/viewer.js"),
    ],
    // Pictures that are not within a report are files beside it. A page on a disk has no origin to be `'self'`.
    directives: "img-src data: 'self' file:; form-action 'none'",
};

/// The screenshots that a report can show, and the pictures that it holds of them.
struct Exhibits<'a> {
    views: Views<'a>,
    pictures: Pictures<'a>,
}

/// A part of the report with its own entry in the navigation.
struct Section {
    title: &'static str,
    count: Option<usize>,
    body: Markup,
}

pub fn run(run: &Run, manifest: &Manifest, folder: &Path) -> Markup {
    let views = Views::new(&run.issues, manifest, run.comparison.as_ref());
    let pictures =
        Pictures::embed(folder, fixes::wanted(run).chain(views.wanted(&run.issues)).collect(), pictures::CAP);
    let exhibits = Exhibits { views, pictures };
    let sections = [
        scorecard::section(run, &exhibits),
        findings::section(run, manifest, &exhibits),
        proofs::section(run, &exhibits),
        fixes::section(run, &exhibits),
        changes::section(Some(run), &exhibits),
        gallery::section(manifest, &exhibits),
        flows::section(&exhibits),
        Some(about::section(run, manifest, &exhibits)),
    ];
    let title = format!("{}: {}, run {}", wording::title(run), run.name, run.run);
    let sections = sections.into_iter().flatten().collect();
    let page = body(overview::of_run(run, manifest, &exhibits), sections, &exhibits);
    ASSETS.page(&title, html! { (page) (review::summary(run)) })
}

pub fn comparison(comparison: &Comparison, folder: &Path) -> Markup {
    let manifest = Manifest::default();
    let views = Views::new(&[], &manifest, Some(comparison));
    let crops = views.changes.iter().flat_map(|change| views.sides(change)).flatten();
    let whole = views.all.iter().flat_map(|view| view.files()).map(|file| (file, Cut::Whole));
    let pictures = Pictures::refer(folder, crops.chain(whole));
    let exhibits = Exhibits { views, pictures };
    let overview = html! { (overview::of_comparison(comparison)) (about::omissions(&exhibits.pictures)) };
    let sections = Vec::from_iter(changes::section(None, &exhibits));
    ASSETS.page("Comparison", body(overview, sections, &exhibits))
}

fn body(overview: Markup, sections: Vec<Section>, exhibits: &Exhibits) -> Markup {
    let count = |section: &Section| html! { @if let Some(count) = section.count { " " span.count { (count) } } };
    html! {
        header.bar {
            div.wrap.row {
                span.brand { (look::brand()) }
                nav aria-label="Sections" {
                    @for section in &sections {
                        a href={ "#" (section.title.to_lowercase()) } { (section.title) (count(section)) }
                    }
                }
                div.tools.push.scripted {
                    button #show-keys .square.quiet aria-label="Keyboard shortcuts" title="Keyboard shortcuts" { (Icon::Keyboard) }
                    button #scheme .square.quiet aria-label="Light or dark" title="Light or dark" { (Icon::Scheme) }
                }
            }
        }
        main.wrap {
            div.stack { (overview) }
            @for section in &sections {
                section.stack id=(section.title.to_lowercase()) {
                    h2 { (section.title) (count(section)) }
                    (section.body)
                }
            }
        }
        (about::keys())
        (viewer::dialog(exhibits))
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use sha2::{Digest, Sha256};

    use super::super::sample;
    use crate::evidence::{Image, Manifest, Run, Shot};

    #[test]
    fn a_run_with_nothing_captured_gives_its_reason_and_claims_no_clean_result() {
        let page = super::run(&sample::unfinished(), &Manifest::default(), Path::new("")).into_string();
        assert!(page.contains("The review did not finish") && page.contains("Nothing answered"));
        assert!(!page.contains("Nothing blocks"));
    }

    #[test]
    fn a_superseded_run_does_not_look_like_a_broken_one() {
        let error = Some(crate::base::Failure::new(crate::base::Reason::Superseded, "the spec changed"));
        let page =
            super::run(&Run { error, ..sample::unfinished() }, &Manifest::default(), Path::new("")).into_string();
        assert!(page.contains("<h1>Replaced by a newer run") && !page.contains("Mend the cause"));
    }

    #[test]
    fn an_escalated_pull_request_shows_why_its_fixes_and_the_line_at_fault() {
        let page = super::run(&sample::escalated(), &sample::manifest(), Path::new("")).into_string();
        for expected in ["Escalated after 2 reviews", "0 of 1 fixed", "shop/views.py:12", "KeyError: &lt;price&gt;"] {
            assert!(page.contains(expected), "{expected}");
        }
        assert!(!page.contains("javascript:"));
    }

    #[test]
    fn of_500_shots_those_that_the_cap_leaves_out_are_counted_and_linked() {
        let folder = tempfile::tempdir().unwrap();
        let noise = (0..u32::MAX).flat_map(|n| Sha256::digest(n.to_le_bytes())).take(64 * 64 * 4);
        let png = Image { width: 64, height: 64, rgba: noise.collect() }.to_png();
        let mut manifest = sample::manifest();
        let like = manifest.shots[0].clone();
        manifest.shots.extend((2..500).map(|n| Shot { id: n.to_string(), file: format!("{n}.png"), ..like.clone() }));
        manifest.shots.iter().for_each(|shot| fs::write(folder.path().join(&shot.file), &png).unwrap());

        let page = super::run(&sample::run(), &manifest, folder.path()).into_string();
        let (within, tiles) = (page.matches("data:image/png").count(), page.matches(r#"class="tile""#).count());
        assert!((1..500).contains(&within) && page.len() < 16_000_000, "{within} pictures, {} bytes", page.len());
        assert!(tiles == 500 && page.contains(&format!("{} pictures left out", 500 - within)));
        assert!(page.contains(r#"<script type="text/plain" id="picture-499.png">499.png</script>"#));
    }

    #[test]
    fn pictures_that_cannot_be_read_are_named_and_cost_no_finding() {
        let folder = tempfile::tempdir().unwrap();
        let page = super::run(&sample::run(), &sample::manifest(), folder.path()).into_string();
        assert!(page.contains("2 pictures could not be read") && page.contains(r#"id="VIS-003""#));
    }
}
