//! The compiler's stages one by one, each as plain data for the JavaScript API.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use oxc_allocator::Allocator;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use vuelo_source::{Diagnostic, LineIndex, Printed, Writer};
use vuelo_template::backend::{self, Backend, Head, Options, Target, Template};
use vuelo_template::{Arena, Dialect, ParseOptions, inspect};

use crate::blocks::{Block, Blocks};
use crate::component::Component;
use crate::guard::{in_arena, refusal};
use crate::needs::Caller;
use crate::parts::backend::AnyBackend;
use crate::parts::{template, vapor};
use crate::problems::{Problems, reports};
use crate::{Compiler, FileOptions, Input, Output, to_json};

/// What a template is compiled to on its own.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// An ES module that exports the render function.
    Module,
    /// The body of a `new Function('Vue', …)` that returns it.
    Function,
}

#[derive(Serialize)]
struct Stages {
    output: Output,
    tree: Option<Json>,
    transformed: Option<Json>,
}

fn tree_of(blocks: &Blocks, source: &str) -> Option<Json> {
    let template = blocks.template.filter(Block::is_inline_html)?;
    Some(inspect::tree(template.element.children, &LineIndex::new(source)))
}

/// Answers a question that the view for users' transforms has, as JSON.
pub fn ask_template(question: &str) -> Result<String, String> {
    let answer = in_arena(question, |arena| vuelo_transforms::answer(question, Arena(arena)));
    answer.map_err(|error| error.message)?.map_err(|error| error.to_string())
}

impl Compiler {
    /// The tokens of a template.
    pub fn tokenize(&self, template: &str) -> Result<Json, Diagnostic> {
        let file = FileOptions::default();
        in_arena(template, |arena| {
            inspect::tokens(&vuelo_template::tokenize(arena, template, self.options.parse_options(&file)), template)
        })
    }

    /// A component's blocks and id. Its JavaScript is not read.
    pub fn split(&self, input: &Input) -> Output {
        let options = ParseOptions { skips_code: true, ..self.options.parse_options(&input.file) };
        let output =
            in_arena(&input.source, |arena| self.describe(input, Blocks::split(arena, &input.source, options)));
        output.unwrap_or_else(|error| Output { errors: refusal(error, &input.source), ..Output::default() })
    }

    fn describe(&self, input: &Input, blocks: Blocks) -> Output {
        let path = self.relative_path(&input.filename);
        let output = Output::describe(self.job(input, &path, &self.id(input, &path, None)), &blocks, &[]);
        Output { errors: reports(blocks.errors, &input.source), ..output }
    }

    /// A component's blocks and the tree of its template. With `transforms`, the transformed tree too.
    ///
    /// This is JSON text, because printing or dropping a deep tree needs the guard's stack.
    pub fn parse(&self, input: &Input, transforms: bool) -> String {
        let source = &input.source;
        let described = in_arena(source, |arena| {
            if transforms {
                return self.inspect(arena, input);
            }
            let blocks = Blocks::split(arena, source, self.options.parse_options(&input.file));
            let tree = tree_of(&blocks, source);
            to_json(&Stages { output: self.describe(input, blocks), tree, transformed: None })
        });
        described.unwrap_or_else(|error| {
            let output = Output { errors: refusal(error, source), ..Output::default() };
            to_json(&Stages { output, tree: None, transformed: None })
        })
    }

    fn inspect(&self, arena: &Allocator, input: &Input) -> String {
        let finish = |component: &Component, mut problems: Problems| {
            let Component { job, plan, blocks, css_vars, .. } = *component;
            let transformed = template::backend(component)
                .map(|(backend, template)| backend.inspect(template, template::options(component, plan.is_inline())));
            let mut output = Output::describe(job, blocks, css_vars);
            problems.report(component, &mut output);
            to_json(&Stages { output, tree: tree_of(blocks, job.source), transformed })
        };
        let (path, caller) = (self.relative_path(&input.filename), Caller::default());
        let id = self.id(input, &path, None);
        let opened = pin!(self.job(input, &path, &id).open(arena, &caller, finish));
        match opened.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(json) => json,
            Poll::Pending => panic!("a component with a need has to be opened"),
        }
    }

    /// Compiles a template without a component around it.
    pub fn compile_template(&self, template: &str, filename: &str, file: &FileOptions, mode: Mode) -> Json {
        let compiled = in_arena(template, |arena| {
            let reading =
                ParseOptions { prefers_javascript: mode == Mode::Function, ..self.options.parse_options(file) };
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
