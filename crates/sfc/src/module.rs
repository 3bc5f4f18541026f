//! A component's own module: the parts, a linker, and then whatever TypeScript is left.

use vuelo_source::{Printed, Writer};

use crate::job::Component;
use crate::link::{Rest, link};
use crate::parts::{Parts, styles};
use crate::problems::Problems;
use crate::{Output, typescript};

pub fn compile(component: &Component, problems: &mut Problems, output: &mut Output) -> Printed {
    let job = component.job;
    let erase = component.plan.is_typescript.then(|| typescript::erase_options(component, &mut problems.file));
    let Parts { main, script_module, render, holds_typescript } = Parts::compile(component, erase.as_ref(), problems);
    let compiles_styles = job.options.host.compile_styles != Some(false);
    let styles = if compiles_styles { styles::compile(component, &mut problems.file) } else { Vec::new() };
    let module = link(component, main, Rest { render: render.as_ref(), styles: &styles }, &mut problems.file.errors);

    output.script_module = script_module.map(Into::into);
    output.styles.iter_mut().zip(styles).for_each(|(block, css)| block.code = css);
    match erase.filter(|_| holds_typescript && !problems.has_errors()) {
        Some(erase) => vuelo_erase::lower(&module, job.filename, &erase)
            .map_err(|error| problems.file.errors.push(error))
            .map(Writer::finish)
            .unwrap_or_default(),
        None => module.finish(),
    }
}
