//! The settings that TypeScript is removed with.

use vuelo_script::Findings;
use vuelo_source::Diagnostic;

use crate::job::Component;

/// The host's options, with the tsconfig's where they are silent.
pub fn erase_options(component: &Component, findings: &mut Findings) -> vuelo_erase::Options {
    let (job, rules) = (component.job, vuelo_types::ViteRules::Oxc);
    let (tsconfig, read) = vuelo_types::tsconfig_for(job.workspace, job.filename, rules, &findings.dependencies);
    findings.dependencies.extend(read);
    if let Some(error) = &tsconfig.error {
        let span = component.blocks.main_script().map(|script| script.tag_span()).unwrap_or_default();
        findings.errors.push(Diagnostic::new("tsconfig", span, &**error));
    }
    let given = &component.job.options.host.typescript;
    vuelo_erase::Options {
        verbatim_module_syntax: given.verbatim_module_syntax.unwrap_or(tsconfig.verbatim_module_syntax),
        use_define_for_class_fields: given.use_define_for_class_fields.unwrap_or(tsconfig.use_define_for_class_fields),
        legacy_decorators: given.legacy_decorators.unwrap_or(tsconfig.experimental_decorators),
        emit_decorator_metadata: given.emit_decorator_metadata.unwrap_or(tsconfig.emit_decorator_metadata),
        strict_null_checks: tsconfig.strict_null_checks,
        inline_enums: tsconfig.inline_enums,
        targets: given.target.clone(),
    }
}
