//! What exploring a page found. Elements are referred to by their index in the layout of the shot's evidence.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most states that are kept of one page, at one viewport and in one colour scheme.
pub const MAX_STATES: usize = 8;

/// A menu, tab, disclosure or dialog that was opened for a shot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OpenState {
    /// Such as `with the menu 'Account' open`.
    pub name: String,
    /// The id of the first shot of the same page, before anything was opened.
    pub closed_shot: String,
    /// The outermost elements that appeared.
    pub opened: Vec<usize>,
    /// Whether the page may be waiting for a blocked request. The shot then has no console errors or failed requests.
    pub blocked: bool,
}

/// What pressing Tab through a page showed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct KeyboardWalk {
    /// Whether the focus went all the way round the page.
    pub complete: bool,
    pub traps: Vec<Trap>,
    pub hidden: Vec<HiddenFocus>,
    pub mouse_only: Vec<MouseOnly>,
}

/// Controls that Tab does not leave, even after Escape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Trap {
    /// The first of them.
    pub element: usize,
    /// How many there are.
    pub stops: usize,
    /// Whether Shift+Tab leaves them.
    pub leaves_backwards: bool,
    /// Whether it is an editor or a grid, which may use Tab for its own ends.
    pub editor: bool,
}

/// A control that could not be seen while it had the focus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HiddenFocus {
    pub element: usize,
    pub how: Concealment,
    /// What covers it, clips it, or is transparent or off screen with it.
    pub by: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Concealment {
    Transparent,
    Clipped,
    OffScreen,
    Covered,
}

/// Something that answers a click, and that the keyboard cannot reach.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MouseOnly {
    pub element: usize,
    /// Whether its markup says that it is a control, and nothing beside it seems to stand in for it.
    pub declared: bool,
}
