//! The Vapor back end: Vue 3.6's compiled DOM operations.
//!
//! The transforms turn the parsed tree into blocks, HTML strings and operations. Names in expressions are rewritten only
//! as those are printed, since what a name becomes depends on the effect that it ends up in.
//!
//! ```
//! use vuelo_template::backend::{Backend, Options, Template};
//! use vuelo_template::{Arena, Dialect, ParseOptions, parse};
//!
//! let (arena, source) = (oxc_allocator::Allocator::new(), "<p>{{ greeting }}</p>");
//! let nodes = parse(&arena, source, Dialect::Html, ParseOptions::default()).children;
//! let (template, blank) = (Template { arena: Arena(&arena), source, nodes }, vuelo_source::Writer::new(source, false));
//! let output = vuelo_vapor::Vapor.compile(template, Options::default(), &blank);
//! assert!(output.preamble.code().contains(r#"const t0 = _template("<p> ", 1)"#));
//! assert!(output.render.code().contains("_renderEffect(() => _setText(x0, _toDisplayString(_ctx.greeting)))"));
//! ```

mod codegen;
pub mod corrections;
mod helpers;
mod inspect;
mod ir;
mod roots;
mod transform;
mod value;

use vuelo_source::Writer;
use vuelo_template::backend::{Backend, Options, Output, Template};

pub use crate::roots::has_several_roots;

/// The back end. On the server, a Vapor component is compiled by the other one.
#[derive(Clone, Copy)]
pub struct Vapor;

impl<'a> Backend<'a> for Vapor {
    fn compile<'s>(&self, template: Template<'a>, options: Options<'a>, blank: &Writer<'s>) -> Output<'a, 's> {
        codegen::print(transform::run(template, options, false), blank)
    }

    fn inspect(&self, template: Template<'a>, options: Options<'a>) -> serde_json::Value {
        inspect::describe(&transform::run(template, options, true))
    }
}
