//! Single-file components: blocks, the plan, what a compile needs, the parts, linkers, change detection and the cache.
//!
//! ```
//! let compiler = vuelo_sfc::Compiler::new(vuelo_sfc::Options::default());
//! let output = compiler.compile("<template><p>Hello</p></template>", "Hello.vue", &Default::default());
//! assert!(output.code.contains(r#"_createElementBlock("p", null, "Hello")"#));
//! ```

mod blocks;
pub mod cache;
mod changes;
mod compiler;
mod component;
#[cfg(test)]
mod declarations;
mod description;
mod guard;
mod link;
mod mappings;
mod module;
mod needs;
mod open;
mod options;
mod output;
mod parts;
mod plan;
mod problems;
mod scripts;
pub mod stages;
mod style;
mod typescript;
mod unit;
mod vue_support;

pub use changes::Changes;
pub use compiler::Compiler;
pub use description::Description;
pub use needs::imports::nearest_names;
pub use needs::{Need, Needs};
pub use options::{
    AssetUrlOptions, ComponentId, FileOptions, HotVersions, Linker, Options, OrFalse, Part, PluginFileOptions,
    PluginOptions, Refusal, TypeScriptOptions, WebpackModule, Whitespace,
};
pub use output::{BlockInfo, BlockRow, Module, Output};
pub use scripts::{ModuleImports, complete_module, scan_module};
pub use style::{StyleOptions, StyleOutput, compile_style};
pub use unit::{Input, Step, Unit};
pub use vue_support::VueSupport;
pub use vuelo_source::Vue;
pub use vuelo_source::stack::has_memory_limit;
pub use vuelo_types::RequestTime;

/// The encoding in which data crosses to JavaScript.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}
