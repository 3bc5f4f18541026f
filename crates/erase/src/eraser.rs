//! The walk, and the types inside functions and expressions.
//!
//! ```text
//! const f = <T>(a?: T): T => g<T>(a!) as T    ->    const f = (a) => g(a)
//! ```

use oxc_allocator::ArenaVec;
use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::FxHashSet;
use vuelo_semantic::Scopes;
use vuelo_source::Edits;
use vuelo_source::text::is_name_byte;

use crate::tokens::tokens;

pub struct Eraser<'a, 'e> {
    pub text: &'a str,
    pub edits: &'e mut Edits<'a>,
    /// Where the names of imports are taken by something else.
    pub scopes: Scopes<'a, 'e>,
    /// Each use of an import as a value.
    pub references: Vec<(Span, &'a str)>,
    /// The top-level names that have no value.
    pub type_names: FxHashSet<&'a str>,
    pub lowers_fields: bool,
    pub inlines_enums: bool,
    /// A whole script, which Vite would print again. A template's expressions may be in a module that it never sees.
    pub is_program: bool,
    pub needs_lowering: bool,
    pub last_removed_end: u32,
}

impl<'a, 'e> Eraser<'a, 'e> {
    pub fn new(text: &'a str, edits: &'e mut Edits<'a>) -> Self {
        Self {
            text,
            edits,
            scopes: Scopes::of(&|_| false),
            references: Vec::new(),
            type_names: FxHashSet::default(),
            lowers_fields: false,
            inlines_enums: false,
            is_program: false,
            needs_lowering: false,
            last_removed_end: 0,
        }
    }

    /// The byte at `offset`, or 0 outside the text.
    pub fn byte(&self, offset: u32) -> u8 {
        self.text.as_bytes().get(offset as usize).copied().unwrap_or(0)
    }

    pub fn token_after(&self, offset: u32) -> Span {
        tokens(self.text, Span::new(offset, self.text.len() as u32)).next().unwrap_or(Span::empty(offset))
    }

    /// Removes `span`, and leaves a space where its neighbours would run together: `a!in b`, `1!.x`, `-<T>-a`.
    pub fn remove(&mut self, span: Span) {
        let (before, after) = (self.byte(span.start.wrapping_sub(1)), self.byte(span.end));
        let would_join = match after {
            b'.' => before.is_ascii_digit(),
            b'+' | b'-' | b'/' => before == after,
            _ => is_name_byte(before) && is_name_byte(after),
        };
        self.edits.replace(span, if would_join { " " } else { "" });
        self.last_removed_end = span.end;
    }

    #[inline]
    pub fn remove_node(&mut self, node: Option<&impl GetSpan>) {
        if let Some(node) = node {
            self.remove(node.span());
        }
    }

    /// Removes the `?` or `!` and the annotation that follow a pattern.
    #[inline]
    fn remove_pattern_type(
        &mut self,
        pattern: &BindingPattern,
        is_marked: bool,
        annotation: Option<&TSTypeAnnotation>,
    ) {
        if is_marked {
            self.remove(self.token_after(pattern.span().end));
        }
        self.remove_node(annotation);
    }

    /// Removes what follows the operand of `as`, `satisfies`, `!` or `<T>`.
    fn remove_suffix(&mut self, operand: &Expression<'a>, whole: Span) {
        self.visit_expression(operand);
        self.remove(Span::new(operand.span().end, whole.end));
    }

    /// Runs `inside` in the scope of `node`.
    pub fn within(&mut self, node: AstKind<'a>, inside: impl FnOnce(&mut Self)) {
        self.scopes.enter(node);
        inside(self);
        self.scopes.leave(node);
    }
}

impl<'a> VisitJs<'a> for Eraser<'a, '_> {
    #[inline(always)]
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.scopes.enter(node);
    }

    #[inline(always)]
    fn leave_node(&mut self, node: AstKind<'a>) {
        self.scopes.leave(node);
    }

    fn visit_identifier_reference(&mut self, id: &IdentifierReference<'a>) {
        if self.scopes.is_free(&id.name) {
            self.references.push((id.span, id.name.as_str()));
        }
    }

