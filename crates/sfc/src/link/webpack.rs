//! The module of webpack and Rspack. Queries are `vue-loader`'s, which projects' rules and other loaders match.
//!
//! ```text
//! import "./App.vue.scss?vue&type=style&index=0&lang=scss!=!vuelo/webpack!./App.vue?vue&type=style&index=0&lang=scss"
//! ```
//!
//! The name before `!=!` picks the project's rules for the block's language, and the loaders after it cut the block out.

use vuelo_source::text::quoted;

use super::requests::push_attributes;
use super::{CssModules, Draft, Rest};
use crate::blocks::Block;
use crate::component::Component;
use crate::plan::{Plan, ScriptPlace};
use crate::{WebpackModule, to_json};

pub fn link<'s>(component: &Component, module: &WebpackModule, rest: Rest<'_, '_, 's>, draft: &mut Draft<'s>) {
    let Component { job, plan, blocks, .. } = *component;
    if let ScriptPlace::Module(block) | ScriptPlace::File(block) = plan.script {
        // The query gives each component its own copy of a shared file, whose export gets the render function.
        draft.import_script(&module.request(block, &format!("script&id={}", job.id), "js"));
    }
    if let Some(rendered) = rest.render {
        draft.add_render(plan, rendered);
    }
    let style_request = |index, style: Block| {
        // The id also says that the CSS comes back to be scoped.
        let needs_id = style.has("scoped") || (!component.css_vars.is_empty() && !style.has("src"));
        let id = if needs_id { ["&id=", job.id].concat() } else { String::new() };
        let inline = if job.file.custom_element { "&inline" } else { "" };
        module.request(style, &format!("style&index={index}{id}{inline}"), "css")
    };
    draft.import_styles(component, CssModules::Namespace, style_request);
    draft.import_custom_blocks(blocks, |index, block| {
        let mut query = format!("custom&index={index}");
        push_attributes(&mut query, [("blockType", Some(block.element.tag))]);
        push_attributes(&mut query, block.has("src").then_some(("issuerPath", Some(job.filename))));
        module.request(block, &query, block.element.tag)
    });

    let shown_file = plan.shown_file.map(|name| if job.options.is_production { name } else { job.relative_path });
    draft.attach_identity(Plan { shown_file, ..plan });
    draft.attached.extend(component.hot_versions.iter().map(|_| ("__hmrId", quoted(job.id))));
    let names = "{ attach as _export_sfc, acceptUpdates as _accept_updates, classNames as _class_names }";
    draft.export(&format!("import {names} from {}", quoted(&module.runtime)));
    if let Some(hot) = component.hot_versions {
        let render = if rest.render.is_some() { "_sfc_render" } else { "undefined" };
        let versions = to_json(hot);
        draft.out.push_all(["if (import.meta.webpackHot) _accept_updates(import.meta.webpackHot, _sfc_main, ", render]);
        draft.out.push_all([", ", &versions, ")\n"]);
    }
}

impl WebpackModule {
    fn request(&self, block: Block, kind: &str, default_lang: &str) -> String {
        let mut query = ["?vue&type=", kind].concat();
        let is_reserved = |name| matches!(name, "generic" | "id" | "index" | "src" | "type");
        push_attributes(&mut query, block.attributes().filter(|&(name, _)| !is_reserved(name)));
        if !block.has("lang") && default_lang != block.element.tag {
            query.extend(["&lang=", default_lang]);
        }
        query.push_str(&self.query);
        if let Some(src) = block.get("src") {
            return [src, &query, "&external"].concat();
        }
        let Self { file, loaders, .. } = self;
        let is_css_module = block.element.tag == "style" && block.has("module");
        let (infix, lang) = (if is_css_module { ".module" } else { "" }, block.get("lang").unwrap_or(default_lang));
        format!("{file}{infix}.{lang}{query}!=!{loaders}!{file}{query}")
    }
}
