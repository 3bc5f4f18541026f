//! Outside a loop, `:key="id"` becomes `_createKeyedFragment(() => (id), …)`, which makes its content anew for each value.

use vuelo_template::ast::{Element, Kind, Prop};
use vuelo_template::backend::Options;
use vuelo_template::{Arena, Problem, Problems};

use super::block::Target;
use super::place::{Holder, Place};
use super::props::PropsOwner;
use super::{Built, Walk, children, without};
use crate::ir::{Action, NestedKind};
use crate::value::{Numbers, Value};

pub fn is_binding(prop: &Prop) -> bool {
    prop.kind == Kind::Bind && prop.sets("key")
}

/// The key of `element`, if it can change.
pub fn changing<'a>(
    element: &Element<'a>,
    place: Place,
    options: &Options,
    arena: Arena<'a>,
    problems: &mut Problems,
) -> Option<Value<'a>> {
    if place.once || !element.kinds.has(Kind::Bind) {
        return None;
    }
    let prop = element.props.iter().find(|prop| is_binding(prop))?;
    let expr = prop.expr()?;
    if expr.is_blank() {
        problems.report(Problem::BindWithoutExpression, prop.span);
    }
    Some(Value::of(expr, arena)).filter(|key| !key.never_changes(options.bindings))
}

pub fn transform<'a>(walk: &mut Walk<'a>, element: &'a Element<'a>, key: Value<'a>, place: Place<'_, 'a>) -> Built<'a> {
    let (start, id, arena) = (walk.block.checkpoint(), walk.ids.take(), walk.arena);
    let content = arena.slice(&[without(element, is_binding, arena)]);
    let (block, _) = children::block(walk, content, Holder::GROUP, place, None);
    Built::nested(id, start, NestedKind::Keyed(key, block), arena)
}

/// A key that never changes still tells the root of a block from others, to `<Transition>` and `<KeepAlive>`.
pub fn set_fixed<'a>(owner: &PropsOwner<'_, 'a>, place: Place, target: &mut Target<'_, 'a>) {
    let Some(prop) = place.holder.is_block().then(|| owner.element.prop("key")).flatten() else { return };
    let key = match prop.expr().map(|expr| Value::of(expr, owner.arena)) {
        None => Value::Text(prop.text().unwrap_or_default()),
        Some(key) if !key.never_changes(owner.options.bindings) => return,
        Some(key) => key.simplified(if owner.takes_getters() { Numbers::Kept } else { Numbers::AsText }, owner.arena),
    };
    target.run(Action::SetKey(key));
}
