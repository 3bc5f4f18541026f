//! `<p class="a" :id="b">` becomes the HTML `<p class=a>` and the effect `_setProp(n0, "id", b)`.

use vuelo_template::ast::{self, Element, Namespace};
use vuelo_template::html::{has_reference, is_svg_tag, may_contain};

use super::block::Target;
use super::end_tag::{self, Closed};
use super::markup::{Markup, is_safe_name};
use super::place::{Holder, Place};
use super::props::{self, Props, PropsOwner};
use super::{Built, Presence, Walk, children, fold, key, select, template_ref, text, v_bind};
use crate::corrections::{ATTRIBUTE, CUSTOM_CONTENT, END_TAG, LITERAL_PROPERTY, SVG_LINK, VENDOR_STYLE};
use crate::ir::{Action, Component, Link, NestedKind, Node, Property, Slot, SlotSource, Tag, namespace_number};
use crate::value::Value;

pub fn transform<'a>(walk: &mut Walk<'a>, element: &'a Element<'a>, place: Place<'_, 'a>) -> Built<'a> {
    let (arena, options, tag) = (walk.arena, walk.options, element.tag);
    let owner = PropsOwner { element, props: element.props, options: &options, arena };
    let (start, html_start) = (walk.block.checkpoint(), walk.markup.open.len());
    let is_misplaced = !may_contain(place.holder.tag(), tag);
    let place = Place { closed: place.closed.filter(|_| !is_misplaced), ..place };
    let has_end_tag = end_tag::is_needed(tag, place)
        || (!owner.is_created() && end_tag::is_missed(element, place, walk.source) && owner.corrects(&END_TAG));
    let closed = has_end_tag.then(|| Closed::new(element, place.closed));

    // Vue's `transformElement` inserts the content afterwards, so hydration never steps into the element.
    let is_slotted = !element.children.is_empty() && owner.is_custom() && owner.corrects(&CUSTOM_CONTENT);
    let (nodes, slots) =
        if is_slotted { (&[][..], as_slot(walk, element, place)) } else { (element.children, &[][..]) };
    let is_interpolated =
        nodes.iter().all(text::is_text) && nodes.iter().any(|node| matches!(node, ast::Node::Interpolation(..)));
    let mut node = if is_interpolated || nodes.is_empty() {
        Node { has_dynamic_child: is_interpolated, ..Node::default() }
    } else {
        let holder = if owner.is_created() { Holder::Created(element) } else { Holder::Element(element) };
        children::content(walk, nodes, holder, Place { closed: closed.as_ref().or(place.closed), ..place })
    };

    let Walk { block, ids, markup, externals, problems, .. } = walk;
    let mut target = Target { block, ids, id: node.id, start, once: place.once };
    if is_interpolated {
        let parts = text::parts(nodes, arena);
        if owner.is_created() {
            let child = text::detached(element, Link::Appended(0), &mut target, markup, arena);
            if let Some(id) = child.node.id.filter(|_| !parts.is_empty()) {
                target.other(id).watch(parts, Action::SetText { parts, of_child: false });
            }
            node.children = arena.slice(&[child]);
        } else {
            text::fill(parts, &owner, &mut target, markup);
        }
    }
    let props = props::collect(&owner, &mut target, markup, externals, problems);
    if let Some(child) = props.text_child {
        (node.children, node.has_dynamic_child) = (arena.appended(node.children, child), true);
    }

    let mut presence = Presence::Inserted;
    if owner.is_created() {
        let component = Component {
            tag: Tag::Element(tag),
            props: props.sources,
            slots,
            namespace: element.namespace,
            is_root: place.is_single_root,
            once: place.once,
        };
        node.nested = Built::nested(target.id(), start, NestedKind::Component(component), arena).node.nested;
    } else {
        start_tag(&owner, &props, &mut target, markup);
        markup.end_tag(html_start, element.namespace == Namespace::Html && matches!(tag, "pre" | "textarea"));
        if has_end_tag {
            ["</", tag, ">"].into_iter().for_each(|part| markup.push(part));
        }
        if is_misplaced {
            // The parser would move it, so it is cloned on its own and inserted.
            target.id();
            node.template = Some(markup.take(html_start, namespace_number(element.namespace), [false; 2], arena));
        } else {
            presence = Presence::Markup;
        }
    }
    key::set_fixed(&owner, place, &mut target);
    template_ref::set(&owner, place, &mut target, problems);
    Built { node: Node { id: target.id, ..node }, presence }
}

