//! How many roots a template has. A chain of `v-if` branches is one.

use vuelo_source::text::trim;
use vuelo_template::ast::{Kind, Node};

fn has(node: Node, kind: Kind) -> bool {
    node.element().is_some_and(|element| element.kinds.has(kind))
}

/// Whether `node` has `v-else` or `v-else-if`.
pub fn continues_chain(node: Node) -> bool {
    has(node, Kind::Else) || has(node, Kind::ElseIf)
}

/// Whether `node` is text that JavaScript's `trim` leaves nothing of.
pub fn is_spacing(node: Node) -> bool {
    matches!(node, Node::Text(text, _) if trim(text).is_empty())
}

/// Whether the server wraps `nodes` in a fragment, which hydration has to know. Comments count.
pub fn has_several_roots(nodes: &[Node]) -> bool {
    let (mut roots, mut comments) = (0, 0);
    for &node in nodes.iter().filter(|&&node| !is_spacing(node)) {
        match node {
            Node::Comment(..) => comments += 1,
            _ if continues_chain(node) => comments = 0,
            _ => roots += 1 + std::mem::take(&mut comments),
        }
    }
    roots + comments > 1
}

/// Whether at most one of `nodes` is shown at a time. Comments do not count.
pub fn shows_one(nodes: &[Node]) -> bool {
    let mut shown = nodes.iter().copied().filter(|node| !node.is_trivia());
    shown.next().is_none_or(|first| shown.all(|node| has(first, Kind::If) && continues_chain(node)))
}
