//! Statements: what a file declares, imports and exports.

use oxc_ast::ast::{
    self, BindingPattern, Class, ExportDefaultDeclarationKind, Expression, ImportDeclaration,
    ImportDeclarationSpecifier, ModuleDeclaration, Statement, TSEnumDeclaration, TSImportEqualsDeclaration,
    TSInterfaceDeclaration, TSModuleReference, TSNamespaceDeclaration, TSNamespaceDeclarationBody, VariableDeclaration,
};
use oxc_span::GetSpan;

use super::Lowering;
use crate::ir::{
    Body, Declaration, Export, ExportTarget, Import, Inclusion, Interface, Keyword, Name, Property, Reference, Scope,
    Symbol, Type,
};

/// Where a declaration goes.
#[derive(Clone, Copy)]
struct Site {
    scope: usize,
    is_exported: bool,
    is_hidden: bool,
}

const TOP: Site = Site { scope: 0, is_exported: false, is_hidden: false };
const EXPORTED: Site = Site { is_exported: true, ..TOP };

impl Lowering {
    /// Adds the statements of a script.
    pub fn statements(&mut self, statements: &[Statement]) {
        let (mut imports, mut symbols) = (0, 0);
        for statement in statements {
            match statement {
                Statement::ImportDeclaration(import) => imports += import.specifiers.as_ref().map_or(0, |it| it.len()),
                Statement::ExportDeclaration(_) => symbols += 1,
                _ => symbols += usize::from(self.has_values && statement.is_declaration()),
            }
        }
        self.module.imports.reserve(imports);
        self.module.scopes[TOP.scope].symbols.reserve(symbols);
        self.block(statements, TOP);
    }

    /// Adds the statements of a file whose globals are wanted. They become the module's exports.
    pub fn global_statements(&mut self, statements: &[Statement]) {
        let is_module = statements.iter().any(Statement::is_module_declaration);
        for statement in statements {
            let declaration = match statement {
                Statement::ImportDeclaration(import) => {
                    self.import(import, 0);
                    if import.specifiers.is_none() {
                        self.module.inclusions.push(Inclusion::Import(import.source.value.as_str().into()));
                    }
                    continue;
                }
                Statement::TSGlobalDeclaration(global) => {
                    self.block(&global.body.body, EXPORTED);
                    continue;
                }
                Statement::ExportDeclaration(export) => Some(&export.declaration),
                _ => statement.as_declaration(),
            };
            if let Some(declaration) = declaration {
                let is_hidden = is_module || !declaration.declare();
                self.declaration(declaration, Site { scope: 0, is_exported: !is_module, is_hidden });
            }
        }
    }

    /// Exported declarations go last, which decides the order of a merged interface's members.
    fn block(&mut self, statements: &[Statement], site: Site) {
        for declaration in statements.iter().filter_map(Statement::as_declaration) {
            self.declaration(declaration, site);
        }
        for statement in statements.iter().filter_map(Statement::as_module_declaration) {
            self.module_statement(statement, site);
        }
    }

    fn module_statement(&mut self, statement: &ModuleDeclaration, site: Site) {
        let re_export =
            |source: &str, name: &str| ExportTarget::ReExport(Import { source: source.into(), name: name.into() });
        match statement {
            ModuleDeclaration::ImportDeclaration(import) => self.import(import, site.scope),
            ModuleDeclaration::ExportDeclaration(export) => {
                self.declaration(&export.declaration, Site { is_exported: true, ..site });
            }
            ModuleDeclaration::ExportNamedDeclaration(export) => {
                for specifier in &export.specifiers {
                    let local = ExportTarget::Local(specifier.local.name().as_str().into());
                    self.export(site.scope, &specifier.exported.name(), local);
                }
            }
            ModuleDeclaration::ExportFromDeclaration(export) => {
                for specifier in &export.specifiers {
                    let target = re_export(&export.source.value, &specifier.local.name());
                    self.export(site.scope, &specifier.exported.name(), target);
                }
            }
            ModuleDeclaration::ExportAllDeclaration(export) => match &export.exported {
                Some(name) => self.export(site.scope, &name.name(), re_export(&export.source.value, "*")),
                None => self.module.scopes[site.scope].stars.push(export.source.value.as_str().into()),
            },
            ModuleDeclaration::ExportDefaultDeclaration(export) => self.default_export(&export.declaration, site),
            ModuleDeclaration::TSExportAssignment(assignment) => {
                if let Expression::Identifier(name) = &assignment.expression {
                    self.export(site.scope, "export=", ExportTarget::Local(name.name.as_str().into()));
                }
            }
            ModuleDeclaration::TSNamespaceExportDeclaration(_) => {}
        }
    }

