//! Shows the template's tree to users' transforms, and takes their edits back.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_script::Language;
use vuelo_source::{Binding, Bindings};
use vuelo_template::Arena;
use vuelo_transforms::{TemplateTree, UserChanges};

use super::vue_compiler::Cause;
use super::{Caller, Need};
use crate::component::{Component, Markup};
use crate::problems::Problems;
use crate::to_json;

/// A template for users' transforms.
#[derive(Serialize, TS)]
pub struct TransformsNeed<'a> {
    tree: TemplateTree<'a>,
    settings: TemplateSettings<'a>,
}

/// What a template is compiled with, as far as that depends on the rest of its component.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct TemplateSettings<'a> {
    id: &'a str,
    scoped: bool,
    slotted: bool,
    vapor: bool,
    inline: bool,
    is_type_script: bool,
    css_vars: Vec<&'a str>,
    /// Vue's `bindingMetadata`, as JSON that is parsed only if it is read.
    #[serde(skip_serializing_if = "Option::is_none")]
    bindings: Option<String>,
    /// What stands in for the template block. Places are then in this, and not in the component's source.
    #[serde(skip_serializing_if = "Option::is_none")]
    html: Option<&'a str>,
    /// The template's `src` file.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
}

#[derive(Serialize)]
struct BindingMetadata<'a> {
    #[serde(flatten)]
    kinds: &'a FxHashMap<&'a str, Binding>,
    #[serde(rename = "__isScriptSetup", skip_serializing_if = "Option::is_none")]
    is_script_setup: Option<bool>,
    #[serde(rename = "__propsAliases", skip_serializing_if = "FxHashMap::is_empty")]
    prop_aliases: &'a FxHashMap<&'a str, &'a str>,
}

fn binding_metadata(Bindings { kinds, prop_aliases, from_options, .. }: &Bindings) -> String {
    to_json(&BindingMetadata { kinds, is_script_setup: from_options.then_some(false), prop_aliases })
}

/// What users' transforms have made of a template. It is empty where they changed nothing.
#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Transformed {
    edits: Option<UserChanges>,
    /// Why only Vue's own compiler can give the right result.
    hand_over: Option<String>,
}

impl<'a> TemplateSettings<'a> {
    pub fn new(component: &Component<'a>) -> Self {
        let Component { job, plan, blocks, html, .. } = *component;
        let language = blocks.main_script().and_then(|script| Language::named(script.get("lang")));
        Self {
            id: job.id,
            scoped: plan.scope.is_some(),
            slotted: blocks.has_slotted_style(),
            vapor: plan.is_vapor,
            inline: plan.is_inline(),
            is_type_script: language.is_some_and(|language| language.is_typescript),
            css_vars: component.css_vars.iter().map(|expression| &**expression).collect(),
            bindings: component.bindings().map(binding_metadata),
            html: html.map(|html| &*html.html),
            file: html.and_then(|html| html.file.as_deref()),
        }
    }
}

/// Their edits, or else why the template has to go to Vue's compiler.
pub async fn ask(
    component: &Component<'_>,
    caller: &Caller,
    problems: &mut Problems,
) -> (Option<UserChanges>, Option<Cause>) {
    let Some(Markup { source, nodes, .. }) = component.markup else { return (None, None) };
    let need =
        TransformsNeed { tree: vuelo_transforms::show(nodes, source), settings: TemplateSettings::new(component) };
    let Transformed { edits, hand_over } = caller.ask(Need::Transforms(need), problems).await.unwrap_or_default();
    (edits, hand_over.map(|reason| Cause::HandOver { reason }))
}

/// The template as the transforms left it.
pub fn apply<'a>(component: &Component<'a>, changes: &'a UserChanges, problems: &mut Problems) -> Option<Markup<'a>> {
    let (Markup { source, nodes, .. }, found) = (component.markup?, &mut problems.template);
    let (arena, is_javascript) = (Arena(component.arena), !component.blocks.has_typescript());
    found.errors.extend(changes.reports(true, source));
    found.warnings.extend(changes.reports(false, source));
    let tree = arena.alloc(changes.rebuild(nodes, source, arena, is_javascript, &mut found.errors));
    Some(Markup { source, nodes: tree.nodes, changed: Some(tree) })
}
