//! The options that serve only the plugins. They are no part of the public API, and are free to change.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_template::open_names::AutoImport;
use vuelo_types::Alias;

/// A plugin's options for a whole project.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct HostOptions {
    /// Add the code that accepts hot updates.
    pub hmr: bool,
    /// Leave a `lang="ts"` script in its own module, with its types.
    pub split_type_script: bool,
    /// Fill in `styles[].code`. Default: true.
    pub compile_styles: Option<bool>,
    /// Give `scriptLang` in place of the blocks, where a component's module holds them all and requests none.
    pub omits_blocks: bool,
    /// How the bundler would remove TypeScript.
    pub typescript: TypeScriptOptions,
    /// The bundler's aliases, for imported types that the tsconfig does not find.
    pub aliases: Vec<Alias>,
}

/// The bundler's options for TypeScript removal. They win over the tsconfig.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[ts(optional_fields)]
pub struct TypeScriptOptions {
    /// The versions of the language or of browsers to lower syntax for.
    #[serde(deserialize_with = "one_or_many")]
    #[ts(type = "string | string[]")]
    pub target: Vec<String>,
    /// TypeScript's `experimentalDecorators`.
    pub legacy_decorators: Option<bool>,
    /// As in a tsconfig.
    pub emit_decorator_metadata: Option<bool>,
    /// As in a tsconfig.
    pub verbatim_module_syntax: Option<bool>,
    /// The tsconfig that applies, in place of the nearest.
    pub tsconfig: Option<String>,
    /// The bundler's transformer is esbuild. It finds tsconfigs in its own way, and gets each script that needs more
    /// than the removal of text.
    pub is_esbuild: bool,
    /// The transformer gets every script, because of a setting that only it knows.
    pub leaves_all: bool,
    /// A script that is left to the transformer becomes a module of its own. Otherwise `holdsTypeScript` is set.
    pub is_build: bool,
}

fn one_or_many<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Names {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Names::deserialize(deserializer)? {
        Names::One(name) => vec![name],
        Names::Many(names) => names,
    })
}

/// A plugin's options for one file.
#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct HostFileOptions {
    /// Replaces `assetUrls.base`.
    pub asset_base: Option<String>,
    /// HTML that stands in for the template block: Pug's output, or the `src` file.
    pub template_source: Option<String>,
    /// Stands in for the compiled template.
    pub render: Option<ForeignRender>,
    /// Stands in for the compiled script, with the template if that is inlined. It declares `_sfc_main`.
    pub compiled_script: Option<ForeignRender>,
    /// What users' transforms have done to the template, as JSON.
    pub edits: Option<String>,
    /// What the plugin offers to import for this component.
    pub auto_import: Option<AutoImport>,
    /// Link the module for webpack.
    pub webpack: Option<WebpackModule>,
    /// What to make. Default: `main`.
    pub part: Part,
}

/// What a component's requests are made of in webpack and Rspack. Paths are from the component's folder.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[ts(optional_fields)]
pub struct WebpackModule {
    /// The component.
    pub file: String,
    /// The query that it was imported with, starting with `&`.
    pub query: String,
    /// The loaders that lead from its file to a block.
    pub loaders: String,
    /// The module with the functions that every component calls.
    pub runtime: String,
    /// Add the code that accepts hot updates.
    pub hot: Option<HotVersions>,
}

/// Tells a running component what an update does to it.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HotVersions {
    /// Stands for the component's text.
    pub version: String,
    /// The version whose instances can keep their state.
    pub keeps_state_of: Option<String>,
}

/// A render function that Vue's own compiler made.
#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct ForeignRender {
    /// The `code` of `compileTemplate`: a module, or an arrow function where the template is inlined.
    pub code: String,
    /// The imports and hoisted constants of an inlined template.
    pub preamble: String,
    /// Mappings from `code` into the `.vue` source.
    pub mappings: Option<String>,
}

/// What to make of a file.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq, TS)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// The component's module.
    #[default]
    Main,
    /// The module behind a `type=template` request.
    Template,
    /// No code, only `bindings` and the blocks.
    Bindings,
    /// The blocks, without reading the script.
    Blocks,
    /// The same with no id, and in place of code the template's tree, for users' transforms. Its JavaScript is not
    /// checked.
    Tree,
}
