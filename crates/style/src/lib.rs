//! Scoped CSS and `v-bind()` in style blocks.
//!
//! The stylesheet is read into a flat outline of ranges, and then copied, with changes only to selectors, the names of
//! keyframes and a few values. Nothing else is interpreted, so syntax that is new or belongs to another tool survives.
//! What counts as a rule, a declaration or a mistake is what PostCSS takes for one.

mod animation;
pub mod corrections;
mod global;
mod keyframes;
mod lexer;
mod lists;
mod nesting;
mod outline;
mod print;
mod scope;
mod selector;
mod site;
mod variables;

use vuelo_source::{Corrections, Diagnostic, Printed, Span};

pub use crate::variables::{collect_variables, variable_key, variable_name};

/// How deep blocks may nest, and how deep the parentheses of a selector may.
pub const MAX_NESTING: usize = 256;

/// How many times over a rule or its selectors may be written, where scoping takes a list apart.
const MAX_COPIES: usize = 256;

/// How to compile one block.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// The component id, without `data-v-`.
    pub id: &'a str,
    /// Restrict the rules to the component's own elements.
    pub scoped: bool,
    /// Name the variables of `v-bind()` by a hash.
    pub is_production: bool,
    /// Start each rule and closing brace on a line of its own, where it has space before it.
    pub trim: bool,
    /// Record a source map.
    pub source_map: bool,
    /// Gets the places where Vue's scoping is wrong.
    pub corrections: &'a Corrections,
}

/// A compiled block.
#[derive(Debug)]
pub struct Compiled {
    /// The CSS, and its mappings into the input.
    pub printed: Printed,
    /// Uses of deprecated selectors.
    pub warnings: Vec<Diagnostic>,
}

/// Scopes plain CSS and rewrites its `v-bind()`.
///
/// # Errors
///
/// At the first place where `css` is malformed or nests deeper than [`MAX_NESTING`].
pub fn compile(css: &str, options: &Options) -> Result<Compiled, Diagnostic> {
    print::print(css, &outline::read(css)?, options)
}

/// Whether a scoped block may style slot content, so that the template has to mark it.
pub fn uses_slotted(css: &str) -> bool {
    memchr::memmem::find_iter(css.as_bytes(), "slotted(")
        .any(|at| css[..at].ends_with(':') || css[..at].ends_with("::v-"))
}

#[cold]
fn syntax_error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new("css-syntax", span, message)
}

#[cold]
fn too_deep(span: Span, what: &str) -> Diagnostic {
    Diagnostic::new("nesting-too-deep", span, format!("{what} are nested more than {MAX_NESTING} levels deep."))
}
