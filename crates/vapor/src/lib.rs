//! The Vapor back end: Vue 3.6's compiled DOM operations.
//!
//! The transforms turn the parsed tree into blocks, HTML strings and operations. Names in expressions are rewritten only
//! as those are printed, since what a name becomes depends on the effect that it ends up in.
//!
//! ```
//! use vuelo_template::{Dialect, ParseOptions, parse};
//! use vuelo_vapor::{Options, Template};
//!
//! let (arena, source) = (oxc_allocator::Allocator::new(), "<p>{{ greeting }}</p>");
//! let document = parse(&arena, source, Dialect::Html, ParseOptions::default());
//! let template = Template::new(&arena, document.children, Options::default());
//! let output = template.print(Some("export function render"), false, &vuelo_source::Writer::new(source, false));
//! assert!(output.preamble.code().contains(r#"const t0 = _template("<p> ", 1)"#));
//! assert!(output.render.code().contains("_renderEffect(() => _setText(x0, _toDisplayString(_ctx.greeting)))"));
//! ```

mod codegen;
mod helpers;
mod inspect;
mod ir;
mod roots;
mod transform;
mod value;

use oxc_allocator::Allocator;
use vuelo_source::{Binding, Bindings, Diagnostic, Span, Writer};
use vuelo_template::open_names::OpenNames;
use vuelo_template::{Arena, AssetUrls, ComponentIndex, Problems, ast};

pub use crate::roots::has_several_roots;
use crate::transform::Transformed;

/// How a template is compiled. There is no production variant, and the server has the other back end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The component's path, from which it gets the name that refers to itself.
    pub filename: &'a str,
    /// Indent the code.
    pub indent: bool,
    /// The code is the end of `setup`, and not a function of its own.
    pub inline: bool,
    /// The attribute of scoped styles, such as `data-v-1a2b3c4d`.
    pub scope_id: Option<&'a str>,
    /// Whether scoped styles reach slot content.
    pub slotted: bool,
    /// The names that the script declares.
    pub bindings: Option<&'a Bindings<'a>>,
    /// URL rewriting, if any.
    pub asset_urls: Option<AssetUrls<'a>>,
    /// The same list as in [`vuelo_template::ParseOptions`].
    pub custom_elements: &'a [String],
    /// Components to import rather than look up.
    pub components: Option<&'a ComponentIndex>,
    /// What the caller offers to import.
    pub open: Option<&'a OpenNames<'a>>,
    /// Where helpers come from, if not `vue`.
    pub runtime_module: Option<&'a str>,
}

impl Options<'_> {
    fn binding(&self, name: &str) -> Option<Binding> {
        self.bindings?.get(name)
    }
}

/// A transformed template, ready to be printed.
pub struct Template<'a>(Transformed<'a>);

/// A printed template.
pub struct Output<'a, 's> {
    /// Imports and HTML.
    pub preamble: Writer<'s>,
    /// The render function, or the statements that end `setup`.
    pub render: Writer<'s>,
    /// Whether the preamble imports `unref`.
    pub imports_unref: bool,
    /// The variables of `setup` that the code mentions, some more than once.
    pub variables: Vec<&'a str>,
    /// While there are errors, the code is meaningless.
    pub problems: Problems,
}

impl<'a> Template<'a> {
    /// Transforms `nodes`.
    pub fn new(arena: &'a Allocator, nodes: &'a [ast::Node<'a>], options: Options<'a>) -> Self {
        Self(transform::run(Arena(arena), nodes, options, false))
    }

    /// The blocks and how each component tag is resolved, as plain data.
    pub fn inspect(arena: &'a Allocator, nodes: &'a [ast::Node<'a>], options: Options<'a>) -> serde_json::Value {
        inspect::describe(&transform::run(Arena(arena), nodes, options, true))
    }

    /// Prints the template into forks of `blank`.
    ///
    /// `head` is what comes before the function's parameters, and inlined code has none. With `prunes_imports`, only the
    /// helpers that the code mentions are imported, as is left once TypeScript is removed.
    pub fn print<'s>(self, head: Option<&str>, prunes_imports: bool, blank: &Writer<'s>) -> Output<'a, 's> {
        codegen::print(self.0, head, prunes_imports, blank)
    }
}

/// Warns of code that does not do what it says. The output is Vue's all the same, so that both compilers agree.
#[cold]
fn warn_of_fault(problems: &mut Problems, span: Span, message: &str, hint: &str) {
    problems.warnings.push(Diagnostic::new("vapor-fault", span, message).with_hint(hint));
}
