//! The default export of a plain `<script>`, which becomes a variable that more can be attached to.

use oxc_ast::ast::{
    Class, ClassElement, ExportDefaultDeclaration, ExportDefaultDeclarationKind, ExportSpecifier, Expression,
    ObjectExpression, Statement,
};
use oxc_span::GetSpan;
use vuelo_source::{Bindings, Edits, Span, Writer};

use crate::Runtime;
use crate::block::{Block, argument, named_call};
use crate::options_object::{self, as_object, is_method, properties, word_key};

#[derive(Clone, Copy, Default)]
pub enum DefaultExport<'a> {
    #[default]
    None,
    /// `export default …`
    Declaration(&'a ExportDefaultDeclaration<'a>),
    /// `export { local as default } from "source"`
    Specifier { statement: Span, siblings: &'a [ExportSpecifier<'a>], index: usize, source: Option<Span> },
}

fn has_value(export: &ExportDefaultDeclaration) -> bool {
    match &export.declaration {
        ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => false,
        ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_some(),
        _ => true,
    }
}

impl<'a> DefaultExport<'a> {
    pub fn find(block: &Block<'a>) -> Self {
        let found = block.program.body.iter().rev().find_map(|statement| {
            let (siblings, source) = match statement {
                Statement::ExportDefaultDeclaration(export) if has_value(export) => {
                    return Some(Self::Declaration(export));
                }
                Statement::ExportNamedDeclaration(export) => (&export.specifiers, None),
                Statement::ExportFromDeclaration(export) => (&export.specifiers, Some(export.source.span)),
                _ => return None,
            };
            let index = siblings.iter().position(|specifier| specifier.exported.name() == "default")?;
            Some(Self::Specifier { statement: statement.span(), siblings, index, source })
        });
        found.unwrap_or_default()
    }

    pub fn exists(self) -> bool {
        !matches!(self, Self::None)
    }

    fn expression(self) -> Option<&'a Expression<'a>> {
        if let Self::Declaration(export) = self { export.declaration.as_expression() } else { None }
    }

    /// The exported object, or the one passed to the exported call.
    fn options(self) -> Option<&'a ObjectExpression<'a>> {
        match self.expression()?.without_parentheses() {
            Expression::CallExpression(call) => as_object(argument(call, 0)?),
            other => as_object(other),
        }
    }

    /// What the export needs of the runtime, as far as its text tells.
    pub fn runtime(self) -> Runtime {
        let keys =
            || self.options().into_iter().flat_map(properties).filter_map(|it| options_object::key_name(&it.key));
        let call = self.expression().map(Expression::get_inner_expression).and_then(named_call);
        if matches!(call, Some(("defineVaporComponent", _))) || keys().any(|key| key == "__vapor") {
            Runtime::Vapor
        } else if keys().any(options_object::is_of_options_api) {
            Runtime::VirtualDom
        } else {
            Runtime::Either
        }
    }

    pub fn has_name(self) -> bool {
        self.options()
            .into_iter()
            .flat_map(properties)
            .any(|property| word_key(property) == Some("name") && !is_method(property))
    }

    pub fn has_render(self) -> bool {
        self.options().into_iter().flat_map(properties).any(|property| word_key(property) == Some("render"))
    }

    /// Tells whether there were options to read. Vue does not look inside `defineComponent(…)`.
    pub fn add_bindings(self, bindings: &mut Bindings<'a>) -> bool {
        self.expression()
            .and_then(as_object)
            .inspect(|options| options_object::add_bindings(options, bindings))
            .is_some()
    }

    pub fn add_local_components(self, bindings: &mut Bindings<'a>) {
        if self.exists() {
            let value = self.expression().map(Expression::get_inner_expression);
            let options = match value.and_then(named_call) {
                Some(("defineComponent", call)) => argument(call, 0),
                _ => value,
            };
            options_object::add_local_components(options.and_then(as_object), bindings);
        }
    }

