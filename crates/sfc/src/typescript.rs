//! Who removes a component's TypeScript, and with which settings.

use vuelo_script::{Erasure, Findings};
use vuelo_source::Diagnostic;
use vuelo_types::ViteRules;

use crate::component::Component;
use crate::plan::{Destination, ScriptPlace};

pub struct Removal<'a> {
    pub options: vuelo_erase::Options,
    /// Whether the script is printed with the rules of `options`. Otherwise it stays as it is written.
    pub erases_script: bool,
    /// The edits that remove the script's types, where edits are enough.
    pub erasures: Option<[Erasure<'a>; 2]>,
    /// Whether the main module, or a script module that is ours to erase, still has TypeScript once it is linked.
    pub holds_typescript: bool,
    /// That goes to the bundler's transformer. Otherwise [`vuelo_erase::lower`] compiles it in oxc's way.
    pub leaves_lowering: bool,
}

impl<'a> Removal<'a> {
    /// Also moves the script to a module of its own, if only there the bundler would remove its types.
    pub fn plan(component: &mut Component<'a>, findings: &mut Findings) -> Self {
        let given = &component.job.options.plugin.typescript;
        let (options, leaves_all) = settings(component, findings);
        // Vue's own compiler leaves the types in a template's expressions.
        let has_vue_code = component.from_vue.is_some_and(|it| it.render.is_some() || it.script.is_some());
        let is_in_main = matches!(component.plan.script, ScriptPlace::Main);
        let is_ours = is_in_main || component.plan.erases_script_module();
        // webpack has no transformer of its own to leave a script to.
        let leaves_all = leaves_all && !matches!(component.plan.destination, Destination::Webpack(_));
        let erases_script = is_ours && !leaves_all && !has_vue_code;
        let erasures = component.script.filter(|_| erases_script).and_then(|script| script.erasures(&options));
        let mut removal = Self {
            holds_typescript: has_vue_code || (is_ours && erasures.is_none()),
            leaves_lowering: leaves_all || given.is_esbuild || given.leaves_lowering,
            options,
            erases_script,
            erasures,
        };
        // In a build, the bundler's settings reach only a script that is a module of its own.
        if removal.holds_typescript
            && removal.leaves_lowering
            && given.is_build
            && let Some(block) = component.blocks.main_script().filter(|_| is_in_main)
        {
            component.plan.script = ScriptPlace::Module(block);
            (removal.holds_typescript, removal.erases_script) = (has_vue_code, false);
        }
        removal
    }
}

/// The bundler's options, with the tsconfig's where they are silent, and whether a setting that only the bundler's
/// transformer knows leaves every script to it.
fn settings(component: &Component, findings: &mut Findings) -> (vuelo_erase::Options, bool) {
    let (job, given) = (component.job, &component.job.options.plugin.typescript);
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
    (options, leaves_all)
}
