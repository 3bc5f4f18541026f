//! `v-model="x"` becomes `modelValue: x, "onUpdate:modelValue": $event => (x = $event)`.

use oxc_ast::ast::Expression;
use vuelo_source::Binding;
use vuelo_source::text::{camelize, trim};
use vuelo_template::Problem;
use vuelo_template::ast::Kind;
use vuelo_template::expression::Expr;
use vuelo_template::placement::Control;

use super::Context;
use super::element::Host;
use super::props::Properties;
use crate::helpers::Helper;
use crate::ir::{Build, CacheStyle, Constancy, Js, Prop, Property};

impl<'a> Context<'a> {
    pub(super) fn model_properties(&mut self, prop: &Prop<'a>, host: Host<'_, 'a>, out: &mut Properties<'a>) {
        let Some(expr) = prop.expr else { return self.problems.report(Problem::ModelWithoutExpression, prop.span) };
        let mut assign = match self.model_assignment(expr, prop.value) {
            Ok(assign) => assign,
            Err(problem) => return self.problems.report(problem, expr.span),
        };
        if self.options.cache_handlers && !self.in_once && !self.mentions_scope(expr) {
            assign = self.cache(assign, CacheStyle::Plain);
        }
        let arena = self.arena;
        let (event, modifiers_key) = match prop.argument {
            Js::None => (Js::Text("onUpdate:modelValue"), Js::Text("modelModifiers")),
            Js::Text(name) => {
                (Js::Text(arena.concat(["onUpdate:", &camelize(name)])), Js::Text(arena.concat([name, "Modifiers"])))
            }
            name => {
                (arena.joined(&[Js::Raw("\"onUpdate:\" + "), name]), arena.joined(&[name, Js::Raw(" + \"Modifiers\"")]))
            }
        };
        if host.is_component() {
            out.push(Property { key: prop.argument.or(Js::Text("modelValue")), value: prop.value });
        }
        out.push(Property { key: event, value: assign });
        if host.is_component() && !prop.modifiers.is_empty() {
            let entries: Vec<_> =
                prop.modifiers.iter().map(|name| vuelo_source::text::quoted(name) + ": true").collect();
            let value = arena.generated(arena.concat(["{ ", &entries.join(", "), " }"]), Constancy::Cacheable);
            out.push(Property { key: modifiers_key, value });
        }
    }

    fn model_assignment(&mut self, expr: &'a Expr<'a>, target: Js<'a>) -> Result<Js<'a>, Problem> {
        let name = trim(expr.text);
        let binding = self.binding(name);
        // `(a as T)` is assigned as `a` is.
        let (name, assigned) = match expr.tree.map(Expression::get_inner_expression) {
            Some(Expression::Identifier(inner)) if !self.scope.contains(inner.name.as_str()) => {
                (inner.name.as_str(), self.binding(&inner.name))
            }
            _ => (name, binding),
        };
        let ref_binding = assigned.filter(|binding| self.options.inline && binding.may_be_ref());
        let is_optional_chain =
            matches!(expr.tree.map(|tree| tree.get_inner_expression()), Some(Expression::ChainExpression(_)));
        match binding {
            Some(Binding::Props | Binding::PropsAliased) => return Err(Problem::ModelOnProp),
            Some(binding) if binding.is_const() => return Err(Problem::ModelOnConstant),
            _ if !expr.is_member() => return Err(Problem::ModelNotAssignable),
            _ if self.scope.contains(trim(expr.text)) => return Err(Problem::ModelOnScopeVariable),
            _ => {}
        }
        let arena = self.arena;
        let variable = arena.generated(name, Constancy::Varies);
        let parts: &[Js] = match ref_binding {
            // `a?.b = value` does not parse, so the object is tested first.
            None if is_optional_chain => return self.optional_assignment(expr),
            None => &[Js::Raw("$event => (("), target, Js::Raw(") = $event)")],
            Some(Binding::SetupRef) => &[Js::Raw("$event => (("), variable, Js::Raw(").value = $event)")],
            Some(binding) => &[
                Js::Raw("$event => ("),
                self.call(Helper::IsRef, &[variable]),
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
    fn optional_assignment(&mut self, expr: &'a Expr<'a>) -> Result<Js<'a>, Problem> {
        use oxc_ast::ast::MemberExpression;
        use oxc_span::GetSpan;

        let Some(Expression::ChainExpression(chain)) = expr.tree.map(Expression::get_inner_expression) else {
            return Err(Problem::ModelNotAssignable);
        };
        let member = chain.expression.member_expression().ok_or(Problem::ModelNotAssignable)?;
        let object = self.parse(&expr.text[member.object().span()]);
        let object = Js::Code(self.code(object));
        let key = match member {
            MemberExpression::StaticMemberExpression(member) => Js::Text(member.property.name.as_str()),
            MemberExpression::ComputedMemberExpression(member) => {
                let key = self.parse(&expr.text[member.expression.span()]);
                Js::Code(self.code(key))
            }
            MemberExpression::PrivateFieldExpression(_) => return Err(Problem::ModelNotAssignable),
        };
        let target = self.arena.joined(&[Js::Raw("("), object, Js::Raw(")["), key, Js::Raw("]")]);
        Ok(self.arena.joined(&[Js::Raw("$event => ("), object, Js::Raw(" && ("), target, Js::Raw(" = $event))")]))
    }

    /// Adds the listener of a form control, and returns the directive that drives it.
    pub(super) fn element_model(
        &mut self,
        prop: &Prop<'a>,
        host: Host<'_, 'a>,
        out: &mut Properties<'a>,
    ) -> Option<Helper> {
        self.model_properties(prop, host, out);
        if !prop.argument.is_none() {
            self.problems.report(Problem::ModelArgumentOnElement, prop.span);
        }
        let directive = self.control_kind(prop, host)?;
        let first_binding = host.props.iter().find(|other| other.kind == Kind::Bind);
        if let Some(value) = first_binding.filter(|binding| directive == Helper::VModelText && binding.binds("value")) {
            self.problems.report_in_development(Problem::ValueBesideModel, value.span);
        }
        Some(directive)
    }

    /// Which kind of control `host` is, named by its directive.
    pub fn control_kind(&mut self, model: &Prop<'a>, host: Host<'_, 'a>) -> Option<Helper> {
        let is_custom = self.is_custom_element(host.written.tag);
        let control = Control::of(host.written, is_custom, host.props.iter().any(Prop::binds_unknown_names));
        Some(match control.map_err(|problem| self.problems.report(problem, model.span)).ok()? {
            Control::Text => Helper::VModelText,
            Control::Radio => Helper::VModelRadio,
            Control::Checkbox => Helper::VModelCheckbox,
            Control::Select => Helper::VModelSelect,
            Control::Dynamic => Helper::VModelDynamic,
        })
    }
}
