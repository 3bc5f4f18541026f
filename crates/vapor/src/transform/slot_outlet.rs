//! `<slot name="row" :item>` becomes `_createSlot("row", { item: () => (item) })`.

use vuelo_source::text::camelize;
use vuelo_template::Problem;
use vuelo_template::ast::{Argument, Element, Kind, Prop};

use super::block::Target;
use super::place::{Holder, Place};
use super::props::{self, PropsOwner};
use super::{Built, Walk, children, template_ref};
use crate::ir::{NestedKind, Outlet};
use crate::value::Value;

pub fn transform<'a>(walk: &mut Walk<'a>, element: &'a Element<'a>, place: Place<'_, 'a>) -> Built<'a> {
    let (start, id, arena, options) = (walk.block.checkpoint(), walk.ids.take(), walk.arena, walk.options);
    let mut name = Value::Text("default");
    let mut given = arena.vec(element.props.len());
    for prop in element.props {
        match (prop.kind, prop.argument, prop.text(), prop.expr()) {
            (Kind::Attribute, _, None, _) => {}
            (_, _, Some(text), _) if prop.name == "name" => name = Value::Text(text),
            (Kind::Attribute, ..) => given.push(Prop { name: arena.str(camelize(prop.name)), ..*prop }),
            (Kind::Bind, Argument::Static("name"), _, Some(expr)) if expr.is_blank() => {
                walk.problems.report(Problem::BindWithoutExpression, prop.span);
            }
            (Kind::Bind, Argument::Static("name"), _, Some(expr)) => name = Value::of(expr, arena),
            (Kind::Bind, Argument::Static(written), ..) => {
                given.push(Prop { argument: Argument::Static(arena.str(camelize(written))), ..*prop });
            }
            _ => given.push(*prop),
        }
    }
    let owner = PropsOwner { element, props: given.into_arena_slice(), options: &options, arena };
    let Walk { block, ids, markup, externals, problems, .. } = walk;
    let mut target = Target { block, ids, id: Some(id), start, once: place.once };
    let props = props::collect(&owner, &mut target, markup, externals, problems).sources;
    let fallback = if element.children.is_empty() {
        // Vue's `createFallback` loses the ref of an outlet that has one.
        template_ref::set(&owner, place, &mut target, problems);
        None
    } else {
        // The block's own number, which nothing uses.
        walk.ids.take();
        Some(children::block(walk, element.children, Holder::GROUP, place, None).0)
    };
    Built::nested(id, start, NestedKind::Outlet(Outlet { name, props, fallback, once: place.once }), arena)
}
