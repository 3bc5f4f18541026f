//! Elements that users' transforms have edited. They ran between entering an element and walking its children.

use oxc_allocator::ArenaVec;
use vuelo_template::ast::{self, Role, Value};
use vuelo_transforms::{Compiled, ElementChange, Origin};

use super::{Place, Walk};
use crate::helpers::Helper;
use crate::ir::{CompiledDirective, Js, Prop, Property};
use crate::transform::element::rewrite_prop;

impl<'a> Walk<'_, 'a> {
    /// Turns the props of `entered` into those that it was left with, and gives the element as it is then, if it stays.
    #[inline]
    pub(super) fn as_left(
        &mut self,
        entered: &'a ast::Element<'a>,
        props: &mut ArenaVec<'a, Prop<'a>>,
        place: Place<'a>,
    ) -> Option<&'a ast::Element<'a>> {
        match self.input.change(entered) {
            None => Some(entered),
            Some(change) => self.apply(change, entered, props, place),
        }
    }

    #[cold]
    fn apply(
        &mut self,
        change: &ElementChange<'a>,
        entered: &'a ast::Element<'a>,
        props: &mut ArenaVec<'a, Prop<'a>>,
        place: Place<'a>,
    ) -> Option<&'a ast::Element<'a>> {
        let Some(left) = change.left else {
            self.discard(entered, place);
            return None;
        };
        let before = std::mem::replace(props, self.input.arena.vec(left.props.len()));
        for (written, &origin) in left.props.iter().zip(change.origins) {
            let mut own = || rewrite_prop(written, self.input, &self.scopes, &mut self.helpers, self.problems);
            props.push(match origin {
                // A `v-else` with no `v-if` is not among them, and has been reported.
                Origin::Entered(index) | Origin::ValueOf(index) if index >= before.len() => continue,
                Origin::Entered(index) => before[index],
                Origin::ValueOf(index) => Prop { value: before[index].value, ..own() },
                Origin::Own => own(),
                Origin::Compiled(compiled) => {
                    let directive = own();
                    Prop { compiled: Some(self.compiled(compiled)), ..directive }
                }
            });
        }
        Some(left)
    }

    /// What is wrong with content that is not printed is nobody's problem.
    fn discard(&mut self, element: &'a ast::Element<'a>, place: Place<'a>) {
        if element.role == Role::Slot {
            self.helpers.request(if place.pushes_strings { Helper::SsrRenderSlot } else { Helper::RenderSlot });
        }
        let known = (self.problems.errors.len(), self.problems.warnings.len());
        self.children(element.children, place.inner());
        self.problems.errors.truncate(known.0);
        self.problems.warnings.truncate(known.1);
    }

    fn compiled(&mut self, compiled: &Compiled<'a>) -> &'a CompiledDirective<'a> {
        let arena = self.input.arena;
        let mut js = |value| match value {
            Value::Text(text) => Js::Text(text),
            Value::Expr(expr) => Js::Code(self.code(expr)),
            Value::None | Value::Loop(_) => Js::None,
        };
        let properties = compiled.properties.iter().map(|&(key, value)| Property { key: js(key), value: js(value) });
        arena.alloc(CompiledDirective { properties: arena.collect(properties), needs_runtime: compiled.needs_runtime })
    }
}