    fn import(&mut self, import: &ImportDeclaration, scope: usize) {
        for specifier in import.specifiers.iter().flatten() {
            let name = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => it.imported.name().as_str().into(),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => "default".into(),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => "*".into(),
            };
            if scope != 0 {
                let (source, span) = (Some(import.source.value.as_str().into()), self.in_file(specifier.span()));
                let target = Reference { source, name, members: Box::default(), arguments: Box::default(), span };
                self.module.scopes[scope].aliases.insert(specifier.local().name.as_str().into(), target);
                continue;
            }
            let target = Import { source: import.source.value.as_str().into(), name };
            let repeated = self.module.imports.insert(specifier.local().name.as_str().into(), target);
            // Vue's compiler parses the two scripts of an imported component as one.
            self.module.is_beyond_vue |= repeated.is_some();
        }
    }

    fn export(&mut self, scope: usize, name: &str, target: ExportTarget) {
        let export = Export { target, stars_before: self.module.scopes[scope].stars.len() };
        self.module.scopes[scope].exports.insert(name.into(), export);
    }

    fn default_export(&mut self, exported: &ExportDefaultDeclarationKind, site: Site) {
        let site = Site { is_exported: true, ..site };
        let own_name = match exported {
            ExportDefaultDeclarationKind::Identifier(name) => {
                return self.export(site.scope, "default", ExportTarget::Local(name.name.as_str().into()));
            }
            ExportDefaultDeclarationKind::TSInterfaceDeclaration(interface) => {
                self.interface("default", interface, site);
                Some(&interface.id)
            }
            ExportDefaultDeclarationKind::ClassDeclaration(class) => {
                self.class("default", class, site);
                class.id.as_ref()
            }
            ExportDefaultDeclarationKind::FunctionDeclaration(function) if self.has_values => {
                self.symbol("default", site).value = Some(self.function(function));
                function.id.as_ref()
            }
            _ => {
                if let Some(expression) = exported.as_expression().filter(|_| self.has_values) {
                    self.symbol("default", site).value = Some(self.value(expression));
                }
                None
            }
        };
        if let Some(id) = own_name {
            let (members, arguments, span) = (Box::default(), Box::default(), self.in_file(id.span));
            let target = Reference { source: None, name: "default".into(), members, arguments, span };
            self.module.scopes[site.scope].aliases.insert(id.name.as_str().into(), target);
        }
    }

    fn symbol(&mut self, name: &str, site: Site) -> &mut Symbol {
        if site.is_exported {
            self.export(site.scope, name, ExportTarget::Declared);
        }
        let symbol = self.module.scopes[site.scope].symbols.entry(name.into()).or_default();
        symbol.is_hidden = site.is_hidden;
        symbol
    }

    fn declaration(&mut self, declaration: &ast::Declaration, site: Site) {
        match declaration {
            ast::Declaration::TSTypeAliasDeclaration(alias) => {
                let generics = self.generics(alias.type_parameters.as_deref());
                let is_ignored = self.take_ignore(alias.span) && !generics.is_empty();
                let body = Body::Alias(self.ty(&alias.type_annotation));
                self.symbol(&alias.id.name, site).declaration = Some(Declaration { generics, body, is_ignored });
            }
            ast::Declaration::TSInterfaceDeclaration(interface) => self.interface(&interface.id.name, interface, site),
            ast::Declaration::TSEnumDeclaration(declaration) => self.enumeration(declaration, site),
            ast::Declaration::ClassDeclaration(class) => {
                if let Some(id) = &class.id {
                    self.class(&id.name, class, site);
                }
            }
            ast::Declaration::TSNamespaceDeclaration(namespace) => self.namespace(namespace, site),
            ast::Declaration::TSGlobalDeclaration(global) => {
                for statement in &global.body.body {
                    if let Statement::ExportDeclaration(export) = statement {
                        self.declaration(&export.declaration, site);
                    } else if let Some(declaration) = statement.as_declaration() {
                        self.declaration(declaration, site);
                    }
                }
            }
            ast::Declaration::VariableDeclaration(variables) => self.variables(variables, site),
            ast::Declaration::FunctionDeclaration(function) => {
                let is_declared = function.body.is_none();
                if let Some(id) = function.id.as_ref().filter(|_| is_declared || self.has_values) {
                    let value = self.function(function);
                    let symbol = self.symbol(&id.name, site);
                    // Overloads hide their implementation.
                    if is_declared || !symbol.is_value_declared {
                        (symbol.value, symbol.is_value_declared, symbol.is_function) = (Some(value), is_declared, true);
                    }
                }
            }
            ast::Declaration::TSImportEqualsDeclaration(alias) => self.import_alias(alias, site),
            ast::Declaration::TSExternalModuleDeclaration(module) => {
                if let Some(block) = &module.body {
                    let scope = self.module.scopes.len();
                    self.module.scopes.push(Scope { parent: Some(site.scope), is_ambient: true, ..Scope::default() });
                    self.module.ambients.push((module.id.value.as_str().into(), scope));
                    self.block(&block.body, Site { scope, ..EXPORTED });
                }
            }
        }
    }

    fn variables(&mut self, variables: &VariableDeclaration, site: Site) {
        for variable in &variables.declarations {
            let BindingPattern::BindingIdentifier(id) = &variable.id else { continue };
            if !variables.declare && !self.has_values {
                continue;
            }
            let value = self.annotation_or_value(variable.type_annotation.as_deref(), variable.init.as_ref());
            let symbol = self.symbol(&id.name, site);
            symbol.value = Some(value);
            symbol.is_value_declared = variables.declare && variable.type_annotation.is_some();
        }
    }

    fn interface(&mut self, name: &str, interface: &TSInterfaceDeclaration, site: Site) {
        let is_ignored = self.take_ignore(interface.span);
        let generics = self.generics(interface.type_parameters.as_deref());
        let mut bases = Vec::with_capacity(interface.extends.len());
        for base in &interface.extends {
            let ty =
                Type::Reference(Box::new(self.reference(&base.type_name, base.type_arguments.as_deref(), base.span)));
            bases.push(if self.take_ignore(base.span) { Type::Ignored(Box::new(ty)) } else { ty });
        }
        let members = self.members(&interface.body.body);
        match &mut self.symbol(name, site).declaration {
            Some(Declaration { body: Body::Interface(first) | Body::Class(first), .. }) => {
                first.members.extend(members);
                first.merged_bases.extend(bases);
            }
            Some(_) => {}
            none => {
                let body = Body::Interface(Interface { name: name.into(), members, bases, merged_bases: Vec::new() });
                *none = Some(Declaration { generics, body, is_ignored });
            }
        }
    }

    fn class(&mut self, name: &str, class: &Class, site: Site) {
        let is_ignored = self.take_ignore(class.span);
        let generics = self.generics(class.type_parameters.as_deref());
        let body = Body::Class(if self.has_values { self.instance(class) } else { Interface::default() });
        self.symbol(name, site).declaration = Some(Declaration { generics, body, is_ignored });
    }

    fn enumeration(&mut self, declaration: &TSEnumDeclaration, site: Site) {
        let is_ignored = self.take_ignore(declaration.span);
        let mut members = Vec::with_capacity(declaration.body.members.len());
        for member in &declaration.body.members {
            let initializer = member.initializer.as_ref().map(Expression::without_parentheses);
            let value = initializer.map_or(Type::Keyword(Keyword::Undefined), |value| self.value(value));
            members.push(Property::new(&member.id.static_name(), value));
        }
        match &mut self.symbol(&declaration.id.name, site).declaration {
            Some(Declaration { body: Body::Enum(first), .. }) => first.extend(members),
            Some(_) => {}
            none => *none = Some(Declaration { generics: Box::default(), body: Body::Enum(members), is_ignored }),
        }
    }

    fn namespace(&mut self, namespace: &TSNamespaceDeclaration, site: Site) {
        let next = self.module.scopes.len();
        let scope = *self.symbol(&namespace.id.name, site).namespace.get_or_insert(next);
        if scope == next {
            self.module.scopes.push(Scope {
                parent: Some(site.scope),
                name: namespace.id.name.as_str().into(),
                is_ambient: namespace.declare,
                ..Scope::default()
            });
        }
        match &namespace.body {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => self.block(&block.body, Site { scope, ..TOP }),
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                self.namespace(inner, Site { scope, ..EXPORTED })
            }
        }
    }

    fn import_alias(&mut self, alias: &TSImportEqualsDeclaration, site: Site) {
        let (members, arguments, span) = (Box::default(), Box::default(), self.in_file(alias.module_reference.span()));
        let target = match &alias.module_reference {
            TSModuleReference::ExternalModuleReference(it) => Reference {
                source: Some(it.expression.value.as_str().into()),
                name: "*".into(),
                members,
                arguments,
                span,
            },
            TSModuleReference::IdentifierReference(it) => {
                Reference { source: None, name: it.name.as_str().into(), members, arguments, span }
            }
            TSModuleReference::QualifiedName(it) => {
                let left = self.reference(&it.left, None, it.span);
                let members = left.members.iter().cloned().chain([it.right.name.as_str().into()]).collect();
                Reference { members, ..left }
            }
        };
        let name: Name = alias.id.name.as_str().into();
        if site.is_exported {
            self.export(site.scope, &name, ExportTarget::Local(name.clone()));
        }
        self.module.scopes[site.scope].aliases.insert(name, target);
    }
}
