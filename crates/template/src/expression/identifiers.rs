//! Finds the words of an expression, and which of them refer to variables outside it.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_ecmascript::BoundNames;
use oxc_span::GetSpan;
use vuelo_semantic::{Rules, Scopes, early_errors};
use vuelo_source::text::has_legacy_octal;
use vuelo_source::{Diagnostic, Span};

/// What an expression does with a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Usage {
    /// It is a property, a label or a variable of the expression's own.
    Name,
    /// It is read.
    Read,
    /// It is read as (part of) what follows `new`.
    Constructed,
    /// It is the target of the assignment at `whole`, whose right side starts at `value_start`.
    Assigned { whole: Span, operator: AssignmentOperator, value_start: u32 },
    /// It is the operand of the `++` or `--` at `whole`, which may itself be another operator's operand.
    Updated { whole: Span, operator: UpdateOperator, is_prefix: bool, is_operand: bool },
    /// It is a target inside a pattern.
    Destructured,
}

/// A word of an expression.
#[derive(Clone, Copy, Debug)]
pub struct Identifier {
    /// Its place in the expression.
    pub span: Span,
    /// What is done with it.
    pub usage: Usage,
    /// It is a key too, as in `{ name }`.
    pub is_shorthand: bool,
}

impl Identifier {
    /// Takes one byte off each offset.
    pub(super) fn move_left(&mut self) {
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

pub struct Scanner<'a> {
    pub found: Vec<Identifier>,
    pub is_constant: bool,
    /// Whether it met syntax that is TypeScript, can carry some, or must be spelled as bundlers look for it.
    pub may_hold_types: bool,
    /// Whether it has what a module cannot, such as `010`.
    pub is_sloppy: bool,
    /// Whether it met syntax with rules that the parser does not check.
    needs_check: bool,
    /// Whether it met syntax whose names Vue may misjudge, such as a declaration other than a parameter.
    may_mislead: bool,
    /// See [`super::Expr::misjudged`].
    pub misjudged: Vec<Identifier>,
    /// See [`crate::ParseOptions`].
    pub misjudges_scopes: bool,
    rules: Rules,
    /// Each `a++` or the like that an operator takes with no parentheses around it.
    bare_updates: Vec<Span>,
    /// See [`super::Expr::deleted`].
    pub deleted: Vec<Span>,
    scopes: Scopes<'a, 'a>,
    in_new_callee: bool,
    function_depth: u32,
    /// An `await` or a `yield` outside any function.
    misplaced: Option<Span>,
}

pub fn parameter_names<'a>(parameters: &FormalParameters<'a>) -> Vec<&'a str> {
    parameters.iter_bindings().flat_map(BindingPattern::get_binding_identifiers).map(|id| id.name.as_str()).collect()
}

