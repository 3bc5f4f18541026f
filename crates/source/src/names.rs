//! The variables in scope.

use rustc_hash::FxHashMap;

/// Searching this many names is quicker than hashing.
const FEW: usize = 32;

/// A stack of names that can be searched in constant time, however many there are.
#[derive(Clone, Debug, Default)]
pub struct NameStack<'a> {
    names: Vec<&'a str>,
    /// How often each name stands after the first [`FEW`].
    later: FxHashMap<&'a str, u32>,
}

impl<'a> NameStack<'a> {
    /// How many names there are.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Whether `name` is one of them.
    #[inline]
    pub fn contains(&self, name: &str) -> bool {
        self.names.iter().take(FEW).any(|other| *other == name) || self.len() > FEW && self.later.contains_key(name)
    }

    /// How many names stand before the last `name`.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.contains(name).then(|| self.names.iter().rposition(|other| *other == name))?
    }

    /// Adds `name`.
    #[inline]
    pub fn push(&mut self, name: &'a str) {
        if self.len() >= FEW {
            *self.later.entry(name).or_default() += 1;
        }
        self.names.push(name);
    }

    /// Keeps the first `length` names.
    #[inline]
    pub fn truncate(&mut self, length: usize) {
        for name in self.names.iter().skip(length.max(FEW)) {
            match self.later.get_mut(name) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = self.later.remove(name),
            }
        }
        self.names.truncate(length);
    }
}

impl<'a> Extend<&'a str> for NameStack<'a> {
    fn extend<I: IntoIterator<Item = &'a str>>(&mut self, names: I) {
        names.into_iter().for_each(|name| self.push(name));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shadowed_name_outlives_its_shadow() {
        let mut names = NameStack::default();
        names.extend(["filler"; FEW].into_iter().chain(["a", "a", "b"]));
        names.truncate(FEW + 1);
        assert_eq!(["filler", "a", "b"].map(|name| names.contains(name)), [true, true, false]);
        names.truncate(0);
        assert!(!names.contains("a") && !names.contains("filler"));
    }
}
