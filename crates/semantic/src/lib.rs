//! JavaScript's scopes, and the errors that a parser does not see.
//!
//! [`Scopes`] rides along with a walk that its owner makes anyway, and so costs no pass and no symbol table.

mod declarations;
pub mod early_errors;
mod enums;
mod exports;
mod references;
mod scopes;

pub use declarations::Rules;
pub use references::{Finder, Reference, Usage};
pub use scopes::Scopes;
