//! Which elements and directives are out of place.

use vuelo_source::{Diagnostic, Span};

use crate::ast::{Element, Kind, Role};
use crate::components::BuiltIn;
use crate::html::may_contain;
use crate::{Expr, Problem, Problems};

/// Whether `element` is a `<script>` or `<style>`, which the client leaves out.
#[inline]
pub fn has_side_effect(element: &Element) -> bool {
    element.role == Role::Element && matches!(element.tag, "script" | "style")
}

/// Warns, in development, of a DOM element that a browser would move out of `parent`.
#[inline]
pub fn check_nesting(child: &Element, parent: Option<&Element>, problems: &mut Problems) {
    if let Some(parent) = parent.filter(|parent| problems.development && parent.role == Role::Element)
        && !may_contain(parent.tag, child.tag)
    {
        let message = format!("HTML does not allow <{}> directly inside <{}>.", child.tag, parent.tag);
        let hint = "A browser would move it when it parses server-rendered HTML, and hydration would fail.";
        problems.warnings.push(Diagnostic::new("invalid-nesting", child.span, message).with_hint(hint));
    }
}

/// Refuses a `<template v-slot>` whose parent takes no slots.
pub fn check_slot_template(template: &Element, parent: Option<&Element>, problems: &mut Problems) {
    let takes_slots =
        |parent: &Element| parent.role == Role::Component && BuiltIn::of(parent.tag).is_none_or(BuiltIn::takes_slots);
    if !parent.is_some_and(takes_slots) {
        problems.report(Problem::MisplacedSlot, template.directive(Kind::Slot).map_or(template.span, |slot| slot.span));
    }
}

/// Refuses a `v-html` or `v-text` that has no value, or that would replace content.
pub fn check_content_directive(
    kind: Kind,
    value: Option<&Expr>,
    span: Span,
    has_children: bool,
    problems: &mut Problems,
) {
    let (missing, overwrites) = match kind {
        Kind::Html => (Problem::HtmlWithoutExpression, Problem::HtmlWithChildren),
        _ => (Problem::TextWithoutExpression, Problem::TextWithChildren),
    };
    if value.is_none_or(|expr| expr.is_blank() && kind == Kind::Html) {
        problems.report(missing, span);
    }
    if has_children {
        problems.report(overwrites, span);
    }
}

/// Each `v-model` of a form control is checked against all of its other props.
const MAX_MODELS: usize = 100;

/// Whether `element` is refused for being a form control with too many `v-model`s.
#[inline]
pub fn has_too_many_models(element: &Element, problems: &mut Problems) -> bool {
    if !element.kinds.has(Kind::Model) || element.role == Role::Component {
        return false;
    }
    let Some(excess) = element.props.iter().filter(|prop| prop.kind == Kind::Model).nth(MAX_MODELS) else {
        return false;
    };
    let message = format!("This element has more than {MAX_MODELS} `v-model`s.");
    problems.errors.push(Diagnostic::new("chain-too-long", excess.span, message).with_hint("One is enough."));
    true
}

/// The kind of form control that a `v-model` drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// `<textarea>`, and any `<input>` but those below.
    Text,
    /// `<input type="radio">`
    Radio,
    /// `<input type="checkbox">`
    Checkbox,
    /// `<select>`
    Select,
    /// An `<input>` whose type is known only at run time.
    Dynamic,
}

impl Control {
    /// What `element` is, or why it takes no `v-model`. With `binds_unknown_names`, any of those may be its `type`.
    pub fn of(element: &Element, is_custom_element: bool, binds_unknown_names: bool) -> Result<Self, Problem> {
        Ok(match element.tag {
            tag if tag == "input" || is_custom_element => match element.valued_prop("type").map(|kind| kind.text()) {
                Some(Some("file")) => return Err(Problem::ModelOnFileInput),
                Some(Some("radio")) => Self::Radio,
                Some(Some("checkbox")) => Self::Checkbox,
                Some(Some(_)) => Self::Text,
                None if !binds_unknown_names => Self::Text,
                _ => Self::Dynamic,
            },
            "textarea" => Self::Text,
            "select" => Self::Select,
            _ => return Err(Problem::ModelOnOtherElement),
        })
    }
}
