//! Sorts the modifiers of `v-on` by what they do.

/// What the compiler knows of an event's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `keydown`, `keypress` or `keyup`.
    Keyboard,
    /// `click`
    Click,
    /// Any other name.
    Other,
    /// It is known only at run time, so `left` and `right` are both keys and mouse buttons.
    Unknown,
}

impl Event {
    /// The event of this name, without `on`.
    pub fn named(name: &str) -> Self {
        let is = |other| name.eq_ignore_ascii_case(other);
        match () {
            () if is("click") => Self::Click,
            () if is("keydown") || is("keypress") || is("keyup") => Self::Keyboard,
            () => Self::Other,
        }
    }

    /// Whether `modifier` goes to `withModifiers`.
    pub fn takes_as_guard(self, modifier: &str) -> bool {
        is_guard(modifier) || (matches!(modifier, "left" | "right") && self != Self::Keyboard)
    }

    /// Whether `modifier` goes to `withKeys`.
    pub fn takes_as_key(self, modifier: &str) -> bool {
        matches!(self, Self::Keyboard | Self::Unknown) && !is_guard(modifier) && !is_option(modifier)
    }
}

/// Whether `modifier` is an option of `addEventListener`.
pub fn is_option(modifier: &str) -> bool {
    matches!(modifier, "capture" | "once" | "passive")
}

fn is_guard(modifier: &str) -> bool {
    matches!(modifier, "alt" | "ctrl" | "exact" | "meta" | "middle" | "prevent" | "self" | "shift" | "stop")
}

/// The events that stand in for a click, since browsers fire none for the buttons among `modifiers`.
pub fn click_substitutes(modifiers: &[&str]) -> impl Iterator<Item = &'static str> {
    let buttons = [("right", "contextmenu"), ("middle", "mouseup")];
    buttons.into_iter().filter(|(button, _)| modifiers.contains(button)).map(|(_, event)| event)
}
