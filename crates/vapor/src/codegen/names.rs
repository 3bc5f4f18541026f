//! The names that generated code declares, none of which may hide a name of the script, and the names that are in scope.

use rustc_hash::{FxHashMap, FxHashSet};
use vuelo_source::Bindings;
use vuelo_template::Arena;

use crate::helpers::Helper;
use crate::value::Code;

/// A part of what a name in scope stands for.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Text(&'a str),
    Helper(Helper),
    /// A default value or a computed key of a pattern, whose own names are rewritten at each use.
    Code(&'a Code<'a>),
}

/// The variables of loops and slots, and the locals of the effect being printed.
#[derive(Default)]
pub struct Scope<'a> {
    current: FxHashMap<&'a str, &'a [Piece<'a>]>,
    /// Each name that was added, and what it has hidden.
    added: Vec<(&'a str, Option<&'a [Piece<'a>]>)>,
    /// How many loops and slot patterns are open, which numbers their parameters.
    pub level: usize,
    /// Whether this is the content of a component's slot.
    pub in_slot: bool,
}

impl<'a> Scope<'a> {
    #[inline]
    pub fn get(&self, name: &str) -> Option<&'a [Piece<'a>]> {
        self.current.get(name).copied()
    }

    /// With no pieces, the name stands for itself.
    pub fn add(&mut self, name: &'a str, pieces: &'a [Piece<'a>]) {
        self.added.push((name, self.current.insert(name, pieces)));
    }

    pub fn len(&self) -> usize {
        self.added.len()
    }

    pub fn truncate(&mut self, length: usize) {
        for (name, hidden) in self.added.drain(length..).rev() {
            match hidden {
                Some(pieces) => self.current.insert(name, pieces),
                None => self.current.remove(name),
            };
        }
    }
}

pub struct Names<'a> {
    arena: Arena<'a>,
    bindings: Option<&'a Bindings<'a>>,
    /// The variable of each helper that was asked for, and whether the code has mentioned it.
    helpers: [Option<(&'a str, bool)>; Helper::ALL.len()],
    helper_variables: Vec<&'a str>,
    /// Every local of an effect or a slot so far.
    locals: FxHashSet<&'a str>,
    /// How many handlers have been named after each event.
    handlers: FxHashMap<&'a str, usize>,
    /// The number of each template's variable.
    pub templates: Vec<usize>,
    /// The least number that the next `p` may have.
    next_cursor: usize,
    /// How many cursors the innermost block has.
    pub block_cursors: usize,
    /// All of `s`, `s1`, `s2`… below this are taken.
    taken_slots: usize,
}

impl<'a> Names<'a> {
    pub fn new(arena: Arena<'a>, bindings: Option<&'a Bindings<'a>>, templates: usize) -> Self {
        let mut names = Self {
            arena,
            bindings,
            helpers: [None; Helper::ALL.len()],
            helper_variables: Vec::new(),
            locals: FxHashSet::default(),
            handlers: FxHashMap::default(),
            templates: Vec::new(),
            next_cursor: 0,
            block_cursors: 0,
            taken_slots: 0,
        };
        names.templates =
            (0..).filter(|&number| !names.is_bound(arena.numbered("t", number))).take(templates).collect();
        names
    }

    fn is_bound(&self, name: &str) -> bool {
        self.bindings.is_some_and(|bindings| bindings.kinds.contains_key(name))
    }

    fn candidate(&self, base: &'a str, number: usize) -> &'a str {
        if number == 0 { base } else { self.arena.numbered(base, number) }
    }

    /// The first of `base`, `base1`, `base2`… from `first` on that nothing else is called.
    fn free(&self, base: &'a str, first: usize, rivals: &FxHashSet<&str>, scope: &Scope) -> &'a str {
        let is_free = |name: &&str| {
            !(self.is_bound(name)
                || rivals.contains(name)
                || scope.get(name).is_some()
                || self.helper_variables.contains(name))
        };
        (first..).map(|number| self.candidate(base, number)).find(is_free).unwrap_or(base)
    }

    /// Has `helper` imported, even if the code turns out not to need it.
    pub fn request(&mut self, helper: Helper, scope: &Scope) {
        if !self.has(helper) {
            let variable = self.free(helper.variable(), 0, &self.locals, scope);
            self.helpers[helper as usize] = Some((variable, false));
            self.helper_variables.push(variable);
        }
    }

    #[inline]
    pub fn mention(&mut self, helper: Helper, scope: &Scope) -> &'a str {
        self.request(helper, scope);
        let (variable, is_mentioned) = self.helpers[helper as usize].get_or_insert_default();
        *is_mentioned = true;
        variable
    }

    pub fn has(&self, helper: Helper) -> bool {
        self.helpers[helper as usize].is_some()
    }

    pub fn helpers(&self, only_mentioned: bool) -> impl Iterator<Item = (Helper, &'a str)> {
        Helper::ALL.iter().zip(&self.helpers).filter_map(move |(&helper, &entry)| {
            entry.filter(|&(_, is_mentioned)| is_mentioned || !only_mentioned).map(|(variable, _)| (helper, variable))
        })
    }

    /// A local of the effect that has declared `siblings` so far.
    pub fn cached(&mut self, name: &str, siblings: &mut FxHashSet<&'a str>, scope: &Scope) -> &'a str {
        let local = self.free(self.arena.concat(["_", name]), 0, siblings, scope);
        siblings.insert(local);
        self.locals.insert(local);
        local
    }

    /// The variable that keeps a conditional slot's function.
    pub fn slot(&mut self, scope: &Scope) -> &'a str {
        let is_taken = |name| self.locals.contains(name) || self.is_bound(name);
        self.taken_slots += (self.taken_slots..).take_while(|&number| is_taken(self.candidate("s", number))).count();
        let local = self.free("s", self.taken_slots, &self.locals, scope);
        self.locals.insert(local);
        local
    }

    /// The constant that keeps a component's handler for `event`.
    pub fn handler(&mut self, event: &str) -> &'a str {
        let base = self.arena.str(identifier_from(&["_on_", event].concat()));
        loop {
            let count = self.handlers.entry(base).or_default();
            let number = std::mem::replace(count, *count + 1);
            let name = self.candidate(base, number);
            // The second `@a` and the first `@a1` would get the same name.
            if (number == 0 || *self.handlers.entry(name).and_modify(|count| *count += 1).or_insert(1) == 1)
                && !self.is_bound(name)
            {
                return name;
            }
        }
    }

    /// A variable for a node that is only passed on the way to others.
    pub fn cursor(&mut self) -> &'a str {
        let first = self.next_cursor.max(self.block_cursors);
        let number = (first..).find(|&number| !self.is_bound(self.arena.numbered("p", number))).unwrap_or(first);
        self.block_cursors += 1;
        // Vue's `pName` takes a last number of 0 for none, so the next block may start at `p0` again.
        self.next_cursor = if number == 0 { 0 } else { number + 1 };
        self.arena.numbered("p", number)
    }
}

/// `text` with one `_` for each run of characters that are no ASCII letter or digit, but for a run at its end.
pub fn identifier_from(text: &str) -> String {
    let mut name = String::with_capacity(text.len());
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() {
            name.push(byte.into());
        } else if !name.ends_with('_') {
            name.push('_');
        }
    }
    name.truncate(name.trim_end_matches('_').len());
    name
}
