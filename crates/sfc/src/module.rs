//! A component's own module: the parts, a linker, and then whatever TypeScript is left.

use vuelo_source::{Printed, Writer};

use crate::Output;
use crate::job::Component;
use crate::link::{Rest, link};
use crate::parts::{Parts, styles, vapor};
use crate::plan::ScriptPlace;
use crate::problems::Problems;
use crate::typescript::Removal;

pub fn compile(component: &Component, problems: &mut Problems, output: &mut Output) -> Printed {
    let (mut component, job) = (*component, component.job);
    vapor::check(&component, problems);
    let removal = component.plan.is_typescript.then(|| Removal::new(&component, &mut problems.file));
    let mut parts = Parts::compile(&component, removal.as_ref(), problems);
    let is_left = removal.as_ref().is_some_and(|removal| removal.leaves_lowering);
    // In a build, the bundler's settings reach only a script that is a module of its own.
    if is_left
        && parts.holds_typescript
        && job.options.host.typescript.is_build
        && let (ScriptPlace::Main, Some(block)) = (component.plan.script, component.blocks.main_script())
    {
        component.plan.script = ScriptPlace::Module(block);
        parts = Parts::compile(&component, removal.as_ref(), problems);
    }

    let Parts { main, script_module, render, holds_typescript } = parts;
    let compiles_styles = job.options.host.compile_styles != Some(false);
    let styles = if compiles_styles { styles::compile(&component, &mut problems.file) } else { Vec::new() };
    let module = link(&component, main, Rest { render: render.as_ref(), styles: &styles }, &mut problems.file.errors);

    output.script_module = script_module.map(Into::into);
    output.styles.iter_mut().zip(styles).for_each(|(block, css)| block.code = css);
    output.holds_typescript = holds_typescript && is_left;
    match removal.filter(|_| holds_typescript && !is_left && !problems.has_errors()) {
        Some(removal) => vuelo_erase::lower(&module, job.filename, &removal.options)
            .map_err(|error| problems.file.errors.push(error))
            .map(Writer::finish)
            .unwrap_or_default(),
        None => module.finish(),
    }
}
