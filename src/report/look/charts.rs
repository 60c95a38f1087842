//! Scores as small drawings.

use maud::{Markup, html};

/// A score out of 100 as a ring around its number.
pub fn ring(score: u8) -> Markup {
    html! {
        div.ring role="img" aria-label={ "Score: " (score) " out of 100" } {
            svg viewBox="0 0 40 40" {
                circle.track cx="20" cy="20" r="18" {}
                circle cx="20" cy="20" r="18" pathLength="100" stroke-dasharray={ (score) " 100" }
                    transform="rotate(-90 20 20)" {}
            }
            b { (score) }
        }
    }
}

/// Scores from the oldest to the latest, as a line. One score is no trend.
pub fn trend(scores: &[u8]) -> Markup {
    const WIDTH: f64 = 120.0;
    const HEIGHT: f64 = 36.0;
    const MARGIN: f64 = 4.0;
    // Without a least span, a change of one point would look like a collapse.
    const LEAST_SPAN: f64 = 20.0;

    let (Some(&low), Some(&high), 2..) = (scores.iter().min(), scores.iter().max(), scores.len()) else {
        return html! {};
    };
    let (middle, span) = (f64::midpoint(low.into(), high.into()), f64::from(high - low).max(LEAST_SPAN));
    let x = |index: usize| MARGIN + (WIDTH - 2.0 * MARGIN) * index as f64 / (scores.len() - 1) as f64;
    let y = |score: u8| HEIGHT / 2.0 - (f64::from(score) - middle) / span * (HEIGHT - 2.0 * MARGIN);
    let points: Vec<_> =
        scores.iter().enumerate().map(|(at, &score)| format!("{:.1},{:.1}", x(at), y(score))).collect();
    let (line, last) = (points.join(" "), &points[points.len() - 1]);
    let spoken: Vec<_> = scores.iter().map(u8::to_string).collect();
    html! {
        svg.trend viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" {
            title { "Scores, oldest first: " (spoken.join(", ")) }
            polygon points={ (MARGIN) "," (HEIGHT) " " (line) " " (WIDTH - MARGIN) "," (HEIGHT) } {}
            polyline points=(line) {}
            path d={ "M" (last) "h0" } {}
        }
    }
}
