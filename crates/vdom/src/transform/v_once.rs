//! `v-once` and `v-memo`, which reuse vnodes from the instance's cache.

use vuelo_template::ast::{self, Kind, Role};
use vuelo_template::{Problem, Problems};

use super::rewrite::rewrite;
use super::row_cache::{INSTANCE_CACHE, cache_for};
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

/// The variable of the cache for the `v-once` of `element`.
pub fn once_cache(element: &ast::Element, input: &Input, cache: &mut CacheSlots) -> &'static str {
    cache_for(element.directive(Kind::Once).map_or(element.span, |once| once.span), input, cache)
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
        // On a loop's own element, this wrapper is never printed.
        let memo = element.directive(Kind::Memo).filter(|_| !element.kinds.has(Kind::For));
        let holder = memo.map_or(INSTANCE_CACHE, |memo| cache_for(memo.span, input, cache));
        node.js.set(helpers.call(Helper::WithMemo, &[dependencies, render, Js::Raw(holder), index]));
    }
}

/// Renders a later branch once. Unlike a [`crate::ir::CacheStyle::Once`], it stays in the enclosing block, which must
/// see the branches change.
pub fn once_branch<'a>(block: Js<'a>, (holder, index): (&'static str, u32), helpers: &mut Helpers<'a>) -> Js<'a> {
    let render = Js::Function(helpers.arena.function(&[], block));
    helpers.call(Helper::WithMemo, &[Js::Raw("[]"), render, Js::Raw(holder), Js::Number(index as i32)])
}
