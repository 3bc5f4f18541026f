//! What one effect reads more than once becomes a local: variables first, then members, then whole expressions.
//!
//! `_setProp(n0, "id", a.b); _setProp(n1, "id", a.b)` gets `const _a_b = a.b` before it. Vue rewrites the text and parses
//! it again after each step. Here each expression only records the ranges that locals stand for.

use oxc_ast::ast::{ArrowFunctionExpression, Expression, Function};
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::{FxHashMap, FxHashSet};
use vuelo_source::Span;
use vuelo_template::backend::Options;
use vuelo_template::expression::is_global;
use vuelo_template::{Arena, OrderedMap};

use super::early_reads::EarlyReads;
use super::instance::is_open;
use super::local_names::LocalNames;
use super::occurrences::{Occurrences, Subject};
use super::{Printer, expression};
use crate::corrections::{EARLY_READ, GLOBAL_PROPERTY};
use crate::value::{Cached, Code};

#[derive(Clone, Copy)]
pub struct Local<'a> {
    /// What stands for it in expressions. Its variable is named after this.
    pub name: &'a str,
    /// Where it is first read.
    pub place: Span,
    pub value: LocalValue<'a>,
}

#[derive(Clone, Copy)]
pub enum LocalValue<'a> {
    Variable,
    Member(Member<'a>),
    Whole(&'a Code<'a>),
}

/// A member's text, and where the variables stand in it.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub text: &'a str,
    pub names: &'a [Span],
}

/// The locals, with those of variables first. Sets [`Code::cached`] of each of `codes`.
pub fn plan<'a>(p: &Printer<'_, 'a, '_>, codes: &[&'a Code<'a>]) -> Vec<Local<'a>> {
    if codes.iter().all(|code| code.expr.misjudged.is_empty()) {
        return plan_scoped(p, codes);
    }
    let scoped: Vec<_> = codes.iter().map(|&code| expression::scoped(p, code)).collect();
    let locals = plan_scoped(p, &scoped);
    codes.iter().zip(scoped).for_each(|(code, copy)| code.cached.set(copy.cached.get()));
    locals
}

fn plan_scoped<'a>(p: &Printer<'_, 'a, '_>, codes: &[&'a Code<'a>]) -> Vec<Local<'a>> {
    let (arena, options) = (p.arena, &p.template.options);
    let Some(found) = may_repeat(codes).then(|| Occurrences::of(codes, arena)).flatten() else { return Vec::new() };
    let make = |is_spared: &dyn Fn(&str, &Subject) -> bool| {
        let variables = found.subjects.iter().filter(|(_, subject)| subject.is_variable).map(|(&name, _)| name);
        let names = LocalNames::new(variables.collect(), arena);
        let mut plan = Plan { codes, arena, names, locals: Vec::new(), found: &found };
        plan.subjects(is_spared, options);
        let whole_expressions = plan.whole_expressions();
        (plan.locals, whole_expressions)
    };
    let (mut locals, mut whole_expressions) = make(&|_, _| false);
    // Only Vue's finished plan tells whether it reads too early, since a whole expression may take a member's place.
    let early = EarlyReads::new(p, &found);
    let kept = locals.iter().zip(&found.subjects).filter_map(|(local, subject)| Some((local.as_ref()?, subject)));
    let wrong = kept.filter(|(_, (text, subject))| early.would_throw(text, subject));
    if wrong.filter(|(local, _)| options.corrects(&EARLY_READ, local.place)).count() > 0 {
        (locals, whole_expressions) = make(&|text, subject| early.would_throw(text, subject));
    }
    // A global property that is called needs its `this`.
    let needs_holder = |local: &Local| {
        matches!(local.value, LocalValue::Variable)
            && is_open(local.name, options)
            && p.scope.get(local.name).is_none()
            && !options.open.is_some_and(|open| open.takes_variable(local.name))
            && options.corrects(&GLOBAL_PROPERTY, local.place)
    };
    let mut locals: Vec<_> =
        locals.into_iter().flatten().filter(|it| !needs_holder(it)).chain(whole_expressions).collect();
    locals.sort_by_key(|local| !matches!(local.value, LocalValue::Variable));
    locals
}

/// A quick test that spares most effects the analysis. The `a` of `a.b[c]` and of `a!` is counted twice.
fn may_repeat(codes: &[&Code]) -> bool {
    let mut seen = [""; 12];
    let mut count = 0;
    codes.iter().any(|code| {
        let (word, text) = (code.word(), code.expr.text);
        let mut names = word.into_iter().chain(code.references().filter(|_| word.is_none()).map(|span| &text[span]));
        code.text().contains('[')
            || !code.expr.erasures.is_empty()
            || names.any(|name| {
                let is_new = count < seen.len() && !seen[..count].contains(&name);
                if is_new {
                    seen[count] = name;
                    count += 1;
                }
                !is_new
            })
    })
}

