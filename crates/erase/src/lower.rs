//! The slow path: oxc's transformer over a whole module, for what edits cannot do.

use std::path::Path;

use oxc_allocator::Allocator;
use oxc_codegen::{Codegen, CodegenOptions};
use oxc_diagnostics::Diagnostics;
use oxc_parser::Parser;
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;
use oxc_transformer::{JsxOptions, TransformOptions, Transformer};
use vuelo_source::{Diagnostic, LineIndex, Position, Span, Writer};

use crate::Options;

/// Compiles an assembled TypeScript module to JavaScript, as Vite would, and carries its mappings over.
///
/// Unused imports are dropped. Helpers are imported from `@oxc-project/runtime`, which Vite 8 and Rolldown supply.
///
/// # Errors
///
/// If the module is not valid, or a target is unknown. The position is known only where `module` records mappings.
pub fn lower<'s>(module: &Writer<'s>, filename: &str, options: &Options) -> Result<Writer<'s>, Diagnostic> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, module.code(), SourceType::ts().with_module(true)).parse();
    check(&parsed.diagnostics, module)?;
    let mut program = parsed.program;
    let analysed = SemanticBuilder::new().with_check_syntax_error(true).with_enum_eval(true).build(&program);
    check(&analysed.diagnostics, module)?;
    let scoping = analysed.semantic.into_scoping();
    let transformer = Transformer::new(&allocator, Path::new(filename), &transform_options(options)?);
    check(&transformer.build_with_scoping(scoping, &mut program).diagnostics, module)?;

    let source_map_path = module.is_mapping().then(|| filename.into());
    let printed =
        Codegen::new().with_options(CodegenOptions { source_map_path, ..CodegenOptions::default() }).build(&program);
    let mut out = module.fork();
    match &printed.map {
        None => out.push(&printed.code),
        Some(map) => {
            let (before, after) = (LineIndex::new(module.code()), LineIndex::new(&printed.code));
            let origins = map.get_tokens().filter_map(|token| {
                let from = before.offset(Position { line: token.get_src_line(), column: token.get_src_col() });
                let to = after.offset(Position { line: token.get_dst_line(), column: token.get_dst_col() });
                Some((to, module.origin(from)?))
            });
            out.push_mapped(&printed.code, origins);
        }
    }
    Ok(out)
}

fn transform_options(options: &Options) -> Result<TransformOptions, Diagnostic> {
    let mut transform = if options.targets.is_empty() {
        TransformOptions::default()
    } else {
        TransformOptions::from_target_list(&options.targets).map_err(|reason| {
            Diagnostic::new("invalid-target", Span::empty(0), reason)
                .with_hint("Set the target to a version of the language or of a browser, such as es2022 or chrome110.")
        })?
    };
    transform.jsx = JsxOptions::disable();
    transform.typescript.optimize_enums = options.inline_enums;
    transform.typescript.optimize_const_enums = options.inline_enums;
    transform.typescript.only_remove_type_imports = options.verbatim_module_syntax;
    transform.typescript.remove_class_fields_without_initializer = !options.use_define_for_class_fields;
    transform.assumptions.set_public_class_fields = !options.use_define_for_class_fields;
    transform.decorator.legacy = options.legacy_decorators;
    transform.decorator.emit_decorator_metadata = options.emit_decorator_metadata;
    transform.decorator.strict_null_checks = options.strict_null_checks;
    Ok(transform)
}

fn check(diagnostics: &Diagnostics, module: &Writer) -> Result<(), Diagnostic> {
    let Some(error) = diagnostics.errors().next() else { return Ok(()) };
    let origin = error.labels.last().and_then(|label| module.origin(label.offset()));
    let diagnostic = Diagnostic::new("syntax", Span::empty(origin.unwrap_or(0)), error.message.as_ref());
    Err(Diagnostic { hint: error.help.as_deref().map(str::to_owned), ..diagnostic })
}
