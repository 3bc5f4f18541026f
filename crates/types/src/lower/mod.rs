//! From oxc's trees to the owned form in [`crate::ir`].

mod component;
mod declarations;
mod file;
mod types;
mod values;

use std::sync::Arc;

use oxc_ast::ast::Program;
use oxc_span::Span;

pub use file::{builtin, generic_attribute, given, load};

use crate::ir::{Module, Scope, Type};

/// Builds a [`Module`] from one script or two.
pub struct Lowering {
    module: Module,
    /// The start of the current script in its file.
    offset: u32,
    /// Where the nodes that follow a `@vue-ignore` comment start. The outermost node there takes the entry.
    ignored: Vec<u32>,
    /// Whether to work out the types of variables and functions from their code.
    has_values: bool,
    /// For a `.vue` file, the parts of its props that have been met.
    props: Option<Vec<Type>>,
    /// Stands for every position, where the text is not a part of the file.
    fixed_span: Option<Span>,
}

impl Lowering {
    pub fn new(path: Arc<str>, has_values: bool) -> Self {
        let module = Module { path, scopes: vec![Scope::default()], ..Module::default() };
        Self { module, offset: 0, ignored: Vec::new(), has_values, props: None, fixed_span: None }
    }

    /// Prepares for nodes of `program`, which starts at `offset` in its file.
    pub fn enter(&mut self, program: &Program, offset: u32) {
        self.offset = offset;
        self.ignored.clear();
        let text = program.source_text;
        let mut is_pending = false;
        for (index, comment) in program.comments.iter().enumerate() {
            is_pending |= comment.span.source_text(text).contains("@vue-ignore");
            if is_pending {
                let next = (text.len() - text[comment.span.end as usize..].trim_start().len()) as u32;
                if program.comments.get(index + 1).is_none_or(|following| following.span.start != next) {
                    self.ignored.push(next);
                    is_pending = false;
                }
            }
        }
    }

    pub fn finish(self) -> Module {
        self.module
    }

    fn take_ignore(&mut self, span: Span) -> bool {
        self.ignored.binary_search(&span.start).map(|index| self.ignored.remove(index)).is_ok()
    }

    fn in_file(&self, span: Span) -> Span {
        self.fixed_span.unwrap_or(Span::new(span.start + self.offset, span.end + self.offset))
    }
}
