//! What a back end is given, and what it gives back.

use vuelo_source::{Binding, Bindings, Correction, Corrections, Span, Vue, Writer};

use crate::assets::Imports;
use crate::ast::Node;
use crate::components::Components;
use crate::corrections::QUOTED_STYLE;
use crate::html::style::with_quotes_kept;
use crate::open_names::OpenNames;
use crate::{Arena, AssetUrls, ComponentIndex, CssVar, Problems};

/// Turns a parsed template into code.
pub trait Backend<'a> {
    /// Prints the code into forks of `blank`.
    fn compile<'s>(&self, template: Template<'a>, options: Options<'a>, blank: &Writer<'s>) -> Output<'a, 's>;

    /// The transformed tree and how each component tag is resolved, as plain data.
    fn inspect(&self, template: Template<'a>, options: Options<'a>) -> serde_json::Value;
}

/// A parsed template.
#[derive(Clone, Copy)]
pub struct Template<'a> {
    /// Where the back end allocates.
    pub arena: Arena<'a>,
    /// The text that the nodes' spans are in.
    pub source: &'a str,
    /// The top-level nodes.
    pub nodes: &'a [Node<'a>],
}

/// How the render code is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head<'a> {
    /// It stands inside `setup` and uses its variables: as an arrow function, or in Vapor as the last statements.
    Inline,
    /// A function with this before its parameters, such as `export function render`.
    Function(&'a str),
}

impl Default for Head<'_> {
    fn default() -> Self {
        Self::Function("export function render")
    }
}

/// Where the render function runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// A module for the browser.
    #[default]
    Client,
    /// A module that pushes strings.
    Server,
    /// The body of a `new Function('Vue', …)`, which finds names through `with (_ctx)`.
    Function,
}

/// How a template is compiled. Vapor has only the client target, no production variant, and neither hoists nor
/// caches, so it ignores the fields for those.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Where the result runs.
    pub target: Target,
    /// The version that runs it.
    pub vue: Vue,
    /// The component's path, from which it gets the name that refers to itself.
    pub filename: &'a str,
    /// Emit the hints, and make the checks, that Vue leaves out of production.
    pub development: bool,
    /// Indent the code.
    pub indent: bool,
    /// How the render code is declared.
    pub head: Head<'a>,
    /// Import only the helpers that the code mentions, as is left once TypeScript is removed. Vue also imports some
    /// whose calls it has dropped.
    pub prunes_imports: bool,
    /// Create constant vnodes and props once.
    pub hoist_static: bool,
    /// Create event handlers once.
    pub cache_handlers: bool,
    /// The attribute of scoped styles, such as `data-v-1a2b3c4d`.
    pub scope_id: Option<&'a str>,
    /// Whether scoped styles reach slot content.
    pub slotted: bool,
    /// The names that the script declares.
    pub bindings: Option<&'a Bindings<'a>>,
    /// The names under which the component's CSS modules are known.
    pub css_modules: &'a [&'a str],
    /// For the server: each `v-bind()` of the styles, as a quoted key and an expression.
    pub css_vars: &'a [CssVar<'a>],
    /// URL rewriting, if any.
    pub asset_urls: Option<AssetUrls<'a>>,
    /// The same list as in [`crate::ParseOptions`].
    pub custom_elements: &'a [String],
    /// Components to import rather than look up.
    pub components: Option<&'a ComponentIndex>,
    /// Takes the names that the caller may import.
    pub open: Option<&'a OpenNames<'a>>,
    /// Records the corrections. Without it they are made, and not recorded.
    pub corrections: Option<&'a Corrections>,
    /// Where helpers come from, if not `vue`.
    pub runtime_module: Option<&'a str>,
    /// Where server helpers come from, if not `vue/server-renderer`.
    pub server_runtime_module: Option<&'a str>,
}

impl<'a> Options<'a> {
    /// Whether the render code stands inside `setup`.
    #[inline]
    pub fn is_inline(&self) -> bool {
        matches!(self.head, Head::Inline)
    }

    /// Whether to make `correction` at `span`. Ask only where Vue's output is wrong.
    #[must_use]
    pub fn corrects(&self, correction: &'static Correction, span: Span) -> bool {
        self.corrections.is_none_or(|corrections| corrections.make(correction, span))
    }

    /// The text of the attribute `style` at `span`, in a form that Vue can split into its declarations.
    pub fn splittable_style(&self, text: &'a str, span: Span, arena: Arena<'a>) -> &'a str {
        with_quotes_kept(text).filter(|_| self.corrects(&QUOTED_STYLE, span)).map_or(text, |kept| arena.str(kept))
    }

    /// The kind of `name`, if the script declares it.
    #[inline]
    pub fn binding(&self, name: &str) -> Option<Binding> {
        self.bindings?.get(name)
    }

    /// What finds the template's components. With `logs`, it records how each tag is resolved.
    pub fn component_finder(&self, arena: Arena<'a>, logs: bool) -> Components<'a> {
        let mut components = Components::new(arena, self.filename, self.bindings, self.components);
        components.open = self.open;
        components.corrections = self.corrections;
        components.log = logs.then(Default::default);
        components
    }
}

/// A compiled template.
pub struct Output<'a, 's> {
    /// Imports and constants, for the top of the module.
    pub preamble: Writer<'s>,
    /// The render code.
    pub render: Writer<'s>,
    /// Whether the preamble imports `unref`.
    pub imports_unref: bool,
    /// The variables of `setup` that the code mentions, some more than once.
    pub variables: Vec<&'a str>,
    /// While there are errors, the code is meaningless.
    pub problems: Problems,
}

/// Writes the imports of the `assets` from the index `first_asset` on, and those of the `components`.
pub fn write_imports(assets: &Imports, first_asset: usize, components: &Components, arena: Arena, out: &mut Writer) {
    let mut import = |variable: &str, path: &str| {
        out.push_all(["import ", variable, " from "]);
        out.push_quoted(path);
        out.push("\n");
    };
    for (index, path) in assets.iter().enumerate().skip(first_asset) {
        import(arena.numbered("_imports_", index), path);
    }
    for (variable, path) in components.imports() {
        import(variable, path);
    }
}
