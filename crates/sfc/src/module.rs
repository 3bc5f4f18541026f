//! Prints a component's module: the parts, a linker, whatever TypeScript is left, and then the auto-imports.

use vuelo_source::{Printed, Writer};

use crate::Output;
use crate::component::Component;
use crate::link::{Rest, link, vite};
use crate::needs::imports;
use crate::parts::{Parts, styles, template, unchecked, vapor};
use crate::problems::Problems;
use crate::typescript::Removal;

/// The module that the job asks for, with all that there is to report.
pub fn print(component: &Component, problems: &mut Problems) -> Output {
    let mut output = Output::describe(component.job, component.blocks, component.css_vars);
    output.vapor = component.plan.is_vapor;
    let (mut main, mut script) = match component.job.is_main() {
        true => main_module(*component, problems, &mut output),
        false => (template_module(component, problems), None),
    };
    if !problems.has_errors() {
        imports::add_to_modules(component, &mut main, script.as_mut());
        (output.code, output.mappings, output.script_module) = (main.code, main.mappings, script.map(Into::into));
    }
    problems.report(component, &mut output);
    output
}

/// It, and the script where that is a module of its own.
fn main_module(mut component: Component, problems: &mut Problems, output: &mut Output) -> (Printed, Option<Printed>) {
    let job = component.job;
    vapor::check(&component, problems);
    let has_types = component.plan.is_typescript && !component.plan.has_script_loader();
    let mut removal = has_types.then(|| Removal::plan(&mut component, &mut problems.file));
    let Parts { main, script_module, render } = Parts::compile(&component, removal.as_mut(), problems);
    let compiles_styles = job.options.plugin.compile_styles != Some(false);
    let styles = if compiles_styles { styles::compile(&component, &mut problems.file) } else { Vec::new() };
    let (inlined, render) = if component.plan.is_inline() { (render, None) } else { (None, render) };
    let module = link(&component, main, Rest { render: render.as_ref(), styles: &styles }, &mut problems.file.errors);

    output.styles.iter_mut().zip(styles).for_each(|(block, css)| block.code = css);
    output.imports_blocks = component.plan.imports_blocks(component.blocks);
    let removal = removal.filter(|removal| removal.holds_typescript && !problems.has_errors());
    output.holds_type_script = removal.as_ref().is_some_and(|removal| removal.leaves_lowering);
    let lowering = removal.filter(|removal| !removal.leaves_lowering);
    let mut finish = |module: Writer, is_ours: bool| match lowering.as_ref().filter(|_| is_ours) {
        Some(removal) => vuelo_erase::lower(&module, job.filename, &removal.options)
            .map_err(|error| problems.file.errors.push(error))
            .map(Writer::finish)
            .unwrap_or_default(),
        None => module.finish(),
    };
    let main = finish(module, true);
    let mut script_module = script_module.map(|module| finish(module, component.plan.erases_script_module()));
    if let (Some(module), Some(inlined)) = (&mut script_module, inlined.filter(|_| component.plan.is_type_checked())) {
        module.code = unchecked::exempt(&component, &module.code, &inlined);
    }
    let trace = component.trace().filter(|_| component.mapped.len() > job.source.len());
    let traced = |printed: Printed| match (&trace, &printed.mappings) {
        (Some(trace), Some(mappings)) => Printed { mappings: Some(trace.inlined_mappings(mappings)), ..printed },
        _ => printed,
    };
    (traced(main), script_module.map(traced))
}

fn template_module(component: &Component, problems: &mut Problems) -> Printed {
    // The main module has reported them.
    problems.file.warnings.clear();
    component.corrections.take();
    let mut module = template::module(component, problems);
    vite::accept_template_updates(component, &mut module);
    let Printed { code, mappings } = module.finish();
    let Some(trace) = component.trace() else { return Printed { code, mappings } };
    Printed { code, mappings: mappings.and_then(|mappings| trace.module_mappings(mappings)) }
}
