//! The compiler's stages one by one, each as plain data for the JavaScript API.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use vuelo_source::{Diagnostic, LineIndex, Printed, Writer};
use vuelo_template::backend::{self, Backend, Head, Options, Target, Template};
use vuelo_template::{Arena, Dialect, inspect};

use crate::guard::{guarded, refusal};
use crate::job::Job;
use crate::parts::backend::AnyBackend;
use crate::parts::{template, vapor};
use crate::problems::reports;
use crate::{Compiler, FileOptions, Output, Part};

/// What a template is compiled to on its own.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// An ES module that exports the render function.
    Module,
    /// The body of a `new Function('Vue', …)` that returns it.
    Function,
}

/// Answers a question that the view for users' transforms has, as JSON.
pub fn ask_template(question: &str) -> Result<String, String> {
    let answer = guarded(question, |arena| vuelo_transforms::answer(question, Arena(arena)));
    answer.map_err(|error| error.message)?.map_err(|error| error.to_string())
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
        let blocks = self.compile(source, filename, &file.for_part(Part::Blocks));
        let file = file.for_part(Part::Bindings);
        let job = Job {
            options: &self.options,
            workspace: &self.workspace,
            file: &file,
            source,
            filename,
            relative_path: filename,
            id: &blocks.id,
        };
        let described = guarded(source, |arena| {
            let (mut tree, mut transformed) = (Json::Null, Json::Null);
            let (output, _) = job.with_component(arena, |component, _, _| {
                if let Some(markup) = component.markup {
                    tree = inspect::tree(markup.nodes, &LineIndex::new(markup.source));
                    if transforms && let Some((backend, template)) = template::backend(component) {
                        transformed =
                            backend.inspect(template, template::options(component, component.plan.is_inline()));
                    }
                }
                Printed::default()
            });
            let summary = if transforms { &output } else { &*blocks };
            let mut json = json!({ "summary": summary.pack(String::new()) });
            (json["tree"], json["transformed"]) = (tree, transformed);
            json.to_string()
        });
        described.unwrap_or_else(|error| {
            let output = Output { errors: refusal(error, source), ..Output::default() };
            json!({ "summary": output.pack(String::new()) }).to_string()
        })
    }

    /// Compiles a template without a component around it.
    pub fn compile_template(&self, template: &str, filename: &str, file: &FileOptions, mode: Mode) -> Json {
        let compiled = guarded(template, |arena| {
            let reading = vuelo_template::ParseOptions {
                prefers_javascript: mode == Mode::Function,
                ..self.options.parse_options(file)
            };
            let document = vuelo_template::parse(arena, template, Dialect::Html, reading);
            let scope_id = file.id.as_ref().map(|id| ["data-v-", id].concat());
            let mut options = Options {
                scope_id: scope_id.as_deref(),
                slotted: true,
                ..self.options.template_options(filename, file)
            };
            let head = match mode {
                Mode::Module if self.options.ssr => "export function ssrRender",
                Mode::Module => "export function render",
                Mode::Function => {
                    let hoist_static = self.options.hoist_static == Some(true);
                    options = Options {
                        target: Target::Function,
                        hoist_static,
                        asset_urls: None,
                        components: None,
                        ..options
                    };
                    "return function render"
                }
            };
            let mut out = Writer::new(template, self.options.source_map);
            let creates_dom = self.options.vapor && !self.options.ssr;
            let parsed = Template { arena: Arena(arena), source: template, nodes: document.children };
            let options = Options { head: Head::Function(head), ..options };
            let backend::Output { preamble, render, problems, .. } =
                AnyBackend::choose(creates_dom, None).compile(parsed, options, &out);
            let (mut errors, warnings) = ([document.errors, problems.errors].concat(), problems.warnings);
            errors.extend(vapor::refusal(self.options.vue, Default::default()).filter(|_| creates_dom));
            if errors.is_empty() {
                out.append(&preamble);
                out.push("\n");
                out.append(&render);
            }
            let Printed { code, mappings } = out.finish();
            json!({ "code": code, "mappings": mappings, "errors": reports(errors, template), "warnings": reports(warnings, template) })
        });
        compiled.unwrap_or_else(|error| json!({ "errors": refusal(error, template), "warnings": [] }))
    }
}
