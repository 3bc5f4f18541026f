//! A module that runs as it is: it imports only Vue and what its author wrote, and brings its own styles.

use vuelo_source::Diagnostic;
use vuelo_source::text::quoted;

use super::{Draft, Rest};
use crate::blocks::Block;
use crate::component::Component;
use crate::plan::{ScriptPlace, TemplatePlace};

/// A class component keeps its options in `__vccOpts`.
const EXPORT_HELPER: &str = "const _export_sfc = (component, properties) => {
  Object.assign(component.__vccOpts || component, Object.fromEntries(properties))
  return component
}";

/// Through `globalThis`, since the script may have a `document` of its own.
const ADD_STYLES: [&str; 2] = [
    "if (globalThis.document) for (const textContent of ",
    ") {\n  globalThis.document.head.append(Object.assign(globalThis.document.createElement(\"style\"), { textContent }))\n}\n",
];

pub fn link<'s>(component: &Component, rest: Rest<'_, '_, 's>, draft: &mut Draft<'s>, errors: &mut Vec<Diagnostic>) {
    let Component { job, plan, blocks, .. } = *component;
    match plan.script {
        ScriptPlace::File(block) => draft.import_script(block.get("src").unwrap_or_default()),
        ScriptPlace::Module(block) => errors.push(needs_bundler(block, "lang")),
        ScriptPlace::Absent | ScriptPlace::Main => {}
    }
    if let Some(rendered) = rest.render {
        draft.add_render(plan, rendered);
    } else if let TemplatePlace::Module(block) = plan.template {
        errors.push(needs_bundler(block, if block.has("src") { "src" } else { "lang" }));
    }

    for &style in &blocks.styles {
        let is_for_bundler = |&name: &&str| style.has(name) && (name != "lang" || style.get(name) != Some("css"));
        errors
            .extend(["src", "lang", "module"].into_iter().find(is_for_bundler).map(|name| needs_bundler(style, name)));
    }
    let sheets: Vec<_> = rest.styles.iter().flatten().map(|css| quoted(css)).collect();
    if !sheets.is_empty() {
        let list = format!("[{}]", sheets.join(", "));
        if job.file.custom_element {
            draft.attached.push(("styles", list));
        } else if !plan.is_server {
            draft.out.push_all([ADD_STYLES[0], &list, ADD_STYLES[1]]);
        }
    }
    draft.attach_identity(plan);
    draft.export(EXPORT_HELPER);
}

#[cold]
fn needs_bundler(block: Block, attribute: &str) -> Diagnostic {
    let message = format!("The `{attribute}` of this <{}> needs a bundler.", block.element.tag);
    Diagnostic::new("needs-bundler", block.tag_span(), message).with_hint(
        "A standalone module holds HTML, plain CSS, JavaScript and TypeScript. Use the plugin for this file.",
    )
}
