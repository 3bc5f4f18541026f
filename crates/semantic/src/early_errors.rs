//! The syntax errors that oxc leaves to its semantic pass: a name declared twice, a stray `break`, and the like.
//!
//! That pass costs more than parsing. So one quick walk looks for places that could be wrong, and only code that has
//! some gets the pass, which has the last word on them.

use oxc_allocator::{Allocator, ArenaVec};
use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, VisitJs as _, walk};
use oxc_parser::Parser;
use oxc_semantic::{ScopeFlags, SemanticBuilder};
use oxc_span::{GetSpan, SourceType};
use vuelo_source::text::{has_legacy_octal, is_reserved_in_modules};
use vuelo_source::{Diagnostic, Span, with_arena};

use crate::declarations::{Declarations, Declarer, Rules, is_scope, iterated};
use crate::enums::EnumSizes;
use crate::exports;

/// Where the code ends up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Place {
    /// At the top of a module.
    #[default]
    Module,
    /// The same, beside the imports of a `<script setup>`.
    BesideSetup,
    /// In the function `setup`.
    Setup,
    /// In a render function, where most names get a prefix.
    Template,
}

/// The errors in a script that has parsed.
pub fn in_script<'a>(program: &'a Program<'a>, place: Place) -> Vec<Diagnostic> {
    let mut walker = Walker::new(program.source_text, program.source_type, place);
    walker.top_level = &program.body;
    walker.names.reserve(64);
    walker.visit_program(program);
    if program.source_type.is_typescript() && place != Place::Setup {
        exports::check(program, place == Place::Module, &mut walker.errors);
    }
    walker.finish("", "")
}

/// The first error in a template's expression, which was parsed from `text`.
pub fn in_expression<'a>(expression: &Expression<'a>, text: &'a str) -> Option<Diagnostic> {
    let mut walker = Walker::new(text, SourceType::ts(), Place::Template);
    walker.visit_expression(expression);
    walker.finish("async () => (", "\n)").into_iter().next()
}

/// The first error in the statements of an event handler, which were parsed from `text`.
pub fn in_handler<'a>(statements: &[Statement<'a>], text: &'a str) -> Option<Diagnostic> {
    let mut walker = Walker::new(text, SourceType::ts(), Place::Template);
    Declarations(Rules::Language, collect(&mut walker.names)).body(statements);
    walker.check_names(false);
    statements.iter().for_each(|statement| walker.visit_statement(statement));
    walker.finish("async () => {", "\n}").into_iter().next()
}

type Name<'a> = (&'a str, Span, Declarer);

#[derive(Default)]
struct Walker<'a> {
    text: &'a str,
    source_type: SourceType,
    place: Place,
    top_level: &'a [Statement<'a>],
    suspects: Vec<Span>,
    errors: Vec<Diagnostic>,
    /// What the scope at hand declares.
    names: Vec<Name<'a>>,
    function: Enclosing<'a>,
    enums: EnumSizes<'a>,
}

/// What is open in the current function.
#[derive(Default)]
struct Enclosing<'a> {
    loops: u32,
    switches: u32,
    scopes: u32,
    /// Where its parameters end.
    parameters_end: u32,
    labels: Vec<&'a str>,
}

fn collect<'a>(names: &mut Vec<Name<'a>>) -> impl FnMut(&BindingIdentifier<'a>, Declarer) {
    |id, declarer| names.push((id.name.as_str(), id.span, declarer))
}

fn is_read_only(name: &str) -> bool {
    matches!(name, "eval" | "arguments")
}

fn is_function(statement: &Statement) -> bool {
    matches!(statement, Statement::FunctionDeclaration(_))
}

impl<'a> Walker<'a> {
    fn new(text: &'a str, source_type: SourceType, place: Place) -> Self {
        Self { text, source_type, place, ..Self::default() }
    }

    /// `before` and `after` make a module of the text.
    #[inline]
    fn finish(mut self, before: &str, after: &str) -> Vec<Diagnostic> {
        if !self.suspects.is_empty() {
            with_arena(|arena| self.confirm(arena, before, after));
        }
        self.errors.extend(self.enums.error);
        self.errors.sort_by_key(|error| error.span.start);
        self.errors.dedup_by_key(|error| error.span.start);
        self.errors
    }

