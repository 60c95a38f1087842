//! Line icons on a grid of 16.

use maud::{Markup, Render, html};

use crate::evidence::Verdict;

#[derive(Clone, Copy)]
pub enum Icon {
    Check,
    Cross,
    Alert,
    Question,
    Left,
    Right,
    Scheme,
    Keyboard,
    Outside,
    Again,
    Zoom,
    List,
    Eye,
}

impl Icon {
    pub fn of(verdict: Option<Verdict>) -> Self {
        match verdict {
            Some(Verdict::Pass) => Self::Check,
            Some(Verdict::Warn) => Self::Alert,
            Some(Verdict::Fail) => Self::Cross,
            None => Self::Question,
        }
    }
}

impl Render for Icon {
    fn render(&self) -> Markup {
        let path = match self {
            Self::Check => "M3 8.5l3.3 3.3L13 4.8",
            Self::Cross => "M4 4l8 8M12 4l-8 8",
            Self::Alert => "M8 3v6.2M8 12.8v.1",
            Self::Question => "M5.3 5.6a2.7 2.7 0 1 1 4.2 2.2C8.6 8.4 8 8.8 8 9.8M8 13v.1",
            Self::Left => "M10 3L5 8l5 5",
            Self::Right => "M6 3l5 5-5 5",
            Self::Scheme => "M13.5 9.5a5.8 5.8 0 1 1-7-7 5.2 5.2 0 0 0 7 7z",
            Self::Keyboard => "M1.5 3.5h13v9h-13zM4.5 6.5h.1M8 6.5h.1M11.5 6.5h.1M5.5 9.7h5",
            Self::Outside => "M9.5 2.5h4v4M13.5 2.5l-6 6M12 10v3.5H2.5V4H6",
            Self::Again => "M13.2 9.5a5.4 5.4 0 1 1-.6-4.3M13.2 2v3.5H9.7",
            Self::Zoom => "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zM10.3 10.3l3.4 3.4M5 7h4M7 5v4",
            Self::List => "M2.5 4h11M2.5 8h11M2.5 12h7",
            Self::Eye => "M1.5 8C3 5 5.2 3.5 8 3.5S13 5 14.5 8C13 11 10.8 12.5 8 12.5S3 11 1.5 8zM8 8h.1",
        };
        html! { svg.icon viewBox="0 0 16 16" aria-hidden="true" { path d=(path) {} } }
    }
}
