//! `class="a" :class="{ b: x, c: y }"` becomes `_setClassName(n0, (x ? 1 : 0) | (y ? 2 : 0), [" b", " c"], "a")`.

use oxc_ast::ast::Expression;
use oxc_span::GetSpan;
use vuelo_source::text::trim;
use vuelo_template::Arena;

use super::{Printer, expression};
use crate::helpers::Helper;
use crate::ir::Id;
use crate::value::{Code, Numbers, Value, entries};

/// One bit each, in a positive 32-bit integer.
const MAX_SWITCHES: usize = 31;

struct Switch<'a> {
    name: &'a str,
    condition: &'a Code<'a>,
    is_negated: bool,
}

#[derive(Default)]
struct Classes<'a> {
    before: Vec<&'a str>,
    switches: Vec<Switch<'a>>,
    after: Vec<&'a str>,
}

fn classes<'a>(values: &[Value<'a>], arena: Arena<'a>) -> Option<Classes<'a>> {
    let mut classes = Classes::default();
    let mut is_past_switch = false;
    for value in values {
        if let Some(text) = value.literal(Numbers::Kept) {
            let side = if is_past_switch { &mut classes.after } else { &mut classes.before };
            side.extend(Some(trim(arena.str(text))).filter(|names| !names.is_empty()));
            continue;
        }
        let (code, node) = value.code().zip(value.node()).filter(|_| classes.after.is_empty())?;
        if code.cached.get().iter().any(|cached| cached.span.contains_inclusive(node.span())) {
            return None;
        }
        is_past_switch = true;
        let mut add = |name, condition, is_negated| {
            classes.switches.push(Switch { name, condition: code.part(condition, arena), is_negated })
        };
        if let Expression::ConditionalExpression(choice) = node {
            match (class_of(&choice.consequent)?, class_of(&choice.alternate)?) {
                ("", "") => return None,
                (name, "") => add(name, &choice.test, false),
                ("", name) => add(name, &choice.test, true),
                _ => return None,
            }
        } else {
            for (name, condition) in entries(node)? {
                Some(trim(arena.str(name)))
                    .filter(|name| !name.is_empty())
                    .into_iter()
                    .for_each(|name| add(name, condition, false));
            }
        }
    }
    (1..=MAX_SWITCHES).contains(&classes.switches.len()).then_some(classes)
}

fn class_of<'a>(node: &Expression<'a>) -> Option<&'a str> {
    match node.without_parentheses() {
        Expression::StringLiteral(string) if !string.lone_surrogates => Some(trim(string.value.as_str())),
        Expression::TemplateLiteral(template) => template.single_quasi().map(|text| trim(text.as_str())),
        Expression::NullLiteral(_) => Some(""),
        Expression::BooleanLiteral(boolean) if !boolean.value => Some(""),
        _ => None,
    }
}

/// Returns false, and prints nothing, unless every class is either always there or switched by a condition.
pub fn print_as_flags<'a>(p: &mut Printer<'_, 'a, '_>, node: Id, values: &[Value<'a>]) -> bool {
    let Some(Classes { before, switches, after }) = classes(values, p.arena) else { return false };
    let flags = |p: &mut Printer<'_, 'a, '_>| {
        for (index, switch) in switches.iter().enumerate() {
            let bit = 1u32 << index;
            p.push(if index > 0 { " | " } else { "" });
            if let Some(Expression::BooleanLiteral(known)) = switch.condition.node {
                p.out.push_number(if known.value { bit } else { 0 });
                continue;
            }
            let (then, otherwise) = if switch.is_negated { (0, bit) } else { (bit, 0) };
            p.push("(");
            expression::operand(p, Value::Code(switch.condition), "?");
            p.out.push_number(then);
            p.push(" : ");
            p.out.push_number(otherwise);
            p.push(")");
        }
    };
    let spaced = |p: &mut Printer, switch: &Switch| p.out.push_quoted(&[" ", switch.name].concat());
    let names = |p: &mut Printer<'_, 'a, '_>| match &switches[..] {
        [only] if before.is_empty() => p.out.push_quoted(only.name),
        [only] => spaced(p, only),
        all => p.list("[", "]").each(p, all, spaced).end(p),
    };
    let mut call = p.call(Helper::SetClassName).or("\"\"").node(p, node).with(p, flags).with(p, names);
    for fixed in [&before, &after] {
        call = call.maybe(p, (!fixed.is_empty()).then(|| fixed.join(" ")), |p, names| p.out.push_quoted(&names));
    }
    call.end(p);
    true
}