    #[cold]
    fn confirm(&mut self, arena: &Allocator, before: &str, after: &str) {
        // The semantic pass needs the hashes of names, which the first parse left out.
        let module = [before, self.text, after].concat();
        let parsed = Parser::new(arena, &module, self.source_type.with_module(true)).parse();
        let analysed = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
        let (suspects, shift) = (&mut self.suspects, before.len() as u32);
        suspects.sort_unstable_by_key(|span| span.start);
        let mut furthest = 0;
        for suspect in suspects.iter_mut() {
            furthest = suspect.end.max(furthest);
            *suspect = Span::new(suspect.start + shift, furthest + shift);
        }
        let is_suspect =
            |at: u32| suspects[..suspects.partition_point(|it| it.start <= at)].last().is_some_and(|it| at < it.end);
        // Errors with a number are rules of TypeScript's checker, which Vue's compiler does not apply. These two are
        // JavaScript's as well: a misplaced `super()`, and a private name that is static and is not.
        let errors = analysed.diagnostics.errors();
        for error in errors.filter(|error| matches!(error.code.number.as_deref(), None | Some("2337" | "2804"))) {
            if error.labels.iter().any(|label| is_suspect(label.offset())) {
                let error = Diagnostic::from_parser(error);
                self.errors.push(Diagnostic { span: error.span.move_left(shift.min(error.span.start)), ..error });
            }
        }
    }

    /// Checks the names that `nodes` declare in one scope.
    #[inline(always)]
    fn check_scope<const N: usize>(&mut self, nodes: [Option<AstKind<'a>>; N], are_functions_lexical: bool) {
        for node in nodes.into_iter().flatten() {
            Declarations(Rules::Language, collect(&mut self.names)).of(node);
        }
        // `{ function a() {} var a }`
        if are_functions_lexical && self.names.iter().any(|name| name.2 == Declarer::Function) {
            let mut variables = Declarations(Rules::Language, collect(&mut self.names));
            let mut hoist = |list: &[Statement<'a>]| list.iter().for_each(|statement| variables.hoist(statement));
            match nodes[0] {
                Some(AstKind::BlockStatement(block)) => hoist(&block.body),
                Some(AstKind::SwitchStatement(switch)) => switch.cases.iter().for_each(|case| hoist(&case.consequent)),
                _ => {}
            }
        }
        self.check_names(are_functions_lexical);
    }

    fn check_names(&mut self, are_functions_lexical: bool) {
        if self.names.len() < 2 {
            return self.names.clear();
        }
        let order = |a: &str, b: &str| a.len().cmp(&b.len()).then_with(|| a.bytes().cmp(b.bytes()));
        self.names.sort_unstable_by(|a, b| order(a.0, b.0).then(a.1.start.cmp(&b.1.start)));
        for pair in self.names.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let ((name, span, later), earlier) = (pair[1], pair[0].2);
            // In TypeScript, oxc takes any function for an overload.
            let is_clash = match (earlier, later) {
                (Declarer::Function, Declarer::Class) | (Declarer::Class, Declarer::Function) => true,
                (Declarer::Function, Declarer::Function | Declarer::Variable)
                | (Declarer::Variable, Declarer::Function) => are_functions_lexical,
                _ => false,
            };
            if is_clash {
                self.errors.push(Diagnostic::new("syntax", span, format!("`{name}` has already been declared.")));
            } else {
                self.suspects.push(span);
            }
        }
        self.names.clear();
    }

    #[cold]
    fn refuse(&mut self, span: Span, message: &str) -> bool {
        self.errors.push(Diagnostic::new("syntax", span, message));
        false
    }

    fn in_function(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.function);
        walk(self);
        self.function = outer;
    }