    /// Adds the edits that declare `variable` in place of the export. Returns what must still be assigned to it.
    pub fn redirect<'e>(
        self,
        block: &Block<'a>,
        declaration: &'e str,
        is_beside_setup: bool,
        has_legacy_decorators: bool,
        edits: &mut Edits<'e>,
    ) -> Option<&'a str> {
        match self {
            Self::None => (!is_beside_setup).then_some("{}"),
            Self::Declaration(export) => {
                if let ExportDefaultDeclarationKind::ClassDeclaration(class) = &export.declaration {
                    let is_decorated = !class.decorators.is_empty();
                    // Legacy decorators have no effect on a class expression.
                    let stays_declaration = match class.id {
                        Some(_) => is_decorated || !is_beside_setup,
                        None => {
                            has_legacy_decorators
                                && (is_decorated || class.body.body.iter().any(ClassElement::has_decorator))
                        }
                    };
                    return redirect_class(
                        block,
                        export.span,
                        class,
                        (!stays_declaration).then_some(declaration),
                        edits,
                    );
                }
                edits.replace(Span::new(export.span.start, export.declaration.span().start), declaration);
                None
            }
            Self::Specifier { statement, siblings, index, source } => {
                let own = siblings[index].span;
                edits.remove(match (siblings.get(index + 1), index.checked_sub(1)) {
                    (Some(next), _) => Span::new(own.start, next.span.start),
                    (None, Some(previous)) => Span::new(siblings[previous].span.end, own.end),
                    (None, None) if is_beside_setup || source.is_none() => statement,
                    (None, None) => {
                        Span::sized(own.start, block.text[own.start as usize..].find('}').unwrap_or(0) as u32)
                    }
                });
                match source {
                    None => Some(&block.text[siblings[index].local.span()]),
                    Some(_) => (!is_beside_setup).then_some(REEXPORTED),
                }
            }
        }
    }

    /// Imports a default that is passed on from another module.
    pub fn write_import(self, block: &Block<'a>, local: &str, out: &mut Writer) {
        if let Self::Specifier { siblings, index, source: Some(source), .. } = self {
            out.push_all([
                "import { ",
                &block.text[siblings[index].local.span()],
                " as ",
                local,
                " } from ",
                &block.text[source],
                "\n",
            ]);
        }
    }
}

/// The name that a re-exported default is imported under, where there is no `<script setup>`.
pub const REEXPORTED: &str = "__VUE_DEFAULT__";

/// Turns an exported class into the value of `declaration`, or else into a plain declaration, whose name it returns.
fn redirect_class<'a, 'e>(
    block: &Block<'a>,
    export: Span,
    class: &Class<'a>,
    declaration: Option<&'e str>,
    edits: &mut Edits<'e>,
) -> Option<&'a str> {
    let keyword = |from: u32, word: &str| {
        let at = block.text[Span::new(from, class.body.span.start)].find(word)?;
        Some(Span::sized(from + at as u32, word.len() as u32))
    };
    // Decorators may stand before or after the keywords.
    let decorators_end = class.decorators.last().map(|last| last.span.end);
    let late_export = decorators_end.and_then(|end| keyword(end, "export"));
    let start = late_export.unwrap_or(export).start;
    let keywords = Span::new(start, keyword(start, "default")?.end);
    if let (Some(declaration), None) = (declaration, late_export) {
        edits.replace(keywords, declaration);
        return None;
    }
    edits.remove(keywords);
    if let Some(name) = class.name() {
        return Some(name.as_str());
    }
    // An insertion that touches the statement before would be taken for a part of it.
    let first = class.decorators.first().map_or(start, |first| first.span.start);
    if let Some(declaration) = declaration.filter(|_| block.text[..first as usize].ends_with(char::is_whitespace)) {
        edits.insert(first, declaration);
        return None;
    }
    // The first is the name that Vite would give it.
    let head = if block.text.contains("_default") { "class _sfc_class" } else { "class _default" };
    edits.replace(keyword(keywords.end.max(decorators_end.unwrap_or(0)), "class")?, head);
    head.strip_prefix("class ")
}
