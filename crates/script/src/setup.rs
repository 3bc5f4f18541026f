//! Goes through `<script setup>`, statement by statement.

use oxc_allocator::Allocator;
use oxc_ast::ast::{Declaration, Expression, Statement, VariableDeclaration};
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;
use rustc_hash::{FxBuildHasher, FxHashSet};
use vuelo_semantic::Finder;
use vuelo_source::{Binding, Bindings, Diagnostic, Edits, Since, Span};
use vuelo_types::{Component, Resolver};

use crate::block::Block;
use crate::corrections::JOINED_STATEMENT;
use crate::declarations::{Classifier, Declared};
use crate::imports::Imports;
use crate::lazy_refs::add_lazy_refs;
use crate::macros::{Emits, Model, Props, Removal};
use crate::namesakes::add_namesakes;
use crate::plain_lets::add_plain_lets;
use crate::top_level_await::{self, Awaits};
use crate::{Findings, Input, Script, options_object, semicolons};

/// What `<script setup>` declares, and the edits that make its text the body of a function.
pub struct Setup<'a> {
    pub block: Block<'a>,
    pub edits: Edits<'a>,
    /// The statements that move to the module's top, in order: imports, constants and types.
    pub moved: Vec<&'a Statement<'a>>,
    /// The variables of both blocks.
    pub declared: Declared<'a>,
    pub props: Option<Props<'a>>,
    pub emits: Option<Emits<'a>>,
    pub models: Vec<Model<'a>>,
    pub model_names: FxHashSet<&'a str>,
    /// The argument of `defineOptions`.
    pub options: Option<&'a Expression<'a>>,
    pub exposes: bool,
    pub declares_slots: bool,
    pub uses_slots: bool,
    pub awaits: Awaits,
    /// Those of `$props`, `$emit`, `$attrs` and `$slots` that it declares for the template.
    pub instance_names: Vec<&'static str>,
}

pub struct Analyzer<'x, 'a> {
    pub arena: &'a Allocator,
    pub input: &'x Input<'a>,
    pub imports: &'x Imports<'a>,
    pub findings: &'x mut Findings,
    pub setup: Setup<'a>,
    /// The variables of `<script setup>` alone.
    locals: Declared<'a>,
}

impl<'a> Script<'a> {
    pub(crate) fn analyze_setup(&mut self, arena: &'a Allocator, block: Block<'a>, findings: &mut Findings) {
        let mut declared = Declared::default();
        let outer = Classifier { imports: &self.imports, literals_are_shared: true };
        for statement in self.plain.iter().flat_map(|plain| &plain.program.body) {
            let exported =
                if let Statement::ExportDeclaration(export) = statement { Some(&export.declaration) } else { None };
            if let Some(declaration) = exported.or(statement.as_declaration()) {
                outer.classify(declaration, false, &mut declared);
            }
        }
        let setup = Setup {
            block,
            edits: Edits::default(),
            moved: Vec::new(),
            declared,
            props: None,
            emits: None,
            models: Vec::new(),
            model_names: FxHashSet::default(),
            options: None,
            exposes: false,
            declares_slots: false,
            uses_slots: false,
            awaits: Awaits::default(),
            instance_names: Vec::new(),
        };
        let mut analyzer = Analyzer {
            arena,
            input: &self.input,
            imports: &self.imports,
            findings,
            setup,
            locals: Declared::with_capacity_and_hasher(block.program.body.len(), FxBuildHasher),
        };
        analyzer.run();

        let bindings = &mut self.bindings;
        bindings.kinds.reserve(analyzer.setup.declared.len() + self.imports.by_name.len() + 16);
        analyzer.add_macro_bindings(bindings);
        self.default_export.add_bindings(bindings);
        let values = self.imports.by_name.iter().filter(|(_, import)| !import.is_type);
        bindings.kinds.extend(values.map(|(&name, import)| (name, import.binding())));
        bindings.kinds.extend(analyzer.setup.declared.iter().map(|(&name, &binding)| (name, binding)));
        add_namesakes([self.plain.as_ref(), Some(&block)], &self.imports, arena, bindings);
        add_plain_lets(&block, bindings);
        add_lazy_refs(block.program, bindings);
        // Vue 3.5 compiles `v-bind()` before it resolves types, so those props are reached through the instance.
        let has_css_vars = self.input.has_css_vars;
        let untyped = (has_css_vars && !self.input.vue.has(Since::TypedPropsInCss)).then(|| bindings.clone());
        analyzer.resolve_types(self.plain, bindings);
        self.css_bindings = untyped.or_else(|| has_css_vars.then(|| bindings.clone()));
        self.setup = Some(analyzer.setup);
    }
}