/// A handler's statements become the body of `$event => { … }`.
fn redeclared_event(statements: &[Statement]) -> Option<Diagnostic> {
    let mut found = None;
    let mut note = |id: &BindingIdentifier| found = found.or((id.name == "$event").then_some(id.span));
    for statement in statements {
        match statement {
            Statement::VariableDeclaration(variables) if !variables.kind.is_var() => variables.bound_names(&mut note),
            Statement::ClassDeclaration(class) => class.bound_names(&mut note),
            _ => {}
        }
    }
    Some(Diagnostic::new("syntax", found?, "`$event` is already the handler's parameter."))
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
    pub fn new() -> Self {
        Self {
            found: Vec::new(),
            is_constant: false,
            may_hold_types: false,
            is_sloppy: false,
            needs_check: false,
            may_mislead: false,
            misjudged: Vec::new(),
            misjudges_scopes: false,
            rules: Rules::Template,
            bare_updates: Vec::new(),
            deleted: Vec::new(),
            scopes: Scopes::new(Rules::Template),
            in_new_callee: false,
            function_depth: 0,
            misplaced: None,
        }
    }

    pub fn scan_expression(&mut self, expression: &Expression<'a>, text: &'a str) -> Result<(), Diagnostic> {
        self.scan(&[], |scanner| scanner.visit_expression(expression))?;
        self.needs_check.then(|| early_errors::in_expression(expression, text)).flatten().map_or(Ok(()), Err)
    }

    /// In `let a = 1; f(a)`, Vue passes `_ctx.a`, since its `walkIdentifiers` opens no scope for a handler's top level.
    pub fn scan_statements(&mut self, statements: &[Statement<'a>], text: &'a str) -> Result<(), Diagnostic> {
        self.scan(statements, |scanner| statements.iter().for_each(|statement| scanner.visit_statement(statement)))?;
        redeclared_event(statements).or_else(|| early_errors::in_handler(statements, text)).map_or(Ok(()), Err)
    }

    fn scan(&mut self, top_level: &[Statement<'a>], visit: impl Fn(&mut Self)) -> Result<(), Diagnostic> {
        self.found.clear();
        self.deleted.clear();
        self.bare_updates.clear();
        (self.is_constant, self.may_hold_types, self.is_sloppy, self.needs_check) = (true, false, false, false);
        visit(self);
        self.found.sort_by_key(|identifier| identifier.span.start);
        self.misjudged.clear();
        if std::mem::take(&mut self.may_mislead) && !self.misjudges_scopes {
            self.follow_language(top_level, visit);
        }
        self.misplaced.take().map_or(Ok(()), |span| {
            Err(Diagnostic::new("syntax", span, "`await` and `yield` need a function of their own here."))
        })
    }

    /// Visits again by the language's own rules. Where those give another result, Vue's becomes [`Self::misjudged`].
    #[cold]
    fn follow_language(&mut self, top_level: &[Statement<'a>], visit: impl Fn(&mut Self)) {
        let mut exact = Self { scopes: Scopes::new(Rules::Language), rules: Rules::Language, ..Self::new() };
        exact.scopes.declare(top_level);
        visit(&mut exact);
        exact.found.sort_by_key(|identifier| identifier.span.start);
        if self.found.iter().zip(&exact.found).any(|(vue, exact)| vue.usage != exact.usage) {
            self.misjudged = std::mem::replace(&mut self.found, exact.found);
        }
    }

    fn note_operands(&mut self, operands: &[&Expression]) {
        for operand in operands {
            if let Expression::UpdateExpression(update) = operand.get_inner_expression()
                && !matches!(operand, Expression::ParenthesizedExpression(it) if it.expression.span() == update.span)
            {
                self.bare_updates.push(update.span);
            }
        }
    }

    fn name(&mut self, span: Span) {
        self.found.push(Identifier { span, usage: Usage::Name, is_shorthand: false });
    }

    fn reference(&mut self, identifier: &IdentifierReference<'a>, usage: Usage, is_shorthand: bool) {
        let name = identifier.name.as_str();
        self.needs_check |= name == "arguments";
        let is_local = name == "arguments" || self.scopes.contains(name);
        self.is_constant = self.is_constant && (is_global(name) || matches!(name, "require" | "arguments"));
        self.found.push(Identifier {
            span: identifier.span,
            usage: if is_local { Usage::Name } else { usage },
            is_shorthand,
        });
    }

    /// To Vue's `processExpression`, a word that is called, passed or dotted into is never constant, unless that happens
    /// after a `?.`: `Math.PI` varies, and `Math?.PI` does not.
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
}

impl<'a> VisitJs<'a> for Scanner<'a> {
    #[inline(always)]
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.scopes.enter(node);
        self.function_depth += u32::from(node.is_function_like());
        let has_body = node.is_function_like() || matches!(node, AstKind::Class(_));
        self.may_mislead |= matches!(node, AstKind::Function(_) | AstKind::Class(_) | AstKind::VariableDeclaration(_));
        self.may_hold_types |= has_body;
        self.needs_check |= has_body || matches!(node, AstKind::Super(_) | AstKind::PrivateIdentifier(_));
        match node {
            AstKind::BinaryExpression(it) => self.note_operands(&[&it.left, &it.right]),
            AstKind::LogicalExpression(it) => self.note_operands(&[&it.left, &it.right]),
            AstKind::UnaryExpression(it) => self.note_operands(&[&it.argument]),
            AstKind::ConditionalExpression(it) => self.note_operands(&[&it.test]),
            _ => {}
        }
    }

    #[inline(always)]
    fn leave_node(&mut self, node: AstKind<'a>) {
        self.scopes.leave(node);
        self.function_depth -= u32::from(node.is_function_like());
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        match it {
            Expression::AwaitExpression(_) | Expression::YieldExpression(_) if self.function_depth == 0 => {
                self.misplaced = Some(it.span());
            }
            Expression::TaggedTemplateExpression(_) | Expression::ImportExpression(_) => self.may_hold_types = true,
            Expression::UnaryExpression(unary) if unary.operator.is_delete() => {
                let variable = unary.argument.get_inner_expression().get_identifier_reference();
                self.deleted.extend(variable.map(|variable| variable.span));
            }
            Expression::NumericLiteral(it) => self.is_sloppy |= it.raw.is_some_and(|raw| has_legacy_octal(&raw)),
            Expression::StringLiteral(it) => {
                self.is_sloppy |= it.raw.is_some_and(|raw| raw.len() != it.value.len() + 2 && has_legacy_octal(&raw));
            }
            Expression::ImportMeta(_) | Expression::NewTarget(_) => {
                self.may_hold_types = true;
                self.name(it.span());
            }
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
        self.needs_check |= it.key.is_specific_static_name("__proto__");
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
        let is_operand = self.bare_updates.iter().rposition(|&span| span == it.span);
        let is_operand = is_operand.map(|at| self.bare_updates.swap_remove(at)).is_some();
        self.target(
            &it.argument,
            Usage::Updated { whole: it.span, operator: it.operator, is_prefix: it.prefix, is_operand },
        );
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
        self.may_mislead = true;
        match &it.target {
            // Vue's `isReferenced` leaves `[...rest] = list` as it is.
            AssignmentTarget::AssignmentTargetIdentifier(identifier) if self.rules == Rules::Template => {
                self.name(identifier.span)
            }
            target => self.visit_assignment_target(target),
        }
    }

    fn visit_assignment_pattern(&mut self, it: &AssignmentPattern<'a>) {
        // Vue's `isReferencedIdentifier` takes the `a` of `({ a = 1 }) => 0` for a reference.
        self.is_constant &= !it.left.is_binding_identifier();
        walk_js::walk_assignment_pattern(self, it);
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        self.is_constant &= it.initializer.is_none() || !it.pattern.is_binding_identifier();
        walk_js::walk_formal_parameter(self, it);
    }
}