struct Plan<'p, 'a> {
    codes: &'p [&'a Code<'a>],
    found: &'p Occurrences<'a>,
    arena: Arena<'a>,
    names: LocalNames<'a>,
    /// The local of each subject that has one.
    locals: Vec<Option<Local<'a>>>,
}

impl<'a> Plan<'_, 'a> {
    fn subjects(&mut self, is_spared: &dyn Fn(&str, &Subject) -> bool, options: &Options) {
        let found = self.found;
        for (&text, subject) in &found.subjects {
            let is_repeated = subject.count > 1 && !subject.is_written && !is_global(text) && !is_spared(text, subject);
            if !is_repeated || (subject.is_variable && !self.is_worth_a_local(subject)) {
                self.locals.push(None);
                continue;
            }
            let place = self.codes[subject.users[0]].place(subject.first);
            let (name, value) = match subject.is_variable {
                true => (text, LocalValue::Variable),
                false => (
                    self.names.take(text),
                    LocalValue::Member(Member { text, names: self.arena.slice(&subject.names) }),
                ),
            };
            self.locals.push(Some(Local { name, place, value }));
        }
        for (code, list) in self.codes.iter().zip(&found.lists) {
            let member = |&(index, span): &(usize, Span)| {
                let local = self.locals[index].filter(|local| matches!(local.value, LocalValue::Member(_)))?;
                Some(Cached { span, name: local.name })
            };
            code.cached.set(self.arena.slice(&outermost(code, list.iter().filter_map(member).collect(), options)));
        }
    }

    /// Not where the variable's users all have the same subjects, since something longer will then stand for it.
    fn is_worth_a_local(&self, subject: &Subject) -> bool {
        let lists = || subject.users.iter().map(|&user| &self.found.lists[user][..]);
        let first = &self.found.lists[subject.users[0]][..];
        if subject.count > subject.users.len() || lists().all(|list| list.len() == 1) {
            true
        } else if lists().all(|list| list.len() == first.len()) {
            lists().any(|list| list.iter().zip(first).any(|(a, b)| a.0 != b.0))
        } else {
            !lists().filter(|list| list.len() != first.len()).any(|list| {
                let (shorter, longer) = if list.len() < first.len() { (list, first) } else { (first, list) };
                longer.iter().all(|a| shorter.iter().any(|b| a.0 == b.0))
            })
        }
    }

    /// Gives each repeated expression a local, the longest first, and uses that wherever its text is an operand.
    fn whole_expressions(&mut self) -> Vec<Local<'a>> {
        let (found, arena) = (self.found, self.arena);
        let texts: Vec<_> = self.codes.iter().map(|code| rewritten(code, code.range, arena)).collect();
        let mut repeated = OrderedMap::<&str, (usize, usize)>::default();
        for (user, (code, list)) in self.codes.iter().zip(&found.lists).enumerate() {
            let is_stable = |&(index, _): &(usize, Span)| {
                found.subjects.get_index(index).is_some_and(|(text, subject)| !subject.is_written && !is_global(text))
            };
            if !list.is_empty() && list.iter().all(is_stable) && !is_one_name(code, arena) {
                repeated.entry(texts[user]).or_insert((user, 0)).1 += 1;
            }
        }
        repeated.retain(|_, &mut (_, count)| count > 1);
        repeated.sort_by_cached_key(|text, _| std::cmp::Reverse(text.encode_utf16().count()));

        // A subject that stands once in each copy of an expression, and nowhere else, needs no local of its own.
        let mut covered = FxHashMap::<&str, Vec<usize>>::default();
        for (index, subject) in found.subjects.values().enumerate().filter(|&(index, _)| self.locals[index].is_some()) {
            let text = texts[subject.users[0]];
            if repeated.get(text).is_some_and(|&(_, count)| count == subject.count)
                && subject.users.iter().all(|&user| texts[user] == text)
            {
                covered.entry(text).or_default().push(index);
            }
        }
        let mut locals = Vec::new();
        let mut names = FxHashMap::default();
        for (&text, &(user, _)) in &repeated {
            let dropped: FxHashSet<_> = covered
                .get(text)
                .into_iter()
                .flatten()
                .filter_map(|&index| Some(self.locals[index].take()?.name))
                .collect();
            dropped.iter().for_each(|name| self.names.release(name));
            let code = self.codes[user];
            let kept = arena.collect(code.cached.get().iter().copied().filter(|cached| !dropped.contains(cached.name)));
            let value = LocalValue::Whole(arena.alloc(Code { cached: kept.into(), ..*code }));
            let name = self.names.take(text);
            names.insert(text, name);
            locals.push(Local { name, place: code.place(code.range), value });
        }
        if !names.is_empty() {
            let lengths = names.keys().map(|text| text.len()).collect();
            for (code, text) in self.codes.iter().zip(texts) {
                let mut finder = Operands { code, arena, names: &names, lengths: &lengths, found: Vec::new() };
                match (names.get(text), code.word()) {
                    (Some(name), _) => finder.found.push(Cached { span: code.range, name }),
                    (None, None) => code.tree(arena).into_iter().for_each(|tree| finder.visit_expression(tree)),
                    (None, Some(_)) => {}
                }
                if !finder.found.is_empty() {
                    code.cached.set(arena.slice(&without_inner([&finder.found, code.cached.get()].concat())));
                }
            }
        }
        locals
    }
}

