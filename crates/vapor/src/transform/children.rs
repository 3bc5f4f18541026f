//! Transforms a list of siblings, as the roots of a block or as the content of an element.

use vuelo_template::ast::{self, Role};

use super::block::Builder;
use super::place::{Holder, Place};
use super::v_if::Chain;
use super::v_slot::Slots;
use super::{Built, Presence, Walk, text};
use crate::codegen::is_passed_once;
use crate::ir::{Block, Child, Link, Node, namespace_number};
use crate::roots::{continues_chain, shows_one};

/// Makes a block of `nodes`. Tells too whether it imports an asset.
pub fn block<'a>(
    walk: &mut Walk<'a>,
    nodes: &'a [ast::Node<'a>],
    holder: Holder<'a>,
    place: Place<'_, 'a>,
    slots: Option<&mut Slots<'a>>,
) -> (Block<'a>, bool) {
    let outer = std::mem::replace(&mut walk.block, Builder::new(walk.arena));
    let built = siblings(walk, nodes, holder, place, slots);
    let roots = walk.arena.collect(built.iter().filter(|it| it.presence == Presence::Inserted).map(|it| it.node));
    let builder = std::mem::replace(&mut walk.block, outer);
    let has_assets = builder.has_assets;
    (builder.finish(roots), has_assets)
}

/// The content of an element, whose HTML is left at the end of the markup.
pub fn content<'a>(
    walk: &mut Walk<'a>,
    nodes: &'a [ast::Node<'a>],
    holder: Holder<'a>,
    place: Place<'_, 'a>,
) -> Node<'a> {
    let built = siblings(walk, nodes, holder, place, None);
    let has_dynamic_child =
        built.iter().any(|it| it.presence == Presence::Absorbed || it.node.id.is_some() || it.node.has_dynamic_child);
    let mut parent = Node { has_dynamic_child, ..Node::default() };
    if !has_dynamic_child {
        return parent;
    }
    // Whatever follows the last of the markup is appended, and needs no anchor after all.
    let in_html = built.iter().rposition(|it| it.presence == Presence::Markup).map_or(0, |last| last + 1);
    if let Holder::Element(_) = holder {
        let appended = built[in_html..].iter().filter(|it| it.presence == Presence::Inserted).count();
        walk.markup.open.truncate(walk.markup.open.len() - appended * ANCHOR.len());
    }
    let mut children = walk.arena.vec(built.len());
    let (mut position, mut earlier) = (-1, 0);
    for (index, &Built { node, presence }) in built.iter().enumerate() {
        let link = match presence {
            Presence::Absorbed | Presence::Empty => continue,
            Presence::Markup => Link::Markup {
                is_followed: index + 1 < in_html
                    && matches!(built[index + 1].presence, Presence::Markup | Presence::Inserted),
                is_passed_once: node.id.is_none() && is_passed_once(node.children),
            },
            Presence::Inserted if index < in_html => Link::Anchored(walk.ids.take()),
            Presence::Inserted => Link::Appended(earlier),
        };
        if presence == Presence::Inserted {
            walk.ids.of(&mut parent.id);
        }
        position += i32::from(index < in_html);
        earlier += 1;
        if node.id.is_some() || node.has_dynamic_child {
            children.push(Child { node, position, link });
        }
    }
    Node { children: children.into_arena_slice(), ..parent }
}

const ANCHOR: &str = "<!>";

fn siblings<'a>(
    walk: &mut Walk<'a>,
    nodes: &'a [ast::Node<'a>],
    holder: Holder<'a>,
    outer: Place<'_, 'a>,
    mut slots: Option<&mut Slots<'a>>,
) -> &'a [Built<'a>] {
    let drops_comments = slots.as_ref().is_some_and(|slots| slots.drops_comments);
    let shared = Place { drops_comments, ..outer.inside(holder, || shows_one(nodes)) };
    // A component that follows is taken to be appended, even where it has a `v-if`.
    let last = nodes.iter().rposition(|node| node.element().is_none_or(|element| element.role != Role::Component));
    let mut built = walk.arena.vec(nodes.len());
    let mut chain = Chain::default();
    let (mut text_end, mut next_shown) = (0, 0);
    for (index, &node) in nodes.iter().enumerate() {
        let is_last = last.is_none_or(|last| index >= last);
        let place =
            Place { is_last, is_rightmost: outer.is_rightmost && is_last, is_only_child: nodes.len() == 1, ..shared };
        let (html_start, work) = (walk.markup.open.len(), walk.block.work());
        let is_left_out = index < text_end || slots.as_ref().is_some_and(|slots| slots.leaves_out(node));
        let mut child = match node {
            _ if is_left_out => Built::bare(Presence::Absorbed),
            ast::Node::Text(..) if matches!(nodes.get(index + 1), Some(ast::Node::Interpolation(..))) => {
                Built::bare(Presence::Absorbed)
            }
            ast::Node::Text(content, span) => text::plain(walk, content, span, place),
            ast::Node::Interpolation(..) => {
                let run = text::run_at(nodes, index);
                text_end = run.end;
                text::interpolated(walk, &nodes[run], place)
            }
            ast::Node::Comment(content, _) => {
                if next_shown <= index {
                    next_shown = index + nodes[index..].iter().take_while(|node| node.is_trivia()).count();
                }
                // A comment before a `v-else` moves into that branch.
                if nodes.get(next_shown).is_some_and(|&next| continues_chain(next)) {
                    Built::bare(Presence::Absorbed)
                } else {
                    text::comment(content, &mut walk.markup)
                }
            }
            ast::Node::Element(element) => match slots.as_deref_mut().filter(|_| element.is_slot_template()) {
                Some(slots) => slots.add_template(walk, element, place),
                None if element.branch().is_some() => chain.add(walk, &nodes[index..], place, &mut built),
                None => super::element(walk, element, place),
            },
        };
        let is_empty = child.presence == Presence::Markup && walk.markup.open.len() == html_start;
        if holder.is_block()
            || (matches!(holder, Holder::Created(_)) && !is_empty && child.presence != Presence::Absorbed)
        {
            walk.ids.of(&mut child.node.id);
            if child.presence == Presence::Markup && !is_empty {
                let is_untouched = !place.in_loop && !child.node.has_dynamic_child && walk.block.work() == work;
                let is_static = is_untouched && !matches!(node, ast::Node::Interpolation(..));
                let namespace = node.element().map_or(0, |element| namespace_number(element.namespace));
                let is_root = place.is_single_root && node.element().is_some();
                child.node.template = Some(walk.markup.take(html_start, namespace, [is_root, is_static], walk.arena));
                child.presence = Presence::Inserted;
            }
        } else if child.presence == Presence::Inserted {
            walk.markup.push(ANCHOR);
        }
        if is_empty {
            child.presence = Presence::Empty;
        }
        built.push(child);
    }
    built.into_arena_slice()
}
