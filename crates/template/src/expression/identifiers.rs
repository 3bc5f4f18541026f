//! Finds the words of an expression, and which of them refer to variables outside it.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;
use vuelo_source::text::has_legacy_octal;
use vuelo_source::{Diagnostic, NameStack, Span};

/// What an expression does with a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// It is a property, a label or a variable of the expression's own.
    Name,
    Read,
    /// It is read as (part of) what follows `new`.
    Constructed,
    /// It is the target of the assignment at `whole`, whose right side starts at `value_start`.
    Assigned {
        whole: Span,
        operator: AssignmentOperator,
        value_start: u32,
    },
    Updated {
        whole: Span,
        operator: UpdateOperator,
        is_prefix: bool,
    },
    /// It is a target inside a pattern.
    Destructured,
}

#[derive(Clone, Copy, Debug)]
pub struct Identifier {
    pub span: Span,
    pub usage: Usage,
    /// It is a key too, as in `{ name }`.
    pub is_shorthand: bool,
}

impl Identifier {
    /// Takes one byte off each offset.
    pub fn move_left(&mut self) {
        self.span = self.span.move_left(1);
        match &mut self.usage {
            Usage::Assigned { whole, value_start, .. } => {
                (*whole, *value_start) = (whole.move_left(1), *value_start - 1)
            }
            Usage::Updated { whole, .. } => *whole = whole.move_left(1),
            _ => {}
        }
    }
}

/// The globals that a template may use.
#[rustfmt::skip]
pub fn is_global(name: &str) -> bool {
    matches!(
        name,
        "Array" | "BigInt" | "Boolean" | "Date" | "Error" | "Infinity" | "Intl" | "JSON" | "Map" | "Math" | "NaN"
        | "Number" | "Object" | "RegExp" | "Set" | "String" | "Symbol" | "console" | "decodeURI" | "decodeURIComponent"
        | "encodeURI" | "encodeURIComponent" | "isFinite" | "isNaN" | "parseFloat" | "parseInt" | "undefined"
    )
}

#[derive(Default)]
pub struct Scanner<'a> {
    pub found: Vec<Identifier>,
    pub is_constant: bool,
    /// Whether it met syntax that is TypeScript, or can carry some.
    pub may_hold_types: bool,
    /// Whether it has what a module cannot, such as `010`.
    pub is_sloppy: bool,
    has_class: bool,
    locals: NameStack<'a>,
    in_new_callee: bool,
    function_depth: u32,
    misplaced: Option<(Span, &'static str)>,
}

pub fn parameter_names<'a>(parameters: &FormalParameters<'a>, names: &mut impl Extend<&'a str>) {
    let patterns = parameters.items.iter().map(|parameter| &parameter.pattern);
    for pattern in patterns.chain(parameters.rest.as_ref().map(|rest| &rest.rest.argument)) {
        pattern_names(pattern, names);
    }
}

fn pattern_names<'a>(pattern: &BindingPattern<'a>, names: &mut impl Extend<&'a str>) {
    pattern.all_binding_identifiers(&mut |identifier| {
        names.extend([identifier.name.as_str()]);
        true
    });
}

/// Whether `expression` is part of an optional chain, after its first `?.`.
fn follows_optional(mut expression: &Expression) -> bool {
    loop {
        let (optional, inner) = match (expression, expression.as_member_expression()) {
            (Expression::CallExpression(call), _) => (call.optional, &call.callee),
            (_, Some(member)) => (member.optional(), member.object()),
            _ => return false,
        };
        if optional {
            return true;
        }
        expression = inner;
    }
}

impl<'a> Scanner<'a> {
    pub fn scan_expression(&mut self, expression: &Expression<'a>) -> Result<(), Diagnostic> {
        self.scan(|scanner| scanner.visit_expression(expression))
    }

