//! What a caller can choose. The comments on the fields are those of the JavaScript API.

pub(crate) mod plugin;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_script::PropsDestructure;
use vuelo_source::Vue;
use vuelo_template::backend::{self, Target};
use vuelo_template::{AssetUrls, ComponentIndex, ParseOptions};

pub use self::plugin::{HotVersions, Part, PluginFileOptions, PluginOptions, TypeScriptOptions, WebpackModule};

/// Options that are the same for a whole project.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Options {
    /// Component ids and server module names are made from paths relative to this folder.
    pub root: Option<String>,
    /// Emit what Vue's production compiler does.
    pub is_production: bool,
    /// Compile for the server.
    pub ssr: bool,
    /// Fill in `map`.
    pub source_map: bool,
    /// The version of Vue to compile for, such as `3.5.13`. Default: the newest 3.5.
    #[ts(type = "string")]
    pub vue: Vue,
    /// Make a Vapor component of every file that can be one. It needs a `vue` of 3.6 or later.
    pub vapor: bool,
    /// What the module is made for. Default: `vite`.
    pub linker: Linker,
    /// Compile a `<script setup>` template into `setup`. Default: `isProduction`.
    pub inline_template: Option<bool>,
    /// Attach `__file`. Default: `!isProduction`.
    pub dev_tools: Option<bool>,
    /// Indent the render function. Default: `!isProduction`.
    pub indent: Option<bool>,
    /// Keep results in the cache. Default: true, but false for `createCompiler`.
    pub cache: Option<bool>,
    /// What the component id is a hash of. Default: `filepath-source` in production, else `filepath`.
    pub component_id: Option<ComponentId>,
    /// Whether `const { a } = defineProps()` keeps `a` reactive. Default: true.
    pub props_destructure: Option<OrFalse<Refusal>>,
    /// Move literal constants out of `setup`. Default: true.
    pub hoist_constants: Option<bool>,
    /// Files whose global types the macros may use.
    pub global_type_files: Vec<String>,
    /// What opens and closes an interpolation.
    pub delimiters: Option<(String, String)>,
    /// What becomes of whitespace between elements. Default: `condense`.
    pub whitespace: Whitespace,
    /// Keep the template's comments. Default: `!isProduction`.
    pub comments: Option<bool>,
    /// Create constant vnodes and props once. Default: true.
    pub hoist_static: Option<bool>,
    /// Create event handlers once. Default: true.
    pub cache_handlers: Option<bool>,
    /// Where helpers come from, if not `vue`.
    pub runtime_module_name: Option<String>,
    /// Where the server's helpers come from, if not `vue/server-renderer`.
    pub ssr_runtime_module_name: Option<String>,
    /// `false` leaves URLs alone.
    pub asset_urls: Option<OrFalse<AssetUrlOptions>>,
    /// Components to import at build time.
    pub components: Option<ComponentIndex>,
    /// What only the plugins set.
    #[serde(flatten)]
    #[ts(skip)]
    pub plugin: PluginOptions,
}

/// What a component's module is made for.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, TS)]
#[serde(rename_all = "lowercase")]
pub enum Linker {
    /// The plugin for Vite, Rollup and Rolldown, which answers its requests.
    #[default]
    Vite,
    /// Nothing: it runs as it is.
    Standalone,
}

/// An option that can also be switched on or off.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(untagged, expecting = "`propsDestructure` or `assetUrls` has a value that it cannot take")]
pub enum OrFalse<T> {
    /// On or off.
    Switch(bool),
    /// On, with details.
    Value(T),
}

/// The value of an option that forbids what it names.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Refusal {
    /// A file that does it is refused.
    Error,
}

/// What a component id is a hash of.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ComponentId {
    /// The path from the root.
    Filepath,
    /// That and the source.
    FilepathSource,
}

/// What becomes of whitespace between elements.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, TS)]
#[serde(rename_all = "lowercase")]
pub enum Whitespace {
    /// It shrinks to a space, or goes.
    #[default]
    Condense,
    /// It stays.
    Preserve,
}

/// Which URLs in a template become imports.
#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[ts(optional_fields)]
pub struct AssetUrlOptions {
    /// Relative URLs are joined to this rather than imported.
    #[ts(optional = nullable)]
    pub base: Option<String>,
    /// Import `/a.png` and `a.png` too.
    pub include_absolute: bool,
    /// The attributes that hold URLs, for each tag or for `*`.
    pub tags: Option<FxHashMap<String, Vec<String>>>,
}

/// Options for one file.
#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[ts(optional_fields)]
pub struct FileOptions {
    /// Replaces the computed component id.
    pub id: Option<String>,
    /// Compile for `defineCustomElement`.
    pub custom_element: bool,
    /// The tags in this file that are custom elements.
    pub custom_elements: Vec<String>,
    /// What only the plugins set.
    #[serde(flatten)]
    #[ts(skip)]
    pub plugin: PluginFileOptions,
}

impl Options {
    /// How templates are read.
    pub fn parse_options<'a>(&'a self, file: &'a FileOptions) -> ParseOptions<'a> {
        let delimiters = self.delimiters.as_ref().filter(|(open, close)| !open.is_empty() && !close.is_empty());
        ParseOptions {
            delimiters: delimiters.map_or(ParseOptions::default().delimiters, |(open, close)| (open, close)),
            preserve_whitespace: self.whitespace == Whitespace::Preserve,
            comments: self.comments.unwrap_or(!self.is_production),
            custom_elements: &file.custom_elements,
            prefers_javascript: false,
            skips_code: false,
            misjudges_scopes: self.plugin.skips_corrections,
            vue: self.vue,
        }
    }

    /// How templates are compiled, as far as that does not depend on the other blocks.
    pub(crate) fn template_options<'a>(&'a self, filename: &'a str, file: &'a FileOptions) -> backend::Options<'a> {
        let given = |urls: &'a AssetUrlOptions| AssetUrls {
            base: urls.base.as_deref().filter(|base| !base.is_empty()),
            include_absolute: urls.include_absolute,
            tags: urls.tags.as_ref(),
        };
        let asset_urls = match (&self.asset_urls, &file.plugin.own_asset_urls) {
            (Some(OrFalse::Switch(false)), _) => None,
            (Some(OrFalse::Value(urls)), _) | (_, Some(urls)) => Some(given(urls)),
            // Only a bundler can import an image.
            (None, _) if self.linker == Linker::Standalone => None,
            _ => Some(AssetUrls::default()),
        };
        backend::Options {
            target: if self.ssr { Target::Server } else { Target::Client },
            vue: self.vue,
            filename,
            development: !self.is_production,
            indent: self.indent.unwrap_or(!self.is_production),
            hoist_static: self.hoist_static.unwrap_or(true),
            cache_handlers: self.cache_handlers.unwrap_or(true),
            asset_urls,
            custom_elements: &file.custom_elements,
            components: self.components.as_ref(),
            runtime_module: self.runtime_module_name.as_deref(),
            server_runtime_module: self.ssr_runtime_module_name.as_deref(),
            ..backend::Options::default()
        }
    }

    pub(crate) fn props_destructure(&self) -> PropsDestructure {
        match self.props_destructure {
            Some(OrFalse::Switch(false)) => PropsDestructure::Plain,
            Some(OrFalse::Value(_)) => PropsDestructure::Forbidden,
            _ => PropsDestructure::Reactive,
        }
    }
}
