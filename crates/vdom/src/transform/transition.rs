//! `<Transition>` takes one child, and must know whether `v-show` toggles it.

use oxc_allocator::ArenaVec;
use vuelo_template::ast::Kind;
use vuelo_template::{Arena, Problem, Problems};

use crate::ir::{Build, Js, NodeKind, Nodes, Prop, span_of};

pub fn leave_transition<'a>(
    props: &mut ArenaVec<'a, Prop<'a>>,
    children: &'a Nodes<'a>,
    arena: Arena<'a>,
    problems: &mut Problems,
) {
    if children.get().is_empty() {
        return;
    }
    let span = span_of(children.get());
    children.set(without_trivia(children, arena).get());
    if has_several(children, arena) {
        problems.report_in_development(Problem::TransitionChildren, span);
    }
    let child = children.get().first().and_then(|child| child.element());
    if child.is_some_and(|child| child.written.kinds.has(Kind::Show)) {
        props.push(Prop { kind: Kind::Attribute, name: "persisted", ..Prop::binding(Js::None, Js::None, span) });
    }
}

fn without_trivia<'a>(nodes: &Nodes<'a>, arena: Arena<'a>) -> &'a Nodes<'a> {
    arena.nodes(arena.collect(nodes.get().iter().copied().filter(|node| !node.is_trivia())))
}

/// In `<template v-if><!-- a --><b/></template>`, Vue's `hasMultipleChildren` drops the comment after the branch has
/// its code, so only hoisting sees the shorter list.
fn has_several<'a>(nodes: &Nodes<'a>, arena: Arena<'a>) -> bool {
    let [only] = nodes.get() else { return true };
    match only.kind {
        NodeKind::For(_) => true,
        NodeKind::If(branches) => branches.iter().any(|branch| {
            branch.children.set(without_trivia(branch.children.get(), arena));
            has_several(branch.children.get(), arena)
        }),
        _ => false,
    }
}
