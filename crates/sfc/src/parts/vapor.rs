//! What a Vapor component's parts have that an ordinary one's do not.

use vuelo_script::Vapor;
use vuelo_source::{Diagnostic, Since, Span, Vue};

use crate::blocks::Block;
use crate::component::Component;
use crate::problems::Problems;

/// What the script has to know.
pub fn of_script(component: &Component) -> Option<Vapor> {
    let template = component.blocks.template;
    component.plan.is_vapor.then(|| match template {
        // The official plugin tells `compileScript` of the server through the template's options.
        Some(_) if component.plan.is_server => Vapor::Server,
        _ => {
            let nodes = template.filter(Block::is_inline_html).map_or(&[][..], |block| block.element.children);
            Vapor::Client { has_several_roots: vuelo_vapor::has_several_roots(nodes) }
        }
    })
}

/// Reports a Vapor component that cannot run.
pub fn check(component: &Component, problems: &mut Problems) {
    let Component { job, plan, blocks, .. } = *component;
    if !plan.is_vapor {
        return;
    }
    let span = blocks.vapor_marker.map(|block| block.tag_span()).unwrap_or_default();
    if let Some(error) = refusal(job.options.vue, span) {
        problems.file.errors.push(error);
    } else if let (Some(script), None) = (blocks.script, blocks.setup) {
        let message = "A plain <script> does not make a Vapor component, so it cannot run this template.";
        let warning = Diagnostic::new("vapor-fault", script.tag_span(), message);
        problems
            .file
            .warnings
            .push(warning.with_hint("Write it as <script setup>, or set `__vapor: true` in its options."));
    }
}

/// The error for a version without Vapor.
pub fn refusal(vue: Vue, span: Span) -> Option<Diagnostic> {
    let hint = "Upgrade Vue, or remove `vapor`. `compile` takes the version as its option `vue`.";
    let message = || format!("A Vapor component needs Vue 3.6 or later, and this is compiled for {vue}.");
    (!vue.has(Since::Vapor)).then(|| Diagnostic::new("vapor", span, message()).with_hint(hint))
}
