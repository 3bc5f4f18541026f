//! The module of webpack and Rspack. The loader names each block's request, since those depend on the project's rules.

use vuelo_source::text::quoted;

use super::{CssModules, Draft, Rest};
use crate::component::Component;
use crate::plan::{Plan, ScriptPlace};
use crate::{HotVersions, WebpackModule, to_json};

pub fn link<'s>(component: &Component, module: &WebpackModule, rest: Rest<'_, '_, 's>, draft: &mut Draft<'s>) {
    let Component { job, plan, blocks, .. } = *component;
    // vue-loader's order, which is also that of the CSS that these modules import.
    if let Some(request) = &module.template {
        draft.import_render(plan, request);
    }
    if let Some(request) = &module.script {
        draft.import_script(request);
    }
    if let Some(rendered) = rest.render {
        draft.add_render(plan, rendered);
    }
    let request = |requests: &[String], index: usize| requests.get(index).cloned().unwrap_or_default();
    draft.import_styles(component, CssModules::Namespace, |index, _| request(&module.styles, index));
    draft.import_custom_blocks(blocks, |index, _| request(&module.custom_blocks, index));

    let shown_file = plan.shown_file.map(|name| if job.options.is_production { name } else { job.relative_path });
    draft.attach_identity(Plan { shown_file, ..plan });
    draft.attached.extend(module.hot.iter().map(|_| ("__hmrId", quoted(job.id))));
    let names = "{ attach as _export_sfc, acceptUpdates as _accept_updates, classNames as _class_names }";
    let helpers = format!("import {names} from {}", quoted(&module.runtime));
    match &module.hot {
        Some(versions) => export_with_updates(plan, module, versions, &helpers, draft),
        None => draft.export(&helpers),
    }
}

fn export_with_updates(plan: Plan, module: &WebpackModule, versions: &HotVersions, helpers: &str, draft: &mut Draft) {
    draft.out.push_all([helpers, "\nconst _sfc_exports = "]);
    draft.set_attached();
    // A loader with an old target empties `import.meta`. None sees a module that holds the script, which for its part
    // may declare a `module`.
    let hot = if matches!(plan.script, ScriptPlace::Main) { "import.meta.webpackHot" } else { "module.hot" };
    draft.out.push_all(["export default _sfc_exports\nif (", hot, ") {\n"]);
    draft.out.push_all(["  _accept_updates(", hot, ", _sfc_exports, ", &to_json(versions), ")\n"]);
    if let Some(request) = &module.template {
        draft.out.push_all(["  ", hot, ".accept(", &quoted(request), ", function () {\n"]);
        draft.out.push("    __VUE_HMR_RUNTIME__.rerender(_sfc_exports.__hmrId, _sfc_render)\n  })\n");
    }
    draft.out.push("}\n");
}
