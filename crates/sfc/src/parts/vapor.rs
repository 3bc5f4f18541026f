//! What a Vapor component's parts have that an ordinary one's do not.

use vuelo_script::{Runtime, Script, Vapor};
use vuelo_source::{Corrections, Diagnostic, Since, Span, Vue};
use vuelo_vapor::corrections::{PLAIN_SCRIPT, SEVERAL_ROOTS};

use crate::blocks::{Block, Blocks};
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

/// Whether a Vapor template has to be compiled for the virtual DOM, since its plain script uses the Options API, or
/// `v-bind()` in a style reads that script through the instance.
pub fn falls_back(blocks: &Blocks, script: Option<&Script>, has_css_vars: bool, corrections: &Corrections) -> bool {
    let (Some(block), None, Some(script)) = (blocks.script, blocks.setup, script) else { return false };
    let runtime = script.runtime();
    (runtime == Runtime::VirtualDom || (runtime == Runtime::Either && has_css_vars))
        && corrections.make(&PLAIN_SCRIPT, block.tag_span())
}

/// The flags that Vue's `compileScript` sets for a `<script setup>` alone, and that this component lacks.
pub fn missing_flags(component: &Component) -> Vec<&'static str> {
    let Component { plan, blocks, corrections, .. } = *component;
    let mut flags = Vec::new();
    let Some(template) = blocks.template.filter(|_| plan.creates_dom()) else { return flags };
    if let (Some(block), None) = (blocks.script, blocks.setup)
        && component.script.is_none_or(|script| script.runtime() != Runtime::Vapor)
        && corrections.make(&PLAIN_SCRIPT, block.tag_span())
    {
        flags.push("__vapor");
    }
    if (blocks.setup.is_none() || !template.is_inline_html())
        && component.markup.is_some_and(|markup| vuelo_vapor::has_several_roots(markup.nodes))
        && corrections.make(&SEVERAL_ROOTS, template.tag_span())
    {
        flags.push("__multiRoot");
    }
    flags
}

/// Refuses a Vapor component on a Vue that has none.
pub fn check(component: &Component, problems: &mut Problems) {
    let Component { job, plan, blocks, .. } = *component;
    if plan.is_vapor {
        let span = blocks.vapor_marker.map(|block| block.tag_span()).unwrap_or_default();
        problems.file.errors.extend(refusal(job.options.vue, span));
    }
}

/// The error for a version without Vapor.
pub fn refusal(vue: Vue, span: Span) -> Option<Diagnostic> {
    let hint = "Upgrade Vue, or remove `vapor`. `compile` takes the version as its option `vue`.";
    let message = || format!("A Vapor component needs Vue 3.6 or later, and this is compiled for {vue}.");
    (!vue.has(Since::Vapor)).then(|| Diagnostic::new("vapor", span, message()).with_hint(hint))
}
