//! Reaches the nodes inside cloned HTML: `const n1 = _next(_child(n0))`.
//!
//! All the paths from one clone come first, since inserting a node would shift those after it.

use vuelo_source::Writer;

use super::Printer;
use super::block::{self, Pending, Root};
use crate::helpers::Helper;
use crate::ir::{Child, Id, Link, Node};

/// The sibling that was reached last.
#[derive(Clone, Copy)]
struct Previous<'a> {
    variable: &'a str,
    position: i32,
    /// Whether the variable is a cursor, which may be moved on.
    is_cursor: bool,
}

/// Whether the path to `child` goes straight into that of its one descendant, and needs no statement.
fn is_inlined(child: &Child, previous: Option<Previous>) -> bool {
    let has_cursor = previous.is_some_and(|previous| previous.is_cursor);
    matches!(child.link, Link::Markup { is_passed_once: true, is_followed } if has_cursor || !is_followed)
}

/// Whether exactly one path would start from the parent of `children`.
pub fn is_passed_once(children: &[Child]) -> bool {
    let (mut paths, mut previous) = (0, None::<Previous>);
    for child in children {
        let is_cursor = match child.link {
            Link::Markup { .. } => child.node.id.is_none(),
            Link::Anchored(_) => false,
            // Vue's `countParentAccessUsages` counts an appended custom element with content, which has no path.
            _ if child.node.template.is_none() && child.node.has_dynamic_child => true,
            _ => continue,
        };
        paths += u32::from(previous.is_none_or(|previous| child.position - previous.position != 1));
        if !is_inlined(child, previous) || previous.is_some_and(|previous| previous.is_cursor) {
            previous = Some(Previous { variable: "", position: child.position, is_cursor });
        }
    }
    paths == 1
}

pub fn print<'a>(p: &mut Printer<'_, 'a, '_>, node: &Node<'a>, id: Id, pending: &mut Pending<'a>) {
    if node.children.is_empty() {
        return;
    }
    let mut insertions = p.out.fork();
    descend(p, node, p.arena.numbered("n", id as usize), &mut insertions, pending);
    p.out.append(&insertions);
}

fn descend<'a, 's>(
    p: &mut Printer<'_, 'a, 's>,
    parent: &Node<'a>,
    from: &'a str,
    insertions: &mut Writer<'s>,
    pending: &mut Pending<'a>,
) {
    let mut previous = None::<Previous>;
    for child in parent.children {
        let (Child { node, position, link }, arena) = (*child, p.arena);
        let id = match link {
            Link::Markup { .. } => Some(node.id),
            Link::Anchored(anchor) => Some(Some(anchor)),
            Link::Appended(_) | Link::Loose => None,
        };
        if let Some(id) = id {
            let path = path(p, from, child, previous);
            let cursor =
                previous.filter(|previous| previous.is_cursor && id.is_none()).map(|previous| previous.variable);
            let (variable, reached) = match (id, cursor) {
                (_, Some(cursor)) if is_inlined(child, previous) => {
                    (Some(cursor), arena.concat(["(", cursor, " = ", path, ")"]))
                }
                _ if is_inlined(child, previous) => (None, path),
                _ => {
                    let (keyword, variable) = match (id, cursor) {
                        (Some(id), _) => ("const ", arena.numbered("n", id as usize)),
                        (None, Some(cursor)) => ("", cursor),
                        (None, None) => ("let ", p.names.cursor()),
                    };
                    p.line(keyword);
                    p.out.push_all([variable, " = ", path]);
                    (Some(variable), variable)
                }
            };
            previous = variable.map(|variable| Previous { variable, position, is_cursor: id.is_none() }).or(previous);
            if let Link::Markup { .. } = link {
                descend(p, &node, reached, insertions, pending);
                continue;
            }
        }
        std::mem::swap(&mut p.out, insertions);
        block::create(p, &node, parent.id.map(|parent| (parent, link)), Root::Plain, pending);
        std::mem::swap(&mut p.out, insertions);
    }
}

fn path<'a>(p: &mut Printer<'_, 'a, '_>, from: &str, child: &Child, previous: Option<Previous>) -> &'a str {
    // Hydration has to make the text node that the server leaves out when it is empty.
    let (arena, end) = (p.arena, if child.node.is_text { ", true)" } else { ")" });
    let mut helper = |helper| p.names.mention(helper, &p.scope);
    match (previous, child.position) {
        (Some(previous), position) if position - previous.position == 1 => {
            arena.concat([helper(Helper::Next), "(", previous.variable, end])
        }
        (None, 0) => arena.concat([helper(Helper::Child), "(", from, end]),
        (None, 1) => arena.concat([helper(Helper::Next), "(", helper(Helper::Child), "(", from, ")", end]),
        (_, position) => {
            arena.concat([helper(Helper::NthChild), "(", from, arena.numbered(", ", position as usize), end])
        }
    }
}
