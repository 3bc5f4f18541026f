//! The names that a template leaves for its caller to import, so that no compile has to wait for a resolver.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_source::Bindings;
use vuelo_source::text::{camelize, pascalize};

use crate::components::asset_variable;
use crate::expression::Usage;
use crate::{Arena, OrderedMap, OrderedSet};

/// What the caller offers to import.
#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[serde(default)]
pub struct AutoImport {
    /// The component of any tag that nothing else explains.
    pub tags: bool,
    /// Likewise any directive.
    pub directives: bool,
    /// Variables, so it wants to know the free ones.
    pub variables: bool,
    /// The tags, and the directives with their `v-`, that it has no import for.
    pub declined: Vec<String>,
    /// The template's variables that it has an import for.
    pub supplied: Vec<String>,
}

/// What a template left open, in the order of first use.
#[derive(Debug, Default)]
pub struct Open {
    /// Each tag, and the variable that the caller must declare for it.
    pub tags: OrderedMap<String, String>,
    /// Each directive without its `v-`, and its variable.
    pub directives: OrderedMap<String, String>,
    /// The names in expressions that the component does not declare.
    pub variables: OrderedSet<String>,
}

/// A back end asks this before it falls back on a look-up at run time.
#[derive(Debug)]
pub struct OpenNames<'a> {
    offer: &'a AutoImport,
    open: RefCell<Open>,
}

impl<'a> OpenNames<'a> {
    /// Nothing is open yet.
    pub fn new(offer: &'a AutoImport) -> Self {
        Self { offer, open: RefCell::default() }
    }

    /// Whether the caller declares the [`asset_variable`] of `prefix` and `tag`.
    pub fn takes_tag(&self, tag: &str, prefix: &str, arena: Arena) -> bool {
        let takes = self.offer.tags && !self.offer.declined.iter().any(|declined| declined == tag);
        if takes {
            self.open.borrow_mut().tags.insert(tag.to_owned(), asset_variable(arena, prefix, tag).to_owned());
        }
        takes
    }

    /// Whether the caller declares the [`asset_variable`] of `prefix` and `name`, which has no `v-`.
    pub fn takes_directive(&self, name: &str, prefix: &str, bindings: Option<&Bindings>, arena: Arena) -> bool {
        let locals = bindings.map_or(&[][..], |bindings| &bindings.local_directives);
        let takes = self.offer.directives
            && !self.offer.declined.iter().any(|declined| declined.strip_prefix("v-") == Some(name))
            && !is_among(name, locals);
        if takes {
            let variable = asset_variable(arena, prefix, name);
            self.open.borrow_mut().directives.insert(name.to_owned(), variable.to_owned());
        }
        takes
    }

    /// What goes before `name`, which has no binding, if the caller imports it: `_auto_name(instance).`. That function
    /// gives the instance where it has the name, and else an object with the import.
    pub fn holder<'b>(&self, name: &str, usage: Usage, instance: &str, arena: Arena<'b>) -> Option<&'b str> {
        if self.offer.variables {
            self.open.borrow_mut().variables.insert(name.to_owned());
        }
        let is_supplied = self.offer.supplied.iter().any(|supplied| supplied == name);
        let (before, after) = if usage == Usage::Constructed { ("(_auto_", ")).") } else { ("_auto_", ").") };
        is_supplied.then(|| arena.concat([before, name, "(", instance, after]))
    }

    /// All that has been left open.
    pub fn take(&self) -> Open {
        self.open.take()
    }
}

/// Whether Vue finds `name` among those that a component registers, in any of its spellings.
pub fn is_among(name: &str, registered: &[&str]) -> bool {
    [name.into(), camelize(name), pascalize(name)].iter().any(|name| registered.contains(&&**name))
}