fn as_slot<'a>(walk: &mut Walk<'a>, element: &'a Element<'a>, place: Place<'_, 'a>) -> &'a [SlotSource<'a>] {
    let inner = Place { is_single_root: false, ..place };
    let (block, _) = children::block(walk, element.children, Holder::GROUP, inner, None);
    let slot = Slot { name: Value::Text("default"), parameters: None, block };
    walk.arena.collect([SlotSource::Listed(walk.arena.collect([slot]))])
}

fn start_tag<'a>(owner: &PropsOwner<'_, 'a>, props: &Props<'a>, target: &mut Target<'_, 'a>, markup: &mut Markup) {
    let tag = owner.element.tag;
    markup.begin_tag(tag);
    if let Some(scope_id) = owner.options.scope_id {
        markup.attribute(scope_id, "");
    }
    let Some(properties) = props.listed() else {
        return target.watch_first(props.values, Action::SetProps { is_svg: is_svg(owner), sources: props.sources });
    };
    for property in properties {
        if !write_attribute(owner, property, markup) {
            let is_svg = property.key.text() != Some("style") && is_svg(owner);
            let action = Action::SetProp { tag, is_svg, property };
            match select::waits_for_options(owner, property) {
                true => target.watch(property.values, action),
                false => target.watch_first(property.values, action),
            }
        }
    }
}

/// Vue's `genSetProp` goes by the tag alone, so it takes the `<a>` of `<svg><a :href="url" /></svg>` for HTML's.
fn is_svg(owner: &PropsOwner) -> bool {
    let Element { tag, namespace, .. } = *owner.element;
    is_svg_tag(tag) || (namespace == Namespace::Svg && owner.corrects(&SVG_LINK))
}

/// Writes `property` into the HTML, if its value is known and an attribute can say it.
fn write_attribute(owner: &PropsOwner, property: &Property, markup: &mut Markup) -> bool {
    let element = owner.element;
    let Some(name) = property.key.text().filter(|name| is_safe_name(name)) else { return false };
    let is_dom_only = || {
        name == "indeterminate"
            || (name == "value" && matches!(element.tag, "textarea" | "select"))
            || v_bind::is_checkbox_value(element, name)
            // Vue's `transformNativeElement` writes `:innerHTML="'a'"` and `:volume.prop="'0'"` into the HTML.
            || ((property.usage.prefix() == Some(".") || matches!(name, "innerHTML" | "innerText" | "textContent"))
                && property.usage.prefix() != Some("^")
                && owner.corrects(&LITERAL_PROPERTY))
    };
    match property.values {
        [Value::Generated(code)] => markup.computed_attribute(name, code),
        [Value::Text(_)] if is_dom_only() => return false,
        // The parser has decoded `title="&amp;lt;"`, and Vue's `transformNativeElement` does not escape it again.
        [Value::Text(text)] if has_reference(text) && owner.corrects(&ATTRIBUTE) => {
            markup.attribute(name, &text.replace('&', "&amp;"));
        }
        [Value::Text(text)] => markup.attribute(name, text),
        values => match fold::attribute(name, values, || owner.corrects(&VENDOR_STYLE))
            .filter(|_| property.usage.prefix().is_none())
        {
            Some(Some(text)) => markup.attribute(name, &text.replace('&', "&amp;")),
            Some(None) => {}
            None => return false,
        },
    }
    true
}
