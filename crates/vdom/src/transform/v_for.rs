//! `<li v-for="x in xs"/>` becomes a fragment of `renderList(xs, (x) => <li>)`.

use vuelo_template::ast::{self, Role, Value};
use vuelo_template::{Arena, Problem};

use super::{Context, Place};
use crate::helpers::Helper;
use crate::ir::{Build, Constancy, For, Js, Node, NodeKind, Nodes, Property, VNode, find_prop, flags};

/// The parameters of a loop's callback, with placeholders for those left out before the last.
pub fn loop_parameters<'a>(arena: Arena<'a>, names: &[Js<'a>]) -> &'a [Js<'a>] {
    let count = names.iter().rposition(|name| !name.is_none()).map_or(0, |last| last + 1);
    arena.collect(names[..count].iter().zip(["_", "__", "___", "____"]).map(|(name, blank)| name.or(Js::Raw(blank))))
}

impl<'a> Context<'a> {
    pub fn aliases(&mut self, v_for: &ast::Loop<'a>) -> [Js<'a>; 3] {
        v_for.aliases.map(|alias| alias.map_or(Js::None, |alias| Js::Code(self.code(alias))))
    }

    pub(super) fn v_for(
        &mut self,
        element: &'a ast::Element<'a>,
        v_for: &ast::Loop<'a>,
        place: Place<'a>,
    ) -> &'a Node<'a> {
        let source = self.code(v_for.source);
        let aliases = self.aliases(v_for);
        self.for_depth += 1;
        let node = self.with_scope(&v_for.aliases, |this| {
            let children = if element.role == Role::Template {
                this.children(element.children, place.inner())
            } else {
                let item = this.element(element, place.inner());
                this.arena.nodes(this.arena.collect(item))
            };
            let repeated = this.arena.alloc(For { source, aliases, children });
            let js = if this.pushes_strings { Js::None } else { this.list_fragment(element, repeated) };
            this.arena.node(NodeKind::For(repeated), js, element.span)
        });
        self.for_depth -= 1;
        node
    }

    fn list_fragment(&mut self, element: &'a ast::Element<'a>, repeated: &For<'a>) -> Js<'a> {
        let arena = self.arena;
        self.merge_text(repeated.children, false);
        let is_template = element.role == Role::Template;
        let has_fixed_length = !repeated.source.is_compound && repeated.source.constancy > Constancy::Varies;
        let memo = self.memo_dependencies(element);
        let key_prop = element.prop("key");
        let key = match key_prop.map(|key| key.value) {
            Some(Value::Text(text)) => Js::Text(text),
            Some(Value::Expr(expr)) if expr.is_blank() => {
                self.problems.report(Problem::BindWithoutExpression, expr.span);
                Js::None
            }
            Some(Value::Expr(expr)) if is_template || memo.is_some() => Js::Code(self.code(expr)),
            _ => Js::None,
        };
        if is_template {
            let mut elements = repeated.children.get().iter().filter_map(|child| child.element());
            if let Some(misplaced) = elements.find_map(|child| find_prop(child.props, "key")) {
                self.problems.report(Problem::KeyInsideTemplateFor, misplaced.span);
            }
        }
        let item =
            self.item_block(element, repeated.children, if is_template { key } else { Js::None }, has_fixed_length);

        let source = Js::Code(repeated.source);
        let list = if let Some(memo) = memo {
            let [value, name, index] = repeated.aliases;
            let parameters = loop_parameters(arena, &[value, name, index, Js::Raw("_cached")]);
            let render = Js::Function(arena.function(parameters, self.memoized_item(memo, key, item)));
            let slot = Js::Number(self.next_cache_slot() as i32);
            self.call(Helper::RenderList, &[source, render, Js::Raw("_cache"), slot])
        } else {
            let render = arena.function(loop_parameters(arena, &repeated.aliases), returning(arena, item));
            self.call(Helper::RenderList, &[source, Js::Function(render)])
        };
        let flag = match key_prop {
            _ if has_fixed_length => flags::STABLE_FRAGMENT,
            Some(_) => flags::KEYED_FRAGMENT,
            None => flags::UNKEYED_FRAGMENT,
        };
        let fragment = VNode { is_untracked: !has_fixed_length, ..self.fragment(Js::None, list, flag, element.span) };
        let fragment = Js::VNode(self.vnode(fragment));

        // Vue wraps the element in `withMemo` too. The wrapper is never printed, but it takes a cache slot, and keeps
        // the element's props from being hoisted.
        match repeated.children.get() {
            _ if is_template => self.memoize(element, arena.node(NodeKind::Text(""), fragment, element.span)),
            [item] => self.memoize(element, item),
            _ => {}
        }
        fragment
    }

    fn item_block(
        &mut self,
        element: &ast::Element,
        children: &'a Nodes<'a>,
        key: Js<'a>,
        has_fixed_length: bool,
    ) -> Js<'a> {
        let only = match children.get() {
            [only] if only.element().is_some() => only,
            _ => {
                let props = if key.is_none() { Js::None } else { self.arena.object(&[Property::new("key", key)]) };
                let fragment = self.fragment(props, Js::Nodes(children), flags::STABLE_FRAGMENT, element.span);
                return Js::VNode(self.vnode(fragment));
            }
        };
        let block = if key.is_none() { only.js.get() } else { self.add_key(only.js.get(), key) };
        if let Js::VNode(vnode) = block {
            // Vue counts the imports again even where nothing changes, so a later change does not drop them.
            match !has_fixed_length || vnode.must_be_block {
                is_block if is_block == vnode.is_block.get() => self.request_creator(vnode),
                is_block => self.set_block(vnode, is_block),
            }
            if !vnode.is_block.get() && vnode.needs_patch {
                vnode.patch_flag.update(|flag| flag | flags::NEED_PATCH);
            }
        } else if !only.has_role(Role::Slot) {
            // Vue counts the imports of a `v-once` or `v-memo` wrapper as if it were a plain element.
            let stand_in = VNode::new(Js::None, "");
            self.set_block(&stand_in, !has_fixed_length);
        }
        block
    }

    fn memoized_item(&mut self, memo: Js<'a>, key: Js<'a>, item: Js<'a>) -> Js<'a> {
        let arena = self.arena;
        let same_key =
            if key.is_none() { key } else { arena.joined(&[Js::Raw(" && _cached.key === ("), key, Js::Raw(")")]) };
        let same_memo = self.call(Helper::IsMemoSame, &[Js::Raw("_cached"), Js::Raw("_memo")]);
        Js::Block(arena.slice(&[
            arena.joined(&[Js::Raw("const _memo = ("), memo, Js::Raw(")")]),
            arena.joined(&[
                Js::Raw("if (_cached && _cached.el"),
                same_key,
                Js::Raw(" && "),
                same_memo,
                Js::Raw(") return _cached"),
            ]),
            arena.joined(&[Js::Raw("const _item = "), item]),
            Js::Raw("_item.memo = _memo"),
            Js::Raw("return _item"),
        ]))
    }
}

/// The body `{ return value }`.
pub fn returning<'a>(arena: Arena<'a>, value: Js<'a>) -> Js<'a> {
    Js::Block(arena.slice(&[arena.joined(&[Js::Raw("return "), value])]))
}
