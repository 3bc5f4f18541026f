//! The compiler's stages one by one, each as plain data for the JavaScript API.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use vuelo_source::{Diagnostic, LineIndex, Printed, Report, Writer};
use vuelo_template::{Declaration, Dialect, Target, Template, inspect, usage};

use crate::job::{Job, reports};
use crate::{Compiler, FileOptions, Output, guarded};

/// What a template is compiled to on its own.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// An ES module that exports the render function.
    Module,
    /// The body of a `new Function('Vue', …)` that returns it.
    Function,
}

fn refusal(error: Diagnostic, source: &str) -> Vec<Report> {
    reports(vec![error], &source[..source.floor_char_boundary(1024)])
}

impl Compiler {
    /// The tokens of a template.
    pub fn tokenize(&self, template: &str) -> Result<Json, Diagnostic> {
        let file = FileOptions::default();
        guarded(template, |arena| {
            inspect::tokens(&vuelo_template::tokenize(arena, template, self.options.parse_options(&file)), template)
        })
    }

    /// A component's blocks and the tree of its template. With `transforms`, the transformed tree too.
    ///
    /// This is JSON text, because printing or dropping a deep tree needs the guard's stack.
    pub fn parse(&self, source: &str, filename: &str, file: &FileOptions, transforms: bool) -> String {
        let id = self.compile(source, filename, &FileOptions { part: crate::Part::Blocks, ..file.clone() });
        let file = FileOptions { part: crate::Part::Bindings, ..file.clone() };
        let job = Job { options: &self.options, file: &file, source, filename, relative_path: filename, id: &id.id };
        let described = guarded(source, |arena| {
            let (mut tree, mut transformed) = (Json::Null, Json::Null);
            let (output, _) = job.with_component(arena, |component, _, _| {
                if let Some(markup) = component.markup {
                    tree = inspect::tree(markup.nodes, &LineIndex::new(markup.source));
                    if transforms {
                        transformed = Template::inspect(
                            component.arena,
                            markup.source,
                            markup.nodes,
                            component.template_options(component.is_inline()),
                        );
                    }
                }
                Printed::default()
            });
            let mut json = json!({ "summary": if transforms { &output } else { &*id } });
            (json["tree"], json["transformed"]) = (tree, transformed);
            json.to_string()
        });
        described.unwrap_or_else(|error| {
            json!({ "summary": Output { errors: refusal(error, source), ..Output::default() } }).to_string()
        })
    }

    /// Compiles a template without a component around it.
    pub fn compile_template(&self, template: &str, filename: &str, file: &FileOptions, mode: Mode) -> Json {
        let compiled = guarded(template, |arena| {
            let document = vuelo_template::parse(arena, template, Dialect::Html, self.options.parse_options(file));
            let scope_id = file.id.as_ref().map(|id| ["data-v-", id].concat());
            let mut options = vuelo_template::Options {
                scope_id: scope_id.as_deref(),
                slotted: true,
                ..self.options.template_options(filename, file)
            };
            let head = match mode {
                Mode::Module if self.options.ssr => "export function ssrRender",
                Mode::Module => "export function render",
                Mode::Function => {
                    let hoist_static = self.options.hoist_static == Some(true);
                    options = vuelo_template::Options {
                        target: Target::Function,
                        hoist_static,
                        asset_urls: None,
                        components: None,
                        ..options
                    };
                    "return function render"
                }
            };
            let mut transformed = Template::new(arena, template, document.children, options);
            let mut out = Writer::new(template, self.options.source_map);
            let errors = [document.errors, transformed.take_errors()].concat();
            if errors.is_empty() {
                let rendered = transformed.generate(Declaration { head, prunes_imports: false }, &out);
                out.append(&rendered.preamble);
                out.push("\n");
                out.append(&rendered.render);
            }
            let Printed { code, mappings } = out.finish();
            json!({ "code": code, "mappings": mappings, "errors": reports(errors, template), "warnings": reports(transformed.take_warnings(), template) })
        });
        compiled.unwrap_or_else(|error| json!({ "errors": refusal(error, template), "warnings": [] }))
    }
}

/// The distinct tags in a text.
pub fn list_tags(source: &str, dialect: Dialect) -> Vec<String> {
    let listed = guarded(source, |arena| {
        let mut tags = rustc_hash::FxHashSet::default();
        let document = vuelo_template::parse(arena, source, dialect, vuelo_template::ParseOptions::default());
        let templates = document.children.iter().filter_map(|node| node.element()).map(|block| block.children);
        for nodes in if dialect == Dialect::Sfc { templates.collect() } else { vec![document.children] } {
            usage::walk(nodes, &mut |node| tags.extend(node.element().map(|element| element.tag)));
        }
        let mut tags: Vec<_> = tags.into_iter().map(str::to_owned).collect();
        tags.sort_unstable();
        tags
    });
    listed.unwrap_or_default()
}

/// How a style block is compiled after the bundler's preprocessors.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StyleOptions {
    id: String,
    scoped: bool,
    is_production: bool,
    trim: Option<bool>,
    source_map: bool,
}

/// Scopes plain CSS, and rewrites its `v-bind()`.
pub fn compile_style(
    css: &str,
    StyleOptions { id, scoped, is_production, trim, source_map }: StyleOptions,
) -> (Printed, Json) {
    let options = vuelo_style::Options { id: &id, scoped, is_production, trim: trim != Some(false), source_map };
    match guarded(css, |_| vuelo_style::compile(css, &options)).flatten() {
        Ok(compiled) => (compiled.printed, json!({ "errors": [], "warnings": reports(compiled.warnings, css) })),
        Err(error) => (Printed::default(), json!({ "errors": reports(vec![error], css), "warnings": [] })),
    }
}
