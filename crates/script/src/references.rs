//! Finds the uses of some top-level names, except where an inner scope declares its own.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_syntax::scope::ScopeFlags;
use vuelo_source::{NameStack, Span};

use crate::block::{argument, named_call};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage<'a> {
    Plain,
    /// It is a key too, as in `{ name }`.
    Shorthand,
    Assigned,
    /// It is the first argument of the function with this name.
    PassedTo(&'a str),
}

#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub name: &'a str,
    pub span: Span,
    pub usage: Usage<'a>,
}

pub struct Finder<'f, 'a> {
    is_wanted: &'f dyn Fn(&str) -> bool,
    /// The wanted names that inner scopes have declared.
    shadowed: NameStack<'a>,
    pub found: Vec<Reference<'a>>,
}

impl<'f, 'a> Finder<'f, 'a> {
    pub fn new(is_wanted: &'f dyn Fn(&str) -> bool) -> Self {
        Self { is_wanted, shadowed: NameStack::default(), found: Vec::new() }
    }

    fn note(&mut self, identifier: &IdentifierReference<'a>, usage: Usage<'a>) {
        let name = identifier.name.as_str();
        if (self.is_wanted)(name) && !self.shadowed.contains(name) {
            self.found.push(Reference { name, span: identifier.span, usage });
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.shadowed.len();
        visit(self);
        self.shadowed.truncate(outer);
    }

    fn declare_name(&mut self, name: Option<&BindingIdentifier<'a>>) {
        self.shadowed.extend(name.map(|name| name.name.as_str()).filter(|name| (self.is_wanted)(name)));
    }

    fn declare_pattern(&mut self, pattern: &BindingPattern<'a>) {
        pattern.all_binding_identifiers(&mut |name| {
            self.declare_name(Some(name));
            true
        });
    }

    fn declare_variables(&mut self, variables: &VariableDeclaration<'a>) {
        variables.declarations.iter().for_each(|declarator| self.declare_pattern(&declarator.id));
    }

    fn declare_block(&mut self, statements: &[Statement<'a>]) {
        for declaration in
            statements.iter().filter_map(Statement::as_declaration).filter(|declaration| !declaration.declare())
        {
            match declaration {
                Declaration::VariableDeclaration(variables) => self.declare_variables(variables),
                Declaration::FunctionDeclaration(_) | Declaration::ClassDeclaration(_) => {
                    self.declare_name(declaration.id())
                }
                _ => {}
            }
        }
    }

    fn function_body(&mut self, statements: &ArenaStatements<'a>) {
        Hoister(self).visit_statements(statements);
        self.declare_block(statements);
        self.visit_statements(statements);
    }
}

type ArenaStatements<'a> = oxc_allocator::ArenaVec<'a, Statement<'a>>;

/// Declares each `var` of a function body.
struct Hoister<'h, 'f, 'a>(&'h mut Finder<'f, 'a>);

impl<'a> VisitJs<'a> for Hoister<'_, '_, 'a> {
    fn visit_expression(&mut self, _: &Expression<'a>) {}

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_class(&mut self, _: &Class<'a>) {}

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        if it.kind.is_var() {
            self.0.declare_variables(it);
        }
    }
}

impl<'a> VisitJs<'a> for Finder<'_, 'a> {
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

    fn visit_expression(&mut self, it: &Expression<'a>) {
        let first = self.found.len();
        walk_js::walk_expression(self, it);
        if self.found.len() > first
            && let Some((callee, call)) = named_call(it)
            && let Some(Expression::Identifier(passed)) = argument(call, 0).map(Expression::get_inner_expression)
            && let Some(reference) =
                self.found[first..].iter_mut().take(2).find(|reference| reference.span == passed.span)
        {
            reference.usage = Usage::PassedTo(callee);
        }
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.scoped(|finder| {
            finder.declare_name(it.id.as_ref());
            walk_js::walk_function(finder, it, flags);
        });
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.scoped(|finder| walk_js::walk_arrow_function_expression(finder, it));
    }

    fn visit_formal_parameters(&mut self, it: &FormalParameters<'a>) {
        it.iter_bindings().for_each(|pattern| self.declare_pattern(pattern));
        walk_js::walk_formal_parameters(self, it);
    }

    fn visit_function_body(&mut self, it: &FunctionBody<'a>) {
        self.function_body(&it.statements);
    }

    fn visit_static_block(&mut self, it: &StaticBlock<'a>) {
        self.scoped(|finder| finder.function_body(&it.body));
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.scoped(|finder| {
            finder.declare_name(it.id.as_ref());
            walk_js::walk_class(finder, it);
        });
    }

    fn visit_block_statement(&mut self, it: &BlockStatement<'a>) {
        self.scoped(|finder| {
            finder.declare_block(&it.body);
            finder.visit_statements(&it.body);
        });
    }

    fn visit_switch_statement(&mut self, it: &SwitchStatement<'a>) {
        self.visit_expression(&it.discriminant);
        self.scoped(|finder| {
            it.cases.iter().for_each(|case| finder.declare_block(&case.consequent));
            finder.visit_switch_cases(&it.cases);
        });
    }

    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        self.scoped(|finder| {
            it.param.iter().for_each(|parameter| finder.declare_pattern(&parameter.pattern));
            walk_js::walk_catch_clause(finder, it);
        });
    }

    /// The variables of a loop end with its statement.
    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.scoped(|finder| walk_js::walk_statement(finder, it));
    }

    fn visit_for_statement_init(&mut self, it: &ForStatementInit<'a>) {
        if let ForStatementInit::VariableDeclaration(variables) = it {
            self.declare_variables(variables);
        }
        walk_js::walk_for_statement_init(self, it);
    }

    fn visit_for_statement_left(&mut self, it: &ForStatementLeft<'a>) {
        if let ForStatementLeft::VariableDeclaration(variables) = it {
            self.declare_variables(variables);
        }
        walk_js::walk_for_statement_left(self, it);
    }

    fn visit_ts_enum_declaration(&mut self, _: &TSEnumDeclaration<'a>) {}
}
