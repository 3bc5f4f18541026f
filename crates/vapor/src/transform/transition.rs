//! Checks the child of a `<Transition>`, and tells the component when that child is only hidden.

use vuelo_template::ast::{self, Argument, Element, Kind, Node, Prop, Role};
use vuelo_template::{Arena, Problem, Problems};

use crate::roots::{continues_chain, is_spacing};

fn shown<'a>(element: &Element<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    element.children.iter().copied().filter(|&node| !matches!(node, Node::Comment(..)) && !is_spacing(node))
}

/// The props of `transition`, with `persisted` where its child has `v-show`.
pub fn props<'a>(transition: &Element<'a>, arena: Arena<'a>, problems: &mut Problems) -> &'a [Prop<'a>] {
    let Some(first) = shown(transition).next() else { return transition.props };
    if !holds_one(transition) {
        problems.report(
            Problem::TransitionChildren,
            shown(transition).fold(first.span(), |all, node| all.merge(node.span())),
        );
    }
    if !first.element().is_some_and(|child| child.kinds.has(Kind::Show) && !child.kinds.has(Kind::If)) {
        return transition.props;
    }
    let (kind, span) = (Kind::Attribute, transition.span);
    let persisted =
        Prop { kind, name: "persisted", argument: Argument::None, modifiers: &[], value: ast::Value::None, span };
    arena.appended(transition.props, persisted)
}

fn holds_one(parent: &Element) -> bool {
    let is_one = |node: Node| {
        node.element().is_none_or(|it| !it.kinds.has(Kind::For) && (it.role != Role::Template || holds_one(it)))
    };
    let mut nodes = shown(parent);
    nodes.next().is_some_and(|first| {
        let is_chain = first.element().is_some_and(|it| it.kinds.has(Kind::If));
        is_one(first) && nodes.all(|node| is_chain && continues_chain(node) && is_one(node))
    })
}
