//! The props of the slots around a node, which its tag may name: `<List v-slot="{ Row }"><Row /></List>`.

use vuelo_source::NameStack;
use vuelo_source::text::{camelize, pascalize};
use vuelo_template::{Arena, Expr};

#[derive(Default)]
pub struct SlotProps<'a> {
    /// The props, and the variables of the loops below them.
    names: NameStack<'a>,
    is_prop: Vec<bool>,
}

impl<'a> SlotProps<'a> {
    /// Brings the props that `pattern` declares into scope. Returns what [`Self::leave`] needs.
    pub fn enter(&mut self, pattern: Option<&Expr<'a>>) -> usize {
        self.add(&[pattern], true)
    }

    /// The same for the variables of a loop, which hide props.
    pub fn hide(&mut self, aliases: &[Option<&Expr<'a>>]) -> usize {
        if self.names.is_empty() { 0 } else { self.add(aliases, false) }
    }

    fn add(&mut self, patterns: &[Option<&Expr<'a>>], is_prop: bool) -> usize {
        let outer = self.names.len();
        self.names.extend(patterns.iter().flatten().flat_map(|pattern| pattern.declared).copied());
        self.is_prop.resize(self.names.len(), is_prop);
        outer
    }

    pub fn leave(&mut self, outer: usize) {
        self.names.truncate(outer);
        self.is_prop.truncate(outer);
    }

    /// The prop that `written` names, in any spelling.
    pub fn find(&self, written: &'a str, arena: Arena<'a>) -> Option<&'a str> {
        if self.names.is_empty() {
            return None;
        }
        let mut spellings = [written.into(), camelize(written), pascalize(written)].into_iter();
        spellings.find(|name| self.names.position(name).is_some_and(|at| self.is_prop[at])).map(|name| arena.str(name))
    }
}
