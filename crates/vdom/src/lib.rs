//! The virtual-DOM back end: render functions for the client, the server and `new Function`.
//!
//! ```
//! use vuelo_template::{Dialect, ParseOptions, parse};
//! use vuelo_vdom::{Head, HelperImports, Options, Template};
//!
//! let (arena, source) = (oxc_allocator::Allocator::new(), "<p>{{ greeting }}</p>");
//! let document = parse(&arena, source, Dialect::Html, ParseOptions::default());
//! let template = Template::new(&arena, source, document.children, Options::default());
//! let blank = vuelo_source::Writer::new(source, false);
//! let output = template.print(Head::Function("export function render"), HelperImports::Requested, &blank);
//! assert!(output.render.code().contains(r#"_createElementBlock("p", null, _toDisplayString(_ctx.greeting), 1)"#));
//! ```

mod codegen;
mod css_vars;
mod helpers;
mod inspect;
mod ir;
mod options;
mod server;
mod state;
mod transform;
mod walk;

use oxc_allocator::Allocator;
use vuelo_source::{Diagnostic, Writer};
use vuelo_template::components::Components;
use vuelo_template::{Arena, Problems, ast};

use crate::codegen::printer::Printer;
pub use crate::codegen::{Head, HelperImports, Output};
use crate::helpers::{Helper, Helpers};
use crate::inspect::Describer;
pub use crate::options::{Options, Target};
use crate::state::Input;
use crate::walk::Transformed;

/// A transformed template, ready to be printed.
pub struct Template<'a> {
    input: Input<'a>,
    transformed: Transformed<'a>,
    problems: Problems,
}

impl<'a> Template<'a> {
    /// Transforms `nodes`, which were parsed from `source`.
    pub fn new(arena: &'a Allocator, source: &'a str, nodes: &'a [ast::Node<'a>], options: Options<'a>) -> Self {
        Self::transform(Input::new(Arena(arena), source, options), nodes, false)
    }

    /// The transformed tree and how each component tag is resolved, as plain data.
    pub fn inspect(
        arena: &'a Allocator,
        source: &'a str,
        nodes: &'a [ast::Node<'a>],
        options: Options<'a>,
    ) -> serde_json::Value {
        let Self { input, transformed, .. } = Self::transform(Input::new(Arena(arena), source, options), nodes, true);
        let mut json =
            serde_json::json!({ "components": vuelo_template::inspect::resolutions(&transformed.components) });
        json["children"] = Describer { input: &input, hoists: &transformed.hoists }.describe(transformed.children);
        json
    }

    fn transform(input: Input<'a>, nodes: &'a [ast::Node<'a>], logs_tags: bool) -> Self {
        let options = &input.options;
        let mut components = Components::new(input.arena, options.filename, options.bindings, options.components);
        components.open = options.open;
        components.log = logs_tags.then(Default::default);
        let mut problems = Problems { development: options.development, ..Problems::default() };
        let mut transformed = walk::transform(nodes, &input, components, &mut problems);
        transformed.components.leave_directives_open();
        Self { input, transformed, problems }
    }

    /// Takes the errors. While there are any, the printed code is meaningless.
    pub fn take_errors(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.problems.errors)
    }

    /// Takes the warnings.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.problems.warnings)
    }

    /// Prints the template into forks of `blank`.
    pub fn print<'s>(&self, head: Head, imports: HelperImports, blank: &Writer<'s>) -> Output<'a, 's> {
        codegen::generate(&self.transformed, &self.input, head, imports, blank)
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
    let input = Input::new(Arena(arena), source, Options { inline: true, ..options });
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
