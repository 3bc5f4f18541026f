//! What a caller can choose. `lib/compile.d.ts` documents each option.
#![expect(missing_docs, reason = "the fields are those of the JavaScript API")]

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use vuelo_script::PropsDestructure;
use vuelo_template::{AssetUrls, ComponentIndex, ParseOptions};

/// Options that are the same for a whole project.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Options {
    pub root: Option<String>,
    pub is_production: bool,
    pub ssr: bool,
    pub source_map: bool,
    pub inline_template: Option<bool>,
    pub dev_tools: Option<bool>,
    pub hmr: bool,
    pub indent: Option<bool>,
    pub cache: Option<bool>,
    pub component_id: Option<ComponentId>,
    pub split_type_script: bool,
    pub compile_styles: Option<bool>,
    pub props_destructure: Option<OrFalse<Refusal>>,
    pub hoist_constants: Option<bool>,
    pub global_type_files: Vec<String>,
    pub typescript: TypeScriptOptions,
    pub delimiters: Option<(String, String)>,
    pub whitespace: Whitespace,
    pub comments: Option<bool>,
    pub hoist_static: Option<bool>,
    pub cache_handlers: Option<bool>,
    pub runtime_module_name: Option<String>,
    pub ssr_runtime_module_name: Option<String>,
    pub asset_urls: Option<OrFalse<AssetUrlOptions>>,
    pub components: Option<ComponentIndex>,
}

/// An option that can also be switched on or off.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "`propsDestructure` or `assetUrls` has a value that it cannot take")]
pub enum OrFalse<T> {
    Switch(bool),
    Value(T),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Refusal {
    Error,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum ComponentId {
    Filepath,
    FilepathSource,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Whitespace {
    #[default]
    Condense,
    Preserve,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct AssetUrlOptions {
    pub base: Option<String>,
    pub include_absolute: bool,
    pub tags: Option<FxHashMap<String, Vec<String>>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct TypeScriptOptions {
    #[serde(deserialize_with = "one_or_many")]
    pub target: Vec<String>,
    pub legacy_decorators: Option<bool>,
    pub emit_decorator_metadata: Option<bool>,
    pub verbatim_module_syntax: Option<bool>,
    pub use_define_for_class_fields: Option<bool>,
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

/// Options for one file.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct FileOptions {
    pub id: Option<String>,
    pub custom_element: bool,
    pub custom_elements: Vec<String>,
    pub asset_base: Option<String>,
    pub template_source: Option<String>,
    pub render: Option<ForeignRender>,
    pub part: Part,
}

/// A render function that Vue's own compiler made.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct ForeignRender {
    pub code: String,
    pub preamble: String,
    pub mappings: Option<String>,
}

/// What to make of a file.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    #[default]
    Main,
    Template,
    Bindings,
    Blocks,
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
        }
    }

    /// How templates are compiled, as far as that does not depend on the other blocks.
    pub(crate) fn template_options<'a>(&'a self, filename: &'a str, file: &'a FileOptions) -> vuelo_vdom::Options<'a> {
        let asset_urls = match &self.asset_urls {
            Some(OrFalse::Switch(false)) => None,
            Some(OrFalse::Value(urls)) => Some(AssetUrls {
                base: urls.base.as_deref(),
                include_absolute: urls.include_absolute,
                tags: urls.tags.as_ref(),
            }),
            _ => Some(AssetUrls::default()),
        };
        vuelo_vdom::Options {
            target: if self.ssr { vuelo_vdom::Target::Server } else { vuelo_vdom::Target::Client },
            filename,
            development: !self.is_production,
            indent: self.indent.unwrap_or(!self.is_production),
            hoist_static: self.hoist_static.unwrap_or(true),
            cache_handlers: self.cache_handlers.unwrap_or(true),
            asset_urls: asset_urls.map(|urls| AssetUrls {
                base: file.asset_base.as_deref().or(urls.base).filter(|base| !base.is_empty()),
                ..urls
            }),
            custom_elements: &file.custom_elements,
            components: self.components.as_ref(),
            runtime_module: self.runtime_module_name.as_deref(),
            server_runtime_module: self.ssr_runtime_module_name.as_deref(),
            ..vuelo_vdom::Options::default()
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

impl TypeScriptOptions {
    /// These options, with the tsconfig's where they are silent.
    pub(crate) fn over(&self, tsconfig: &vuelo_types::TsConfig) -> vuelo_erase::Options {
        vuelo_erase::Options {
            verbatim_module_syntax: self.verbatim_module_syntax.unwrap_or(tsconfig.verbatim_module_syntax),
            use_define_for_class_fields: self
                .use_define_for_class_fields
                .unwrap_or(tsconfig.use_define_for_class_fields),
            legacy_decorators: self.legacy_decorators.unwrap_or(tsconfig.experimental_decorators),
            emit_decorator_metadata: self.emit_decorator_metadata.unwrap_or(tsconfig.emit_decorator_metadata),
            strict_null_checks: tsconfig.strict_null_checks,
            inline_enums: tsconfig.inline_enums,
            targets: self.target.clone(),
        }
    }
}
