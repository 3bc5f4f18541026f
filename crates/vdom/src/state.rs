//! What transforms read and change, each part with one job. A transform names in its signature the parts that it uses.

use std::ops::Range;

use rustc_hash::FxHashMap;
use vuelo_source::{Binding, NameStack, Since};
use vuelo_template::assets::FileUrl;
use vuelo_template::backend::{Options, Target};
use vuelo_template::names::check_variables;
use vuelo_template::{Arena, Expr, Problems, ast};
use vuelo_transforms::{ChangedTree, ElementChange, UserChanges};

use crate::ir::{Build, Cache, CacheStyle, Constancy, Js, Origin};
use crate::transform::row_cache::{INSTANCE_CACHE, Rows};

/// What is given, and never changes.
pub struct Input<'a> {
    pub arena: Arena<'a>,
    pub source: &'a str,
    pub options: Options<'a>,
    /// What users' transforms have done.
    pub changed: Option<&'a ChangedTree<'a>>,
}

impl<'a> Input<'a> {
    pub fn new(
        arena: Arena<'a>,
        source: &'a str,
        mut options: Options<'a>,
        changed: Option<&'a ChangedTree<'a>>,
    ) -> Self {
        options.hoist_static &= options.target != Target::Server;
        options.cache_handlers &= options.target == Target::Client;
        Self { arena, source, options, changed }
    }

    pub fn on_server(&self) -> bool {
        self.options.target == Target::Server
    }

    /// Whether names are rewritten to reach their variables, rather than found through `with`.
    pub fn rewrites_names(&self) -> bool {
        self.options.target != Target::Function
    }

    pub fn binding(&self, name: &str) -> Option<Binding> {
        self.options.binding(name)
    }

    pub fn user_changes(&self) -> Option<&'a UserChanges> {
        Some(self.changed?.changes)
    }

    /// What users' transforms have done to `element`.
    #[inline]
    pub fn change(&self, element: &ast::Element) -> Option<&'a ElementChange<'a>> {
        self.changed?.change(element)
    }

    pub fn is_custom_element(&self, tag: &str) -> bool {
        self.options.custom_elements.iter().any(|custom| custom == tag)
    }

    /// Parses an expression that is not one of the template's.
    pub fn parse(&self, text: &'a str, problems: &mut Problems) -> &'a Expr<'a> {
        Expr::parse(self.arena, text, vuelo_source::span_in(self.source, text).unwrap_or_default(), problems)
    }
}

/// The `v-for`, `v-slot` and `v-once` around a node, and the variables that they declare.
#[derive(Default)]
pub struct Scopes<'a> {
    names: NameStack<'a>,
    /// Inside `with`, JavaScript itself tells the template's variables from the instance's.
    ignores_patterns: bool,
    pub for_depth: u32,
    pub slot_depth: u32,
    /// Where the props of each `v-slot` are among `names`, if a tag can name one.
    slot_props: Vec<Range<usize>>,
    tracks_slot_props: bool,
    pub in_once: bool,
}

/// What [`Scopes::leave`] goes back to.
#[must_use]
pub struct Outer(usize);

impl<'a> Scopes<'a> {
    pub fn new(input: &Input) -> Self {
        let tracks_slot_props = input.options.vue.has(Since::SlotPropsAsTags);
        Self { ignores_patterns: !input.rewrites_names(), tracks_slot_props, ..Self::default() }
    }

    /// Brings the variables of `patterns` into scope.
    #[inline]
    pub fn enter(&mut self, patterns: &[Option<&'a Expr<'a>>], problems: &mut Problems) -> Outer {
        let outer = Outer(self.names.len());
        if !self.ignores_patterns && patterns.iter().any(Option::is_some) {
            check_variables(patterns, problems);
            self.names.extend(patterns.iter().flatten().flat_map(|pattern| pattern.declared).copied());
        }
        outer
    }

