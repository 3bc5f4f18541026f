//! Puts the scope attribute into the selectors of one rule.
//!
//! ```text
//! .a .b:hover       .a .b[data-v-1]:hover
//! .a :deep(.b)  ->  .a[data-v-1] .b
//! :slotted(.a)      .a[data-v-1-s]
//! :global(.a)       .a
//! ```

use vuelo_source::{Diagnostic, Span, span_in};

use crate::selector::{Kind, Part, Selector};
use crate::{pitfalls, syntax_error};

/// How many parts the copies of one selector may add up to, where a list with `:deep()` is split.
const MAX_SPLIT_PARTS: usize = 1 << 20;

/// The attribute selectors of a component.
pub struct Attributes {
    pub own: String,
    pub slotted: String,
}

/// The state that the selectors of a rule share.
pub struct RuleScope<'a> {
    css: &'a str,
    attributes: &'a Attributes,
    /// Where the rule's selectors are.
    span: Span,
    has_nested_rules: bool,
    /// A selector has `:deep()`, so the rules nested in this one are not scoped.
    pub is_deep: bool,
    /// The attribute was left to the nested rules, so the rule's own declarations need an `&` rule to carry it.
    pub needs_wrapper: bool,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy)]
struct Context {
    /// Something further out already carries the attribute.
    is_deep: bool,
    is_slotted: bool,
    /// The selector is a product of a split. In `:is(.a, :deep(.b)):is(.c, :deep(.d)) .e`, Vue's
    /// `splitSelectorForNestedDeep` meets the second list in a copy that has no parent to be replaced in, and leaves it.
    is_copy: bool,
}

/// Where the attribute goes.
#[derive(Default)]
struct Placement {
    /// The part to put it after. Without one, it goes first.
    anchor: Option<usize>,
    is_wanted: bool,
    /// The arguments of a pseudo-class had `:deep()`, and have been scoped.
    is_settled: bool,
}

type Replacement<'a> = Option<Vec<Selector<'a>>>;

impl<'a> RuleScope<'a> {
    pub fn new(css: &'a str, attributes: &'a Attributes, span: Span, has_nested_rules: bool) -> Self {
        Self { css, attributes, span, has_nested_rules, is_deep: false, needs_wrapper: false, warnings: Vec::new() }
    }

