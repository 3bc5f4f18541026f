//! `a {{ b }}` becomes one text node, which is a space in the HTML, and `_setText(n0, "a " + _toDisplayString(b))`.

use std::ops::Range;

use vuelo_source::Span;
use vuelo_template::ast::{self, Namespace};
use vuelo_template::{Arena, html};

use super::block::Target;
use super::markup::Markup;
use super::place::{Holder, Place};
use super::props::PropsOwner;
use super::{Built, Presence, Walk};
use crate::corrections::TEXT;
use crate::ir::{Action, Child, Link, Node, namespace_number};
use crate::value::{Numbers, Value};

pub fn is_text(node: &ast::Node) -> bool {
    matches!(node, ast::Node::Text(..) | ast::Node::Interpolation(..))
}

/// The nodes that make one text together with the first interpolation among them, at `index`.
pub fn run_at(nodes: &[ast::Node], index: usize) -> Range<usize> {
    let start = index - usize::from(matches!(nodes[..index].last(), Some(ast::Node::Text(..))));
    start..index + nodes[index..].iter().take_while(|node| is_text(node)).count()
}

pub fn parts<'a>(nodes: &[ast::Node<'a>], arena: Arena<'a>) -> &'a [Value<'a>] {
    let values = nodes.iter().filter_map(|node| match *node {
        ast::Node::Text(text, _) => Some(Value::Text(text)),
        ast::Node::Interpolation(expr, _) => Some(Value::of(expr, arena)),
        _ => None,
    });
    arena.collect(values.filter(|value| !value.content().is_empty()))
}

fn joined(parts: &[Value]) -> Option<String> {
    let is_literal = |part: &Value| part.literal(Numbers::AsText).is_some();
    parts.iter().all(is_literal).then(|| parts.iter().filter_map(|part| part.literal(Numbers::AsText)).collect())
}

pub fn comment<'a>(content: &str, markup: &mut Markup) -> Built<'a> {
    markup.push("<!--");
    markup.push_text(content);
    markup.push("-->");
    Built::bare(Presence::Markup)
}

/// Whether a browser would show something else for `text`, escaped, in the HTML of `parent`. Vue's `transformText` escapes
/// it where entities mean nothing, as in `<iframe>a & b</iframe>`, and leaves it where a table throws it out.
fn is_misread(parent: &ast::Element, text: &str) -> bool {
    parent.namespace == Namespace::Html
        && match parent.tag {
            "iframe" | "script" | "style" => html::escape(text) != text,
            "colgroup" | "table" | "tbody" | "tfoot" | "thead" | "tr" => !html::is_blank(text),
            _ => false,
        }
}

pub fn plain<'a>(walk: &mut Walk<'a>, text: &'a str, span: Span, place: Place) -> Built<'a> {
    match place.holder {
        // The runtime takes a template that starts with `<` for HTML, and any other for text.
        Holder::Created(_) if text.starts_with('<') => {
            let arena = walk.arena;
            let mut target = walk.target(place);
            target.run(Action::SetText { parts: arena.slice(&[Value::Text(text)]), of_child: false });
            let node = Node { id: target.id, template: Some(walk.markup.empty_text(0, arena)), ..Node::default() };
            return Built { node, presence: Presence::Inserted };
        }
        // Vue's `transformText` escapes `<template>a & b</template>`, whose text is never parsed.
        Holder::Created(_) if html::escape(text) != text && walk.options.corrects(&TEXT, span) => {
            walk.markup.push(text)
        }
        Holder::Element(parent) if is_misread(parent, text) && walk.options.corrects(&TEXT, span) => {
            return set_by_code(walk, text, place);
        }
        Holder::Element(_) | Holder::Created(_) => walk.markup.push_text(text),
        // Vue's `transformText` makes a template of `&lt;b>` as it stands.
        _ if text.starts_with('<') && walk.options.corrects(&TEXT, span) => return set_by_code(walk, text, place),
        _ => walk.markup.push(text),
    }
    Built::bare(Presence::Markup)
}

fn set_by_code<'a>(walk: &mut Walk<'a>, text: &'a str, place: Place) -> Built<'a> {
    let parts = walk.arena.slice(&[Value::Text(text)]);
    walk.markup.push(" ");
    let mut target = walk.target(place);
    target.run(Action::SetText { parts, of_child: false });
    let node = Node { id: target.id, is_text: !place.holder.is_block(), ..Node::default() };
    Built { node, presence: Presence::Markup }
}

pub fn interpolated<'a>(walk: &mut Walk<'a>, nodes: &[ast::Node<'a>], place: Place) -> Built<'a> {
    let parts = parts(nodes, walk.arena);
    let in_element = !place.holder.is_block();
    let is_folded =
        |text: &String| !matches!(place.holder, Holder::Root) && (in_element || parts.is_empty() || !text.is_empty());
    if let Some(text) = joined(parts).filter(is_folded) {
        return plain(walk, walk.arena.str(text), nodes[0].span(), place);
    }
    walk.markup.push(" ");
    let mut target = walk.target(place);
    let id = Some(target.id());
    if !parts.is_empty() {
        target.watch(parts, Action::SetText { parts, of_child: false });
    }
    Built { node: Node { id, is_text: in_element, ..Node::default() }, presence: Presence::Markup }
}

/// Makes `parts` the whole content of an element in HTML.
pub fn fill<'a>(parts: &'a [Value<'a>], owner: &PropsOwner, target: &mut Target<'_, 'a>, markup: &mut Markup) {
    let element = owner.element;
    if let Some(text) = joined(parts)
        && !(is_misread(element, &text) && owner.options.corrects(&TEXT, element.content))
    {
        return markup.push_text(&text);
    }
    markup.push(" ");
    target.run(Action::FindTextChild);
    target.watch(parts, Action::SetText { parts, of_child: true });
}

/// A text node of its own for an element whose HTML cannot hold it.
pub fn detached<'a>(
    element: &ast::Element,
    link: Link,
    target: &mut Target,
    markup: &mut Markup<'a>,
    arena: Arena<'a>,
) -> Child<'a> {
    let (id, template) = (target.ids.take(), markup.empty_text(namespace_number(element.namespace), arena));
    Child { node: Node { id: Some(id), template: Some(template), ..Node::default() }, position: -1, link }
}
