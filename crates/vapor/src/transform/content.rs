//! `v-html` and `v-text`, which replace a node's content. On a component they are props.

use vuelo_source::Binding;
use vuelo_template::ast::{Prop, Role};
use vuelo_template::html::is_void_tag;
use vuelo_template::{Problems, placement};

use super::block::Target;
use super::markup::Markup;
use super::props::PropsOwner;
use super::text;
use crate::ir::{Action, Child, Link, Property, PropertyUsage};
use crate::value::{Code, Numbers, Value};

fn value<'a>(prop: &Prop<'a>, owner: &PropsOwner<'_, 'a>, problems: &mut Problems) -> Option<&'a Code<'a>> {
    let has_children = !owner.element.children.is_empty();
    // Unlike the other back end, this one has a program for `v-html=""`.
    if has_children || prop.expr().is_none() {
        placement::check_content_directive(prop.kind, prop.expr(), prop.span, has_children, problems);
    }
    Some(Code::new(prop.expr()?, owner.arena))
}

pub fn v_html<'a>(
    prop: &Prop<'a>,
    owner: &PropsOwner<'_, 'a>,
    target: &mut Target<'_, 'a>,
    problems: &mut Problems,
) -> Option<Property<'a>> {
    let value = Value::Code(value(prop, owner, problems)?);
    if owner.element.role == Role::Component {
        return Some(owner.property(Value::Text("innerHTML"), value, PropertyUsage::PLAIN));
    }
    target.watch(&[value], Action::SetHtml(value));
    None
}

pub fn text_prop<'a>(prop: &Prop<'a>, owner: &PropsOwner<'_, 'a>, problems: &mut Problems) -> Option<Property<'a>> {
    let code = value(prop, owner, problems)?;
    let is_constant = match code.word() {
        Some(word) => code.is_constant() || owner.options.binding(word).is_some_and(Binding::is_const),
        None => code.expr.is_constant,
    };
    let usage = if is_constant { PropertyUsage::PLAIN } else { PropertyUsage::Displayed };
    Some(owner.property(Value::Text("textContent"), Value::Code(code), usage))
}

/// Returns the text node, if it is not part of the element's HTML.
pub fn v_text<'a>(
    prop: &Prop<'a>,
    owner: &PropsOwner<'_, 'a>,
    target: &mut Target<'_, 'a>,
    markup: &mut Markup<'a>,
    problems: &mut Problems,
) -> Option<Child<'a>> {
    let value = Value::Code(value(prop, owner, problems)?);
    let (tag, parts) = (owner.element.tag, owner.arena.slice(&[value]));
    // Entities mean nothing in these, so escaped text would show as such.
    let is_raw = matches!(tag, "iframe" | "noembed" | "noframes" | "noscript" | "script" | "style" | "xmp");
    let is_literal = value.literal(Numbers::AsText).is_some();
    if is_void_tag(tag) || owner.element.role == Role::Slot {
        return None;
    }
    if !(owner.is_created() || is_raw && is_literal) {
        text::fill(parts, owner, target, markup);
        return None;
    }
    let child = text::detached(owner.element, Link::Loose, target, markup, owner.arena);
    let (id, set_text) = (child.node.id?, Action::SetText { parts, of_child: false });
    if is_literal {
        target.other(id).run(set_text);
    }
    target.run(Action::Append(id));
    if !is_literal {
        target.other(id).watch(parts, set_text);
    }
    Some(child)
}
