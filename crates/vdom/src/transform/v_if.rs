//! `<a v-if="x"/><b v-else/>` becomes `x ? <a key=0> : <b key=1>`.

use rustc_hash::FxHashMap;
use vuelo_template::ast::{self, Kind, Role, Value};
use vuelo_template::{Problem, Problems, branches};

use super::key::add_key;
use super::rewrite::stays_as_written;
use super::text::merge_text;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Branch, Build, Constancy, Js, Node, NodeKind, Property, flags};
use crate::state::{Input, Scopes};

/// Refuses a branch with the key of an earlier one.
///
/// Vue's `isSameKey` compares the new key as written with the earlier one as rewritten, so two `:key="a"` pass as `a`
/// and `_ctx.a`. It does not rewrite the key of a `<template>` without `v-for`.
pub fn check_keys(chain: &[branches::Branch], input: &Input, scopes: &Scopes, problems: &mut Problems) {
    if chain.len() == 1 {
        return;
    }
    let mut is_taken = FxHashMap::default();
    for branches::Branch { element, .. } in chain {
        let Some(key) = element.prop("key") else { continue };
        let (value, is_kept) = match key.value {
            Value::Text(text) => (text, true),
            Value::Expr(expr) => {
                let is_rewritten = element.role != Role::Template || element.kinds.has(Kind::For);
                (expr.text, !is_rewritten || stays_as_written(expr, input, scopes))
            }
            _ => continue,
        };
        let is_taken = is_taken.entry((value, key.kind == Kind::Bind)).or_insert(false);
        if *is_taken {
            problems.report(Problem::SameKeyInBranches, key.span);
        }
        *is_taken |= is_kept;
    }
}

/// In development, a fragment says so when only comments keep it from being one node.
pub fn fragment_flag(children: &[&Node], input: &Input) -> i32 {
    let is_single = input.options.development && children.iter().filter(|child| !child.is_comment()).count() == 1;
    flags::STABLE_FRAGMENT | if is_single { flags::DEV_ROOT_FRAGMENT } else { 0 }
}

/// The block of the branch on `element`.
pub fn branch_block<'a>(
    element: &ast::Element<'a>,
    branch: &Branch<'a>,
    key: usize,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
) -> Js<'a> {
    let (arena, children) = (input.arena, branch.children.get());
    merge_text(children, false, helpers);
    if !branch.condition.is_none() {
        helpers.request(Helper::CreateComment);
    }
    let key = arena.generated(arena.numbered("", key), Constancy::Cacheable);
    if let [only] = children.get()
        && matches!(only.kind, NodeKind::Element(_) | NodeKind::For(_))
    {
        let js = only.js.get();
        let Some(vnode) = js.inner_vnode() else { return add_key(js, key, helpers) };
        helpers.set_block(vnode, true);
        add_key(Js::VNode(vnode), key, helpers);
        return js;
    }
    let is_template = element.role == Role::Template && !input.change(element).is_some_and(|change| change.is_stand_in);
    let flag = if is_template { flags::STABLE_FRAGMENT } else { fragment_flag(children.get(), input) };
    let props = arena.object(&[Property::new("key", key)]);
    helpers.fragment(props, Js::Nodes(children), flag, &input.source[element.span])
}

/// Chooses among `blocks`, one for each branch.
pub fn choice<'a>(branches: &[Branch<'a>], blocks: &[Js<'a>], input: &Input<'a>) -> Js<'a> {
    let label = Js::Text(if input.options.development { "v-if" } else { "" });
    let nothing = Js::Call(Helper::CreateComment, input.arena.slice(&[label, Js::Raw("true")]));
    branches.iter().zip(blocks).rfold(nothing, |alternate, (branch, &block)| {
        if branch.condition.is_none() { block } else { input.arena.conditional(branch.condition, block, alternate) }
    })
}
