//! What a caller can choose.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use vuelo_source::Bindings;

/// How a template's text is read.
#[derive(Clone, Copy, Debug)]
pub struct ParseOptions<'a> {
    /// What opens and closes an interpolation. Neither may be empty.
    pub delimiters: (&'a str, &'a str),
    /// Keep whitespace between elements.
    pub preserve_whitespace: bool,
    /// Keep comments.
    pub comments: bool,
    /// Tags that are elements, although the platform does not define them.
    pub custom_elements: &'a [String],
    /// Read `a < b, c > (d)` as comparisons, and not as a call with type arguments.
    pub prefers_javascript: bool,
}

impl Default for ParseOptions<'_> {
    fn default() -> Self {
        Self {
            delimiters: ("{{", "}}"),
            preserve_whitespace: false,
            comments: true,
            custom_elements: &[],
            prefers_javascript: false,
        }
    }
}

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

/// Which attributes hold URLs that the bundler should resolve.
#[derive(Clone, Copy, Debug, Default)]
pub struct AssetUrls<'a> {
    /// Relative URLs are joined to this rather than imported.
    pub base: Option<&'a str>,
    /// Import `/a.png` and `a.png` too.
    pub include_absolute: bool,
    /// The attributes of each tag, or of `*`, in place of the standard ones.
    pub tags: Option<&'a FxHashMap<String, Vec<String>>>,
}

/// The components that a project has imported at build time.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ComponentIndex {
    /// The path of each component, by its PascalCase name.
    pub files: FxHashMap<String, String>,
    /// Names that the app registers at run time.
    pub globals: Vec<String>,
}

/// How a template is compiled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Where the result runs.
    pub target: Target,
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
    /// The same list as in [`ParseOptions`].
    pub custom_elements: &'a [String],
    /// Components to import rather than look up.
    pub components: Option<&'a ComponentIndex>,
    /// Where helpers come from, if not `vue`.
    pub runtime_module: Option<&'a str>,
    /// Where server helpers come from, if not `vue/server-renderer`.
    pub server_runtime_module: Option<&'a str>,
}

/// A `v-bind()` in a style block.
#[derive(Clone, Copy, Debug)]
pub struct CssVar<'a> {
    /// The variable's name, as a JavaScript string with its quotes.
    pub key: &'a str,
    /// The expression.
    pub expression: &'a str,
}
