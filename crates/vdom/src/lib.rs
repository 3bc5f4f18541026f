//! The virtual-DOM back end: render functions for the client, the server and `new Function`.
//!
//! ```
//! use vuelo_template::backend::{Backend, Options, Template};
//! use vuelo_template::{Arena, Dialect, ParseOptions, parse};
//!
//! let (arena, source) = (oxc_allocator::Allocator::new(), "<p>{{ greeting }}</p>");
//! let nodes = parse(&arena, source, Dialect::Html, ParseOptions::default()).children;
//! let (template, blank) = (Template { arena: Arena(&arena), source, nodes }, vuelo_source::Writer::new(source, false));
//! let output = vuelo_vdom::Vdom::default().compile(template, Options::default(), &blank);
//! assert!(output.render.code().contains(r#"_createElementBlock("p", null, _toDisplayString(_ctx.greeting), 1)"#));
//! ```

mod codegen;
pub mod corrections;
mod css_vars;
mod helpers;
mod inspect;
mod ir;
mod own_helpers;
mod server;
mod state;
mod transform;
mod walk;

use oxc_allocator::Allocator;
use vuelo_source::{Diagnostic, Writer};
use vuelo_template::backend::{Backend, Head, Options, Output, Template};
use vuelo_template::{Arena, Problems};
use vuelo_transforms::ChangedTree;

use crate::codegen::printer::Printer;
use crate::helpers::{Helper, Helpers};
use crate::inspect::Describer;
use crate::state::Input;

/// The back end.
#[derive(Clone, Copy, Default)]
pub struct Vdom<'a> {
    /// What users' transforms have done, if it is their tree that is compiled.
    pub changed: Option<&'a ChangedTree<'a>>,
}

impl<'a> Backend<'a> for Vdom<'a> {
    fn compile<'s>(&self, template: Template<'a>, options: Options<'a>, blank: &Writer<'s>) -> Output<'a, 's> {
        let input = Input::new(template.arena, template.source, options, self.changed);
        let mut problems = Problems { development: options.development, ..Problems::default() };
        let transformed = walk::transform(template.nodes, &input, false, &mut problems);
        codegen::generate(&transformed, &input, problems, blank)
    }

    fn inspect(&self, template: Template<'a>, options: Options<'a>) -> serde_json::Value {
        let input = Input::new(template.arena, template.source, options, self.changed);
        let transformed = walk::transform(template.nodes, &input, true, &mut Problems::default());
        let mut json =
            serde_json::json!({ "components": vuelo_template::inspect::resolutions(&transformed.components) });
        json["children"] = Describer { input: &input, hoists: &transformed.hoists }.describe(transformed.children);
        json
    }
}

/// The object that `useCssVars` gets on the client.
pub struct CssVarsCode<'a, 's> {
    /// The object literal.
    pub code: Writer<'s>,
    /// Whether it calls `_unref`.
    pub calls_unref: bool,
    /// The variables of `setup` that it mentions.
    pub variables: Vec<&'a str>,
}

/// Compiles `options.css_vars` as code inside `setup`.
pub fn compile_css_vars<'a, 's>(
    arena: &'a Allocator,
    source: &'a str,
    options: Options<'a>,
    blank: &Writer<'s>,
) -> Result<CssVarsCode<'a, 's>, Vec<Diagnostic>> {
    let input = Input::new(Arena(arena), source, Options { head: Head::Inline, ..options }, None);
    let mut problems = Problems::default();
    let object = css_vars::css_vars_object(&input, &mut Helpers::new(&input), &mut problems);
    let mut printer = Printer::new(&input, blank);
    printer.print(object);
    let code = CssVarsCode {
        code: printer.out,
        calls_unref: printer.helpers.has(Helper::Unref),
        variables: printer.variables,
    };
    if problems.errors.is_empty() { Ok(code) } else { Err(problems.errors) }
}
