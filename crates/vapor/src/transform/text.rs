//! `a {{ b }}` becomes one text node, which is a space in the HTML, and `_setText(n0, "a " + _toDisplayString(b))`.

use std::ops::Range;

use vuelo_source::Span;
use vuelo_template::Arena;
use vuelo_template::ast;

use super::block::Target;
use super::markup::Markup;
use super::place::{Holder, Place};
use super::{Built, Presence, Walk};
use crate::ir::{Action, Child, Link, Node, namespace_number};
use crate::value::{Numbers, Value};
use crate::warn_of_fault;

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
        Holder::Element(_) | Holder::Created(_) => walk.markup.push_text(text),
        _ => {
            if matches!(text.as_bytes(), [b'<', b'!' | b'/' | b'?' | b'a'..=b'z' | b'A'..=b'Z', ..]) {
                let message = "In a Vapor component, text that starts with `<` outside an element is read as HTML.";
                warn_of_fault(&mut walk.problems, span, message, "Put an element around it.");
            }
            walk.markup.push(text);
        }
    }
    Built::bare(Presence::Markup)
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
pub fn fill<'a>(parts: &'a [Value<'a>], target: &mut Target<'_, 'a>, markup: &mut Markup) {
    if let Some(text) = joined(parts) {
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
