//! Prints the script's module: imports, what stands outside `setup`, and the component.

use oxc_ast::ast::{ImportDeclaration, Statement};
use oxc_span::GetSpan;
use vuelo_source::{Edits, Span, Writer};

use crate::block::Block;
use crate::component::{PLAIN_DEFAULT, Printer};
use crate::default_export::REEXPORTED;
use crate::setup::Setup;
use crate::{Assembly, Render, Script, imports, semicolons};

/// What removing the types of one block takes.
#[derive(Default)]
pub struct Erasure<'a> {
    edits: Edits<'a>,
    /// Where the block uses an import as a value.
    references: Vec<(Span, &'a str)>,
}

/// Which imports stay.
struct Elision {
    /// By index among the imports. Absent where types stay, and with them every import.
    is_used: Option<Vec<bool>>,
    keeps_unused: bool,
}

impl<'a> Script<'a> {
    /// The edits that remove the types of both blocks. Nothing, where that takes [`vuelo_erase::lower`].
    pub fn erasures(&self, options: &vuelo_erase::Options) -> Option<[Erasure<'a>; 2]> {
        Some([self.erase(self.plain, options)?, self.erase(self.setup.as_ref().map(|setup| setup.block), options)?])
    }

    /// Writes the module. Without `erased`, its types stay.
    pub fn write<'s>(&self, assembly: &Assembly<'_, 's>, erased: Option<[Erasure<'a>; 2]>, out: &mut Writer<'s>) {
        let mut elision = Elision {
            is_used: erased.is_some().then(|| vec![false; self.imports.by_name.len()]),
            keeps_unused: assembly.erase.is_none_or(|options| options.verbatim_module_syntax),
        };
        let [plain, mut setup_erasure] = erased.unwrap_or_default();
        self.mark_used(&mut elision, plain.references.iter().map(|&(_, name)| name));
        match (&self.setup, &self.plain) {
            (Some(setup), _) => {
                setup_erasure.edits.sort();
                self.write_with_setup(setup, assembly, [&plain, &setup_erasure], &mut elision, out);
            }
            (None, Some(block)) => self.write_options(block, assembly, &plain, &elision, out),
            (None, None) => {}
        }
    }

    fn erase(&self, block: Option<Block<'a>>, options: &vuelo_erase::Options) -> Option<Erasure<'a>> {
        let mut edits = Edits::default();
        let Some(block) = block else { return Some(Erasure::default()) };
        let erased = vuelo_erase::erase_program(
            block.program,
            &|name| self.imports.by_name.contains_key(name),
            options,
            &mut edits,
        );
        (!erased.needs_lowering).then_some(Erasure { edits, references: erased.references })
    }

    fn mark_used<'n>(&self, elision: &mut Elision, names: impl Iterator<Item = &'n str>) {
        if let Some(is_used) = &mut elision.is_used {
            names.filter_map(|name| self.imports.by_name.get_index_of(name)).for_each(|index| is_used[index] = true);
        }
    }

    fn write_import(&self, block: &Block, declaration: &ImportDeclaration, elision: &Elision, out: &mut Writer) {
        match &elision.is_used {
            None => self.imports.write(block, declaration, &|_| true, false, out),
            Some(_) if declaration.import_kind.is_type() => {}
            Some(is_used) => {
                let is_kept =
                    |index: usize| !self.imports.by_name[index].is_type && (elision.keeps_unused || is_used[index]);
                self.imports.write(block, declaration, &is_kept, elision.keeps_unused, out);
            }
        }
    }

    /// Copies the plain `<script>`, with its default export going to `variable`.
    fn write_plain(
        &self,
        block: &Block<'a>,
        variable: Option<&str>,
        assembly: &Assembly,
        erasure: &Erasure<'a>,
        elision: &Elision,
        out: &mut Writer,
    ) {
        let declaration = ["const ", variable.unwrap_or_default(), " = "].concat();
        let mut edits = Edits::default();
        let is_legacy = assembly.erase.is_some_and(|options| options.legacy_decorators);
        let assigned = variable.and_then(|_| {
            self.default_export.redirect(block, &declaration, self.setup.is_some(), is_legacy, &mut edits)
        });
        edits.extend(&erasure.edits);
        edits.sort();
        let mut copied = 0;
        // The last statement that is written, and whether an import has been dropped since.
        let (mut kept, mut follows_gap) = (None, false);
        for statement in block.program.body.iter().filter(|_| elision.is_used.is_some()) {
            if let Statement::ImportDeclaration(import) = statement {
                edits.copy(block.text, Span::new(copied, import.span.start), out, |_| {});
                let length = out.code().len();
                self.write_import(block, import, elision, out);
                follows_gap = out.code().len() == length;
                (kept, copied) = (if follows_gap { kept } else { Some(statement) }, import.span.end);
            } else if !statement.as_declaration().is_some_and(|it| it.is_type() || it.declare()) {
                if std::mem::take(&mut follows_gap) && semicolons::would_join(block, kept, statement) {
                    out.push(";");
                }
                kept = Some(statement);
            }
        }
        edits.copy(block.text, Span::new(copied, block.whole().end), out, |_| {});
        out.push("\n");
        if let Some(value) = assigned {
            out.push_all([&declaration, value, "\n"]);
        }
    }

    /// A component without `<script setup>`.
    fn write_options<'s>(
        &self,
        block: &Block<'a>,
        assembly: &Assembly<'_, 's>,
        erasure: &Erasure<'a>,
        elision: &Elision,
        out: &mut Writer<'s>,
    ) {
        let variable = assembly.variable.or(self.input.has_css_vars.then_some(PLAIN_DEFAULT));
        if variable.is_some() {
            self.default_export.write_import(block, REEXPORTED, out);
        }
        self.write_plain(block, variable, assembly, erasure, elision, out);
        let Some(variable) = variable else { return };
        if let Some(css_vars) = assembly.css_vars {
            out.push_helper_import(["useCssVars"], "vue");
            out.push("const __injectCSSVars__ = () => {\n_useCssVars(_ctx => (");
            out.push(css_vars.code.code());
            out.push_all(["))}\nconst __setup__ = ", variable, ".setup\n", variable, ".setup = __setup__\n"]);
            out.push(
                "  ? (props, ctx) => { __injectCSSVars__();return __setup__(props, ctx) }\n  : __injectCSSVars__\n",
            );
        }
        if assembly.variable.is_none() {
            out.push_all(["export default ", variable, "\n"]);
        }
    }

    fn write_with_setup<'s>(
        &self,
        setup: &Setup<'a>,
        assembly: &Assembly<'_, 's>,
        [plain, own]: [&Erasure<'a>; 2],
        elision: &mut Elision,
        out: &mut Writer<'s>,
    ) {
        // The component is printed first, since what it mentions decides the imports above it.
        let mut printer = Printer {
            input: &self.input,
            setup,
            erasures: &own.edits,
            out: out.fork(),
            kept: Vec::new(),
            exposed: Vec::new(),
            helpers: Vec::new(),
        };
        let inline = if let Render::Inline { preamble, function, .. } = assembly.render {
            Some((preamble, function))
        } else {
            None
        };
        printer
            .out
            .reserve(setup.block.text.len() + inline.map_or(0, |(_, function)| function.code.code().len()) + 1024);
        printer.component(self, assembly);
        let component = std::mem::replace(&mut printer.out, out.fork());
        for statement in setup.moved.iter().filter(|statement| !matches!(statement, Statement::ImportDeclaration(_))) {
            printer.copy(statement.span());
            printer.out.push("\n");
        }
        let Printer { out: hoisted, mut kept, exposed, mut helpers, .. } = printer;

        if elision.is_used.is_some() {
            kept.retain(|span| !span.is_empty());
            kept.sort_unstable_by_key(|span| span.start);
            let survives = |reference: Span| {
                let before = &kept[..kept.partition_point(|span| span.start <= reference.start)];
                // The options of a model are written twice, so a shorter range can hide a longer one.
                before.iter().rev().take(2).any(|span| span.contains_inclusive(reference))
            };
            let written = own.references.iter().filter(|&&(span, _)| survives(span)).map(|&(_, name)| name);
            let embedded = inline
                .map(|(_, function)| function)
                .into_iter()
                .chain(assembly.css_vars)
                .flat_map(|code| code.variables);
            let generated = embedded.copied().filter(|name| !setup.declared.contains_key(name)).chain(exposed);
            self.mark_used(elision, written.chain(generated));
        }

        helpers.extend(assembly.css_vars.map(|_| assembly.css_vars_helper()));
        helpers.extend(assembly.imports_unref.then_some("unref"));
        out.push_helper_import(helpers, assembly.runtime_module);
        if let Some((preamble, _)) = inline {
            out.append(preamble);
        }
        if let Some(block) = &self.plain {
            self.default_export.write_import(block, PLAIN_DEFAULT, out);
        }
        for import in imports::declarations(&setup.block) {
            self.write_import(&setup.block, import, elision, out);
        }
        let is_plain_first = self.plain.is_some_and(|block| block.offset < setup.block.offset);
        if is_plain_first {
            out.append(&hoisted);
        }
        if let Some(block) = &self.plain {
            self.write_plain(block, Some(PLAIN_DEFAULT), assembly, plain, elision, out);
        }
        if !is_plain_first {
            out.append(&hoisted);
        }
        match assembly.variable {
            Some(variable) => out.push_all(["const ", variable, " = "]),
            None => out.push("export default "),
        }
        out.append(&component);
    }
}
