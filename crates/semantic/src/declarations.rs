//! Which names each node brings into scope.

use oxc_ast::AstKind;
use oxc_ast::ast::*;

/// Whose idea of scope to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    /// JavaScript's.
    #[default]
    Language,
    /// Those of Vue's `walkIdentifiers`, which decide the names in a template that get a prefix.
    Template,
}

/// What declares a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declarer {
    /// A function with a body.
    Function,
    Class,
    Variable,
    /// A parameter, an import, an enum, or an expression that has a name.
    Other,
}

/// Hands each declared name to a function.
pub struct Declarations<F>(pub Rules, pub F);

/// Whether the names of `node` end with it. A function's body adds to the scope of its function.
#[inline(always)]
pub fn is_scope(node: AstKind) -> bool {
    matches!(
        node,
        AstKind::Program(_)
            | AstKind::Function(_)
            | AstKind::ArrowFunctionExpression(_)
            | AstKind::Class(_)
            | AstKind::StaticBlock(_)
            | AstKind::BlockStatement(_)
            | AstKind::SwitchStatement(_)
            | AstKind::CatchClause(_)
            | AstKind::ForStatement(_)
            | AstKind::ForInStatement(_)
            | AstKind::ForOfStatement(_)
    )
}

impl<'a, F: FnMut(&BindingIdentifier<'a>, Declarer)> Declarations<F> {
    /// Callers pass a constant kind of node, so inlining leaves one arm or none.
    #[inline(always)]
    pub fn of(&mut self, node: AstKind<'a>) {
        let is_language = self.0 == Rules::Language;
        match node {
            AstKind::Program(program) => {
                self.imports(&program.body);
                self.body(&program.body);
            }
            AstKind::Function(function) => {
                // `function f() { f() }` calls `_ctx.f`: Vue's `walkFunctionParams` reads the parameters alone.
                self.name(function.id.as_ref().filter(|_| is_language && function.is_expression()), Declarer::Other);
                self.parameters(&function.params);
            }
            AstKind::ArrowFunctionExpression(arrow) => self.parameters(&arrow.params),
            AstKind::FunctionBody(body) => self.body(&body.statements),
            // `walkIdentifiers` opens no scope for `class A { b = A }` or `class { static { let a; a } }`.
            AstKind::Class(class) if is_language => self.name(class.id.as_ref(), Declarer::Other),
            AstKind::StaticBlock(block) if is_language => self.body(&block.body),
            AstKind::BlockStatement(block) => self.block(&block.body),
            AstKind::SwitchStatement(switch) => self.cases(switch),
            AstKind::CatchClause(clause) => {
                clause.param.iter().for_each(|it| self.pattern(&it.pattern, Declarer::Other))
            }
            AstKind::ForStatement(it) => self.variables(initialised(it), false),
            AstKind::ForInStatement(it) => self.variables(iterated(&it.left), false),
            AstKind::ForOfStatement(it) => self.variables(iterated(&it.left), false),
            _ => {}
        }
    }

    /// What the statements of a function or a module declare, apart from imports.
    pub fn body(&mut self, statements: &[Statement<'a>]) {
        self.block(statements);
        if self.0 == Rules::Language {
            statements.iter().for_each(|statement| self.hoist(statement));
        }
    }

    fn imports(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            if let Statement::ImportDeclaration(import) = statement {
                import.specifiers.iter().flatten().for_each(|it| self.name(Some(it.local()), Declarer::Other));
            }
        }
    }

