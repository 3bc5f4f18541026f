//! `ref="name"` becomes `_setStaticTemplateRef(n0, "name")`, after everything else that the node does.

use vuelo_template::{Problem, Problems};

use super::block::Target;
use super::place::Place;
use super::props::PropsOwner;
use crate::ir::Action;
use crate::value::Value;

pub fn set<'a>(owner: &PropsOwner<'_, 'a>, place: Place, target: &mut Target<'_, 'a>, problems: &mut Problems) {
    let Some(prop) = owner.element.prop("ref") else { return };
    let value = match prop.expr() {
        Some(expr) if expr.is_blank() => return problems.report(Problem::BindWithoutExpression, prop.span),
        Some(expr) => Value::of(expr, owner.arena),
        None => Value::Text(prop.text().unwrap_or_default()),
    };
    target.watch(&[value], Action::SetRef { value, in_loop: place.in_loop });
}
