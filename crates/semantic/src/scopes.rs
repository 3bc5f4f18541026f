//! The names that are in scope at each point of a walk.

use oxc_ast::AstKind;
use oxc_ast::ast::{BindingIdentifier, Statement, SwitchStatement};
use vuelo_source::NameStack;

use crate::declarations::{Declarations, Declarer, Rules, is_scope};

/// Follows a visitor, which passes on its `enter_node` and `leave_node`. A name is known from the start of its scope.
#[derive(Default)]
pub struct Scopes<'a, 'w> {
    rules: Rules,
    is_wanted: Option<&'w dyn Fn(&str) -> bool>,
    names: NameStack<'a>,
    /// For each open scope that has names: its depth, and how many names there were before it.
    starts: Vec<(u32, usize)>,
    depth: u32,
    /// The switches whose subject is being read, which does not see what the cases declare.
    switches: Vec<&'a SwitchStatement<'a>>,
}

impl<'a, 'w> Scopes<'a, 'w> {
    /// Keeps every name.
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Keeps only some names, by JavaScript's rules, and allocates nothing until one of them is declared.
    pub fn of(is_wanted: &'w dyn Fn(&str) -> bool) -> Self {
        Self { is_wanted: Some(is_wanted), ..Self::default() }
    }

    /// Whether an open scope declares `name`.
    #[inline]
    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether `name` is wanted, and no open scope declares it.
    #[inline]
    pub fn is_free(&self, name: &str) -> bool {
        self.is_wanted.is_none_or(|is_wanted| is_wanted(name)) && !self.contains(name)
    }

    /// Call it before the children of `node`.
    #[inline(always)]
    pub fn enter(&mut self, node: AstKind<'a>) {
        self.depth += u32::from(is_scope(node));
        match node {
            // In `switch (a) { case 1: let a }`, Vue's `walkSwitchStatement` takes both for the same variable.
            AstKind::SwitchStatement(switch) if self.rules == Rules::Language => {
                self.switches.extend(Some(switch).filter(|switch| !switch.cases.is_empty()));
            }
            AstKind::SwitchCase(case) => {
                if let Some(switch) = self.switches.pop_if(|switch| switch.cases[0].span == case.span) {
                    self.declarations().of(AstKind::SwitchStatement(switch));
                }
            }
            _ => self.declarations().of(node),
        }
    }

    /// Call it after the children of `node`.
    #[inline(always)]
    pub fn leave(&mut self, node: AstKind<'a>) {
        if is_scope(node) {
            self.close();
        }
    }

    /// Adds what `statements` declare, apart from imports, to the current scope.
    pub fn declare(&mut self, statements: &[Statement<'a>]) {
        self.declarations().body(statements);
    }

    #[inline]
    fn close(&mut self) {
        if let Some((_, start)) = self.starts.pop_if(|(depth, _)| *depth == self.depth) {
            self.names.truncate(start);
        }
        self.depth -= 1;
    }

    #[inline(always)]
    fn declarations(&mut self) -> Declarations<impl FnMut(&BindingIdentifier<'a>, Declarer)> {
        Declarations(self.rules, |id: &BindingIdentifier<'a>, _| {
            if self.is_wanted.is_none_or(|is_wanted| is_wanted(&id.name)) {
                if self.starts.last().is_none_or(|&(depth, _)| depth != self.depth) {
                    self.starts.push((self.depth, self.names.len()));
                }
                self.names.push(id.name.as_str());
            }
        })
    }
}
