//! The imports of styles and custom blocks. Only the requests differ from bundler to bundler.

use vuelo_source::text::quoted;

use super::Draft;
use crate::blocks::{Block, Blocks};
use crate::component::Component;

/// Where a CSS module has its class names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CssModules {
    DefaultExport,
    /// There, or in named exports, as the project's loader is set up. `_class_names` finds out.
    Namespace,
}

impl Draft<'_> {
    pub(super) fn import_styles(
        &mut self,
        component: &Component,
        css_modules: CssModules,
        request: impl Fn(usize, Block) -> String,
    ) {
        let Self { out, attached } = self;
        let mut sheets = Vec::new();
        let mut modules: Vec<(&str, String)> = Vec::new();
        for (index, &style) in component.blocks.styles.iter().enumerate() {
            out.push("import ");
            if style.has("module") {
                let (name, variable) = (style.get("module").unwrap_or("$style"), format!("style{index}"));
                let is_namespace = css_modules == CssModules::Namespace;
                out.push_all([if is_namespace { "* as " } else { "" }, &variable, " from "]);
                let value = if is_namespace { format!("_class_names({variable})") } else { variable };
                match modules.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, earlier)) => *earlier = value,
                    None => modules.push((name, value)),
                }
            } else if component.job.file.custom_element {
                sheets.push(format!("_style_{index}"));
                out.push_all([&sheets[sheets.len() - 1], " from "]);
            }
            out.push_quoted(&request(index, style));
            out.push("\n");
        }
        if !sheets.is_empty() {
            attached.push(("styles", format!("[{}]", sheets.join(", "))));
        }
        if !modules.is_empty() {
            let entries: Vec<_> = modules.iter().map(|(name, value)| format!("{}: {value}", quoted(name))).collect();
            out.push_all(["const cssModules = { ", &entries.join(", "), " }\n"]);
            attached.push(("__cssModules", "cssModules".to_owned()));
        }
    }

    pub(super) fn import_custom_blocks(&mut self, blocks: &Blocks, request: impl Fn(usize, Block) -> String) {
        for (index, &block) in blocks.custom.iter().enumerate() {
            let request = quoted(&request(index, block));
            self.out.push(&format!(
                "import block{index} from {request}\nif (typeof block{index} === 'function') block{index}(_sfc_main)\n"
            ));
        }
    }
}
