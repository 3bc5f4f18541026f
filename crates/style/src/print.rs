//! Copies a stylesheet from its outline, with the changes that each statement needs.

use std::borrow::Cow;

use vuelo_source::{Diagnostic, Span, Writer};

use crate::keyframes::{Keyframes, is_keyframes};
use crate::lexer::without_comments;
use crate::outline::{Item, Statement, siblings};
use crate::scope::{Attributes, RuleScope, mixes_deep_and_plain};
use crate::{Compiled, Options, pitfalls, selector, variables};

pub fn print(css: &str, items: &[Item], options: &Options) -> Result<Compiled, Diagnostic> {
    let id = options.id;
    let attributes = Attributes { own: format!("[data-v-{id}]"), slotted: format!("[data-v-{id}-s]") };
    let mut printer = Printer {
        css,
        options,
        attributes: &attributes,
        keyframes: Keyframes::find(css, if options.scoped { items } else { &[] }, id),
        has_bindings: variables::mentions_binding(css),
        out: Writer::new(css, options.source_map),
        warnings: Vec::new(),
    };
    printer.out.reserve(css.len() + css.len() / 4);
    let mut end = 0;
    for (item, inside) in siblings(items) {
        // The map that such a comment names is of the input.
        if !css[item.span].starts_with("/*# sourceMappingURL=") {
            printer.item(item, inside, Context::default())?;
        }
        end = item.span.end;
    }
    printer.copy(end, css.len() as u32);
    Ok(Compiled { printed: printer.out.finish(), warnings: printer.warnings })
}

/// What a statement needs to know of the blocks around it.
#[derive(Clone, Copy, Default)]
struct Context {
    is_deep: bool,
    /// The parent is `@keyframes`, so selectors are offsets.
    in_keyframes: bool,
    /// The parent is a rule whose declarations moved into an `&` rule. Those of its at-rules move likewise.
    in_wrapped_rule: bool,
}

struct Printer<'a> {
    css: &'a str,
    options: &'a Options<'a>,
    attributes: &'a Attributes,
    keyframes: Keyframes<'a>,
    has_bindings: bool,
    out: Writer<'a>,
    warnings: Vec<Diagnostic>,
}

impl Printer<'_> {
    fn copy(&mut self, start: u32, end: u32) {
        self.out.copy(&self.css[Span::new(start, end)]);
    }

    fn trimmed_gap(&mut self, start: u32, end: u32) {
        if self.options.trim && start < end { self.out.push("\n") } else { self.copy(start, end) }
    }

    fn item(&mut self, item: &Item, inside: &[Item], context: Context) -> Result<(), Diagnostic> {
        if is_leaf(item) {
            self.leaf(item);
            return Ok(());
        }
        self.trimmed_gap(item.gap, item.span.start);
        self.copy(item.span.start, item.content.start);
        let in_keyframes = is_keyframes(self.css, item);
        let mut inner = Context { is_deep: context.is_deep, in_keyframes, in_wrapped_rule: false };
        let mut wraps = context.in_wrapped_rule && item.statement == Statement::AtRule;
        if item.statement == Statement::Rule && self.options.scoped && !context.in_keyframes {
            self.selectors(item.content, inside, &mut inner)?;
            wraps = inner.in_wrapped_rule;
        } else {
            self.copy(item.content.start, item.content.end);
            if in_keyframes && self.keyframes.renames(&without_comments(&self.css[item.content])) {
                self.out.push(&self.keyframes.suffix);
                if self.css[item.content].starts_with(['"', '\'']) {
                    self.warnings.push(pitfalls::quoted_keyframes(item.content));
                }
            }
        }
        let Some(block) = item.block else {
            self.copy(item.content.end, item.span.end);
            return Ok(());
        };
        self.copy(item.content.end, block.start);
        if wraps {
            self.wrapper(item, inside, inner);
        }
        let mut end = block.start;
        for (child, descendants) in siblings(inside) {
            if !(wraps && is_leaf(child)) {
                self.item(child, descendants, inner)?;
            }
            end = child.span.end;
        }
        self.trimmed_gap(end, block.end);
        self.copy(block.end, item.span.end);
        Ok(())
    }

    fn selectors(&mut self, span: Span, inside: &[Item], inner: &mut Context) -> Result<(), Diagnostic> {
        let text = without_comments(&self.css[span]);
        let list = selector::parse(&text).map_err(|error| match text {
            Cow::Borrowed(_) => error.shifted(span.start),
            Cow::Owned(_) => Diagnostic { span, ..error },
        })?;
        let has_nested_rules = siblings(inside).any(|(child, _)| child.statement == Statement::Rule);
        if !inner.is_deep
            && mixes_deep_and_plain(&list)
            && let Some(nested) = inside.iter().find(|item| item.statement == Statement::Rule)
        {
            self.warnings.push(pitfalls::nested_under_mixed_list(nested.content));
        }
        let mut scope = RuleScope::new(self.css, self.attributes, span, has_nested_rules);
        self.out.mark(span.start);
        selector::print(&scope.apply(list, inner.is_deep)?, &mut self.out);
        inner.is_deep |= scope.is_deep;
        inner.in_wrapped_rule = scope.needs_wrapper;
        self.warnings.append(&mut scope.warnings);
        Ok(())
    }

    /// Gathers the declarations and comments of a block in a leading `&` rule.
    fn wrapper(&mut self, parent: &Item, inside: &[Item], context: Context) {
        let mut leaves = siblings(inside).map(|(child, _)| child).filter(|child| is_leaf(child)).peekable();
        if leaves.peek().is_none() {
            return;
        }
        let attribute = if context.is_deep || context.in_keyframes { "" } else { &self.attributes.own };
        self.out.push("\n");
        self.out.mark(parent.span.start);
        self.out.push_all(["&", attribute, " {"]);
        for leaf in leaves {
            self.leaf(leaf);
        }
        self.out.push("\n}");
    }

    fn leaf(&mut self, item: &Item) {
        let Some(value) = self.new_value(item) else { return self.copy(item.gap, item.span.end) };
        self.copy(item.gap, item.content.start);
        self.out.mark(item.content.start);
        self.out.push(&value);
        self.copy(item.content.end, item.span.end);
    }

    fn new_value(&mut self, item: &Item) -> Option<String> {
        if item.statement != Statement::Declaration {
            return None;
        }
        let (property, raw) = (&self.css[item.name], &self.css[item.content]);
        let is_animation = self.keyframes.may_be_named_in(property);
        if !(is_animation || self.has_bindings && variables::mentions_binding(raw)) {
            return None;
        }
        let old = without_comments(raw);
        let mut value = variables::rewrite(&old, self.options.id, self.options.is_production);
        if is_animation {
            if self.keyframes.is_quoted_in(&value) {
                self.warnings.push(pitfalls::quoted_animation(item.content));
            }
            value = self.keyframes.rewrite(property, &value);
        }
        (value != old).then_some(value)
    }
}

fn is_leaf(item: &Item) -> bool {
    matches!(item.statement, Statement::Comment | Statement::Declaration)
}