impl<'a> Analyzer<'_, 'a> {
    #[cold]
    pub fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>, hint: &str) {
        self.findings.errors.push(self.problem(code, span, message, hint));
    }

    #[cold]
    pub fn problem(&self, code: &'static str, span: Span, message: impl Into<String>, hint: &str) -> Diagnostic {
        self.setup.block.problem(code, span, message).with_hint(hint)
    }

    fn run(&mut self) {
        let block = self.setup.block;
        let hoists = self.input.hoist_constants && self.input.script.is_none();
        let classifier = Classifier { imports: self.imports, literals_are_shared: hoists };
        // The last statement that stays in `setup`, and the last that has been taken away since.
        let (mut kept, mut taken) = (None, None);
        for statement in &block.program.body {
            let is_removed = match statement {
                Statement::ExpressionStatement(statement) => self.macro_statement(statement),
                Statement::VariableDeclaration(variables) if !variables.declare => self.macro_declarations(variables),
                _ => false,
            };
            let destructures_props = self.setup.props.as_ref().is_some_and(|props| props.destructure.is_some());
            let moves = match statement {
                Statement::ImportDeclaration(_)
                | Statement::TSExportAssignment(_)
                | Statement::TSNamespaceExportDeclaration(_) => true,
                Statement::ExportDeclaration(export)
                    if export.declaration.is_type() || export.declaration.declare() =>
                {
                    true
                }
                Statement::ExportNamedDeclaration(export) if export.export_kind.is_type() => true,
                Statement::ExportFromDeclaration(export) if export.export_kind.is_type() => true,
                Statement::ExportAllDeclaration(export) if export.export_kind.is_type() => true,
                _ if statement.is_module_declaration() => {
                    let hint = "Export it from a plain <script> beside this one, or use `defineExpose`.";
                    self.error("export-in-setup", statement.span(), "<script setup> can export types only.", hint);
                    false
                }
                _ => statement.as_declaration().is_some_and(|declaration| {
                    let is_literal = classifier.classify(declaration, destructures_props, &mut self.locals);
                    (hoists && is_literal) || belongs_to_module(declaration)
                }),
            };
            if moves {
                self.setup.moved.push(statement);
            }
            if moves || is_removed {
                taken = Some(statement.span());
            } else if !statement.as_declaration().is_some_and(Declaration::declare) {
                if taken.take().is_some_and(|span| block.remainder(span).is_empty()) {
                    self.keep_apart(kept, statement);
                }
                kept = Some(statement);
            }
        }
        self.setup.awaits = top_level_await::rewrite(&block, &mut self.setup.edits);
        self.rewrite_destructured_props();
        self.check_moved_arguments();
        self.allow_model_assignments();
        let locals = std::mem::take(&mut self.locals);
        if self.setup.declared.is_empty() { self.setup.declared = locals } else { self.setup.declared.extend(locals) }
    }

    /// The semicolon of a `;[a].map(b)` after `defineOptions({})` is the macro's, so Vue's `compileScript` removes it.
    fn keep_apart(&mut self, previous: Option<&Statement>, next: &Statement) {
        let (block, span) = (self.setup.block, next.span());
        if semicolons::would_join(&block, previous, next)
            && self.input.corrections.make(&JOINED_STATEMENT, span.move_right(block.offset))
        {
            self.setup.edits.insert(span.start, ";");
        }
    }

    /// Returns whether all of the statement is removed.
    fn macro_declarations(&mut self, variables: &'a VariableDeclaration<'a>) -> bool {
        let mut is_removed = false;
        let declarators = &variables.declarations;
        for (index, declarator) in declarators.iter().enumerate() {
            match self.macro_declarator(declarator) {
                Removal::Kept => {}
                Removal::KeptAs(rest) => _ = self.locals.insert(rest, Binding::SetupReactiveConst),
                Removal::Removed => {
                    let (span, rest) = match (declarators.get(index + 1), index.checked_sub(1)) {
                        (Some(next), _) => (Span::new(declarator.span.start, next.span.start), ""),
                        (None, Some(previous)) => (Span::new(declarators[previous].span.end, declarator.span.end), ""),
                        (None, None) => (variables.span, self.setup.block.remainder(variables.span)),
                    };
                    self.setup.edits.replace(span, rest);
                    is_removed = declarators.len() == 1;
                }
            }
        }
        is_removed
    }

    /// The arguments of macros become options of the component, where the variables of `setup` do not exist.
    fn check_moved_arguments(&mut self) {
        let is_local = |name: &str| self.locals.get(name).is_some_and(|&binding| binding != Binding::LiteralConst);
        let mut finder = Finder::new(&is_local);
        let props = self.setup.props.iter().flat_map(|props| {
            let defaults =
                props.destructure.iter().flat_map(|destructure| &destructure.entries).filter_map(|entry| entry.default);
            props.runtime.into_iter().chain(props.defaults).chain(defaults)
        });
        let emits = self.setup.emits.as_ref().and_then(|emits| emits.runtime);
        props.chain(emits).chain(self.setup.options).for_each(|argument| finder.visit_expression(argument));
        self.setup
            .models
            .iter()
            .flat_map(|model| &model.prop_options)
            .for_each(|option| finder.visit_object_property(option));
        for reference in finder.found {
            let message =
                format!("A macro's argument moves out of `setup`, where `{}` does not exist.", reference.name);
            self.error(
                "local-in-macro",
                reference.span,
                message,
                "Import it, or declare it in a plain <script> beside this one.",
            );
        }
    }

    /// `v-model="state"` assigns to the variable, so `const state = reactive(…)` becomes a `let`.
    fn allow_model_assignments(&mut self) {
        if !self.locals.values().any(|&binding| binding == Binding::SetupReactiveConst) {
            return;
        }
        let mut assigned = (self.input.model_names)();
        assigned.retain(|name| self.locals.get(name) == Some(&Binding::SetupReactiveConst));
        for statement in self.setup.block.program.body.iter().filter(|_| !assigned.is_empty()) {
            let Statement::VariableDeclaration(variables) = statement else { continue };
            let names = variables.declarations.iter().filter_map(|declarator| declarator.id.get_binding_identifier());
            for name in names.filter(|name| assigned.contains(&name.name.as_str())) {
                self.setup.edits.replace(Span::sized(variables.span.start, "const".len() as u32), "let");
                self.locals.insert(name.name.as_str(), Binding::SetupLet);
                let message =
                    format!("`v-model` assigns to the constant `{}`, so it is compiled as a `let`.", name.name);
                self.findings.warnings.push(self.problem(
                    "model-on-reactive",
                    name.span,
                    message,
                    "Declare it with `ref()`.",
                ));
            }
        }
    }

    fn add_macro_bindings(&self, bindings: &mut Bindings<'a>) {
        bindings.kinds.extend(self.setup.models.iter().map(|model| (model.name, Binding::Props)));
        if let Some(props) = &self.setup.props {
            props.add_bindings(bindings);
        }
        if let Some(options) = self.setup.options {
            options_object::add_local_components(options_object::as_object(options), bindings);
        }
    }

    fn resolve_types(&mut self, plain: Option<Block<'a>>, bindings: &mut Bindings<'a>) {
        let script = |block: Block<'a>| vuelo_types::Script { program: block.program, offset: block.offset };
        let mut resolver = Resolver::new(Component {
            filename: self.input.filename,
            script: plain.map(script),
            setup: script(self.setup.block),
            generic: self.input.generic,
            global_type_files: self.input.global_type_files,
            global_types: self.input.global_types,
            scripts_of: self.input.scripts_of,
            workspace: self.input.workspace,
            aliases: self.input.aliases,
            checks_required: !self.input.is_production,
            corrections: self.input.corrections,
        });
        self.resolve_props(&mut resolver, bindings);
        self.resolve_models(&mut resolver);
        self.resolve_emits(&mut resolver);
        self.findings.warnings.extend(resolver.take_warnings());
        self.findings.dependencies.extend(resolver.into_dependencies());
    }
}

/// Types and namespaces cannot stand in a function.
fn belongs_to_module(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::VariableDeclaration(variables) => variables.declare,
        Declaration::FunctionDeclaration(function) => function.body.is_none(),
        Declaration::ClassDeclaration(_) | Declaration::TSEnumDeclaration(_) => false,
        _ => true,
    }
}
