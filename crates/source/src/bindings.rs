//! What a script tells its template about each name.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

/// How the template reaches a name that the script declares. Serialises to Vue's `BindingTypes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Binding {
    /// Returned from `data()`.
    Data,
    /// A declared prop.
    Props,
    /// A destructured prop under another name.
    PropsAliased,
    /// A `let`, which may hold a ref.
    SetupLet,
    /// A constant that is never a ref.
    SetupConst,
    /// A constant that is never a ref, but whose content changes.
    SetupReactiveConst,
    /// A constant that may be a ref.
    SetupMaybeRef,
    /// A constant that is always a ref.
    SetupRef,
    /// A computed property, method or injection.
    Options,
    /// A constant made of literals alone.
    LiteralConst,
}

impl Binding {
    /// Whether the value can never change.
    pub fn is_const(self) -> bool {
        matches!(self, Self::SetupConst | Self::LiteralConst)
    }

    /// Whether the name is a variable of `setup` that can hold a ref.
    pub fn may_be_ref(self) -> bool {
        matches!(self, Self::SetupLet | Self::SetupRef | Self::SetupMaybeRef)
    }
}

/// Every name that a script exposes to its template.
#[derive(Clone, Debug, Default)]
pub struct Bindings<'a> {
    /// The kind of each name.
    pub kinds: FxHashMap<&'a str, Binding>,
    /// The prop behind each [`Binding::PropsAliased`] name.
    pub prop_aliases: FxHashMap<&'a str, &'a str>,
    /// Whether the names come from an options object, where they cannot stand for components or directives.
    pub from_options: bool,
    /// The component's own `name` and the keys of its `components`, which Vue looks at before any global.
    pub local_components: Vec<&'a str>,
    /// Whether spreads, mixins or the like may add to `local_components` at run time.
    pub has_unknown_components: bool,
    /// Each variable such as `routeMap` that is no component, and the component `RouteMap` that shares its tag.
    pub namesakes: FxHashMap<&'a str, &'a str>,
    /// The [`Binding::SetupLet`] names that start with a literal, and so are taken to hold no ref.
    pub plain_lets: FxHashSet<&'a str>,
    /// The [`Binding::SetupRef`] names that start empty, and that the script fills once from an `import()`.
    pub lazy_refs: Vec<&'a str>,
    /// The keys of the component's `directives`.
    pub local_directives: Vec<&'a str>,
    /// Whether `directives` has more than `local_directives` shows.
    pub has_unknown_directives: bool,
}

impl Bindings<'_> {
    /// The kind of `name`, if the script declares it.
    #[inline]
    pub fn get(&self, name: &str) -> Option<Binding> {
        self.kinds.get(name).copied()
    }
}