    /// Like [`Self::enter`], for the props of a `v-slot`.
    pub fn enter_slot(&mut self, props: Option<&'a Expr<'a>>, problems: &mut Problems) -> Outer {
        let outer = self.enter(&[props], problems);
        if self.tracks_slot_props && self.names.len() > outer.0 {
            self.slot_props.push(outer.0..self.names.len());
        }
        outer
    }

    pub fn has_slot_props(&self) -> bool {
        !self.slot_props.is_empty()
    }

    /// Whether `name` is a slot's prop, and no loop has since declared it.
    pub fn is_slot_prop(&self, name: &str) -> bool {
        self.names.position(name).is_some_and(|at| self.slot_props.iter().any(|slot| slot.contains(&at)))
    }

    /// Brings variables of the generated code into scope.
    pub fn enter_generated(&mut self, names: impl IntoIterator<Item = &'a str>) -> Outer {
        let outer = Outer(self.names.len());
        self.names.extend(names);
        outer
    }

    pub fn leave(&mut self, outer: Outer) {
        self.names.truncate(outer.0);
        self.slot_props.pop_if(|slot| slot.end > outer.0);
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn has_variables(&self) -> bool {
        !self.names.is_empty()
    }

    /// Whether any word of `expr` is a variable in scope. Vue's `hasScopeRef` counts the `item` of `a.item` too.
    pub fn are_mentioned_by(&self, expr: &Expr) -> bool {
        self.has_variables() && expr.words().any(|word| self.contains(word))
    }
}

/// The constants at the top of the module.
pub struct Hoists<'a> {
    arena: Arena<'a>,
    pub values: Vec<Js<'a>>,
    /// The index of each URL among them.
    urls: FxHashMap<FileUrl<'a>, usize>,
}

impl<'a> Hoists<'a> {
    pub fn new(arena: Arena<'a>) -> Self {
        Self { arena, values: Vec::new(), urls: FxHashMap::default() }
    }

    /// Adds a constant, and gives its name.
    pub fn add(&mut self, value: Js<'a>, constancy: Constancy) -> Js<'a> {
        self.values.push(value);
        self.name(self.values.len() - 1, constancy)
    }

    /// Each URL is added once. Of two `<use href="./a.svg#b">`, Vue's `getImportsExpressionExp` lets only the second
    /// into static HTML, since `hoist` makes the first less constant.
    pub fn add_url(&mut self, url: FileUrl<'a>, value: Js<'a>) -> Js<'a> {
        if let Some(&index) = self.urls.get(&url) {
            return self.name(index, Constancy::Literal);
        }
        self.urls.insert(url, self.values.len());
        self.add(value, Constancy::Cacheable)
    }

    fn name(&self, index: usize, constancy: Constancy) -> Js<'a> {
        self.arena.derived(self.arena.numbered("_hoisted_", index + 1), constancy, Origin::Hoisted(index))
    }
}

/// Hands out the indexes of the instance's `_cache`.
pub struct CacheSlots<'a> {
    arena: Arena<'a>,
    taken: u32,
    /// The innermost loop around the node at hand.
    pub rows: Rows,
}

impl<'a> CacheSlots<'a> {
    pub fn new(arena: Arena<'a>) -> Self {
        Self { arena, taken: 0, rows: Rows::None }
    }

    pub fn take(&mut self) -> u32 {
        self.taken += 1;
        self.taken - 1
    }

    /// Keeps `value` in the next slot.
    pub fn store(&mut self, value: Js<'a>, style: CacheStyle) -> Js<'a> {
        let index = self.take();
        Js::Cache(self.arena.alloc(Cache { holder: INSTANCE_CACHE, index, value, style }))
    }
}

/// How many `_temp` variables the server's render function declares.
#[derive(Clone, Copy, Default)]
pub struct Temporaries(pub usize);

impl Temporaries {
    pub fn take<'a>(&mut self, arena: Arena<'a>) -> &'a str {
        self.0 += 1;
        arena.numbered("_temp", self.0 - 1)
    }
}