    fn block(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            match statement {
                Statement::ExportDeclaration(export) => self.declaration(&export.declaration),
                Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(function) => self.function(function),
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => self.name(it.id.as_ref(), Declarer::Class),
                    _ => {}
                },
                _ => statement.as_declaration().into_iter().for_each(|declaration| self.declaration(declaration)),
            }
            // `() => { if (a) { var b } b }` ends in `_ctx.b`. Vue's `walkBlockDeclarations` keeps a `var` in its
            // block, and looks no deeper than the heads of loops and the cases of a switch, whose `let`s it takes too.
            if self.0 == Rules::Template {
                match statement {
                    Statement::SwitchStatement(switch) => self.cases(switch),
                    _ => self.variables(own_variables(statement), true),
                }
            }
        }
    }

    fn cases(&mut self, switch: &SwitchStatement<'a>) {
        switch.cases.iter().for_each(|case| self.block(&case.consequent));
    }

    fn declaration(&mut self, declaration: &Declaration<'a>) {
        match declaration {
            _ if declaration.declare() => {}
            Declaration::VariableDeclaration(variables) => self.variables(Some(variables), false),
            Declaration::FunctionDeclaration(function) => self.function(function),
            Declaration::ClassDeclaration(class) => self.name(class.id.as_ref(), Declarer::Class),
            Declaration::TSEnumDeclaration(enumeration) => self.name(Some(&enumeration.id), Declarer::Other),
            _ => {}
        }
    }

    /// Each `var` in `statement`, outside functions.
    pub fn hoist(&mut self, statement: &Statement<'a>) {
        self.variables(own_variables(statement), true);
        let mut all = |statements: &[Statement<'a>]| statements.iter().for_each(|statement| self.hoist(statement));
        match statement {
            Statement::BlockStatement(it) => all(&it.body),
            Statement::SwitchStatement(it) => it.cases.iter().for_each(|case| all(&case.consequent)),
            Statement::TryStatement(it) => {
                all(&it.block.body);
                it.handler.iter().for_each(|handler| all(&handler.body.body));
                it.finalizer.iter().for_each(|block| all(&block.body));
            }
            Statement::IfStatement(it) => {
                self.hoist(&it.consequent);
                it.alternate.iter().for_each(|alternate| self.hoist(alternate));
            }
            _ => lone_body(statement).into_iter().for_each(|body| self.hoist(body)),
        }
    }

    fn variables(&mut self, variables: Option<&VariableDeclaration<'a>>, is_var: bool) {
        if let Some(variables) = variables.filter(|it| it.kind.is_var() == is_var && !it.declare) {
            variables.declarations.iter().for_each(|declarator| self.pattern(&declarator.id, Declarer::Variable));
        }
    }

    fn function(&mut self, function: &Function<'a>) {
        self.name(function.id.as_ref().filter(|_| function.body.is_some()), Declarer::Function);
    }

    fn parameters(&mut self, parameters: &FormalParameters<'a>) {
        parameters.iter_bindings().for_each(|pattern| self.pattern(pattern, Declarer::Other));
    }

    fn pattern(&mut self, pattern: &BindingPattern<'a>, declarer: Declarer) {
        pattern.all_binding_identifiers(&mut |name| {
            (self.1)(name, declarer);
            true
        });
    }

    fn name(&mut self, name: Option<&BindingIdentifier<'a>>, declarer: Declarer) {
        if let Some(name) = name {
            (self.1)(name, declarer);
        }
    }
}

/// The body of a loop or a label.
fn lone_body<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Statement<'a>> {
    match statement {
        Statement::ForStatement(it) => Some(&it.body),
        Statement::ForInStatement(it) => Some(&it.body),
        Statement::ForOfStatement(it) => Some(&it.body),
        Statement::WhileStatement(it) => Some(&it.body),
        Statement::DoWhileStatement(it) => Some(&it.body),
        Statement::LabeledStatement(it) => Some(&it.body),
        _ => None,
    }
}

/// The variables that `statement` declares or exports, or that its head declares.
fn own_variables<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s VariableDeclaration<'a>> {
    match statement {
        Statement::VariableDeclaration(variables) => Some(variables),
        Statement::ExportDeclaration(export) => match &export.declaration {
            Declaration::VariableDeclaration(variables) => Some(variables),
            _ => None,
        },
        Statement::ForStatement(it) => initialised(it),
        Statement::ForInStatement(it) => iterated(&it.left),
        Statement::ForOfStatement(it) => iterated(&it.left),
        _ => None,
    }
}

fn initialised<'s, 'a>(statement: &'s ForStatement<'a>) -> Option<&'s VariableDeclaration<'a>> {
    if let Some(ForStatementInit::VariableDeclaration(variables)) = &statement.init { Some(variables) } else { None }
}

pub fn iterated<'s, 'a>(left: &'s ForStatementLeft<'a>) -> Option<&'s VariableDeclaration<'a>> {
    if let ForStatementLeft::VariableDeclaration(variables) = left { Some(variables) } else { None }
}