    /// `is_deep` says that an enclosing rule has `:deep()`.
    pub fn apply(&mut self, list: Vec<Selector<'a>>, is_deep: bool) -> Result<Vec<Selector<'a>>, Diagnostic> {
        let mut scoped = Vec::with_capacity(list.len());
        for mut selector in list {
            match self.rewrite(&mut selector, Context { is_deep, is_slotted: false, is_copy: false })? {
                Some(replacement) => scoped.extend(replacement),
                None => scoped.push(selector),
            }
        }
        Ok(scoped)
    }

    /// In `:is(:is(.a, :deep(.b)) .c, .d)`, Vue's `rewriteSelector` counts the arguments before it starts, and so visits
    /// a product of the split again in place of `.d`.
    fn rewrite_arguments(&mut self, arguments: &mut Vec<Selector<'a>>, context: Context) -> Result<(), Diagnostic> {
        for index in 0..arguments.len() {
            if let Some(replacement) = self.rewrite(&mut arguments[index], Context { is_copy: false, ..context })? {
                arguments.splice(index..=index, replacement);
            }
        }
        Ok(())
    }

    fn rewrite(&mut self, selector: &mut Selector<'a>, context: Context) -> Result<Replacement<'a>, Diagnostic> {
        if selector.is_empty() {
            return Ok(None);
        }
        let mut place = Placement { is_wanted: !context.is_deep, ..Placement::default() };
        let mut replacement = None;
        if let [first, combinator, ..] = &selector[..]
            && (first.kind, combinator.kind) == (Kind::Universal, Kind::Combinator)
            && combinator.text.len() == 1
        {
            self.warnings.push(pitfalls::leading_universal(self.place(first), combinator.text));
        }
        drop_leading_universal(selector);
        for index in 0..selector.len() {
            let is_last = index + 1 == selector.len();
            let is_alone = selector.len() == 1;
            let part = &mut selector[index];
            match (part.kind, part.text) {
                (Kind::Combinator, text) if text == ">>>" || text.eq_ignore_ascii_case("/deep/") => {
                    self.deprecate(text);
                    *part = Part::new(Kind::Descendant, " ");
                    break;
                }
                (Kind::Pseudo, ":deep" | "::v-deep") => {
                    self.unwrap_deep(selector, index);
                    break;
                }
                (Kind::Pseudo, ":slotted" | "::v-slotted") => {
                    let mut inner = vec![self.argument(part)?];
                    self.rewrite_arguments(&mut inner, Context { is_slotted: true, ..context })?;
                    selector.splice(index..=index, inner.swap_remove(0));
                    place.is_wanted = false;
                    break;
                }
                // Vue's `rewriteSelector` makes `.b` of `.a :global(.b) .c`.
                (Kind::Pseudo, ":global" | "::v-global") => {
                    if !is_alone {
                        self.warnings.push(pitfalls::global_with_neighbours(self.place(part), part.text));
                    }
                    replacement = Some(vec![self.argument(part)?]);
                    break;
                }
                (Kind::Pseudo, ":is" | ":where" | ":has" | ":not") if has_deep(part) => {
                    let is_mixed = part.arguments.iter().any(|branch| !branch.iter().any(has_deep));
                    if is_mixed && !context.is_deep && place.anchor.is_none() && !is_last {
                        match part.text {
                            // `:not(.a, :deep(.b)) .c` cannot be split, and `rewriteSelector` leaves its `:deep` in.
                            ":not" => continue,
                            _ if context.is_copy => return Ok(None),
                            _ => return self.split(selector, index, context).map(Some),
                        }
                    }
                    let is_deep = context.is_deep || place.anchor.is_some();
                    self.rewrite_arguments(&mut part.arguments, Context { is_deep, ..context })?;
                    place.is_wanted &= place.anchor.is_some();
                    place.anchor.get_or_insert(index);
                    place.is_settled = true;
                }
                _ if place.is_settled => {}
                (Kind::Simple, _) => place.anchor = Some(index),
                (Kind::Universal, _) | (Kind::Pseudo, ":is" | ":where") => _ = place.anchor.get_or_insert(index),
                _ => {}
            }
        }
        self.insert_attribute(selector, place, context)?;
        Ok(replacement)
    }

    fn insert_attribute(
        &mut self,
        selector: &mut Selector<'a>,
        mut place: Placement,
        context: Context,
    ) -> Result<(), Diagnostic> {
        // In `.a, :deep(.b), .c { .d {} }` only `.c` gets it, since `rewriteSelector` reads a flag that the rule's
        // selectors set as it goes through them.
        if self.has_nested_rules {
            self.needs_wrapper |= !self.is_deep;
            place.is_wanted = self.is_deep;
        }
        if let Some(index) = place.anchor {
            let anchor = &mut selector[index];
            if anchor.kind == Kind::Pseudo && !place.is_settled {
                self.rewrite_arguments(&mut anchor.arguments, context)?;
                place.is_wanted = false;
            }
            anchor.space_after = "";
        } else if let Some(first) = selector.first_mut() {
            first.space_before = "";
        }
        if place.is_wanted {
            let attribute = if context.is_slotted { &self.attributes.slotted } else { &self.attributes.own };
            selector.insert(place.anchor.map_or(0, |index| index + 1), Part::new(Kind::Simple, attribute));
        }
        Ok(())
    }

    fn unwrap_deep(&mut self, selector: &mut Selector<'a>, index: usize) {
        self.is_deep = true;
        self.check_arguments(&selector[index]);
        let follows_space = selector[..index].last().is_some_and(|previous| previous.kind == Kind::Descendant);
        let Part { text, arguments, .. } = selector.remove(index);
        if let Some(inner) = arguments.into_iter().next() {
            let space = (!follows_space).then(|| Part::new(Kind::Descendant, " "));
            selector.splice(index..index, space.into_iter().chain(inner));
        } else {
            self.deprecate(text);
            if follows_space {
                selector.remove(index - 1);
            }
        }
    }

    /// `:is(.a, :deep(.b)) .c` needs the attribute in a different place for each branch, so each gets its own selector.
    fn split(
        &mut self,
        selector: &mut Selector<'a>,
        at: usize,
        context: Context,
    ) -> Result<Vec<Selector<'a>>, Diagnostic> {
        let branches = std::mem::take(&mut selector[at].arguments);
        if branches.len().saturating_mul(count_parts(selector)) > MAX_SPLIT_PARTS {
            return Err(Diagnostic::new(
                "selector-too-large",
                self.span,
                "This selector has too many branches to scope.",
            )
            .with_hint("Give the branches with :deep() a rule of their own."));
        }
        let mut copies = Vec::with_capacity(branches.len());
        for mut branch in branches {
            let mut copy = selector.clone();
            if !copies.is_empty() {
                copy[0].space_before = " ";
            }
            if let Some(first) = branch.first_mut() {
                first.space_before = "";
            }
            copy[at].arguments.push(branch);
            self.rewrite(&mut copy, Context { is_copy: true, ..context })?;
            copies.push(copy);
        }
        Ok(copies)
    }

    fn place(&self, part: &Part) -> Span {
        span_in(self.css, part.text).unwrap_or(self.span)
    }

    fn check_arguments(&mut self, pseudo: &Part) {
        if pseudo.arguments.iter().skip(1).flatten().any(|part| !part.text.trim().is_empty()) {
            self.warnings.push(pitfalls::dropped_arguments(self.place(pseudo), pseudo.text));
        }
    }

    /// The first argument. Of `:slotted(.a, .b)`, Vue's `rewriteSelector` reads no other.
    fn argument(&mut self, pseudo: &Part<'a>) -> Result<Selector<'a>, Diagnostic> {
        self.check_arguments(pseudo);
        pseudo.arguments.first().cloned().ok_or_else(|| {
            syntax_error(self.span, format!("In a scoped style, `{}` needs a selector in parentheses.", pseudo.text))
                .with_hint(format!("Write {}(.name).", pseudo.text))
        })
    }

    #[cold]
    fn deprecate(&mut self, combinator: &str) {
        let warning =
            Diagnostic::new("deprecated-deep", self.span, format!("The `{combinator}` combinator is deprecated."));
        self.warnings.push(warning.with_hint("Put what follows it in :deep(), as in `.a :deep(.b)`."));
    }
}

/// The attribute takes the place of a leading `*`. Vue's `rewriteSelector` drops it even from `* + *`.
fn drop_leading_universal(selector: &mut Selector) {
    let mut dropped = 0;
    while selector.get(dropped).is_some_and(|part| part.kind == Kind::Universal) {
        dropped += 1 + usize::from(selector.get(dropped + 1).is_some_and(|next| next.kind == Kind::Descendant));
    }
    selector.drain(..dropped);
}

/// Whether `list` has selectors with `:deep()`, and others that ask to be scoped.
pub fn mixes_deep_and_plain(list: &[Selector]) -> bool {
    let is_global = |part: &Part| matches!(part.text, ":global" | "::v-global");
    list.len() > 1
        && list.iter().flatten().any(has_deep)
        && list.iter().any(|selector| !selector.iter().any(|part| has_deep(part) || is_global(part)))
}

fn has_deep(part: &Part) -> bool {
    matches!(part.text, ":deep" | "::v-deep") || part.arguments.iter().flatten().any(has_deep)
}

fn count_parts(selector: &Selector) -> usize {
    selector.iter().map(|part| 1 + part.arguments.iter().map(count_parts).sum::<usize>()).sum()
}
