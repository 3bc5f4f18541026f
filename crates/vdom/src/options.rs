//! What a caller can choose.

use vuelo_source::{Bindings, Vue};
use vuelo_template::open_names::OpenNames;
use vuelo_template::{AssetUrls, ComponentIndex, CssVar};
use vuelo_transforms::ChangedTree;

/// Where the render function runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// A module that creates vnodes.
    #[default]
    Client,
    /// A module that pushes strings.
    Server,
    /// The body of a `new Function('Vue', …)`, which finds names through `with (_ctx)`.
    Function,
}

/// How a template is compiled.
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
    /// The render function is a closure inside `setup`.
    pub inline: bool,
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
    /// For the server: each `v-bind()` of the styles, as a quoted key and an expression.
    pub css_vars: &'a [CssVar<'a>],
    /// URL rewriting, if any.
    pub asset_urls: Option<AssetUrls<'a>>,
    /// The same list as in [`vuelo_template::ParseOptions`].
    pub custom_elements: &'a [String],
    /// Components to import rather than look up.
    pub components: Option<&'a ComponentIndex>,
    /// What users' transforms have done, if it is their tree that is compiled.
    pub changed: Option<&'a ChangedTree<'a>>,
    /// Takes the names that the caller may import.
    pub open: Option<&'a OpenNames<'a>>,
    /// Where helpers come from, if not `vue`.
    pub runtime_module: Option<&'a str>,
    /// Where server helpers come from, if not `vue/server-renderer`.
    pub server_runtime_module: Option<&'a str>,
}
