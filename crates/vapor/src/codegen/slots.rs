//! Prints a component's slots. A lone default slot is a bare function.

use super::block::{self, Root};
use super::{Printer, expression, patterns, v_for};
use crate::helpers::Helper;
use crate::ir::{Alternative, LoopHead, Slot, SlotSource};

/// Adds to `variables` those that keep the function of each slot that comes and goes.
pub fn print<'a>(p: &mut Printer<'_, 'a, '_>, sources: &[SlotSource<'a>], variables: &mut Vec<&'a str>) {
    let (listed, later) = match sources {
        [SlotSource::Listed([only])] if only.name.content() == "default" => return function(p, only, true),
        [SlotSource::Listed(listed), later @ ..] => (*listed, later),
        _ => (&[][..], sources),
    };
    let object = p.multiline_list(["{", "}"], true).each(p, listed, entry).maybe(p, later.first(), |p, _| {
        p.push("$: ");
        let source = |p: &mut Printer<'_, 'a, '_>, source: &SlotSource<'a>| match source {
            SlotSource::Listed(listed) => p.multiline_list(["{", "}"], true).each(p, *listed, entry).end(p),
            SlotSource::Choice(options) => choice(p, options, variables),
            SlotSource::Repeated(head, slot) => repeated(p, head, slot),
        };
        p.multiline_list(["[", "]"], true).each(p, later, source).end(p);
    });
    object.end(p);
}

fn entry<'a>(p: &mut Printer<'_, 'a, '_>, slot: &Slot<'a>) {
    expression::print(p, slot.name);
    p.push(": ");
    function(p, slot, true);
}

/// With `is_marked`, the function of a slot that may show nothing says so.
fn function<'a>(p: &mut Printer<'_, 'a, '_>, slot: &Slot<'a>, is_marked: bool) {
    let (outer, level, was_in_slot) = (p.scope.len(), p.scope.level, std::mem::replace(&mut p.scope.in_slot, true));
    let parameter = match slot.parameters {
        None => "",
        Some(name) if name.declared == [name.text] => name.text,
        Some(pattern) => {
            let parameter = p.arena.numbered("_slotProps", level);
            p.scope.level += 1;
            patterns::bind(p, pattern, parameter, false);
            parameter
        }
    };
    p.scope.add(parameter, &[]);
    if is_marked && !block::is_stable(p, &slot.block) {
        let call = p.call(Helper::Extend).with(p, |p| block::function(p, parameter, &slot.block, Root::Sole));
        call.with(p, |p| p.push("{ _: 1 }")).end(p);
    } else {
        block::function(p, parameter, &slot.block, Root::Sole);
    }
    p.scope.truncate(outer);
    (p.scope.level, p.scope.in_slot) = (level, was_in_slot);
}

/// `() => (condition ? { name, fn: s || (s = () => { … }) } : void 0)`
fn choice<'a>(p: &mut Printer<'_, 'a, '_>, options: &[Alternative<'a>], variables: &mut Vec<&'a str>) {
    p.push("() => (");
    for Alternative { condition, head, slot } in options {
        condition.iter().for_each(|&condition| expression::operand(p, condition, "?"));
        let variable = p.names.slot(&p.scope);
        variables.push(variable);
        if let Some(head) = head {
            p.out.push_all(["(", variable, " || (", variable, " = "]);
            repeated(p, head, slot);
            p.push("))()");
        } else {
            record(p, slot, variable);
        }
        p.push(if condition.is_some() { " : " } else { "" });
    }
    p.push(if matches!(options.last(), Some(Alternative { condition: Some(_), .. })) { "void 0)" } else { ")" });
}

fn record<'a>(p: &mut Printer<'_, 'a, '_>, slot: &Slot<'a>, variable: &str) {
    let object = p.multiline_list(["{", "}"], true).with(p, |p| {
        p.push("name: ");
        expression::single(p, slot.name);
    });
    let object = object.with(p, |p| {
        p.out.push_all(["fn: ", variable, " || (", variable, " = "]);
        function(p, slot, false);
        p.push(")");
    });
    object.end(p);
}

fn repeated<'a>(p: &mut Printer<'_, 'a, '_>, head: &LoopHead<'a>, slot: &Slot<'a>) {
    let call = p.call(Helper::CreateForSlots).getter(p, head.source).with(p, |p| {
        let outer = v_for::enter(p, head);
        v_for::parameters(p, head);
        function(p, slot, false);
        v_for::leave(p, outer);
    });
    let of_item = |p: &mut Printer<'_, 'a, '_>, value| v_for::of_item(p, head, value);
    call.with(p, |p| of_item(p, slot.name)).maybe(p, head.key, of_item).end(p);
}
