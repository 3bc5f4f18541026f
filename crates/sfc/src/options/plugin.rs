//! The options that serve only the plugins. They are no part of the public API, and are free to change.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_types::{Alias, GlobalTypes};

use super::AssetUrlOptions;
use crate::needs::Needs;

/// A plugin's options for a whole project.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct PluginOptions {
    /// Add the code that accepts hot updates.
    pub hmr: bool,
    /// Leave a `lang="ts"` script in its own module, with its types.
    pub split_type_script: bool,
    /// Fill in `styles[].code`. Default: true.
    pub compile_styles: Option<bool>,
    /// Present where the caller answers a compile's needs.
    pub needs: Option<Needs>,
    /// How the bundler would remove TypeScript.
    pub typescript: TypeScriptOptions,
    /// The bundler's aliases, for imported types that the tsconfig does not find.
    pub aliases: Vec<Alias>,
    /// Global types that no tsconfig leads to.
    pub global_types: Option<GlobalTypes>,
    /// Fill in `missingFiles`.
    pub lists_missing_files: bool,
    /// Emit Vue's wrong results too. `vuelo verify` compares those, so that a correction hides no other difference.
    pub skips_corrections: bool,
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
    /// The transformer gets each script that needs more than the removal of text, since it would write other code.
    pub leaves_lowering: bool,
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
pub struct PluginFileOptions {
    /// Stands in for `assetUrls`, which a dev server sets by the file's folder.
    pub own_asset_urls: Option<AssetUrlOptions>,
    /// Link the module for webpack.
    pub webpack: Option<WebpackModule>,
    /// What to make. Default: `main`.
    pub part: Part,
}

/// The modules that a component is made of in webpack and Rspack.
#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct WebpackModule {
    /// The script's request, unless it is part of the component's module.
    pub script: Option<String>,
    /// The project has a loader for the script's language, which then removes its types.
    pub has_script_loader: bool,
    /// That loader also checks them.
    pub is_type_checked: bool,
    /// The template's request, unless it is part of the component's module or of the script.
    pub template: Option<String>,
    /// `setup` returns the render function.
    pub inlines_template: bool,
    /// The request of each style.
    pub styles: Vec<String>,
    /// The request of each custom block.
    pub custom_blocks: Vec<String>,
    /// The module with the functions that every component calls.
    pub runtime: String,
    /// Present where the module accepts hot updates.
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

/// What to make of a file.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq, TS)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// The component's module.
    #[default]
    Main,
    /// The module behind a `type=template` request.
    Template,
}
