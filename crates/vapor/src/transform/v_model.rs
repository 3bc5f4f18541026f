//! `v-model="x"` becomes `_applyTextModel(n0, () => (x), _value => (x = _value))`, or a component's prop and listener.

use vuelo_source::Binding;
use vuelo_template::ast::{Argument, Element, Kind, Prop, Role};
use vuelo_template::placement::Control;
use vuelo_template::{Problem, Problems};

use super::block::Target;
use super::props::PropsOwner;
use super::{is_shorthand, v_bind};
use crate::corrections::SHORTHAND;
use crate::ir::{Model, Property, PropertyUsage};
use crate::value::{Code, Value};

pub fn transform<'a>(
    prop: &Prop<'a>,
    owner: &PropsOwner<'_, 'a>,
    target: &mut Target<'_, 'a>,
    problems: &mut Problems,
) -> Option<Property<'a>> {
    let Some(expr) = prop.expr() else {
        problems.report(Problem::ModelWithoutExpression, prop.span);
        return None;
    };
    match owner.options.binding(expr.text) {
        Some(Binding::Props | Binding::PropsAliased) => problems.report(Problem::ModelOnProp, expr.span),
        _ if !expr.is_member() => problems.report(Problem::ModelNotAssignable, expr.span),
        _ => {}
    }
    let value = Code::new(expr, owner.arena);
    if owner.element.role == Role::Component {
        let key = Value::of_argument(prop.argument, owner.arena).unwrap_or(Value::Text("modelValue"));
        return Some(owner.property(key, Value::Code(value), PropertyUsage::Model(prop.modifiers)));
    }
    if !matches!(prop.argument, Argument::None) {
        problems.report(Problem::ModelArgumentOnElement, prop.span);
    }
    // Vue's `transformVModel` does not see `:type` or `:value` without a value, and takes a checkbox for a text field.
    let is_seen = |it: &Prop| {
        !is_shorthand(it)
            || (it.sets("type") && owner.element.tag == "input" && owner.options.corrects(&SHORTHAND, it.span))
    };
    let written = Element { props: owner.arena.collect(owner.props.iter().copied().filter(is_seen)), ..*owner.element };
    match Control::of(&written, owner.is_custom(), v_bind::binds_unknown_names(&written)) {
        Err(problem) => problems.report(problem, prop.span),
        Ok(control) => {
            // Only the first binding is looked at.
            if let Some(bound) = written.directive(Kind::Bind).filter(|it| control == Control::Text && it.sets("value"))
            {
                problems.report(Problem::ValueBesideModel, bound.span);
            }
            let node = target.id();
            target.block.models.push(Model { node, control, value, modifiers: prop.modifiers, once: target.once });
        }
    }
    None
}
