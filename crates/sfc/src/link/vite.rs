//! The module of Vite, Rollup and Rolldown: blocks are `?vue&type=…` requests, and hot reload is `import.meta.hot`.

use vuelo_source::Writer;
use vuelo_source::text::quoted;

use super::requests::Request;
use super::{Draft, Rest};
use crate::job::Component;
use crate::plan::{ScriptPlace, TemplatePlace};

const IMPORT_EXPORT_HELPER: &str = r#"import _export_sfc from "\0plugin-vue:export-helper""#;

const ACCEPT_HOT_UPDATES: &str = "
typeof __VUE_HMR_RUNTIME__ !== 'undefined' && __VUE_HMR_RUNTIME__.createRecord(_sfc_main.__hmrId, _sfc_main)
import.meta.hot.on('file-changed', ({ file }) => {
  __VUE_HMR_RUNTIME__.CHANGED_FILE = file
})
import.meta.hot.accept(mod => {
  if (!mod) return
  const { default: updated, _rerender_only } = mod
  if (_rerender_only) {
    __VUE_HMR_RUNTIME__.rerender(updated.__hmrId, updated.render)
  } else {
    __VUE_HMR_RUNTIME__.reload(updated.__hmrId, updated)
  }
})
";

pub fn link<'s>(component: &Component, rest: Rest<'_, '_, 's>, draft: &mut Draft<'s>) {
    let Component { job, plan, blocks, .. } = *component;
    if let ScriptPlace::Module(block) | ScriptPlace::File(block) = plan.script {
        let extension = block.get("src").and_then(|src| src.rsplit_once('.')).map(|(_, extension)| extension);
        let lang = extension.filter(|extension| !extension.contains('/')).unwrap_or("js");
        draft.import_script(&Request::new(block, lang).id(job.filename));
    }
    if let Some(rendered) = rest.render {
        draft.add_render(plan, rendered);
    } else if let TemplatePlace::Module(block) = plan.template {
        let request = Request { scope: plan.scope, lang: "js", ..Request::new(block, "js") };
        draft.import_render(plan, &request.id(job.filename));
    }
    import_styles(component, draft);
    for (index, &block) in blocks.custom.iter().enumerate() {
        let request =
            quoted(&Request { index: Some(index), ..Request::new(block, block.element.tag) }.id(job.filename));
        draft.out.push(&format!(
            "import block{index} from {request}\nif (typeof block{index} === 'function') block{index}(_sfc_main)\n"
        ));
    }
    draft.attach_identity(plan);
    if plan.is_server {
        register_on_server(job.relative_path, &mut draft.out);
    } else if job.options.host.hmr {
        draft.out.push("_sfc_main.__hmrId = ");
        draft.out.push_quoted(job.id);
        draft.out.push(ACCEPT_HOT_UPDATES);
    }
    draft.export(IMPORT_EXPORT_HELPER);
}

fn import_styles(component: &Component, Draft { out, attached }: &mut Draft) {
    let job = component.job;
    let is_inline = job.file.custom_element;
    let mut variables = Vec::new();
    let mut modules: Vec<(&str, String)> = Vec::new();
    for (index, &style) in component.blocks.styles.iter().enumerate() {
        let scope = style.has("scoped").then_some(job.id);
        let request = Request { index: Some(index), scope, is_inline, ..Request::new(style, "css") };
        out.push("import ");
        if style.has("module") {
            let (name, variable) = (style.get("module").unwrap_or("$style"), format!("style{index}"));
            out.push_all([&variable, " from "]);
            match modules.iter_mut().find(|(known, _)| *known == name) {
                Some((_, earlier)) => *earlier = variable,
                None => modules.push((name, variable)),
            }
        } else if is_inline {
            variables.push(format!("_style_{index}"));
            out.push_all([&variables[variables.len() - 1], " from "]);
        }
        out.push_quoted(&request.id(job.filename));
        out.push("\n");
    }
    if !variables.is_empty() {
        attached.push(("styles", format!("[{}]", variables.join(", "))));
    }
    if !modules.is_empty() {
        let entries: Vec<_> = modules.iter().map(|(name, variable)| format!("{}: {variable}", quoted(name))).collect();
        out.push_all(["const cssModules = { ", &entries.join(", "), " }\n"]);
        attached.push(("__cssModules", "cssModules".to_owned()));
    }
}

/// A server finds a page's chunks and styles by the modules that rendered it.
fn register_on_server(relative_path: &str, out: &mut Writer) {
    out.push("import { useSSRContext as __vite_useSSRContext } from \"vue\"\nconst _sfc_setup = _sfc_main.setup\n");
    out.push("_sfc_main.setup = (props, ctx) => {\n  const ssrContext = __vite_useSSRContext()\n");
    out.push("  ;(ssrContext.modules || (ssrContext.modules = new Set())).add(");
    out.push_quoted(relative_path);
    out.push(")\n  return _sfc_setup ? _sfc_setup(props, ctx) : undefined\n}\n");
}
