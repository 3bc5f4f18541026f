//! Tracks which identifiers refer to imports, without building a symbol table.
//!
//! Every use of an imported name is noted. When a scope that declares the same name ends, its notes are struck out.

use vuelo_source::Span;

struct Scope {
    first_reference: usize,
    first_shadow: usize,
    holds_var: bool,
    /// The names now being declared belong to a `var` statement.
    in_var: bool,
}

struct Shadow<'a> {
    name: &'a str,
    is_var: bool,
}

/// The default tracks nothing.
#[derive(Default)]
pub struct References<'a, 'r> {
    is_import: Option<&'r dyn Fn(&str) -> bool>,
    found: Vec<(Span, &'a str)>,
    scopes: Vec<Scope>,
    shadows: Vec<Shadow<'a>>,
}

impl<'a, 'r> References<'a, 'r> {
    pub fn to(is_import: &'r dyn Fn(&str) -> bool) -> Self {
        Self { is_import: Some(is_import), ..Self::default() }
    }

    #[inline]
    pub fn refer(&mut self, span: Span, name: &'a str) {
        if self.is_import.is_some_and(|is_import| is_import(name)) {
            self.found.push((span, name));
        }
    }

    #[inline]
    pub fn declare(&mut self, name: &'a str) {
        if self.is_import.is_some_and(|is_import| is_import(name)) {
            self.shadows.push(Shadow { name, is_var: self.scopes.last().is_some_and(|scope| scope.in_var) });
        }
    }

    pub fn set_in_var(&mut self, in_var: bool) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.in_var = in_var;
        }
    }

    #[inline]
    pub fn enter(&mut self, holds_var: bool) {
        if self.is_import.is_some() {
            let (first_reference, first_shadow) = (self.found.len(), self.shadows.len());
            self.scopes.push(Scope { first_reference, first_shadow, holds_var, in_var: false });
        }
    }

    #[inline]
    pub fn leave(&mut self) {
        if let Some(scope) = self.scopes.pop()
            && self.shadows.len() > scope.first_shadow
        {
            self.strike_out(&scope);
        }
    }

    #[cold]
    fn strike_out(&mut self, scope: &Scope) {
        let shadows = self.shadows.split_off(scope.first_shadow);
        let names: rustc_hash::FxHashSet<_> = shadows.iter().map(|shadow| shadow.name).collect();
        let inner = self.found.split_off(scope.first_reference);
        self.found.extend(inner.into_iter().filter(|(_, name)| !names.contains(name)));
        self.shadows.extend(shadows.into_iter().filter(|shadow| shadow.is_var && !scope.holds_var));
    }

    pub fn finish(self) -> Vec<(Span, &'a str)> {
        self.found
    }
}
