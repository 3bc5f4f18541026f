//! Follows what users' transforms have done to `context.components` and `context.directives`.

use super::{Components, Resolution};

impl Components<'_> {
    /// Whether a transform declares the variable of the component `tag`.
    pub(super) fn is_provided(&self, tag: &str) -> bool {
        self.edits.and_then(|edits| edits.components.as_ref()).is_some_and(|names| names.has_dropped(tag))
    }

    /// The same for the directive `name`.
    pub(super) fn is_directive_provided(&self, name: &str) -> bool {
        self.edits.and_then(|edits| edits.directives.as_ref()).is_some_and(|names| names.has_dropped(name))
    }

    /// Once the walk is over: adds the look-ups that the transforms added, and puts all in the order that they left.
    pub fn follow_edits(&mut self) {
        let Some(edits) = self.edits else { return };
        if let Some(names) = &edits.components {
            let mut found = std::mem::take(&mut self.named);
            for (name, is_own) in names.names() {
                let added = if is_own { Resolution::Itself } else { Resolution::Registered };
                self.named.insert(name, found.shift_remove(name).unwrap_or(added));
            }
            self.named.extend(found);
        }
        if let Some(names) = &edits.directives {
            let found = std::mem::take(&mut self.directives);
            self.directives.extend(names.names().map(|(name, _)| name).chain(found));
        }
    }
}
