//! `v-once` and `v-memo`, which reuse vnodes from the instance's cache.

use vuelo_template::Problem;
use vuelo_template::ast::{self, Kind, Role};

use super::Context;
use crate::helpers::Helper;
use crate::ir::{Build, Cache, CacheStyle, Js, Node, VNode};

/// The vnode that `js` creates, through `v-once` and `v-memo`.
pub fn inner_vnode<'a>(js: Js<'a>) -> Option<&'a VNode<'a>> {
    match js {
        Js::VNode(vnode) => Some(vnode),
        Js::Cache(cache) => inner_vnode(cache.value),
        Js::Call(Helper::WithMemo, [_, Js::Function(render), ..]) => inner_vnode(render.body.get()),
        _ => None,
    }
}

impl<'a> Context<'a> {
    /// Whether `element` starts a part that is rendered once.
    pub(super) fn enter_once(&mut self, element: &ast::Element) -> bool {
        let enters = element.kinds.has(Kind::Once) && !self.in_once && !self.on_server();
        if enters {
            self.in_once = true;
            self.helper(Helper::SetBlockTracking);
        }
        enters
    }

    pub(super) fn render_once(&self, index: u32, value: Js<'a>) -> Js<'a> {
        Js::Cache(self.arena.alloc(Cache { index, value, style: CacheStyle::Once }))
    }

    /// The dependencies in the `v-memo` of `element`.
    pub(super) fn memo_dependencies(&mut self, element: &ast::Element<'a>) -> Option<Js<'a>> {
        let memo = element.directive(Kind::Memo)?;
        let dependencies = memo.expr()?;
        if dependencies.is_blank() {
            self.problems.report(Problem::InvalidExpression, memo.span);
        }
        Some(Js::Code(self.code(dependencies)))
    }

    /// Wraps `node` in `withMemo`, if `element` asks for that.
    pub(super) fn memoize(&mut self, element: &ast::Element<'a>, node: &Node<'a>) {
        if !self.on_server()
            && let Js::VNode(vnode) = node.js.get()
            && let Some(dependencies) = self.memo_dependencies(element)
        {
            if element.role != Role::Component {
                self.set_block(vnode, true);
            }
            let render = Js::Function(self.arena.function(&[], Js::VNode(vnode)));
            let index = Js::Number(self.next_cache_slot() as i32);
            node.js.set(self.call(Helper::WithMemo, &[dependencies, render, Js::Raw("_cache"), index]));
        }
    }
}
