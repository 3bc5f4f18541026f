//! `<li v-for="x in xs"/>` becomes a fragment of `renderList(xs, (x) => <li>)`.

use vuelo_template::ast::{self, Kind, Role, Value};
use vuelo_template::{Arena, Problem, Problems};

use super::key::add_key;
use super::rewrite::rewrite;
use super::row_cache::{cache_for, row_function};
use super::text::arrange_text;
use super::v_once::{memo_dependencies, memoize};
use crate::corrections::SERVER_MEMO;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Constancy, For, Js, NodeKind, Nodes, Property, VNode, find_prop, flags};
use crate::state::{CacheSlots, Input, Scopes};

/// The parameters of a loop's callback, with placeholders for those left out before the last.
pub fn loop_parameters<'a>(arena: Arena<'a>, names: &[Js<'a>]) -> &'a [Js<'a>] {
    let count = names.iter().rposition(|name| !name.is_none()).map_or(0, |last| last + 1);
    arena.collect(names[..count].iter().zip(["_", "__", "___", "____"]).map(|(name, blank)| name.or(Js::Raw(blank))))
}

pub fn aliases<'a>(
    v_for: &ast::Loop<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> [Js<'a>; 3] {
    v_for
        .aliases
        .map(|alias| alias.map_or(Js::None, |alias| Js::Code(rewrite(alias, input, scopes, helpers, problems))))
}

/// The code of the loop on `element`, whose variables are in scope.
pub fn list_fragment<'a>(
    element: &'a ast::Element<'a>,
    repeated: &For<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    cache: &mut CacheSlots<'a>,
    problems: &mut Problems,
) -> Js<'a> {
    let arena = input.arena;
    let printed = arrange_text(element, repeated.children, false, input, helpers);
    let is_template = element.role == Role::Template;
    let has_fixed_length = !repeated.source.is_compound && repeated.source.constancy > Constancy::Varies;
    let memo_span = element.directive(Kind::Memo).map_or(element.span, |memo| memo.span);
    // In a slot's vnodes, Vue's `transformFor` passes `_cache`, which the server's render function does not have.
    let memo = memo_dependencies(element, input, scopes, helpers, problems)
        .filter(|_| !(input.on_server() && input.options.corrects(&SERVER_MEMO, memo_span)));
    let key_prop = element.prop("key");
    let key = match key_prop.map(|key| key.value) {
        Some(Value::Text(text)) => Js::Text(text),
        Some(Value::Expr(expr)) if expr.is_blank() => {
            problems.report(Problem::BindWithoutExpression, expr.span);
            Js::None
        }
        Some(Value::Expr(expr)) if is_template || memo.is_some() || repeated.row_caches.is_some() => {
            Js::Code(rewrite(expr, input, scopes, helpers, problems))
        }
        _ => Js::None,
    };
    if is_template {
        let mut elements = repeated.children.get().iter().filter_map(|child| child.element());
        if let Some(misplaced) = elements.find_map(|child| find_prop(child.props, "key")) {
            problems.report(Problem::KeyInsideTemplateFor, misplaced.span);
        }
    }
    let item = item_block(printed, if is_template { key } else { Js::None }, has_fixed_length, helpers);

    let source = Js::Code(repeated.source);
    let callback = |parameters, body| row_function(parameters, body, repeated.row_caches, key, arena);
    let list = if let Some(memo) = memo {
        let [value, name, index] = repeated.aliases;
        let parameters = loop_parameters(arena, &[value, name, index, Js::Raw("_cached")]);
        let render = callback(parameters, memoized_item(memo, key, item, helpers));
        let holder = Js::Raw(cache_for(memo_span, input, cache));
        let slot = Js::Number(cache.take() as i32);
        helpers.call(Helper::RenderList, &[source, render, holder, slot])
    } else {
        let render = callback(loop_parameters(arena, &repeated.aliases), arena.returning(item));
        helpers.call(Helper::RenderList, &[source, render])
    };
    let flag = match key_prop {
        _ if has_fixed_length => flags::STABLE_FRAGMENT,
        Some(_) => flags::KEYED_FRAGMENT,
        None => flags::UNKEYED_FRAGMENT,
    };
    let fragment = helpers.fragment(Js::None, list, flag, &input.source[element.span]);

    // In `<li v-for="a in b" v-memo="[a]">`, Vue's `transformMemo` wraps the element in `withMemo` too. The wrapper is
    // never printed, but it takes a cache slot, and keeps the element's props from being hoisted.
    let wrapped = match repeated.children.get() {
        _ if is_template => arena.node(NodeKind::Text(""), fragment, element.span),
        [item] => item,
        _ => return fragment,
    };
    memoize(element, wrapped, input, scopes, helpers, cache, problems);
    fragment
}

fn item_block<'a>(children: &'a Nodes<'a>, key: Js<'a>, has_fixed_length: bool, helpers: &mut Helpers<'a>) -> Js<'a> {
    let only = match children.get() {
        [only] if only.element().is_some() => only,
        _ => {
            let props = if key.is_none() { Js::None } else { helpers.arena.object(&[Property::new("key", key)]) };
            return helpers.fragment(props, Js::Nodes(children), flags::STABLE_FRAGMENT, "");
        }
    };
    let block = if key.is_none() { only.js.get() } else { add_key(only.js.get(), key, helpers) };
    if let Js::VNode(vnode) = block {
        // In `<p v-for="n in 3"/>`, Vue's `transformFor` counts the imports again although nothing changes, so a later
        // change does not drop them.
        match !has_fixed_length || vnode.must_be_block {
            is_block if is_block == vnode.is_block.get() => helpers.request_creator(vnode),
            is_block => helpers.set_block(vnode, is_block),
        }
        if !vnode.is_block.get() && vnode.needs_patch {
            vnode.patch_flag.update(|flag| flag | flags::NEED_PATCH);
        }
    } else if !only.has_role(Role::Slot) {
        // In `<template v-for="a in b"><p v-once/></template>`, `transformFor` counts the wrapper as a plain element.
        let stand_in = VNode::new(Js::None, "");
        helpers.set_block(&stand_in, !has_fixed_length);
    }
    block
}

fn memoized_item<'a>(memo: Js<'a>, key: Js<'a>, item: Js<'a>, helpers: &mut Helpers<'a>) -> Js<'a> {
    let arena = helpers.arena;
    let same_key =
        if key.is_none() { key } else { arena.joined(&[Js::Raw(" && _cached.key === ("), key, Js::Raw(")")]) };
    let same_memo = helpers.call(Helper::IsMemoSame, &[Js::Raw("_cached"), Js::Raw("_memo")]);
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
