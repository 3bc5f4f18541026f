//! Hands the template and the styles' `v-bind()` to a back end, with what the other blocks tell it.

use vuelo_source::Writer;
use vuelo_template::backend::{Backend, Head, Options, Output, Template};
use vuelo_template::{Arena, CssVar};
use vuelo_vdom::CssVarsCode;

use super::backend::AnyBackend;
use crate::component::Component;
use crate::plan::Destination;
use crate::problems::Problems;

pub type Rendered<'a, 's> = Output<'a, 's>;

/// How the render function is declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// As a value inside `setup`.
    Closure,
    /// As a function that the component's module attaches.
    Local,
    /// As the export of a module of its own.
    Exported,
}

impl Form {
    /// What comes before the parameters of a named function.
    pub fn head(self, is_server: bool) -> Option<&'static str> {
        match (self, is_server) {
            (Self::Closure, _) => None,
            (Self::Local, false) => Some("function _sfc_render"),
            (Self::Local, true) => Some("function _sfc_ssrRender"),
            (Self::Exported, false) => Some("export function render"),
            (Self::Exported, true) => Some("export function ssrRender"),
        }
    }
}

fn keyed_css_vars<'a>(component: &Component<'a>, ssr: bool) -> &'a [CssVar<'a>] {
    let Component { job, arena, css_vars, .. } = *component;
    let key = |expression| {
        arena.alloc_str(&vuelo_style::variable_key(job.id, expression, job.options.is_production, ssr, job.options.vue))
    };
    let variables: Vec<_> = css_vars.iter().map(|expression| CssVar { key: key(expression), expression }).collect();
    arena.alloc_slice_copy(&variables)
}

pub fn options<'a>(component: &Component<'a>, inline: bool) -> Options<'a> {
    let Component { job, plan, arena, blocks, custom_elements, .. } = *component;
    Options {
        head: if inline { Head::Inline } else { Head::default() },
        scope_id: plan.scope.map(|id| arena.alloc_concat_strs_array(["data-v-", id])),
        // vue-loader does not tell `compileScript` whether a style uses `:slotted()`, and Vue then assumes so.
        slotted: blocks.has_slotted_style()
            || (plan.is_inline() && matches!(plan.destination, Destination::Webpack(_))),
        custom_elements,
        bindings: component.bindings(),
        css_modules: Arena(arena).collect(blocks.styles.iter().filter_map(|style| style.get("module"))),
        open: component.open,
        corrections: Some(component.template_corrections),
        css_vars: if plan.is_server { keyed_css_vars(component, true) } else { &[] },
        ..job.options.template_options(job.filename, job.file)
    }
}

/// The back end and what it compiles. Nothing, where the template's text is not at hand.
pub fn backend<'a>(component: &Component<'a>) -> Option<(AnyBackend<'a>, Template<'a>)> {
    let markup = component.markup?;
    let template = Template { arena: Arena(component.arena), source: markup.source, nodes: markup.nodes };
    Some((AnyBackend::choose(component.plan.creates_dom(), markup.changed), template))
}

/// Nothing, where the template's text is not at hand.
pub fn compile<'a, 's>(
    component: &Component<'a>,
    form: Form,
    prunes_imports: bool,
    blank: &Writer<'s>,
    problems: &mut Problems,
) -> Option<Rendered<'a, 's>> {
    let head = form.head(component.plan.is_server);
    if let Some(from_vue) = component.from_vue {
        return Some(from_vue.render.as_ref()?.adopt(component, head, blank, problems));
    }
    let (backend, template) = backend(component)?;
    let head = head.map_or(Head::Inline, Head::Function);
    let mut output = backend.compile(template, Options { head, prunes_imports, ..options(component, false) }, blank);
    let found = std::mem::take(&mut output.problems);
    // A directive that did not parse would be reported again as one without a value.
    if problems.template.errors.is_empty() {
        problems.template.errors = found.errors;
    }
    problems.template.warnings.extend(found.warnings);
    Some(output)
}

/// The template as a module of its own.
pub fn module<'a>(component: &Component<'a>, problems: &mut Problems) -> Writer<'a> {
    let mut out = Writer::new(component.markup.map_or("", |markup| markup.source), component.job.options.source_map);
    if let Some(rendered) = compile(component, Form::Exported, false, &out, problems) {
        out.append(&rendered.preamble);
        out.append(&rendered.render);
    }
    out
}

/// The argument of `useCssVars`, where the script needs one.
pub fn client_css_vars<'a, 's>(
    component: &Component<'a>,
    blank: &Writer<'s>,
    problems: &mut Problems,
) -> Option<CssVarsCode<'a, 's>> {
    // On the server it is the template that sets them, where there is one.
    let is_in_template = component.plan.is_server && component.blocks.template.is_some();
    let script = component.script.filter(|_| !component.css_vars.is_empty() && !is_in_template)?;
    let options = Options {
        bindings: script.css_bindings(),
        open: component.open,
        corrections: Some(component.corrections),
        css_vars: keyed_css_vars(component, false),
        ..Default::default()
    };
    vuelo_vdom::compile_css_vars(component.arena, component.job.source, options, blank)
        .map_err(|errors| problems.file.errors.extend(errors))
        .ok()
}
