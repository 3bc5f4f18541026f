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
mod transform;

use oxc_allocator::Allocator;
use vuelo_source::{Diagnostic, Writer};
use vuelo_template::{Arena, ast};

pub use crate::codegen::{Head, HelperImports, Output};
use crate::helpers::Helper;
pub use crate::options::{Options, Target};
use crate::transform::{Context, Root};

/// A transformed template, ready to be printed.
pub struct Template<'a> {
    context: Context<'a>,
    root: Root<'a>,
}

impl<'a> Template<'a> {
    /// Transforms `nodes`, which were parsed from `source`.
    pub fn new(arena: &'a Allocator, source: &'a str, nodes: &'a [ast::Node<'a>], options: Options<'a>) -> Self {
        let mut context = Context::new(Arena(arena), source, options);
        let root = context.transform(nodes);
        Self { context, root }
    }

    /// The transformed tree and how each component tag is resolved, as plain data.
    pub fn inspect(
        arena: &'a Allocator,
        source: &'a str,
        nodes: &'a [ast::Node<'a>],
        options: Options<'a>,
    ) -> serde_json::Value {
        let mut context = Context::new(Arena(arena), source, options);
        context.components.log = Some(Default::default());
        let root = context.transform(nodes);
        let mut json = serde_json::json!({ "components": vuelo_template::inspect::resolutions(&context.components) });
        json["children"] = context.describe(root.children);
        json
    }

    /// Takes the errors. While there are any, the printed code is meaningless.
    pub fn take_errors(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.context.problems.errors)
    }

    /// Takes the warnings.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.context.problems.warnings)
    }

    /// Prints the template into forks of `blank`.
    pub fn print<'s>(&self, head: Head, imports: HelperImports, blank: &Writer<'s>) -> Output<'a, 's> {
        self.context.generate(self.root.body, head, imports, blank)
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
    let mut context = Context::new(Arena(arena), source, Options { inline: true, ..options });
    let object = context.css_vars_object(options.css_vars);
    let mut printer = context.printer(blank);
    printer.print(object);
    let code = CssVarsCode {
        code: printer.out,
        calls_unref: printer.helpers.has(Helper::Unref),
        variables: printer.variables,
    };
    if context.problems.errors.is_empty() { Ok(code) } else { Err(context.problems.errors) }
}
