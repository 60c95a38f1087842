//! A persona's own way of scoring, beside the 0 to 100 that all give.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// The score as a percentage.
    Percent,
    /// How many checks are partial and how many missing.
    Gaps,
    /// A letter, and how many jargon terms are on the screens.
    Grade,
    /// How many critical findings check out.
    Critical,
    /// From 1 to 5.
    Stars,
    /// How many checks are met, out of all.
    Accepted,
}

impl Scale {
    /// Tells the model which fields of its reply make up the rating.
    pub fn instruction(self) -> &'static str {
        match self {
            Self::Percent => "Your score is reported as a percentage. Leave `checks` empty.",
            Self::Gaps => {
                "List in `checks` each thing that you checked on these screens; the partial and missing ones are counted."
            }
            Self::Grade => {
                "`level` is your grade: 5 for A, 4 for B, 3 for C, 2 for D, 1 for F. Fill `jargon`. Leave `checks` empty."
            }
            Self::Critical => "Your critical findings are counted. Leave `checks` empty.",
            Self::Stars => "`level` is your rating from 1 to 5. Leave `checks` empty.",
            Self::Accepted => "List in `checks` each path or screen that you judged; `met` means that you accept it.",
        }
    }
}
