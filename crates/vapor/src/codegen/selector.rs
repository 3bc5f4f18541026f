//! The effects of a keyed row that need no tracking of their own.
//!
//! A row's key never changes, so `:id="row.id"` runs once. And `row.id === chosen` is told by one shared selector when
//! its answer changes, so that choosing another row wakes two rows and not all.

use oxc_ast::ast::{
    BinaryExpression, BinaryOperator, BindingIdentifier, Expression, IdentifierName, IdentifierReference,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use vuelo_source::Span;
use vuelo_template::Arena;
use vuelo_template::expression::is_global;

use super::{Printer, expression, operation};
use crate::helpers::Helper;
use crate::ir::{Effect, Id, LoopHead, Operation};
use crate::value::{Code, Value};

pub struct Keyed<'a> {
    node: Id,
    key: Value<'a>,
    /// What the key is compared with, and what is done with the answer.
    selectors: Vec<(&'a Code<'a>, Operation<'a>)>,
    fixed: Vec<Operation<'a>>,
    pub remaining: &'a [Effect<'a>],
}

impl<'a> Keyed<'a> {
    pub fn find(node: Id, head: &LoopHead<'a>, effects: &[Effect<'a>], arena: Arena<'a>) -> Option<Self> {
        let key = head.key?;
        let (mut selectors, mut fixed, mut remaining) = (Vec::new(), Vec::new(), arena.vec(effects.len()));
        for effect in effects {
            let code = if let [only] = effect.watched { Some(*only) } else { None };
            let may_match = |code: &&Code| {
                code.word().is_none() && (code.text().contains(key.content()) || code.references().next().is_none())
            };
            let Some((code, tree)) = code.filter(may_match).and_then(|code| Some((code, code.tree(arena)?))) else {
                remaining.push(*effect);
                continue;
            };
            let mut finder = Comparisons { code, key: key.content(), head, found: Vec::new() };
            finder.visit_expression(tree);
            match finder.found[..] {
                [(side, other)]
                    if code.references().all(|span| span.start == side.start || span.start == other.span().start) =>
                {
                    let selected = Code { cached: Default::default(), ..*code.part(other, arena) };
                    selectors.push((arena.alloc(selected), effect.operation));
                }
                _ if is_key_only(tree, code, key.content()) => fixed.push(effect.operation),
                _ => remaining.push(*effect),
            }
        }
        (remaining.len() < effects.len()).then(|| Self {
            node,
            key,
            selectors,
            fixed,
            remaining: remaining.into_arena_slice(),
        })
    }

    fn variable(&self, p: &mut Printer, index: usize) {
        p.push("_selector");
        p.out.push_number(self.node);
        if self.selectors.len() > 1 {
            p.push("_");
            p.out.push_number(index);
        }
    }

    pub fn declare_selectors(&self, p: &mut Printer<'_, 'a, '_>) {
        for (index, &(selected, _)) in self.selectors.iter().enumerate() {
            p.line("const ");
            self.variable(p, index);
            p.push(" = ");
            let getter = |p: &mut Printer<'_, 'a, '_>| {
                p.push("() => ");
                expression::body(p, Value::Code(selected));
            };
            p.call(Helper::CreateSelector).with(p, getter).end(p);
        }
    }

    pub fn reset_selectors(&self, p: &mut Printer) {
        for index in 0..self.selectors.len() {
            p.line("");
            p.node(self.node);
            p.push(".onReset(");
            self.variable(p, index);
            p.push(".reset)");
        }
    }

    /// Prints them, inside the row.
    pub fn print(&self, p: &mut Printer<'_, 'a, '_>) {
        for (index, (_, operation)) in self.selectors.iter().enumerate() {
            p.line("");
            self.variable(p, index);
            let call = p.list("(", ")").value(p, self.key).with(p, |p| {
                p.push("() => ");
                p.braces(|p| operation::print_line(p, operation));
            });
            call.end(p);
        }
        self.fixed.iter().for_each(|operation| operation::print_line(p, operation));
    }
}

/// Finds each `===` between the key and something that is the same for every row.
struct Comparisons<'c, 'a> {
    code: &'a Code<'a>,
    key: &'a str,
    head: &'c LoopHead<'a>,
    found: Vec<(Span, &'a Expression<'a>)>,
}

impl<'a> Visit<'a> for Comparisons<'_, 'a> {
    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        let it = self.alloc(it);
        let [left, right] = [&it.left, &it.right].map(Expression::without_parentheses);
        let text = self.code.expr.text;
        let is_of_row = |name: &str| {
            !is_global(name) && self.head.written.aliases.iter().flatten().any(|alias| alias.declared.contains(&name))
        };
        for (side, other) in [(left, right), (right, left)] {
            let reads_row =
                || self.code.references().any(|span| other.span().contains_inclusive(span) && is_of_row(&text[span]));
            if it.operator == BinaryOperator::StrictEquality
                && &text[side.span()] == self.key
                && !is_key_only(other, self.code, self.key)
                && !reads_row()
            {
                self.found.push((side.span(), other));
            }
        }
        walk::walk_binary_expression(self, it);
    }
}

/// Whether `node` has no name outside copies of the key. Vue's `isKeyOnlyBinding` counts properties and types as names.
fn is_key_only<'a>(node: &Expression<'a>, code: &Code, key: &str) -> bool {
    let mut finder = OtherNames { text: code.expr.text, key, is_found: false };
    finder.visit_expression(node);
    !finder.is_found
}

struct OtherNames<'o> {
    text: &'o str,
    key: &'o str,
    is_found: bool,
}

impl<'a> Visit<'a> for OtherNames<'_> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        if &self.text[it.without_parentheses().span()] != self.key {
            walk::walk_expression(self, it);
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.is_found |= it.name != self.key;
    }

    fn visit_identifier_name(&mut self, it: &IdentifierName<'a>) {
        self.is_found |= it.name != self.key;
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.is_found |= it.name != self.key;
    }
}