    /// Decided here, because oxc lets a jump leave an arrow function.
    fn jump(&mut self, keyword: &str, label: Option<&LabelIdentifier>, targets: u32, span: Span) -> bool {
        let missing = match label {
            Some(label) if self.function.labels.contains(&label.name.as_str()) => return true,
            Some(_) => "such label",
            None if targets > 0 => return false,
            None => "loop",
        };
        let message = format!("This `{keyword}` has no {missing} around it in its own function.");
        let error = Diagnostic::new("syntax", span, message);
        self.errors.push(error.with_hint("Leave a callback with `return`, or use `for…of`."));
        false
    }

    fn enter_loop(&mut self, variables: Option<&VariableDeclaration>, body: &Statement) -> bool {
        self.function.loops += 1;
        is_function(body) || variables.is_some_and(VariableDeclaration::has_init)
    }
}

impl<'a> Visit<'a> for Walker<'a> {
    /// Each caller passes a constant kind, so inlining leaves one arm or none.
    #[inline(always)]
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::Program(_) => self.check_scope([Some(node)], self.place != Place::Setup),
            AstKind::BlockStatement(_) | AstKind::SwitchStatement(_) => self.check_scope([Some(node)], true),
            // The parameters and the block share their names.
            AstKind::CatchClause(it) => self.check_scope([Some(node), Some(AstKind::BlockStatement(&it.body))], false),
            AstKind::Function(it) => {
                self.check_scope([Some(node), it.body.as_deref().map(AstKind::FunctionBody)], false);
            }
            AstKind::ArrowFunctionExpression(it) => {
                self.check_scope([Some(node), it.body.as_function_body().map(AstKind::FunctionBody)], false);
            }
            _ if is_scope(node) => self.check_scope([Some(node)], false),
            _ => {}
        }
        self.function.scopes += u32::from(is_scope(node));
        // A template's names get a prefix, which makes `package` and `delete a` valid. It checks its own literals.
        let is_script = self.place != Place::Template;
        let Enclosing { loops, switches, scopes, parameters_end, .. } = self.function;
        let is_suspect = match node {
            AstKind::ForInStatement(it) => self.enter_loop(iterated(&it.left), &it.body),
            AstKind::ForOfStatement(it) => self.enter_loop(iterated(&it.left), &it.body),
            AstKind::ForStatement(ForStatement { body, .. })
            | AstKind::WhileStatement(WhileStatement { body, .. })
            | AstKind::DoWhileStatement(DoWhileStatement { body, .. }) => self.enter_loop(None, body),
            AstKind::IfStatement(it) => is_function(&it.consequent) || it.alternate.as_ref().is_some_and(is_function),
            AstKind::SwitchStatement(_) => {
                self.function.switches += 1;
                false
            }
            AstKind::LabeledStatement(it) => {
                self.function.labels.push(it.label.name.as_str());
                self.suspects.push(if is_function(&it.body) { it.span } else { it.label.span });
                false
            }
            AstKind::FormalParameters(it) => {
                self.function.parameters_end = it.span.end;
                false
            }
            AstKind::AwaitExpression(_) | AstKind::YieldExpression(_) if node.span().start < parameters_end => {
                self.refuse(node.span(), "A parameter's default cannot hold `await` or `yield`.")
            }

            AstKind::BreakStatement(it) => self.jump("break", it.label.as_ref(), loops + switches, it.span),
            AstKind::ContinueStatement(it) => self.jump("continue", it.label.as_ref(), loops, it.span),
            // It could clash with a name in another scope.
            AstKind::VariableDeclaration(it) => it.kind.is_var() && scopes > u32::from(is_script),
            AstKind::BindingIdentifier(it) => is_reserved_in_modules(&it.name) || is_read_only(&it.name),
            AstKind::IdentifierReference(it) => is_script && is_reserved_in_modules(&it.name),
            AstKind::AssignmentTargetPropertyIdentifier(it) => is_script && is_read_only(&it.binding.name),
            AstKind::ObjectProperty(it) => it.key.is_specific_static_name("__proto__"),
            AstKind::NumericLiteral(it) => is_script && it.raw.is_some_and(|raw| has_legacy_octal(&raw)),
            AstKind::StringLiteral(it) => {
                is_script && it.raw.is_some_and(|raw| raw.len() != it.value.len() + 2 && has_legacy_octal(&raw))
            }
            AstKind::UnaryExpression(it) => {
                is_script && it.operator.is_delete() && it.argument.get_inner_expression().is_identifier_reference()
            }
            AstKind::WithStatement(_) | AstKind::ExportSpecifier(_) | AstKind::Directive(_) => true,
            AstKind::Super(_) | AstKind::PrivateIdentifier(_) => true,
            // Classes are rare in components, and have many rules of their own.
            AstKind::Class(_) => true,
            _ => false,
        };
        if is_suspect {
            self.suspects.push(node.span());
        }
    }

    #[inline(always)]
    fn leave_node(&mut self, node: AstKind<'a>) {
        let function = &mut self.function;
        function.scopes -= u32::from(is_scope(node));
        match node {
            AstKind::ForStatement(_) | AstKind::ForInStatement(_) | AstKind::ForOfStatement(_) => function.loops -= 1,
            AstKind::WhileStatement(_) | AstKind::DoWhileStatement(_) => function.loops -= 1,
            AstKind::SwitchStatement(_) => function.switches -= 1,
            AstKind::LabeledStatement(_) => _ = function.labels.pop(),
            _ => {}
        }
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(target) = it
            && is_read_only(&target.name)
            && (self.place != Place::Template || target.name == "arguments")
        {
            self.refuse(target.span, "A module cannot assign to `eval` or `arguments`.");
        }
        walk::walk_simple_assignment_target(self, it);
    }

    /// An overload leaves nothing behind.
    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        if it.body.is_some() {
            self.in_function(|walker| walk::walk_function(walker, it, flags));
        }
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.in_function(|walker| walk::walk_arrow_function_expression(walker, it));
    }

    fn visit_static_block(&mut self, it: &StaticBlock<'a>) {
        self.in_function(|walker| walk::walk_static_block(walker, it));
    }

    /// Decided here, because in TypeScript oxc lets it stand anywhere.
    fn visit_module_declaration(&mut self, it: &ModuleDeclaration<'a>) {
        if self.top_level.binary_search_by_key(&it.span().start, |statement| statement.span().start).is_err() {
            self.refuse(it.span(), "`import` and `export` can stand only at the top level of a script.");
        }
        walk::walk_module_declaration(self, it);
    }

    // Types may share their names with values and with each other.
    fn visit_ts_type(&mut self, it: &TSType<'a>) {
        Separators(self).visit_ts_type(it);
    }

    fn visit_ts_type_alias_declaration(&mut self, it: &TSTypeAliasDeclaration<'a>) {
        self.visit_ts_type(&it.type_annotation);
    }

    fn visit_ts_interface_declaration(&mut self, it: &TSInterfaceDeclaration<'a>) {
        Separators(self).visit_ts_interface_body(&it.body);
    }

    fn visit_ts_enum_declaration(&mut self, it: &TSEnumDeclaration<'a>) {
        self.enums.visit_ts_enum_declaration(it);
    }

    fn visit_ts_namespace_declaration(&mut self, it: &TSNamespaceDeclaration<'a>) {
        self.enums.visit_ts_namespace_declaration(it);
    }

    fn visit_ts_global_declaration(&mut self, _: &TSGlobalDeclaration<'a>) {}
    fn visit_ts_external_module_declaration(&mut self, _: &TSExternalModuleDeclaration<'a>) {}
}

/// oxc reads `{ label string }` as two members.
struct Separators<'w, 'a>(&'w mut Walker<'a>);

impl<'a> Visit<'a> for Separators<'_, 'a> {
    fn visit_ts_signatures(&mut self, it: &ArenaVec<'a, TSSignature<'a>>) {
        for pair in it.windows(2) {
            let gap = &self.0.text.as_bytes()[pair[0].span().end as usize - 1..pair[1].span().start as usize];
            if !gap.iter().any(|byte| matches!(byte, b';' | b',' | b'\n' | b'\r')) {
                let error =
                    Diagnostic::new("syntax", pair[1].span(), "A `:`, `;` or line break is missing before this.");
                self.0.errors.push(error);
            }
        }
        walk::walk_ts_signatures(self, it);
    }
}