    fn visit_import_declaration(&mut self, _: &ImportDeclaration<'a>) {}

    fn visit_export_specifiers(&mut self, specifiers: &ArenaVec<'a, ExportSpecifier<'a>>) {
        self.export_specifiers(specifiers);
    }

    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        self.statements(statements);
    }

    /// Reached only by the lone body of a branch, loop or label.
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        if self.is_type_statement(statement) {
            self.edits.replace(statement.span(), "{}");
        } else {
            walk_js::walk_statement(self, statement);
        }
    }

    fn visit_if_statement(&mut self, statement: &IfStatement<'a>) {
        self.if_statement(statement);
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        self.class(class);
    }

    fn visit_variable_declaration(&mut self, variables: &VariableDeclaration<'a>) {
        for variable in &variables.declarations {
            self.visit_binding_pattern(&variable.id);
            self.remove_pattern_type(&variable.id, variable.definite, variable.type_annotation.as_deref());
            if let Some(init) = &variable.init {
                self.visit_expression(init);
            }
        }
    }

    fn visit_function(&mut self, function: &Function<'a>, _: ScopeFlags) {
        self.within(AstKind::Function(self.alloc(function)), |eraser| {
            eraser.remove_node(function.type_parameters.as_deref());
            if let Some(this) = &function.this_param {
                let next = eraser.token_after(this.span.end);
                let end = if &eraser.text[next] == "," { eraser.token_after(next.end).start } else { this.span.end };
                eraser.remove(Span::new(this.span.start, end));
            }
            eraser.visit_formal_parameters(&function.params);
            eraser.remove_node(function.return_type.as_deref());
            if let Some(body) = &function.body {
                eraser.visit_function_body(body);
            }
        });
    }

    /// The gaps go with the types, since no line may end after `return` or `async`, or before `=>`.
    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        if let Some(parameters) = &arrow.type_parameters {
            self.remove(Span::new(parameters.span.start, arrow.params.span.start));
        }
        if let Some(annotation) = &arrow.return_type {
            self.remove(Span::new(arrow.params.span.end, annotation.span.end));
        }
        walk_js::walk_arrow_function_expression(self, arrow);
    }

    fn visit_formal_parameter(&mut self, parameter: &FormalParameter<'a>) {
        self.needs_lowering |= parameter.has_modifier();
        self.remove_pattern_type(&parameter.pattern, parameter.optional, parameter.type_annotation.as_deref());
        walk_js::walk_formal_parameter(self, parameter);
    }

    fn visit_formal_parameter_rest(&mut self, parameter: &FormalParameterRest<'a>) {
        self.remove_node(parameter.type_annotation.as_deref());
        walk_js::walk_formal_parameter_rest(self, parameter);
    }

    fn visit_catch_parameter(&mut self, parameter: &CatchParameter<'a>) {
        self.remove_node(parameter.type_annotation.as_deref());
        self.visit_binding_pattern(&parameter.pattern);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        match expression {
            Expression::ParenthesizedExpression(it) => self.parentheses(expression, &it.expression),
            Expression::ImportMeta(it) => self.respell(it.span, "import.meta"),
            _ => walk_js::walk_expression(self, expression),
        }
    }

    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'a>) {
        self.static_member(member);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        self.callee(&call.callee, call.type_arguments.as_deref(), !call.optional);
        self.visit_arguments(&call.arguments);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        self.after_keyword("new", new.span, &new.callee);
        let types = new.type_arguments.as_deref();
        let has_parentheses = types.map_or(new.callee.span(), GetSpan::span).end < new.span.end;
        self.callee(&new.callee, types, has_parentheses);
        self.visit_arguments(&new.arguments);
        if let Some(last) = new.arguments.last() {
            self.remove_trailing_comma(last.span());
        }
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        if import.phase.is_none() {
            let end = import.span.start + "import".len() as u32;
            self.join_to_parenthesis(end, end);
        }
        self.argument(&import.source);
        import.options.iter().for_each(|options| self.argument(options));
        self.remove_trailing_comma(import.options.as_ref().unwrap_or(&import.source).span());
    }

    fn visit_arguments(&mut self, arguments: &ArenaVec<'a, Argument<'a>>) {
        for argument in arguments {
            match argument {
                Argument::SpreadElement(spread) => self.visit_expression(&spread.argument),
                _ => self.argument(argument.to_expression()),
            }
        }
    }

    /// Vite 5 takes the first `)` in `{ type: ('module') }` for the end of a worker's options.
    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        self.visit_property_key(&property.key);
        match property.value.get_inner_expression() {
            Expression::StringLiteral(_) => self.enclosed(&property.value),
            _ => self.visit_expression(&property.value),
        }
    }

    fn visit_unary_expression(&mut self, unary: &UnaryExpression<'a>) {
        if unary.operator.is_typeof() {
            self.after_keyword("typeof", unary.span, &unary.argument);
        }
        self.visit_expression(&unary.argument);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        self.assignment_target(assignment);
        self.visit_expression(&assignment.right);
    }

    fn visit_tagged_template_expression(&mut self, tagged: &TaggedTemplateExpression<'a>) {
        self.remove_node(tagged.type_arguments.as_deref());
        walk_js::walk_tagged_template_expression(self, tagged);
    }

    fn visit_jsx_opening_element(&mut self, element: &JSXOpeningElement<'a>) {
        self.remove_node(element.type_arguments.as_deref());
        walk_js::walk_jsx_opening_element(self, element);
    }

    /// Vite's printer flattens `a, (b, c)`.
    fn visit_sequence_expression(&mut self, sequence: &SequenceExpression<'a>) {
        for mut item in &sequence.expressions {
            if self.is_program && matches!(item.without_parentheses(), Expression::SequenceExpression(_)) {
                // At the start of a statement or after `return`, the parentheses may be needed.
                while let Expression::ParenthesizedExpression(wrapped) = item
                    && wrapped.span.start > sequence.span.start
                {
                    self.remove(Span::sized(wrapped.span.start, 1));
                    self.remove(Span::sized(wrapped.span.end - 1, 1));
                    item = &wrapped.expression;
                }
            }
            self.visit_expression(item);
        }
    }

    fn visit_ts_as_expression(&mut self, cast: &TSAsExpression<'a>) {
        self.remove_suffix(&cast.expression, cast.span);
    }

    fn visit_ts_satisfies_expression(&mut self, check: &TSSatisfiesExpression<'a>) {
        self.remove_suffix(&check.expression, check.span);
    }

    fn visit_ts_non_null_expression(&mut self, assertion: &TSNonNullExpression<'a>) {
        self.remove_suffix(&assertion.expression, assertion.span);
    }

    fn visit_ts_instantiation_expression(&mut self, instance: &TSInstantiationExpression<'a>) {
        self.remove_suffix(&instance.expression, instance.span);
    }

    fn visit_ts_type_assertion(&mut self, cast: &TSTypeAssertion<'a>) {
        let operand = cast.expression.span();
        let prefix = Span::new(cast.span.start, operand.start);
        // Without the cast, `() => <T>{}` would start a block, and `<T>function () {}` a declaration.
        let needs_parentheses =
            matches!(&self.text[self.token_after(operand.start)], "{" | "async" | "class" | "function");
        if needs_parentheses {
            self.edits.replace(prefix, "(");
        } else {
            self.remove(prefix);
        }
        self.visit_expression(&cast.expression);
        if needs_parentheses {
            self.edits.insert(operand.end, ")");
            self.last_removed_end = operand.end;
        }
    }

    fn visit_decorator(&mut self, _: &Decorator<'a>) {
        self.needs_lowering = true;
    }

    fn visit_ts_enum_declaration(&mut self, _: &TSEnumDeclaration<'a>) {
        self.needs_lowering = true;
    }

    fn visit_ts_namespace_declaration(&mut self, _: &TSNamespaceDeclaration<'a>) {
        self.needs_lowering = true;
    }

    fn visit_ts_import_equals_declaration(&mut self, _: &TSImportEqualsDeclaration<'a>) {
        self.needs_lowering = true;
    }

    fn visit_ts_export_assignment(&mut self, _: &TSExportAssignment<'a>) {
        self.needs_lowering = true;
    }
}
