//! Names the locals of one effect after their text: `a_b` for `a.b`, then `a_b_1`, `a_b_2`…

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use vuelo_template::Arena;

use super::names::identifier_from;

pub struct LocalNames<'a> {
    arena: Arena<'a>,
    taken: FxHashSet<&'a str>,
    /// Texts that differ only outside ASCII share a base, so the search for a number goes on where it stopped.
    suffixes: FxHashMap<&'a str, Suffixes>,
}

#[derive(Default)]
struct Suffixes {
    last_tried: usize,
    /// Those up to it that have been given back.
    released: BTreeSet<usize>,
}

impl<'a> LocalNames<'a> {
    pub fn new(taken: FxHashSet<&'a str>, arena: Arena<'a>) -> Self {
        Self { arena, taken, suffixes: FxHashMap::default() }
    }

    /// The free name with the least number.
    pub fn take(&mut self, text: &str) -> &'a str {
        let base = self.arena.str(identifier_from(text));
        let base = if base.is_empty() { "exp" } else { base };
        if self.taken.insert(base) {
            return base;
        }
        let (prefix, suffixes) = (self.arena.concat([base, "_"]), self.suffixes.entry(base).or_default());
        loop {
            let number = suffixes.released.pop_first().unwrap_or_else(|| {
                suffixes.last_tried += 1;
                suffixes.last_tried
            });
            let name = self.arena.numbered(prefix, number);
            if self.taken.insert(name) {
                return name;
            }
        }
    }

    pub fn release(&mut self, name: &str) {
        self.taken.remove(name);
        if let Some((base, digits)) = name.rsplit_once('_')
            && let (Some(suffixes), Ok(number)) = (self.suffixes.get_mut(base), digits.parse())
            && (1..=suffixes.last_tried).contains(&number)
        {
            suffixes.released.insert(number);
        }
    }
}
