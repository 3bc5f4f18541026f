//! A chain of branches becomes `_createIf(() => (condition), () => { … }, () => { … })`.

use oxc_ast::ast::Expression;
use vuelo_template::ast::{self, Kind, Role};
use vuelo_template::branches::{self, take_chain};

use super::place::{Holder, Place};
use super::{Built, Presence, Walk, children, text, without};
use crate::ir::{Block, Branch, Checkpoint, If, NestedKind};
use crate::value::Value;

/// The chain that a list of siblings is in. Whitespace between its branches is a node of its own, and is numbered in turn.
#[derive(Default)]
pub struct Chain<'a> {
    written: Vec<branches::Branch<'a, 'a>>,
    branches: Vec<Branch<'a>>,
    /// Where its `v-if` is among the siblings, and when that was entered.
    head: Option<(usize, Checkpoint)>,
    /// Where it ends among the siblings. One that is too long has lost its later branches, with an error.
    end: usize,
}

impl<'a> Chain<'a> {
    /// Transforms the branch that `nodes` start with. The last one completes the `v-if` among the `earlier` siblings.
    pub fn add(
        &mut self,
        walk: &mut Walk<'a>,
        mut nodes: &'a [ast::Node<'a>],
        place: Place<'_, 'a>,
        earlier: &mut [Built<'a>],
    ) -> Built<'a> {
        let mut built = Built::bare(Presence::Absorbed);
        if self.head.is_none() {
            if earlier.len() < self.end {
                return built;
            }
            let count = earlier.len() + nodes.len();
            self.written = take_chain(&mut nodes, &mut walk.problems);
            self.end = count - nodes.len();
            self.head = Some((earlier.len(), walk.block.checkpoint()));
            (built.node.id, built.presence) = (Some(walk.ids.take()), Presence::Inserted);
        }
        self.branches.push(branch(walk, self.written[self.branches.len()], place));
        if let Some((at, start)) = self.head.take_if(|_| self.branches.len() == self.written.len()) {
            let head = earlier.get_mut(at).unwrap_or(&mut built);
            let is_row = matches!(place.holder, Holder::Group { is_loop: true });
            let chain = If { branches: walk.arena.collect(self.branches.drain(..)), is_row };
            *head = Built::nested(head.node.id.unwrap_or_default(), start, NestedKind::If(chain), walk.arena);
        }
        built
    }
}

fn branch<'a>(walk: &mut Walk<'a>, written: branches::Branch<'a, 'a>, place: Place<'_, 'a>) -> Branch<'a> {
    let (branches::Branch { element, directive, trivia }, arena) = (written, walk.arena);
    let place = place.of(element);
    let own = match element.role {
        Role::Template if !element.kinds.has(Kind::For) => element.children,
        _ => arena.slice(&[without(element, |prop| prop.kind.is_branch(), arena)]),
    };
    let mut comments = trivia.iter().filter(|node| matches!(node, ast::Node::Comment(..))).peekable();
    let keeps_comments = comments.peek().is_some() && !place.drops_comments;
    let nodes = if keeps_comments { arena.collect(comments.chain(own).copied()) } else { own };

    // Vue's `processIf` numbers a `v-if` after the conditions inside it, and a `v-else-if` before them.
    let mut index = walk.conditions;
    walk.conditions += u32::from(directive.kind == Kind::ElseIf);
    // The block's own number, which nothing uses.
    walk.ids.take();
    let condition = directive.expr().filter(|_| directive.kind != Kind::Else).map(|expr| Value::of(expr, arena));
    let outer = walk.loaded.len();
    walk.loaded.extend(walk.lazy_refs.iter().filter(|name| condition.is_some_and(|it| requires(it, name))));
    let (block, has_assets) = children::block(walk, nodes, Holder::GROUP, place, None);
    walk.loaded.truncate(outer);
    if directive.kind == Kind::If {
        index = walk.conditions;
        walk.conditions += 1;
    }
    Branch {
        condition,
        index,
        once: place.once || condition.is_some_and(|condition| condition.never_changes(walk.options.bindings)),
        is_text: nodes.iter().all(text::is_text),
        is_static: place.in_root_block && !has_assets && is_markup(&block) && nodes.iter().all(is_written_plain),
        block,
    }
}

/// Whether `condition` is `name`, or has it among the operands of its `&&`.
fn requires(condition: Value, name: &str) -> bool {
    fn is_operand(node: &Expression, name: &str) -> bool {
        match node.without_parentheses() {
            Expression::LogicalExpression(both) if both.operator.is_and() => {
                is_operand(&both.left, name) || is_operand(&both.right, name)
            }
            other => other.is_specific_id(name),
        }
    }
    condition.code().is_some_and(|code| code.word() == Some(name))
        || condition.node().is_some_and(|node| is_operand(node, name))
}

/// Whether a handler may say `name = other`.
pub fn is_assigned(name: &str, source: &str) -> bool {
    source
        .match_indices(name)
        .any(|(at, _)| source[at + name.len()..].trim_start().starts_with('=') && !source[..at].ends_with("const "))
}

fn is_markup(block: &Block) -> bool {
    let has_code =
        !block.operations.is_empty() || block.roots.iter().any(|root| root.nested.is_some() || root.has_dynamic_child);
    !has_code && !block.roots.is_empty()
}

fn is_written_plain(node: &ast::Node) -> bool {
    match node {
        ast::Node::Interpolation(..) => false,
        ast::Node::Element(element) => {
            element.props.iter().all(|prop| prop.kind == Kind::Attribute)
                && element.children.iter().all(is_written_plain)
        }
        _ => true,
    }
}
