//! `v-model="x"` becomes `modelValue: x, "onUpdate:modelValue": $event => (x = $event)`.

use oxc_ast::ast::{Expression, MemberExpression};
use oxc_span::GetSpan;
use vuelo_source::text::{camelize, model_modifiers_prop, trim};
use vuelo_source::{Binding, Since};
use vuelo_template::ast::Kind;
use vuelo_template::placement::Control;
use vuelo_template::{Expr, Problem, Problems};

use super::element::PropsOwner;
use super::props::Properties;
use super::rewrite::rewrite;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, CacheStyle, Constancy, Js, Prop, Property};
use crate::state::{CacheSlots, Input, Scopes};

/// The function that assigns the new value.
pub fn listener<'a>(
    prop: &Prop<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    cache: &mut CacheSlots<'a>,
    problems: &mut Problems,
) -> Option<Js<'a>> {
    let Some(expr) = prop.expr else {
        problems.report(Problem::ModelWithoutExpression, prop.span);
        return None;
    };
    let assign = assignment(expr, prop.value, input, scopes, helpers, problems);
    let assign = assign.map_err(|problem| problems.report(problem, expr.span)).ok()?;
    let is_cached = input.options.cache_handlers && !scopes.in_once && !scopes.are_mentioned_by(expr);
    Some(if is_cached { cache.store(assign, CacheStyle::Plain) } else { assign })
}

pub fn add_properties<'a>(
    prop: &Prop<'a>,
    listener: Js<'a>,
    owner: PropsOwner<'_, 'a>,
    out: &mut Properties<'a>,
    input: &Input<'a>,
) {
    let arena = input.arena;
    let (event, modifiers_key) = match prop.argument {
        Js::None => (Js::Text("onUpdate:modelValue"), Js::Text("modelModifiers")),
        Js::Text(name) => {
            let modifiers = match input.options.vue.has(Since::DistinctModifierProps) {
                true => arena.str(model_modifiers_prop(name)),
                false => arena.concat([name, "Modifiers"]),
            };
            (Js::Text(arena.concat(["onUpdate:", &camelize(name)])), Js::Text(modifiers))
        }
        name => {
            (arena.joined(&[Js::Raw("\"onUpdate:\" + "), name]), arena.joined(&[name, Js::Raw(" + \"Modifiers\"")]))
        }
    };
    if owner.is_component() {
        out.push(Property { key: prop.argument.or(Js::Text("modelValue")), value: prop.value });
    }
    out.push(Property { key: event, value: listener });
    if owner.is_component() && !prop.modifiers.is_empty() {
        let entries: Vec<_> = prop.modifiers.iter().map(|name| vuelo_source::text::quoted(name) + ": true").collect();
        let value = arena.generated(arena.concat(["{ ", &entries.join(", "), " }"]), Constancy::Cacheable);
        out.push(Property { key: modifiers_key, value });
    }
}

fn assignment<'a>(
    expr: &'a Expr<'a>,
    target: Js<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> Result<Js<'a>, Problem> {
    let name = trim(expr.text);
    let binding = input.binding(name);
    // `(a as T)` is assigned as `a` is.
    let (name, assigned) = match expr.tree.map(Expression::get_inner_expression) {
        Some(Expression::Identifier(inner)) if !scopes.contains(inner.name.as_str()) => {
            (inner.name.as_str(), input.binding(&inner.name))
        }
        _ => (name, binding),
    };
    let ref_binding = assigned.filter(|binding| input.options.is_inline() && binding.may_be_ref());
    let is_optional_chain =
        matches!(expr.tree.map(|tree| tree.get_inner_expression()), Some(Expression::ChainExpression(_)));
    match binding {
        Some(Binding::Props | Binding::PropsAliased) => return Err(Problem::ModelOnProp),
        Some(binding) if binding.is_const() => return Err(Problem::ModelOnConstant),
        _ if !expr.is_member() => return Err(Problem::ModelNotAssignable),
        _ if scopes.contains(trim(expr.text)) => return Err(Problem::ModelOnScopeVariable),
        _ => {}
    }
    let arena = input.arena;
    let variable = arena.generated(name, Constancy::Varies);
    let parts: &[Js] = match ref_binding {
        // `a?.b = value` does not parse, so the object is tested first.
        None if is_optional_chain => return optional_assignment(expr, input, scopes, helpers, problems),
        None => &[Js::Raw("$event => (("), target, Js::Raw(") = $event)")],
        Some(Binding::SetupRef) => &[Js::Raw("$event => (("), variable, Js::Raw(").value = $event)")],
        Some(binding) => &[
            Js::Raw("$event => ("),
            helpers.call(Helper::IsRef, &[variable]),
            Js::Raw(" ? ("),
            variable,
            Js::Raw(").value = $event : "),
            if binding == Binding::SetupLet { Js::Raw(arena.concat([name, " = $event"])) } else { Js::Raw("null") },
            Js::Raw(")"),
        ],
    };
    Ok(arena.joined(parts))
}

/// `a?.b` is assigned only while `a` exists.
fn optional_assignment<'a>(
    expr: &'a Expr<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> Result<Js<'a>, Problem> {
    let Some(Expression::ChainExpression(chain)) = expr.tree.map(Expression::get_inner_expression) else {
        return Err(Problem::ModelNotAssignable);
    };
    let member = chain.expression.member_expression().ok_or(Problem::ModelNotAssignable)?;
    let object = input.parse(&expr.text[member.object().span()], problems);
    let object = Js::Code(rewrite(object, input, scopes, helpers, problems));
    let key = match member {
        MemberExpression::StaticMemberExpression(member) => Js::Text(member.property.name.as_str()),
        MemberExpression::ComputedMemberExpression(member) => {
            let key = input.parse(&expr.text[member.expression.span()], problems);
            Js::Code(rewrite(key, input, scopes, helpers, problems))
        }
        MemberExpression::PrivateFieldExpression(_) => return Err(Problem::ModelNotAssignable),
    };
    let target = input.arena.joined(&[Js::Raw("("), object, Js::Raw(")["), key, Js::Raw("]")]);
    Ok(input.arena.joined(&[Js::Raw("$event => ("), object, Js::Raw(" && ("), target, Js::Raw(" = $event))")]))
}

/// The directive that drives a form control.
pub fn directive(prop: &Prop, owner: PropsOwner, input: &Input, problems: &mut Problems) -> Option<Helper> {
    if !prop.argument.is_none() {
        problems.report(Problem::ModelArgumentOnElement, prop.span);
    }
    Some(match control(prop, owner, input, problems)? {
        Control::Text => {
            // Vue's `checkDuplicatedValue` looks at the first binding only, so `:id="a" :value="b"` passes.
            let first_binding = owner.props.iter().find(|other| other.kind == Kind::Bind);
            if let Some(value) = first_binding.filter(|binding| binding.binds("value")) {
                problems.report_in_development(Problem::ValueBesideModel, value.span);
            }
            Helper::VModelText
        }
        Control::Radio => Helper::VModelRadio,
        Control::Checkbox => Helper::VModelCheckbox,
        Control::Select => Helper::VModelSelect,
        Control::Dynamic => Helper::VModelDynamic,
    })
}

/// Which kind of form control `owner` is.
pub fn control(model: &Prop, owner: PropsOwner, input: &Input, problems: &mut Problems) -> Option<Control> {
    let is_custom = input.is_custom_element(owner.written.tag);
    let control = Control::of(owner.written, is_custom, owner.props.iter().any(Prop::binds_unknown_names));
    control.map_err(|problem| problems.report(problem, model.span)).ok()
}
