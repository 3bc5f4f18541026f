//! Prints a loop. Its variables are refs, so `item` becomes `_for_item0.value` in a row, but stays `item` in the key.

use super::block::{self, Root};
use super::printer::bits;
use super::selector::Keyed;
use super::{Printer, expression, patterns};
use crate::helpers::Helper;
use crate::ir::{For, Id, LoopHead, NestedKind, Tag};
use crate::value::Value;

const PARAMETERS: [&str; 3] = ["_for_item", "_for_key", "_for_index"];

/// Brings the loop's variables into scope. Returns what [`leave`] needs.
pub fn enter<'a>(p: &mut Printer<'_, 'a, '_>, head: &LoopHead<'a>) -> usize {
    let outer = p.scope.len();
    for (alias, parameter) in head.written.aliases.into_iter().zip(PARAMETERS) {
        if let Some(pattern) = alias {
            patterns::bind(p, pattern, p.arena.concat([p.arena.numbered(parameter, p.scope.level), ".value"]), true);
        }
    }
    p.scope.level += 1;
    outer
}

pub fn leave(p: &mut Printer, outer: usize) {
    p.scope.truncate(outer);
    p.scope.level -= 1;
}

/// `(_for_item0, _for_key0) => `, for the loop that was entered last.
pub fn parameters(p: &mut Printer, head: &LoopHead) {
    let ([_, key, index], level) = (head.written.aliases, p.scope.level - 1);
    let given = PARAMETERS.into_iter().zip([true, key.is_some(), index.is_some()]);
    let parameter = |p: &mut Printer, name| {
        p.push(name);
        p.out.push_number(level);
    };
    given
        .fold(p.list("(", ") => ").or("_"), |list, (name, is_given)| list.maybe(p, is_given.then_some(name), parameter))
        .end(p);
}

/// `(item, index) => (value)`, with the author's own parameters.
pub fn of_item<'a>(p: &mut Printer<'_, 'a, '_>, head: &LoopHead<'a>, value: Value<'a>) {
    let (aliases, outer) = (head.written.aliases, p.scope.len());
    aliases.iter().flatten().flat_map(|alias| alias.declared).for_each(|name| p.scope.add(name, &[]));
    let count = aliases.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let parameter = |p: &mut Printer<'_, 'a, '_>, (alias, placeholder): (Option<_>, &str)| match alias {
        Some(pattern) => expression::print(p, Value::of(pattern, p.arena)),
        None => p.push(placeholder),
    };
    p.list("(", ") => (").each(p, aliases.into_iter().zip(["_", "__", ""]).take(count), parameter).end(p);
    expression::print(p, value);
    p.push(")");
    p.scope.truncate(outer);
}

pub fn print<'a>(p: &mut Printer<'_, 'a, '_>, id: Id, repeated: &For<'a>, root: Root) {
    let For { head, block, .. } = repeated;
    let keyed = Keyed::find(id, head, block.effects, p.arena);
    keyed.iter().for_each(|keyed| keyed.declare_selectors(p));
    p.declare(id);
    let call = p.call(Helper::CreateFor).or("undefined").getter(p, head.source).with(p, |p| {
        let outer = enter(p, head);
        parameters(p, head);
        p.braces(|p| {
            block::statements(p, block, if root == Root::Plain { root } else { Root::Shared }, keyed.as_ref())
        });
        leave(p, outer);
    });
    call.maybe(p, head.key, |p, key| of_item(p, head, key)).number(p, flags(repeated, root)).end(p);
    keyed.iter().for_each(|keyed| keyed.reset_selectors(p));
}

fn flags(repeated: &For, root: Root) -> u32 {
    let only = if let [only] = repeated.block.roots { Some(only) } else { None };
    let is_fragment = only.and_then(|only| only.nested).is_some_and(|nested| match &nested.kind {
        NestedKind::If(chain) => !chain.branches[0].once,
        NestedKind::Component(component) => matches!(component.tag, Tag::Dynamic(..)),
        _ => true,
    });
    bits([
        (repeated.is_only_child, 1),
        (repeated.repeats_component, 2),
        (repeated.once, 4),
        (only.is_some_and(|only| only.template.is_some()), 8),
        (is_fragment, 16),
        (root != Root::Plain && !repeated.once, 32),
        (repeated.has_wrapped_rows, 64),
    ])
}
