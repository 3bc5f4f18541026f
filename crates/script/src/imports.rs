//! The imports of both blocks, which become the imports of one module.

use indexmap::IndexMap;
use oxc_ast::ast::{ImportDeclaration, ImportDeclarationSpecifier as Specifier, Statement};
use oxc_span::GetSpan;
use rustc_hash::FxBuildHasher;
use vuelo_source::{Binding, Span, Writer};

use crate::Findings;
use crate::block::Block;
use crate::macros::is_macro;

pub struct Import<'a> {
    pub source: &'a str,
    /// `default`, `*` or a name.
    pub imported: &'a str,
    pub is_type: bool,
    /// Where its specifier is in the `.vue` file.
    pub place: Span,
    /// The specifier that declares it. Any other with the same name repeats it.
    specifier: &'a Specifier<'a>,
}

impl Import<'_> {
    pub fn binding(&self) -> Binding {
        let is_component = self.imported == "default" && self.source.ends_with(".vue");
        if is_component || self.imported == "*" || self.source == "vue" {
            Binding::SetupConst
        } else {
            Binding::SetupMaybeRef
        }
    }
}

pub struct Imports<'a> {
    /// By local name.
    pub by_name: IndexMap<&'a str, Import<'a>, FxBuildHasher>,
    /// Whether any of Vue's exports is imported under another name.
    renames_vue_export: bool,
}

pub fn declarations<'a>(block: &Block<'a>) -> impl Iterator<Item = &'a ImportDeclaration<'a>> + use<'a> {
    block.program.body.iter().filter_map(|statement| match statement {
        Statement::ImportDeclaration(declaration) => Some(&**declaration),
        _ => None,
    })
}

impl<'a> Imports<'a> {
    pub fn collect(plain: Option<&Block<'a>>, setup: Option<&Block<'a>>, findings: &mut Findings) -> Self {
        let statements = plain.into_iter().chain(setup).flat_map(declarations);
        let count = statements.flat_map(|declaration| &declaration.specifiers).map(|specifiers| specifiers.len()).sum();
        let mut imports =
            Self { by_name: IndexMap::with_capacity_and_hasher(count, FxBuildHasher), renames_vue_export: false };
        for (block, is_setup) in [(plain, false), (setup, true)] {
            let Some(block) = block else { continue };
            for declaration in declarations(block) {
                for specifier in declaration.specifiers.iter().flatten() {
                    imports.add(block, is_setup, declaration, specifier, findings);
                }
            }
        }
        imports
    }

    fn add(
        &mut self,
        block: &Block,
        is_setup: bool,
        declaration: &ImportDeclaration<'a>,
        specifier: &'a Specifier<'a>,
        findings: &mut Findings,
    ) {
        let (local, source, span) =
            (specifier.local().name.as_str(), declaration.source.value.as_str(), specifier.span());
        let (imported, is_type) = match specifier {
            Specifier::ImportSpecifier(named) => (named.imported.name().as_str(), named.import_kind.is_type()),
            Specifier::ImportDefaultSpecifier(_) => ("default", false),
            Specifier::ImportNamespaceSpecifier(_) => ("*", false),
        };
        if is_setup && source == "vue" && is_macro(imported) {
            let problem = block.problem(
                "macro-import",
                span,
                format!("`{imported}` is a compiler macro, not an export to import or rename."),
            );
            if local == imported { &mut findings.warnings } else { &mut findings.errors }
                .push(problem.with_hint("Remove the import."));
        } else if let Some(earlier) = self.by_name.get(local) {
            if (earlier.source, earlier.imported) != (source, imported) {
                findings.errors.push(block.problem(
                    "duplicate-declaration",
                    span,
                    format!("`{local}` is already the name of another import."),
                ));
            }
        } else {
            self.renames_vue_export |= local != imported && source == "vue";
            self.by_name.insert(
                local,
                Import {
                    source,
                    imported,
                    is_type: is_type || declaration.import_kind.is_type(),
                    place: span.move_right(block.offset),
                    specifier,
                },
            );
        }
    }

    pub fn renames_vue_export(&self) -> bool {
        self.renames_vue_export
    }

    /// The name under which Vue's export `name` is imported.
    pub fn local_name_of(&self, name: &str) -> Option<&'a str> {
        self.by_name
            .iter()
            .rev()
            .find(|(_, import)| import.imported == name && import.source == "vue")
            .map(|(&local, _)| local)
    }

    /// Writes `declaration` with the specifiers that `is_kept`, which gets each one's index among all imports.
    ///
    /// With `keeps_effects`, a declaration that loses them all still loads its module.
    pub fn write(
        &self,
        block: &Block,
        declaration: &ImportDeclaration,
        is_kept: &dyn Fn(usize) -> bool,
        keeps_effects: bool,
        out: &mut Writer,
    ) {
        let specifiers = declaration.specifiers.as_ref().map_or(&[][..], |specifiers| specifiers.as_slice());
        let index_of = |specifier: &Specifier| {
            let (index, _, import) = self.by_name.get_full(specifier.local().name.as_str())?;
            std::ptr::addr_eq(import.specifier, specifier).then_some(index)
        };
        let kept: Vec<_> = specifiers.iter().filter(|specifier| index_of(specifier).is_some_and(is_kept)).collect();
        if kept.len() == specifiers.len() {
            out.copy(&block.text[declaration.span]);
        } else if !kept.is_empty()
            || (keeps_effects && specifiers.iter().any(|specifier| index_of(specifier).is_some()))
        {
            out.mark_slice(&block.text[declaration.span]);
            out.push(if declaration.import_kind.is_type() { "import type " } else { "import " });
            let first_named = kept.iter().position(|specifier| matches!(specifier, Specifier::ImportSpecifier(_)));
            for (index, specifier) in kept.iter().enumerate() {
                out.push_all([if index > 0 { ", " } else { "" }, if first_named == Some(index) { "{ " } else { "" }]);
                out.copy(&block.text[specifier.span()]);
            }
            out.push_all([if first_named.is_some() { " }" } else { "" }, if kept.is_empty() { "" } else { " from " }]);
            out.copy(&block.text[Span::new(declaration.source.span.start, declaration.span.end)]);
        } else {
            return;
        }
        out.push(if out.code().ends_with(';') { "\n" } else { ";\n" });
    }
}
