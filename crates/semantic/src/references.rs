//! Finds the uses of some names, except where a scope declares its own.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use vuelo_source::Span;

use crate::Scopes;

/// What is done with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage<'a> {
    /// Anything but the following.
    Plain,
    /// It is a key too, as in `{ name }`.
    Shorthand,
    /// It is assigned to, or updated.
    Assigned,
    /// It is the first argument of the function with this name.
    PassedTo(&'a str),
}

/// One use of a name.
#[derive(Clone, Copy, Debug)]
pub struct Reference<'a> {
    /// The name.
    pub name: &'a str,
    /// Its place.
    pub span: Span,
    /// What is done with it.
    pub usage: Usage<'a>,
}

/// A visitor. What a program declares counts after `visit_program`, and does not after `visit_statements`.
pub struct Finder<'w, 'a> {
    scopes: Scopes<'a, 'w>,
    /// The uses so far, in the order of the walk.
    pub found: Vec<Reference<'a>>,
}

impl<'w, 'a> Finder<'w, 'a> {
    /// Looks for the names that pass the test.
    pub fn new(is_wanted: &'w dyn Fn(&str) -> bool) -> Self {
        Self { scopes: Scopes::of(is_wanted), found: Vec::new() }
    }

    fn note(&mut self, identifier: &IdentifierReference<'a>, usage: Usage<'a>) {
        let name = identifier.name.as_str();
        if self.scopes.is_free(name) {
            self.found.push(Reference { name, span: identifier.span, usage });
        }
    }
}

impl<'a> VisitJs<'a> for Finder<'_, 'a> {
    #[inline(always)]
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.scopes.enter(node);
    }

    #[inline(always)]
    fn leave_node(&mut self, node: AstKind<'a>) {
        self.scopes.leave(node);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.note(it, Usage::Plain);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match &it.value {
            Expression::Identifier(value) if it.shorthand => self.note(value, Usage::Shorthand),
            _ => walk_js::walk_object_property(self, it),
        }
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        match it {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(target) => self.note(target, Usage::Assigned),
            _ => walk_js::walk_simple_assignment_target(self, it),
        }
    }

    fn visit_assignment_target_maybe_default(&mut self, it: &AssignmentTargetMaybeDefault<'a>) {
        match it {
            AssignmentTargetMaybeDefault::AssignmentTargetIdentifier(target) => self.note(target, Usage::Plain),
            _ => walk_js::walk_assignment_target_maybe_default(self, it),
        }
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.note(&it.binding, Usage::Shorthand);
        it.init.iter().for_each(|default| self.visit_expression(default));
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let first = self.found.len();
        walk_js::walk_call_expression(self, it);
        if self.found.len() > first
            && let Expression::Identifier(callee) = it.callee.without_parentheses()
            && let Some(passed) = it.arguments.first().and_then(Argument::as_expression)
            && let Expression::Identifier(passed) = passed.get_inner_expression()
            && let Some(reference) =
                self.found[first..].iter_mut().take(2).find(|reference| reference.span == passed.span)
        {
            reference.usage = Usage::PassedTo(callee.name.as_str());
        }
    }

    /// Its members are in scope for each other.
    fn visit_ts_enum_declaration(&mut self, _: &TSEnumDeclaration<'a>) {}
}
