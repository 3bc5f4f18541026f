//! Prints the two halves of a `v-model`: reading the value, and `_value => (x = _value)`.

use oxc_ast::ast::{ChainElement, Expression, MemberExpression};
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::GetSpan;
use vuelo_source::{Binding, Span};
use vuelo_template::Problem;
use vuelo_template::placement::Control;

use super::{Printer, directive, expression};
use crate::corrections::MODEL_TARGET;
use crate::helpers::Helper;
use crate::ir::Model;
use crate::value::{Code, Value};

pub fn on_element<'a>(p: &mut Printer<'_, 'a, '_>, model: &Model<'a>) {
    let helper = match model.control {
        Control::Text => Helper::ApplyTextModel,
        Control::Radio => Helper::ApplyRadioModel,
        Control::Checkbox => Helper::ApplyCheckboxModel,
        Control::Select => Helper::ApplySelectModel,
        Control::Dynamic => Helper::ApplyDynamicModel,
    };
    p.line("");
    directive::apply(p, model.once, |p| {
        let call =
            p.call(helper).node(p, model.node).getter(p, Value::Code(model.value)).with(p, |p| setter(p, model.value));
        call.maybe(p, model.modifiers.first(), |p, _| p.flags_object(model.modifiers.iter().copied())).end(p);
    });
}

pub fn setter<'a>(p: &mut Printer<'_, 'a, '_>, code: &'a Code<'a>) {
    p.push("_value => (");
    let inner = code.node.map(Expression::get_inner_expression);
    if let Some(name) = code.word().or(inner.and_then(Expression::get_identifier_reference).map(|it| it.name.as_str()))
    {
        let refusal = match p.template.options.binding(name) {
            _ if p.scope.get(name).is_some() => Some(Problem::ModelOnScopeVariable),
            // The transform has refused a prop that stands alone.
            Some(Binding::Props | Binding::PropsAliased) if name != code.expr.text => Some(Problem::ModelOnProp),
            binding => binding.is_some_and(Binding::is_const).then_some(Problem::ModelOnConstant),
        };
        refusal.into_iter().for_each(|problem| p.problems.report(problem, code.expr.span));
        expression::assigning(p, code, u32::MAX);
    } else if let Some(member) = inner.and_then(optional_member) {
        through_chain(p, code, member);
    } else {
        to_member(p, code);
    }
    p.push(")");
}

fn optional_member<'a>(node: &'a Expression<'a>) -> Option<&'a MemberExpression<'a>> {
    let Expression::ChainExpression(chain) = node else { return None };
    match &chain.expression {
        ChainElement::TSNonNullExpression(asserted) => {
            asserted.expression.get_inner_expression().as_member_expression()
        }
        element => element.as_member_expression(),
    }
}

/// `a?.b = _value` is not JavaScript. Where `a` is missing, the value goes to an object that nobody holds.
fn through_chain<'a>(p: &mut Printer<'_, 'a, '_>, code: &'a Code<'a>, member: &'a MemberExpression<'a>) {
    let part = |node| Value::Code(code.part(node, p.arena));
    let object = part(member.object());
    let index =
        if let MemberExpression::ComputedMemberExpression(it) = member { Some(part(&it.expression)) } else { None };
    p.list("((", ") ?? {})").value(p, object).end(p);
    match index {
        Some(index) => p.list("[", "]").value(p, index).end(p),
        None => p.out.push_all([".", member.static_property_name().unwrap_or_default()]),
    }
    p.push(" = _value");
}

/// Vue's `genExpression` assigns to each variable that it meets before one that is directly in a member. So `(a as T).b`
/// becomes `(a = _value).b`.
fn to_member<'a>(p: &mut Printer<'_, 'a, '_>, code: &'a Code<'a>) {
    let mut finder = FirstInMember { code, start: if code.node.is_some() { u32::MAX } else { 0 } };
    code.node.into_iter().for_each(|node| finder.visit_expression(node));
    let mut early = code.references().take_while(|span| span.start < finder.start).peekable();
    let is_garbled = early.peek().is_some()
        && early.all(|span| {
            let (before, after) =
                (code.expr.text[..span.start as usize].trim_end(), &code.expr.text[span.end as usize..]);
            (before.is_empty() || before.ends_with(['(', '[', ','])) && !after.contains("?.")
        })
        && !p.corrects(&MODEL_TARGET, code);
    expression::assigning(p, code, if is_garbled { finder.start } else { 0 });
    if !is_garbled || finder.start != u32::MAX {
        p.push(" = _value");
    }
}

struct FirstInMember<'a> {
    code: &'a Code<'a>,
    start: u32,
}

impl<'a> VisitJs<'a> for FirstInMember<'a> {
    fn visit_member_expression(&mut self, it: &MemberExpression<'a>) {
        let index = if let MemberExpression::ComputedMemberExpression(it) = it { Some(&it.expression) } else { None };
        for operand in [it.object()].into_iter().chain(index).map(Expression::without_parentheses) {
            let span: Span = operand.span();
            if operand.is_identifier_reference()
                && span.start < self.start
                && self.code.references().any(|other| other == span)
            {
                self.start = span.start;
            }
        }
        walk_js::walk_member_expression(self, it);
    }
}
