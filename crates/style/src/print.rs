//! Copies a stylesheet from its outline, with the changes that each statement needs.

use std::borrow::Cow;

use vuelo_source::{Diagnostic, Span, Writer};

use crate::corrections::{KEYFRAMES_NAME, NESTED_AT_RULES};
use crate::keyframes::{Keyframes, is_keyframes, is_lowercase};
use crate::lexer::without_comments;
use crate::nesting::{self, Group, Reach};
use crate::outline::{Item, Statement, siblings};
use crate::scope::{Attributes, RuleScope};
use crate::site::Site;
use crate::{Compiled, MAX_COPIES, Options, lists, selector, variables};

/// The at-rules whose declarations describe something other than the enclosing rule's elements.
const WITH_DESCRIPTORS: [&str; 7] =
    ["counter-style", "font-face", "font-palette-values", "page", "position-try", "property", "view-transition"];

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
    /// The nearest rule styles anyone's elements.
    in_global: bool,
    /// The nearest rule's declarations moved into an `&` rule, and this many at-rules lie between.
    below_wrapped_rule: Option<u32>,
    /// How many more times than once the splits of the rules around it write it.
    repeats: usize,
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

impl<'a> Printer<'a> {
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
        if item.statement == Statement::Rule && self.options.scoped && !context.in_keyframes {
            return self.scoped_rule(item, inside, context);
        }
        let in_keyframes = self.prelude(item);
        let depth = context.below_wrapped_rule.filter(|_| item.statement == Statement::AtRule);
        // Vue's `rewriteSelector` wraps the declarations of a rule's own at-rules, and of none inside those.
        let wraps = depth.is_some_and(|depth| depth == 0 || !context.is_deep && self.corrects_leak(item, inside));
        let inner = Context { in_keyframes, below_wrapped_rule: depth.map(|depth| depth + 1), ..context };
        self.block(item, inside, inner, wraps)
    }

    /// Writes what is not scoped before a block. Returns whether that block holds keyframes.
    fn prelude(&mut self, item: &Item) -> bool {
        let Span { start, end, .. } = item.content;
        if !self.options.scoped || !is_keyframes(self.css, item) {
            self.copy(start, end);
            return false;
        }
        let (prelude, is_seen_by_vue) = (&self.css[item.content], is_lowercase(&self.css[item.name]));
        let is_renamed = is_seen_by_vue && self.keyframes.renames(&without_comments(prelude));
        let suffix = if is_renamed { &*self.keyframes.suffix } else { "" };
        match self.keyframes.correct(prelude, &[prelude, suffix].concat()) {
            Some(renamed) if self.options.corrections.make(&KEYFRAMES_NAME, item.content) => {
                self.out.mark(start);
                self.out.push(&renamed);
                true
            }
            _ => {
                self.out.copy(prelude);
                self.out.push(suffix);
                is_seen_by_vue
            }
        }
    }

    fn corrects_leak(&self, at_rule: &Item, inside: &[Item]) -> bool {
        siblings(inside).any(|(child, _)| child.statement == Statement::Declaration)
            && !WITH_DESCRIPTORS.iter().any(|name| self.css[at_rule.name].eq_ignore_ascii_case(name))
            && self.options.corrections.make(&NESTED_AT_RULES, at_rule.name)
    }

    /// Writes all that follows the selectors or the prelude.
    fn block(&mut self, item: &Item, inside: &[Item], inner: Context, wraps: bool) -> Result<(), Diagnostic> {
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

    fn scoped_rule(&mut self, item: &Item, inside: &[Item], context: Context) -> Result<(), Diagnostic> {
        let span = item.content;
        let text = without_comments(&self.css[span]);
        let mut list = selector::parse(&text).map_err(|error| match text {
            Cow::Borrowed(_) => error.shifted(span.start),
            Cow::Owned(_) => Diagnostic { span, ..error },
        })?;
        if !context.in_global && !selector::has_vue_syntax(&list) {
            return self.group(item, inside, Group::as_in_vue(list), context, false);
        }
        let site = self.site(item);
        lists::expand(&mut list, site)?;
        let groups = if context.is_deep {
            vec![Group::as_in_vue(list)]
        } else {
            nesting::groups(list, inside, context.in_global, site)
        };
        let copies = (context.repeats + 1) * groups.len();
        if copies > MAX_COPIES {
            return Err(site.too_large());
        }
        for (index, group) in groups.into_iter().enumerate() {
            self.out.push(if index > 0 { "\n" } else { "" });
            // A stray semicolon after the block would spoil the selector of the next copy.
            let end = item.block.filter(|_| copies > context.repeats + 1).map_or(item.span.end, |block| block.end + 1);
            let item = Item { span: Span::new(item.span.start, end), ..*item };
            self.group(&item, inside, group, Context { repeats: copies - 1, ..context }, true)?;
        }
        Ok(())
    }

    fn site(&self, rule: &Item) -> Site<'a> {
        Site { css: self.css, span: rule.content, corrections: self.options.corrections }
    }

    /// Writes `item` with the selectors of `group`.
    fn group(
        &mut self,
        item: &Item,
        inside: &[Item],
        group: Group,
        context: Context,
        has_vue_syntax: bool,
    ) -> Result<(), Diagnostic> {
        let leaves_attribute = !group.keeps_attribute && nesting::has_nested_rules(inside);
        let mut scope = RuleScope::new(self.site(item), self.attributes, leaves_attribute);
        let mut list = scope.apply(group.list, context.is_deep, context.in_global)?;
        let inner = Context {
            is_deep: context.is_deep || scope.is_deep || group.reach == Reach::Deep,
            in_global: group.reach == Reach::Global,
            below_wrapped_rule: scope.needs_wrapper.then_some(0),
            ..context
        };
        if has_vue_syntax && selector::has_vue_syntax(&list) {
            list.iter_mut().try_for_each(|selector| scope.unwrap_leftovers(selector))?;
        }
        self.out.mark(item.content.start);
        selector::print(&list, &mut self.out);
        self.warnings.append(&mut scope.warnings);
        self.block(item, inside, inner, scope.needs_wrapper)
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
            let as_in_vue = self.keyframes.rewrite(property, &value);
            let corrected = self.keyframes.correct(&value, &as_in_vue);
            value =
                corrected.filter(|_| self.options.corrections.make(&KEYFRAMES_NAME, item.content)).unwrap_or(as_in_vue);
        }
        (value != old).then_some(value)
    }
}

fn is_leaf(item: &Item) -> bool {
    matches!(item.statement, Statement::Comment | Statement::Declaration)
}
