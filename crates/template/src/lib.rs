//! The front end of the template compiler: tokenizer, parser, and what each tag, name and URL refers to.
//!
//! It knows no back end. Their [interface](backend), and what both of them need, lives here.
//!
//! ```
//! use vuelo_template::{Dialect, ParseOptions, ast::Role, parse};
//!
//! let arena = oxc_allocator::Allocator::new();
//! let document = parse(&arena, "<my-list :items/>", Dialect::Html, ParseOptions::default());
//! let list = document.children[0].element().unwrap();
//! assert_eq!((list.role, list.props[0].expr().unwrap().text), (Role::Component, "items"));
//! ```

mod arena;
pub mod assets;
pub mod ast;
pub mod backend;
pub mod branches;
pub mod components;
pub mod constant;
pub mod corrections;
mod errors;
pub mod events;
pub mod expression;
pub mod html;
pub mod inspect;
pub mod names;
pub mod open_names;
mod options;
mod parser;
pub mod placement;
mod tokenizer;
pub mod usage;

pub use crate::arena::Arena;
pub use crate::components::ComponentIndex;
pub use crate::errors::{Problem, Problems};
pub use crate::expression::Expr;
pub use crate::options::{AssetUrls, CssVar, ParseOptions};
pub use crate::parser::{Dialect, Document, MAX_DEPTH, parse, tokenize};
pub use crate::tokenizer::{RawAttribute, Token};

/// A map that keeps the order of insertion, which shows in the output.
pub type OrderedMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
/// A set that keeps the order of insertion.
pub type OrderedSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
