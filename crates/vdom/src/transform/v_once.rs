//! `v-once` and `v-memo`, which reuse vnodes from the instance's cache.

use vuelo_template::ast::{self, Kind, Role};
use vuelo_template::{Problem, Problems};

use super::rewrite::rewrite;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Js, Node};
use crate::state::{CacheSlots, Input, Scopes};

/// Whether `element` starts a part that is rendered once.
pub fn enter_once(element: &ast::Element, input: &Input, scopes: &mut Scopes, helpers: &mut Helpers) -> bool {
    let enters = element.kinds.has(Kind::Once) && !scopes.in_once && !input.on_server();
    if enters {
        scopes.in_once = true;
        helpers.request(Helper::SetBlockTracking);
    }
    enters
}

/// The dependencies in the `v-memo` of `element`.
pub fn memo_dependencies<'a>(
    element: &ast::Element<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> Option<Js<'a>> {
    let memo = element.directive(Kind::Memo)?;
    let dependencies = memo.expr()?;
    if dependencies.is_blank() {
        problems.report(Problem::InvalidExpression, memo.span);
    }
    Some(Js::Code(rewrite(dependencies, input, scopes, helpers, problems)))
}

/// Wraps `node` in `withMemo`, if `element` asks for that.
pub fn memoize<'a>(
    element: &ast::Element<'a>,
    node: &Node<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    cache: &mut CacheSlots<'a>,
    problems: &mut Problems,
) {
    if !input.on_server()
        && let Js::VNode(vnode) = node.js.get()
        && let Some(dependencies) = memo_dependencies(element, input, scopes, helpers, problems)
    {
        if element.role != Role::Component {
            helpers.set_block(vnode, true);
        }
        let render = Js::Function(input.arena.function(&[], Js::VNode(vnode)));
        let index = Js::Number(cache.take() as i32);
        node.js.set(helpers.call(Helper::WithMemo, &[dependencies, render, Js::Raw("_cache"), index]));
    }
}
