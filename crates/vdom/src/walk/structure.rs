//! The directives that stand around an element: `v-once`, then `v-if`, then `v-for`, then `v-memo`.

use std::cell::Cell;

use vuelo_template::ast::{self, Kind, Role, Value};
use vuelo_template::branches;

use super::{Place, Walk, server};
use crate::corrections::{ONCE_BRANCH, SERVER_ATTRS};
use crate::ir::{Branch, Build, Cache, CacheStyle, For, Js, Node, NodeKind, Nodes};
use crate::transform::row_cache::{INSTANCE_CACHE, Rows, enter_rows, is_same_in_each_row, leave_rows};
use crate::transform::v_once::{enter_once, memoize, once_branch, once_cache};
use crate::transform::{v_for, v_if};

impl<'a> Walk<'_, 'a> {
    /// On the first branch, `v-once` goes around the whole chain instead.
    pub(super) fn maybe_once(&mut self, element: &'a ast::Element<'a>, place: Place<'a>) -> Option<&'a Node<'a>> {
        let is_once = enter_once(element, self.input, &mut self.scopes, &mut self.helpers);
        let node = self.maybe_loop(element, place);
        if is_once {
            self.scopes.in_once = false;
            if let Some(node) = node.filter(|node| !node.has_role(Role::Template)) {
                // Without a parent it may be a whole row, which gets the row's key.
                let is_shared =
                    self.cache.rows == Rows::None || (place.parent.is_some() && is_same_in_each_row(element));
                let holder = if is_shared { INSTANCE_CACHE } else { once_cache(element, self.input, &mut self.cache) };
                let cache = Cache { holder, index: self.cache.take(), value: node.js.get(), style: CacheStyle::Once };
                node.js.set(Js::Cache(self.input.arena.alloc(cache)));
            }
        }
        node
    }

    fn maybe_loop(&mut self, element: &'a ast::Element<'a>, place: Place<'a>) -> Option<&'a Node<'a>> {
        match element.directive(Kind::For).map(|v_for| v_for.value) {
            Some(Value::Loop(v_for)) if !element.is_slot_template() => Some(self.v_for(element, v_for, place)),
            _ => self.element(element, place).inspect(|node| {
                memoize(element, node, self.input, &self.scopes, &mut self.helpers, &mut self.cache, self.problems);
            }),
        }
    }

    fn v_for(&mut self, element: &'a ast::Element<'a>, written: &ast::Loop<'a>, place: Place<'a>) -> &'a Node<'a> {
        let (input, arena) = (self.input, self.input.arena);
        let source = self.code(written.source);
        let aliases = v_for::aliases(written, input, &self.scopes, &mut self.helpers, self.problems);
        self.scopes.for_depth += 1;
        let outer = self.scopes.enter(&written.aliases, self.problems);
        let outer_rows = enter_rows(&mut self.cache);
        let children = match element.role {
            Role::Template => self.children(element.children, place.inner()),
            _ => arena.nodes(arena.collect(self.element(element, place.inner()))),
        };
        let row_caches = leave_rows(outer_rows, &mut self.cache, &mut self.helpers);
        let repeated = arena.alloc(For { source, aliases, row_caches, children });
        let js = match place.pushes_strings {
            true => Js::None,
            false => v_for::list_fragment(
                element,
                repeated,
                input,
                &self.scopes,
                &mut self.helpers,
                &mut self.cache,
                self.problems,
            ),
        };
        self.scopes.leave(outer);
        self.scopes.for_depth -= 1;
        arena.node(NodeKind::For(repeated), js, element.span)
    }

    /// Walks the chain at the start of `nodes`, and takes it off. Its keys continue from `next_key`.
    pub(super) fn v_if(
        &mut self,
        nodes: &mut &[ast::Node<'a>],
        place: Place<'a>,
        starts_root: bool,
        next_key: &mut usize,
    ) -> &'a Node<'a> {
        let (input, arena) = (self.input, self.input.arena);
        let chain = branches::take_chain(nodes, self.problems);
        v_if::check_keys(&chain, input, &self.scopes, self.problems);
        let is_whole_root = starts_root && nodes.iter().all(|node| node.is_trivia());
        // In `<a v-if="x"/><b v-else v-if="y"/>`, Vue's `ssrInjectFallthroughAttrs` takes `<b>` for a second root, so
        // `<a>` gets no attributes.
        let first_root = chain.iter().rposition(|branch| branch.element.kinds.has(Kind::If)).unwrap_or(0);
        let (mut branches, mut blocks) = (arena.vec(chain.len()), arena.vec(chain.len()));
        let mut once_slot = None;
        for (index, written) in chain.iter().enumerate() {
            let enters_once = enter_once(written.element, input, &mut self.scopes, &mut self.helpers);
            // In `<a v-if="x"/><b v-else v-once/>`, Vue's `transformOnce` never leaves `<b>`, which `processIf` has
            // removed. Neither it nor anything after it is cached.
            let is_once = enters_once && (index == 0 || input.options.corrects(&ONCE_BRANCH, written.element.span));
            let condition = match (written.directive.kind, written.directive.expr()) {
                (Kind::Else, _) | (_, None) => Js::None,
                (_, Some(condition)) => Js::Code(self.code(condition)),
            };
            let children = self.branch_children(written, place, is_whole_root && index >= first_root);
            let branch = Branch { condition, children: Cell::new(children) };
            if !place.pushes_strings {
                blocks.push(v_if::branch_block(written.element, &branch, *next_key + index, input, &mut self.helpers));
            }
            branches.push(branch);
            if is_once {
                self.scopes.in_once = false;
                let slot = (once_cache(written.element, input, &mut self.cache), self.cache.take());
                match blocks.last_mut().filter(|_| index > 0) {
                    Some(block) => *block = once_branch(*block, slot, &mut self.helpers),
                    None => once_slot = Some(slot),
                }
            }
        }
        *next_key += chain.len();
        let value = v_if::choice(&branches, &blocks, input);
        let js = once_slot.map_or(value, |(holder, index)| {
            Js::Cache(arena.alloc(Cache { holder, index, value, style: CacheStyle::Once }))
        });
        arena.node(NodeKind::If(branches.into_arena_slice()), js, chain[0].element.span)
    }

    fn branch_children(
        &mut self,
        branch: &branches::Branch<'_, 'a>,
        place: Place<'a>,
        is_whole_root: bool,
    ) -> &'a Nodes<'a> {
        let (arena, element) = (self.input.arena, branch.element);
        let in_transition = place.parent.is_some_and(|parent| matches!(parent.tag, "transition" | "Transition"));
        let keeps_comments = self.input.options.development && !in_transition;
        let comments = branch.trivia.iter().filter(|node| keeps_comments && matches!(node, ast::Node::Comment(..)));
        let mut body: Vec<_> = comments.copied().collect();
        let inner = Place { branch_parent: place.parent.filter(|_| body.is_empty()), ..place.inner() };
        let with_attrs_on = |target| if is_whole_root { Place { attrs_target: target, ..inner } } else { inner };
        // `<a v-else v-if="x">` starts a chain of its own inside the branch.
        if branch.directive.kind != Kind::If && element.kinds.has(Kind::If) {
            let props = element.props.iter().filter(|prop| !matches!(prop.kind, Kind::Else | Kind::ElseIf));
            body.push(ast::Node::Element(
                arena.alloc(ast::Element { props: arena.collect(props.copied()), ..*element }),
            ));
        } else if element.role == Role::Template && !element.kinds.has(Kind::For) {
            body.extend(element.children);
        } else {
            // Vue's `ssrInjectFallthroughAttrs` hands them to a comment before the branch, which the client sees past.
            let is_root_tag = is_whole_root && place.pushes_strings && server::takes_attrs(element);
            let has_attrs =
                body.is_empty() || (is_root_tag && self.input.options.corrects(&SERVER_ATTRS, element.span));
            let inner = with_attrs_on(has_attrs.then_some(element));
            let mut children = arena.vec(body.len() + 1);
            children.extend(body.into_iter().map(|comment| self.leaf(comment, inner)));
            let is_transition_child =
                place.pushes_strings && server::is_last_transition_slot(element, &[], inner.branch_parent);
            children.extend(self.maybe_loop(element, Place { is_transition_child, ..inner }));
            return arena.nodes(children.into_arena_slice());
        }
        self.children(&body, with_attrs_on(server::child_with_attrs(&body)))
    }
}
