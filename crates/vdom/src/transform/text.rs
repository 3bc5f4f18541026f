//! `a {{ b }}` becomes `"a " + toDisplayString(b)`, and a vnode where it has siblings.

use vuelo_template::{Arena, ast};
use vuelo_transforms::Text;

use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Constancy, Js, Node, NodeKind, Nodes, flags, span_of};
use crate::state::Input;

/// The constancy of text in any of its forms.
pub fn text_constancy(node: &Node) -> Constancy {
    match node.kind {
        NodeKind::Text(_) | NodeKind::Comment(_) => Constancy::Literal,
        NodeKind::Interpolation(code) => code.constancy,
        NodeKind::TextRun(parts) => parts.iter().map(|part| text_constancy(part)).min().unwrap_or(Constancy::Literal),
        NodeKind::TextVNode(text) => text_constancy(text),
        _ => Constancy::Varies,
    }
}

/// With `may_stay_bare`, text that is the only child stays a string, which the runtime sets directly.
pub fn merge_text<'a>(children: &'a Nodes<'a>, may_stay_bare: bool, helpers: &mut Helpers<'a>) {
    let nodes = children.get();
    if !nodes.iter().any(|node| node.is_text()) {
        return;
    }
    let arena = helpers.arena;
    children.set(arena.collect(nodes.chunk_by(|left, right| left.is_text() && right.is_text()).map(|run| {
        let node = if let [only] = run { only } else { text_run(run, arena) };
        let stays_bare = may_stay_bare && run.len() == nodes.len();
        if node.is_text() && !stays_bare { text_vnode(node, helpers) } else { node }
    })));
}

/// Merges the text in `parent`, unless a user's transform has kept Vue from it. Gives the list to print.
#[inline]
pub fn arrange_text<'a>(
    parent: &ast::Element,
    children: &'a Nodes<'a>,
    may_stay_bare: bool,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
) -> &'a Nodes<'a> {
    let text = input.change(parent).map_or(if may_stay_bare { Text::Bare } else { Text::Merged }, |change| change.text);
    let printed = if text == Text::Shadowed { as_entered(children, helpers.arena) } else { children };
    if text != Text::Apart {
        merge_text(children, text == Text::Bare, helpers);
    }
    printed
}

/// The list from before `v-if` and `v-for` were taken apart, in which Vue finds only their elements.
#[cold]
fn as_entered<'a>(children: &'a Nodes<'a>, arena: Arena<'a>) -> &'a Nodes<'a> {
    let mut nodes = arena.vec(children.get().len());
    for &node in children.get() {
        match node.kind {
            NodeKind::If(branches) => {
                nodes
                    .extend(branches.iter().flat_map(|branch| as_entered(branch.children.get(), arena).get()).copied());
            }
            NodeKind::For(repeated) => nodes.extend(as_entered(repeated.children, arena).get().iter().copied()),
            _ => nodes.push(node),
        }
    }
    arena.nodes(nodes.into_arena_slice())
}

fn text_run<'a>(run: &'a [&'a Node<'a>], arena: Arena<'a>) -> &'a Node<'a> {
    let operands = run.iter().flat_map(|node| [Js::Raw(" + "), node.js.get()]).skip(1);
    arena.node(NodeKind::TextRun(run), Js::Concat(arena.collect(operands)), span_of(run))
}

fn text_vnode<'a>(text: &'a Node<'a>, helpers: &mut Helpers<'a>) -> &'a Node<'a> {
    let arguments = [text.js.get(), Js::PatchFlag(flags::TEXT)];
    let count = match text.kind {
        // A space is the default.
        NodeKind::Text(" ") => 0,
        _ if text_constancy(text) == Constancy::Varies => 2,
        _ => 1,
    };
    let js = helpers.call(Helper::CreateText, &arguments[..count]);
    helpers.arena.node(NodeKind::TextVNode(text), js, text.span)
}