/// Whether `code` is one variable, or one local that stands for a member.
fn is_one_name<'a>(code: &Code<'a>, arena: Arena<'a>) -> bool {
    code.word().is_some()
        || code.tree(arena).is_some_and(|tree| {
            tree.is_identifier_reference() || code.cached.get().iter().any(|it| it.span == tree.span())
        })
}

fn without_inner(mut ranges: Vec<Cached>) -> Vec<Cached> {
    ranges.sort_by_key(|cached| (cached.span.start, std::cmp::Reverse(cached.span.end)));
    ranges.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    ranges
}

/// Of members inside members, as in `a?.b?.[c]`, the outer local wins.
///
/// Vue's `applyContentReplacements` shortens the inner one first, and then cuts the outer one at its old length. That
/// takes what follows with it. A space leaves the same program, so it goes here too. The `?` of `?.` is kept.
/// Anything else, as in `a[b][c].d`, leaves a name that does not exist, and is kept.
fn outermost<'a>(code: &Code, mut all: Vec<Cached<'a>>, options: &Options) -> Vec<Cached<'a>> {
    let mut outer = without_inner(all.clone());
    if outer.len() == all.len() {
        return outer;
    }
    all.sort_by_key(|cached| cached.span.start);
    for Cached { span, .. } in &mut outer {
        let inner = within(&all, *span).iter().filter(|other| other.span != *span);
        let excess: i64 = inner.map(|other| i64::from(other.span.size()) - other.name.len() as i64).sum();
        let rest = &code.expr.text[Span::new(span.end, code.range.end)];
        let Some((lost, rest)) = usize::try_from(excess).ok().and_then(|excess| rest.split_at_checked(excess)) else {
            continue;
        };
        let drops_guard = lost == "?" && rest.starts_with('.') && !rest.starts_with(".[") && !rest.starts_with(".(");
        let drops_guard = drops_guard && !options.corrects(&EARLY_READ, code.place(*span));
        if drops_guard || (lost.trim().is_empty() && !rest.starts_with(char::is_alphabetic)) {
            span.end += lost.len() as u32;
        }
    }
    outer
}

/// The text of `range`, with the names of locals in place of what they stand for.
fn rewritten<'a>(code: &Code<'a>, range: Span, arena: Arena<'a>) -> &'a str {
    let (mut text, mut copied) = (String::new(), range.start);
    for cached in within(code.cached.get(), range) {
        text.extend([&code.expr.text[Span::new(copied, cached.span.start)], cached.name]);
        copied = cached.span.end.min(range.end);
    }
    let rest = &code.expr.text[Span::new(copied, range.end)];
    if text.is_empty() { rest } else { arena.concat([&text, rest]) }
}

/// Those of `cached`, which is sorted, that start in `range`.
fn within<'c, 'a>(cached: &'c [Cached<'a>], range: Span) -> &'c [Cached<'a>] {
    let rest = &cached[cached.partition_point(|it| it.span.start < range.start)..];
    &rest[..rest.partition_point(|it| it.span.start < range.end)]
}

/// Finds the outermost operands whose text has a local.
struct Operands<'o, 'a> {
    code: &'o Code<'a>,
    arena: Arena<'a>,
    names: &'o FxHashMap<&'a str, &'a str>,
    /// The lengths of those texts, which rule most operands out without spelling them.
    lengths: &'o FxHashSet<usize>,
    found: Vec<Cached<'a>>,
}

impl<'a> VisitJs<'a> for Operands<'_, 'a> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        let (span, cached) = (it.span(), self.code.cached.get());
        let around = cached[cached.partition_point(|local| local.span.end <= span.start)..].first();
        if around.is_some_and(|local| local.span.contains_inclusive(span)) {
            return;
        }
        let spans = within(cached, span).iter();
        let length = spans.fold(span.size() as usize, |length, it| {
            (length + it.name.len()) - (it.span.end.min(span.end) - it.span.start) as usize
        });
        let is_candidate = self.lengths.contains(&length) && !matches!(it, Expression::ParenthesizedExpression(_));
        // The `a?.b` of `a?.b.c` cannot be taken out of its chain, and Vue makes sure by leaving every `?.` alone.
        let text = is_candidate.then(|| rewritten(self.code, span, self.arena)).filter(|text| !text.contains("?."));
        match text.and_then(|text| self.names.get(text)) {
            Some(name) => self.found.push(Cached { span, name }),
            None => walk_js::walk_expression(self, it),
        }
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}
