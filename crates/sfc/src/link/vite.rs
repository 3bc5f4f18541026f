//! The module of Vite, Rollup and Rolldown: blocks are `?vue&type=…` requests, and hot reload is `import.meta.hot`.

use vuelo_source::Writer;

use super::requests::Request;
use super::{CssModules, Draft, Rest};
use crate::component::Component;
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
    let owner = |tag: &str| component.taken_sources.iter().any(|taken| taken == tag).then_some(job.id);
    if let ScriptPlace::Module(block) | ScriptPlace::File(block) = plan.script {
        let extension = block.get("src").and_then(|src| src.rsplit_once('.')).map(|(_, extension)| extension);
        let lang = extension.filter(|extension| !extension.contains('/')).unwrap_or("js");
        draft.import_script(&Request { owner: owner("script"), ..Request::new(block, lang) }.id(job.filename));
    }
    if let Some(rendered) = rest.render {
        draft.add_render(plan, rendered);
    } else if let TemplatePlace::Module(block) = plan.template {
        let request = Request { scope: plan.scope, owner: owner("template"), lang: "js", ..Request::new(block, "js") };
        draft.import_render(plan, &request.id(job.filename));
    }
    draft.import_styles(component, CssModules::DefaultExport, |index, style| {
        let (scope, is_inline) = (style.has("scoped").then_some(job.id), job.file.custom_element);
        Request { index: Some(index), scope, is_inline, ..Request::new(style, "css") }.id(job.filename)
    });
    draft.import_custom_blocks(blocks, |index, block| {
        Request { index: Some(index), ..Request::new(block, block.element.tag) }.id(job.filename)
    });
    draft.attach_identity(plan);
    if plan.is_server {
        register_on_server(job.relative_path, &mut draft.out);
    } else if job.options.plugin.hmr {
        draft.out.push("_sfc_main.__hmrId = ");
        draft.out.push_quoted(job.id);
        draft.out.push(ACCEPT_HOT_UPDATES);
    }
    draft.export(IMPORT_EXPORT_HELPER);
}

/// Ends the module of a template.
pub fn accept_template_updates(component: &Component, out: &mut Writer) {
    if component.job.options.plugin.hmr {
        out.push("\nimport.meta.hot.accept((updated) => updated && __VUE_HMR_RUNTIME__.rerender(");
        out.push_quoted(component.job.id);
        out.push(", updated.render))\n");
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
