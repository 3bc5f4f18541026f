//! Asks `isCustomElement` about each distinct tag.

use vuelo_template::ast::{Element, Node, Role};
use vuelo_template::{Arena, OrderedSet, usage};

use super::{Caller, Need};
use crate::problems::Problems;

/// The tags among `nodes` that are custom elements.
pub async fn ask(nodes: &[Node<'_>], caller: &Caller, problems: &mut Problems) -> Vec<String> {
    let mut tags = OrderedSet::default();
    usage::walk(nodes, &mut |node| tags.extend(node.element().map(|element| element.tag)));
    if tags.is_empty() {
        return Vec::new();
    }
    caller.ask(Need::CustomElements { tags: tags.into_iter().collect() }, problems).await.unwrap_or_default()
}

/// `nodes` as the parser gives them when it knows that `tags` are custom elements, and so are no components.
pub fn apply<'a>(nodes: &'a [Node<'a>], tags: &[String], arena: Arena<'a>) -> &'a [Node<'a>] {
    if tags.is_empty() {
        return nodes;
    }
    arena.collect(nodes.iter().map(|&node| {
        let Node::Element(element) = node else { return node };
        let is_custom = element.role == Role::Component && tags.iter().any(|tag| tag == element.tag);
        let role = if is_custom { Role::Element } else { element.role };
        Node::Element(arena.alloc(Element { role, children: apply(element.children, tags, arena), ..*element }))
    }))
}
