//! Who removes a component's TypeScript, and with which settings.

use vuelo_script::Findings;
use vuelo_source::Diagnostic;
use vuelo_types::ViteRules;

use crate::job::Component;

pub struct Removal {
    pub options: vuelo_erase::Options,
    /// The bundler's transformer has to do the whole script, because of a setting that only it knows.
    pub leaves_all: bool,
    /// It also gets a script that needs generated code, as for an enum, which [`vuelo_erase::lower`] does in oxc's way.
    pub leaves_lowering: bool,
}

impl Removal {
    /// The host's options, with the tsconfig's where they are silent.
    pub fn new(component: &Component, findings: &mut Findings) -> Self {
        let (job, given) = (component.job, &component.job.options.host.typescript);
        let rules = match &given.tsconfig {
            _ if given.is_esbuild => ViteRules::Esbuild { is_own_module: given.is_build },
            Some(file) => ViteRules::Named(file),
            None => ViteRules::Oxc,
        };
        let (tsconfig, read) = vuelo_types::tsconfig_for(job.workspace, job.filename, rules, &findings.dependencies);
        findings.dependencies.extend(read);
        let leaves_all = given.leaves_all || tsconfig.preserve_value_imports || tsconfig.preserve_unused_imports;
        if let Some(error) = tsconfig.error.filter(|_| !given.leaves_all) {
            let span = component.blocks.main_script().map(|script| script.tag_span()).unwrap_or_default();
            findings.errors.push(Diagnostic::new("tsconfig", span, &*error));
        }
        let options = vuelo_erase::Options {
            verbatim_module_syntax: given.verbatim_module_syntax.unwrap_or(tsconfig.verbatim_module_syntax),
            use_define_for_class_fields: tsconfig.use_define_for_class_fields,
            legacy_decorators: given.legacy_decorators.unwrap_or(tsconfig.experimental_decorators),
            emit_decorator_metadata: given.emit_decorator_metadata.unwrap_or(tsconfig.emit_decorator_metadata),
            strict_null_checks: tsconfig.strict_null_checks,
            inline_enums: tsconfig.inline_enums,
            targets: given.target.clone(),
        };
        Self { options, leaves_all, leaves_lowering: leaves_all || given.is_esbuild }
    }
}
