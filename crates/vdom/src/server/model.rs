//! On the server, `v-model` only shows the value: as `value`, `checked`, `selected` or text.

use vuelo_source::Since;
use vuelo_template::placement::Control;
use vuelo_template::{Problem, Problems};

use super::element::replace_children;
use super::select::mark_options;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Js, Prop, Property, find_prop};
use crate::state::Input;
use crate::transform::element::PropsOwner;
use crate::transform::props::Properties;
use crate::transform::v_model::control;

/// Adds the props that show the value, or returns the code that writes them into the start tag.
pub fn v_model<'a>(
    prop: &Prop<'a>,
    owner: PropsOwner<'_, 'a>,
    out: &mut Properties<'a>,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> Option<Js<'a>> {
    if prop.expr.is_none_or(|expr| expr.is_blank()) {
        problems.report(Problem::ModelWithoutExpression, prop.span);
        return None;
    }
    let model = prop.value;
    let value_of = |name| find_prop(owner.props, name).map(|prop| prop.value);
    let own_value = value_of("value").unwrap_or(Js::Raw("undefined"));
    match control(prop, owner, input, problems)? {
        Control::Select => mark_options(owner.children, model, input, helpers),
        Control::Radio => out.push(Property::new("checked", helpers.call(Helper::SsrLooseEqual, &[model, own_value]))),
        Control::Text => {
            if let Some(value) = find_prop(owner.props, "value") {
                problems.report(Problem::ValueBesideModel, value.span);
            }
            if owner.written.tag == "textarea" {
                replace_children(owner, prop, input.arena);
            } else {
                out.push(Property::new("value", model));
            }
        }
        Control::Checkbox
            if !input.options.vue.has(Since::TrueValueArgument)
                && let Some(true_value) = value_of("true-value") =>
        {
            out.push(Property::new("checked", helpers.call(Helper::SsrLooseEqual, &[model, true_value])));
        }
        // Without a `type` here, it is among the merged props, which take the model in at run time.
        Control::Checkbox | Control::Dynamic => {
            let arguments: Vec<_> =
                [value_of("type")?, model, own_value].into_iter().chain(value_of("true-value")).collect();
            return Some(helpers.call(Helper::SsrRenderDynamicModel, &arguments));
        }
    }
    None
}
