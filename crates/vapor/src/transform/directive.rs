//! `v-show` and custom directives, which the runtime applies to a finished node.

use vuelo_template::ast::{Prop, Role};
use vuelo_template::{OrderedSet, Problem, Problems};

use super::block::Target;
use super::component::script_variable;
use super::props::PropsOwner;
use crate::ir::{Action, Directive};
use crate::value::Value;

pub fn v_show<'a>(prop: &Prop<'a>, owner: &PropsOwner<'_, 'a>, target: &mut Target<'_, 'a>, problems: &mut Problems) {
    match prop.expr().filter(|expr| !expr.is_blank()) {
        None => problems.report(Problem::ShowWithoutCondition, prop.span),
        Some(_) if owner.element.role == Role::Slot => problems.report(Problem::DirectiveOnSlotOutlet, prop.span),
        Some(expr) => target.run(Action::Show { condition: Value::of(expr, owner.arena), once: target.once }),
    }
}

pub fn custom<'a>(
    prop: &Prop<'a>,
    owner: &PropsOwner<'_, 'a>,
    target: &mut Target,
    looked_up: &mut OrderedSet<&'a str>,
    problems: &mut Problems,
) -> Option<Directive<'a>> {
    if owner.element.role == Role::Slot {
        problems.report(Problem::DirectiveOnSlotOutlet, prop.span);
        return None;
    }
    target.id();
    let variable = script_variable(owner.arena.concat(["v-", prop.name]), owner.options, owner.arena);
    if variable.is_none() {
        looked_up.insert(prop.name);
    }
    Some(Directive {
        name: variable.unwrap_or(prop.name),
        is_variable: variable.is_some(),
        value: prop.expr().map(|expr| Value::of(expr, owner.arena)),
        argument: Value::of_argument(prop.argument, owner.arena),
        modifiers: prop.modifiers,
    })
}
