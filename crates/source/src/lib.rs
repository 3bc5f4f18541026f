//! Positions, diagnostics, edits and the source-map writer that every stage shares.

mod arena;
mod bindings;
mod corrections;
mod diagnostic;
mod edits;
pub mod lanes;
pub mod limits;
mod lines;
mod mappings;
mod names;
pub mod stack;
pub mod text;
mod vue;
mod writer;

pub use arena::{PooledArena, with_arena};
pub use bindings::{Binding, Bindings};
pub use corrections::{Correction, Corrections};
pub use diagnostic::{Code, Diagnostic, Report};
pub use edits::{Edit, Edits};
pub use lines::{LineIndex, Position};
pub use names::NameStack;
pub use oxc_span::Span;
pub use vue::{Since, Vue};
pub use writer::{Printed, Writer};

/// Where `part` lies in `whole`, if it is a slice of it.
///
/// Stages borrow the author's text rather than copy it, so a slice's address is its position.
#[inline]
pub fn span_in(whole: &str, part: &str) -> Option<Span> {
    let start = part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
    (start <= whole.len() && part.len() <= whole.len() - start).then(|| Span::sized(start as u32, part.len() as u32))
}