    /// As in Vue, what a handler declares at its top level is not in scope for the rest of it.
    pub fn scan_statements(&mut self, statements: &[Statement<'a>]) -> Result<(), Diagnostic> {
        self.scan(|scanner| statements.iter().for_each(|statement| scanner.visit_statement(statement)))
    }

    fn scan(&mut self, visit: impl FnOnce(&mut Self)) -> Result<(), Diagnostic> {
        self.found.clear();
        (self.is_constant, self.may_hold_types, self.is_sloppy, self.has_class) = (true, false, false, false);
        visit(self);
        self.found.sort_by_key(|identifier| identifier.span.start);
        self.misplaced.take().map_or(Ok(()), |(span, message)| Err(Diagnostic::new("syntax", span, message)))
    }

    fn name(&mut self, span: Span) {
        self.found.push(Identifier { span, usage: Usage::Name, is_shorthand: false });
    }

    fn reference(&mut self, identifier: &IdentifierReference<'a>, usage: Usage, is_shorthand: bool) {
        let name = identifier.name.as_str();
        let is_local = name == "arguments" || self.locals.contains(name);
        self.is_constant = self.is_constant && (is_global(name) || matches!(name, "require" | "arguments"));
        self.found.push(Identifier {
            span: identifier.span,
            usage: if is_local { Usage::Name } else { usage },
            is_shorthand,
        });
    }

    /// A word that is called, passed or dotted into is never constant to Vue, unless that happens after a `?.`.
    fn note_operand(&mut self, operand: &Expression<'a>, is_optional: impl FnOnce() -> bool) {
        if self.is_constant && operand.without_parentheses().is_identifier_reference() && !is_optional() {
            self.is_constant = false;
        }
    }

    fn target(&mut self, target: &SimpleAssignmentTarget<'a>, usage: Usage) {
        self.may_hold_types |= target.get_expression().is_some();
        match (target, target.get_expression().map(Expression::get_inner_expression)) {
            (SimpleAssignmentTarget::AssignmentTargetIdentifier(identifier), _)
            | (_, Some(Expression::Identifier(identifier))) => self.reference(identifier, usage, false),
            _ => walk_js::walk_simple_assignment_target(self, target),
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        visit(self);
        self.locals.truncate(outer);
    }

    fn function(&mut self, parameters: &FormalParameters<'a>, walk: impl FnOnce(&mut Self)) {
        self.may_hold_types = true;
        self.function_depth += 1;
        self.scoped(|scanner| {
            parameter_names(parameters, &mut scanner.locals);
            walk(scanner);
        });
        self.function_depth -= 1;
    }

    fn declare(&mut self, declaration: &VariableDeclaration<'a>) {
        for declarator in declaration.declarations.iter().filter(|_| !declaration.declare) {
            pattern_names(&declarator.id, &mut self.locals);
        }
    }

    /// Brings the declarations of a block into scope. Like Vue, it looks for `var` no deeper than loops and switches.
    fn declare_all(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            match statement {
                Statement::VariableDeclaration(declaration) => self.declare(declaration),
                Statement::FunctionDeclaration(function) => {
                    self.locals.extend(function.name().map(|name| name.as_str()))
                }
                Statement::ClassDeclaration(class) => self.locals.extend(class.name().map(|name| name.as_str())),
                Statement::SwitchStatement(switch) => {
                    switch.cases.iter().for_each(|case| self.declare_all(&case.consequent))
                }
                _ => {
                    if let Some(declaration) = loop_variables(statement).filter(|declaration| declaration.kind.is_var())
                    {
                        self.declare(declaration);
                    }
                }
            }
        }
    }
}

fn loop_variables<'b, 'a>(statement: &'b Statement<'a>) -> Option<&'b VariableDeclaration<'a>> {
    let left = match statement {
        Statement::ForInStatement(statement) => &statement.left,
        Statement::ForOfStatement(statement) => &statement.left,
        Statement::ForStatement(statement) => match &statement.init {
            Some(ForStatementInit::VariableDeclaration(declaration)) => return Some(declaration),
            _ => return None,
        },
        _ => return None,
    };
    if let ForStatementLeft::VariableDeclaration(declaration) = left { Some(declaration) } else { None }
}

impl<'a> VisitJs<'a> for Scanner<'a> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        match it {
            Expression::AwaitExpression(_) | Expression::YieldExpression(_) if self.function_depth == 0 => {
                self.misplaced = Some((it.span(), "`await` and `yield` need a function of their own here."));
            }
            Expression::ClassExpression(_) => (self.may_hold_types, self.has_class) = (true, true),
            Expression::TaggedTemplateExpression(_) => self.may_hold_types = true,
            Expression::NumericLiteral(it) => self.is_sloppy |= it.raw.is_some_and(|raw| has_legacy_octal(&raw)),
            Expression::StringLiteral(it) => {
                self.is_sloppy |= it.raw.is_some_and(|raw| raw.len() != it.value.len() + 2 && has_legacy_octal(&raw));
            }
            Expression::PrivateFieldExpression(it) if !self.has_class => {
                self.misplaced = Some((it.field.span, "a private name can be used only inside its class."));
            }
            Expression::ImportMeta(_) | Expression::NewTarget(_) => self.name(it.span()),
            _ => self.may_hold_types |= it.is_typescript_syntax(),
        }
        walk_js::walk_expression(self, it);
    }

    fn visit_ts_non_null_expression(&mut self, it: &TSNonNullExpression<'a>) {
        self.may_hold_types = true;
        self.visit_expression(&it.expression);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.reference(it, if self.in_new_callee { Usage::Constructed } else { Usage::Read }, false);
    }

    fn visit_identifier_name(&mut self, it: &IdentifierName<'a>) {
        self.name(it.span);
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.name(it.span);
    }

    fn visit_label_identifier(&mut self, it: &LabelIdentifier<'a>) {
        self.name(it.span);
    }

    fn visit_property_key(&mut self, it: &PropertyKey<'a>) {
        if let Some(computed) = it.as_expression() {
            self.visit_expression(computed);
        }
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match &it.value {
            Expression::Identifier(value) if it.shorthand => self.reference(value, Usage::Read, true),
            _ => walk_js::walk_object_property(self, it),
        }
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        self.is_constant = self.is_constant && (it.optional || follows_optional(&it.object));
        walk_js::walk_static_member_expression(self, it);
    }

    fn visit_computed_member_expression(&mut self, it: &ComputedMemberExpression<'a>) {
        for operand in [&it.object, &it.expression] {
            self.note_operand(operand, || it.optional || follows_optional(&it.object));
        }
        walk_js::walk_computed_member_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.may_hold_types |= it.type_arguments.is_some();
        for operand in it.arguments.iter().filter_map(Argument::as_expression).chain([&it.callee]) {
            self.note_operand(operand, || it.optional || follows_optional(&it.callee));
        }
        walk_js::walk_call_expression(self, it);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.may_hold_types |= it.type_arguments.is_some();
        for operand in it.arguments.iter().filter_map(Argument::as_expression).chain([&it.callee]) {
            self.note_operand(operand, || false);
        }
        let outer = std::mem::replace(&mut self.in_new_callee, true);
        self.visit_expression(&it.callee);
        self.in_new_callee = outer;
        self.visit_arguments(&it.arguments);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        let usage = Usage::Assigned { whole: it.span, operator: it.operator, value_start: it.right.span().start };
        match it.left.as_simple_assignment_target() {
            Some(target) => self.target(target, usage),
            None => self.visit_assignment_target(&it.left),
        }
        self.visit_expression(&it.right);
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        self.target(&it.argument, Usage::Updated { whole: it.span, operator: it.operator, is_prefix: it.prefix });
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        self.target(it, Usage::Destructured);
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.reference(&it.binding, Usage::Destructured, true);
        if let Some(default) = &it.init {
            self.visit_expression(default);
        }
    }

    fn visit_assignment_target_rest(&mut self, it: &AssignmentTargetRest<'a>) {
        match &it.target {
            // Vue leaves `[...rest] = list` as it is.
            AssignmentTarget::AssignmentTargetIdentifier(identifier) => self.name(identifier.span),
            target => self.visit_assignment_target(target),
        }
    }

    fn visit_assignment_pattern(&mut self, it: &AssignmentPattern<'a>) {
        // Vue takes the `a` of `a = 1` for a reference.
        self.is_constant &= !it.left.is_binding_identifier();
        walk_js::walk_assignment_pattern(self, it);
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        self.is_constant &= it.initializer.is_none() || !it.pattern.is_binding_identifier();
        walk_js::walk_formal_parameter(self, it);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.function(&it.params, |scanner| walk_js::walk_function(scanner, it, flags));
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.function(&it.params, |scanner| walk_js::walk_arrow_function_expression(scanner, it));
    }

    fn visit_function_body(&mut self, it: &FunctionBody<'a>) {
        self.declare_all(&it.statements);
        walk_js::walk_function_body(self, it);
    }

    fn visit_block_statement(&mut self, it: &BlockStatement<'a>) {
        self.scoped(|scanner| {
            scanner.declare_all(&it.body);
            walk_js::walk_block_statement(scanner, it);
        });
    }

    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        self.scoped(|scanner| {
            it.param.iter().for_each(|parameter| pattern_names(&parameter.pattern, &mut scanner.locals));
            walk_js::walk_catch_clause(scanner, it);
        });
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.scoped(|scanner| {
            if let Statement::SwitchStatement(_) = it {
                scanner.declare_all(std::slice::from_ref(it));
            } else if let Some(declaration) = loop_variables(it).filter(|declaration| !declaration.kind.is_var()) {
                scanner.declare(declaration);
            }
            walk_js::walk_statement(scanner, it);
        });
    }
}
