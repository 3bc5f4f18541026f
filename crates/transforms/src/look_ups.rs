//! Follows what users' transforms have done to `context.components` and `context.directives`.

use serde::Deserialize;
use ts_rs::TS;
use vuelo_template::Arena;
use vuelo_template::components::{Components, Resolution};

use crate::UserChanges;

/// `context.components` or `context.directives`.
#[derive(Debug, Deserialize, TS)]
pub struct LookUps {
    /// What it holds in the end. A component that may be the file's own has `__self` after its name.
    kept: Vec<String>,
    /// Every name that it has held.
    seen: Vec<String>,
}

impl LookUps {
    /// The names that a transform has taken out, and whose variables it therefore declares itself.
    fn dropped<'a>(&'a self, arena: Arena<'a>) -> &'a [&'a str] {
        arena.collect(self.seen.iter().map(String::as_str).filter(|&seen| !self.names().any(|(kept, _)| kept == seen)))
    }

    /// Each name that is kept, and whether it may be the file's own.
    fn names(&self) -> impl Iterator<Item = (&str, bool)> {
        self.kept.iter().map(|name| name.strip_suffix("__self").map_or((&**name, false), |name| (name, true)))
    }
}

impl UserChanges {
    /// Before the walk: tells `components` which variables the transforms declare themselves.
    pub fn drop_look_ups<'a>(&'a self, components: &mut Components<'a>, arena: Arena<'a>) {
        components.declared_tags = self.components.as_ref().map_or(&[], |names| names.dropped(arena));
        components.declared_directives = self.directives.as_ref().map_or(&[], |names| names.dropped(arena));
    }

    /// After the walk: adds the look-ups that the transforms added, and puts all in the order that they left.
    pub fn add_look_ups<'a>(&'a self, components: &mut Components<'a>) {
        if let Some(names) = &self.components {
            let mut found = std::mem::take(&mut components.named);
            for (name, is_own) in names.names() {
                let added = if is_own { Resolution::Itself } else { Resolution::Registered };
                components.named.insert(name, found.shift_remove(name).unwrap_or(added));
            }
            components.named.extend(found);
        }
        if let Some(names) = &self.directives {
            let found = std::mem::take(&mut components.directives);
            components.directives.extend(names.names().map(|(name, _)| name).chain(found));
        }
    }
}
