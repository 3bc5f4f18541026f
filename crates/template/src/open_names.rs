//! The names that a template leaves open, which the plugin's auto-imports may supply.

use std::cell::RefCell;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use ts_rs::TS;
use vuelo_source::text::{camelize, pascalize};
use vuelo_source::{Bindings, Span};

use crate::components::asset_variable;
use crate::expression::Usage;
use crate::{Arena, OrderedMap, OrderedSet};

/// The kinds of names that the plugin may have an import for.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct ImportKinds {
    /// The component of a tag that nothing else explains.
    pub tags: bool,
    /// Likewise a directive.
    pub directives: bool,
    /// Free variables.
    pub variables: bool,
}

/// The names that the plugin has an import for.
#[derive(Debug, Default)]
pub struct Supplied<'a> {
    /// As they are written.
    pub tags: FxHashSet<&'a str>,
    /// The tags that name the file itself, as `<Tree>` does in `Tree/index.vue`.
    pub own_tags: FxHashSet<&'a str>,
    /// Without their `v-`.
    pub directives: FxHashSet<&'a str>,
    /// Those of the template's expressions.
    pub variables: FxHashSet<&'a str>,
}

/// Names that the module must import, in the order of first use.
#[derive(Debug, Default)]
pub struct Open {
    /// Each tag, and the variable that holds its component.
    pub tags: OrderedMap<String, String>,
    /// Where an element first has each of those tags.
    pub places: OrderedMap<String, Span>,
    /// Each directive without its `v-`, and its variable.
    pub directives: OrderedMap<String, String>,
    /// The names in expressions that the component does not declare.
    pub variables: OrderedSet<String>,
}

/// A back end asks this before it falls back on a look-up at run time.
#[derive(Debug)]
pub struct OpenNames<'a> {
    /// What it takes.
    pub kinds: ImportKinds,
    supplied: Option<Supplied<'a>>,
    open: RefCell<Open>,
}

impl<'a> OpenNames<'a> {
    /// Until it is known what is `supplied`, it takes every name of these kinds, and so lists what to ask for.
    pub fn new(kinds: ImportKinds, supplied: Option<Supplied<'a>>) -> Self {
        Self { kinds, supplied, open: RefCell::default() }
    }

    /// Whether an import declares `variable` for `tag`.
    pub fn takes_tag(&self, tag: &str, variable: &str) -> bool {
        let takes = self.kinds.tags && self.supplied.as_ref().is_none_or(|supplied| supplied.tags.contains(tag));
        if takes {
            self.open.borrow_mut().tags.insert(tag.to_owned(), variable.to_owned());
        }
        takes
    }

    /// Notes where `tag` stands, for a message about it.
    pub fn place_tag(&self, tag: &str, span: Span) {
        let mut open = self.open.borrow_mut();
        if self.supplied.is_none() && open.tags.contains_key(tag) {
            open.places.entry(tag.to_owned()).or_insert(span);
        }
    }

    /// Whether it is known that there is an import for `tag`.
    pub fn supplies_tag(&self, tag: &str) -> bool {
        self.supplied.as_ref().is_some_and(|supplied| supplied.tags.contains(tag))
    }

    /// Whether it is known that `tag` names the file itself.
    pub fn is_own_tag(&self, tag: &str) -> bool {
        self.supplied.as_ref().is_some_and(|supplied| supplied.own_tags.contains(tag))
    }

    /// Whether an import declares the [`asset_variable`] of `prefix` and `name`, which has no `v-`.
    pub fn takes_directive(&self, name: &str, prefix: &str, bindings: Option<&Bindings>, arena: Arena) -> bool {
        let locals = bindings.map_or(&[][..], |bindings| &bindings.local_directives);
        let takes = self.kinds.directives
            && self.supplied.as_ref().is_none_or(|supplied| supplied.directives.contains(name))
            && !is_among(name, locals);
        if takes {
            let variable = asset_variable(arena, prefix, name);
            self.open.borrow_mut().directives.insert(name.to_owned(), variable.to_owned());
        }
        takes
    }

    /// Whether there is an import for the variable `name`, which has no binding.
    pub fn takes_variable(&self, name: &str) -> bool {
        let takes =
            self.kinds.variables && self.supplied.as_ref().is_none_or(|supplied| supplied.variables.contains(name));
        if takes {
            self.open.borrow_mut().variables.insert(name.to_owned());
        }
        takes
    }

    /// What goes before `name`, which has no binding, if it is imported: `_auto_name(instance).`. That function gives
    /// the instance where it has the name, and else an object with the import.
    pub fn holder<'b>(&self, name: &str, usage: Usage, instance: &str, arena: Arena<'b>) -> Option<&'b str> {
        let (before, after) = if usage == Usage::Constructed { ("(_auto_", ")).") } else { ("_auto_", ").") };
        self.takes_variable(name).then(|| arena.concat([before, name, "(", instance, after]))
    }

    /// All that it has taken.
    pub fn take(&self) -> Open {
        self.open.take()
    }
}

/// Whether Vue finds `name` among those that a component registers, in any of its spellings.
pub fn is_among(name: &str, registered: &[&str]) -> bool {
    [name.into(), camelize(name), pascalize(name)].iter().any(|name| registered.contains(&&**name))
}
