//! Prints the script, with what the template and the styles add to it.

use std::cell::OnceCell;

use vuelo_script::{Assembly, Embedded, Render};
use vuelo_source::Writer;
use vuelo_template::{Arena, Expr, OrderedSet, usage};

use super::template::{self, Rendered};
use super::vapor;
use crate::component::Component;
use crate::problems::Problems;
use crate::typescript::Removal;

/// The module that a script is written into.
#[derive(Clone, Copy)]
pub struct Surroundings<'r, 'a, 's> {
    /// The variable that gets the component. Without one, it is the default export.
    pub variable: Option<&'r str>,
    pub rendered: Option<&'r Rendered<'a, 's>>,
    pub prunes_imports: bool,
}

/// Without `removal`, its types stay.
pub fn write<'a, 's>(
    component: &Component<'a>,
    Surroundings { variable, rendered, prunes_imports }: Surroundings<'_, 'a, 's>,
    removal: Option<&mut Removal<'a>>,
    problems: &mut Problems,
    out: &mut Writer<'s>,
) {
    let Component { job, plan, blocks, .. } = *component;
    let Some(script) = component.script else { return };
    // A TypeScript import may be a type, so `setup` returns only those that the template uses.
    let readable =
        blocks.template.filter(|template| plan.is_typescript && template.get("src").or(template.get("lang")).is_none());
    let used = OnceCell::new();
    let in_styles = OnceCell::new();
    let is_used = |name: &str| {
        readable.is_none_or(|template| used.get_or_init(|| usage::used_names(template.element.children)).contains(name))
            || plan.is_server
                && in_styles.get_or_init(|| names_in_styles(component)).contains(name)
                && script.exposes_to_styles(name)
    };
    let render = match rendered {
        _ if !plan.is_inline() => Render::Separate(&is_used),
        Some(Rendered { preamble, render, variables, .. }) => {
            Render::Inline { preamble, function: Embedded { code: render, variables }, is_server: plan.is_server }
        }
        None => Render::Absent,
    };
    let css_vars = template::client_css_vars(component, out, problems);
    let shares_module = variable.is_some() || plan.is_inline();
    let imports_unref = css_vars.as_ref().is_some_and(|css_vars| css_vars.calls_unref || !prunes_imports)
        && !rendered.is_some_and(|rendered| rendered.imports_unref && shares_module);
    let css_vars = css_vars.as_ref().map(|css_vars| Embedded { code: &css_vars.code, variables: &css_vars.variables });
    let runtime_module = job.options.runtime_module_name.as_deref().unwrap_or("vue");
    let vapor = vapor::of_script(component);
    let (erase, erasures) = removal.map(|removal| (&removal.options, removal.erasures.take())).unzip();
    let is_type_checked = plan.is_type_checked();
    let assembly =
        Assembly { variable, render, vapor, css_vars, imports_unref, erase, is_type_checked, runtime_module };
    script.write(&assembly, erasures.flatten(), out);
}

/// The variables that the styles' `v-bind()` read. Their errors are reported where they are compiled.
fn names_in_styles<'a>(component: &Component<'a>) -> OrderedSet<&'a str> {
    let parse = |text| Expr::parse(Arena(component.arena), text, Default::default(), &mut Default::default());
    component.css_vars.iter().flat_map(|text| parse(text).references()).collect()
}
