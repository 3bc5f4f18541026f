//! Single-file components: blocks, the plan, the parts, linkers, change detection and the cache.
//!
//! ```
//! let compiler = vuelo_sfc::Compiler::new(vuelo_sfc::Options::default());
//! let output = compiler.compile("<template><p>Hello</p></template>", "Hello.vue", &Default::default());
//! assert!(output.code.contains(r#"_createElementBlock("p", null, "Hello")"#));
//! ```

mod auto_import;
mod blocks;
pub mod cache;
mod changes;
mod compiler;
#[cfg(test)]
mod declarations;
mod guard;
mod job;
mod link;
mod module;
mod options;
mod output;
mod parts;
mod plan;
mod problems;
pub mod stages;
mod style;
mod tags;
mod typescript;
mod vue_support;

pub use auto_import::{Unlinked, scan_module};
pub use changes::Changes;
pub use compiler::Compiler;
pub use options::{
    AssetUrlOptions, ComponentId, FileOptions, ForeignRender, HostFileOptions, HostOptions, Linker, Options, OrFalse,
    Part, Refusal, TypeScriptOptions, WebpackModule, Whitespace,
};
pub use output::{BlockInfo, Module, Output};
pub use style::{StyleOptions, compile_style};
pub use tags::list_tags;
pub use vue_support::VueSupport;
pub use vuelo_script::Language;
pub use vuelo_source::{Vue, WORDS};
pub use vuelo_template::Dialect;
pub use vuelo_types::RequestTime;
