//! Writes auto-imports' statements.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use vuelo_source::Printed;
use vuelo_source::text::{is_simple_identifier, quoted};

use super::Import;
use crate::component::Component;
use crate::to_json;

impl Import {
    fn statement(&self, variable: &str) -> String {
        let clause = match &*self.name {
            "*" => format!("* as {variable}"),
            "default" => variable.to_owned(),
            name if name.is_ascii() && is_simple_identifier(name) => format!("{{ {name} as {variable} }}"),
            name => format!("{{ {} as {variable} }}", quoted(name)),
        };
        let mut statement = format!("import {clause} from {}", quoted(&self.from));
        if let Some(attributes) = &self.with {
            _ = write!(statement, " with {}", to_json(attributes));
        }
        statement.push(';');
        for module in self.side_effects.iter().flatten() {
            _ = write!(statement, "import {};", quoted(module));
        }
        statement
    }
}

/// One for each variable, all on one line.
pub fn statements(imports: &[(String, Import)]) -> String {
    imports.iter().map(|(variable, import)| import.statement(variable)).collect()
}

fn by_name(imports: &[(String, Import)]) -> FxHashMap<&str, &Import> {
    imports.iter().map(|(name, import)| (name.as_str(), import)).collect()
}

/// A template reaches an imported `x` as `_auto_x(_ctx).x`. The instance goes first, since mixins and global properties
/// show only at run time. `proxyRefs` lets the template read and assign a ref without `.value`.
fn accessor(name: &str, import: &Import) -> String {
    let (value, key) = (format!("_value_{name}"), quoted(name));
    let import = import.statement(&value);
    format!("{import}const _auto_{name} = (ctx) => {key} in ctx ? ctx : _withRefs({{ {name}: {value} }});")
}

/// The line comes before all others, so that a library's styles come before the component's own.
fn prepend_line(module: &mut Printed, line: &str) {
    if !line.is_empty() {
        module.code = [line, "\n", &module.code].concat();
        module.mappings.iter_mut().for_each(|mappings| mappings.insert(0, ';'));
    }
}

/// Adds the imports that the printed code uses. `script` is the script's module, where that is not `main`.
pub fn add_to_modules(component: &Component, main: &mut Printed, mut script: Option<&mut Printed>) {
    let (Some(imports), Some(open)) = (component.imports, component.open) else { return };
    let used = open.take();
    let [tags, directives, variables] = [&imports.tags, &imports.directives, &imports.template].map(|it| by_name(it));
    let tags = used.tags.iter().map(|(tag, variable)| tags[&**tag].statement(variable));
    let directives = used.directives.iter().map(|(name, variable)| directives[&**name].statement(variable));
    // unplugin-vue-components puts the last name first, and a library's styles may depend on their order.
    let for_render: String = tags.chain(directives).rev().collect();

    prepend_line(script.as_deref_mut().unwrap_or(main), &statements(&imports.script));
    prepend_line(script.as_deref_mut().filter(|_| component.plan.is_inline()).unwrap_or(main), &for_render);
    if !used.variables.is_empty() {
        let mut accessors = String::from("import { proxyRefs as _withRefs } from \"vue\";");
        accessors.extend(used.variables.iter().map(|name| accessor(name, variables[&**name])));
        // The styles' `v-bind()` is compiled into the script, wherever the template is.
        script.into_iter().chain([main]).for_each(|module| prepend_line(module, &accessors));
    }
}
