//! Puts the scope attribute into the selectors of one rule.
//!
//! ```text
//! .a .b:hover       .a .b[data-v-1]:hover
//! .a :deep(.b)  ->  .a[data-v-1] .b
//! :slotted(.a)      .a[data-v-1-s]
//! :global(.a)       .a
//! ```

use vuelo_source::Diagnostic;

use crate::corrections::{AROUND_GLOBAL, LEADING_UNIVERSAL, LEFTOVER_PSEUDO, NESTED_SCOPE};
use crate::selector::{Kind, Part, Selector, count_parts, is_blank};
use crate::site::Site;
use crate::{global, nesting, syntax_error};

/// How many parts the copies of one selector may add up to, where a list with `:deep()` is split.
const MAX_SPLIT_PARTS: usize = 1 << 20;

/// The attribute selectors of a component.
pub struct Attributes {
    pub own: String,
    pub slotted: String,
}

/// The state that the selectors of a rule share.
pub struct RuleScope<'a> {
    site: Site<'a>,
    attributes: &'a Attributes,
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
    pub fn new(site: Site<'a>, attributes: &'a Attributes, has_nested_rules: bool) -> Self {
        Self { site, attributes, has_nested_rules, is_deep: false, needs_wrapper: false, warnings: Vec::new() }
    }

    /// `is_deep` says that an enclosing rule has `:deep()`, and `in_global` that the parent styles anyone's elements.
    pub fn apply(
        &mut self,
        list: Vec<Selector<'a>>,
        is_deep: bool,
        in_global: bool,
    ) -> Result<Vec<Selector<'a>>, Diagnostic> {
        let mut scoped = Vec::with_capacity(list.len());
        for mut selector in list {
            let is_deep = is_deep
                || in_global
                    && !self.has_nested_rules
                    && nesting::styles_parent(&selector)
                    && self.site.corrects(&NESTED_SCOPE);
            match self.rewrite(&mut selector, Context { is_deep, is_slotted: false, is_copy: false })? {
                Some(replacement) => scoped.extend(replacement),
                None => scoped.push(selector),
            }
        }
        Ok(scoped)
    }

    /// Vue's `rewriteSelector` stops at the first of its pseudo-classes, and looks into few others. So it leaves the
    /// second in `:deep(.a) :deep(.b)`, and the one in `.a:not(:global(.b))`.
    pub fn unwrap_leftovers(&mut self, selector: &mut Selector<'a>) -> Result<(), Diagnostic> {
        self.has_nested_rules = false;
        let mut pending = std::mem::take(selector);
        pending.reverse();
        while let Some(mut part) = pending.pop() {
            let has_meaning = part.is_deep() || part.is_deep_combinator() || !part.arguments.is_empty();
            if !(part.is_vue_syntax() && has_meaning && self.site.corrects_part(&LEFTOVER_PSEUDO, &part)) {
                part.arguments.iter_mut().try_for_each(|argument| self.unwrap_leftovers(argument))?;
                selector.push(part);
                continue;
            }
            let mut inner = std::mem::take(&mut part.arguments);
            inner.truncate(1);
            if part.is_slotted() {
                self.rewrite_arguments(&mut inner, Context { is_deep: false, is_slotted: true, is_copy: false })?;
            }
            let mut inner = inner.into_iter().next().unwrap_or_default();
            self.unwrap_leftovers(&mut inner)?;
            let descends = part.is_deep_combinator() || part.is_deep() && !is_blank(&inner);
            if descends && selector.last().is_some_and(|last| !last.is_combinator()) {
                selector.push(Part::new(Kind::Descendant, " "));
            }
            global::append_in_place(selector, &part, inner);
        }
        Ok(())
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
        if global::with_neighbours(selector).is_some_and(|part| self.site.corrects_part(&AROUND_GLOBAL, part)) {
            let has_own_part = global::unwrap(selector);
            return self.rewrite_parts(selector, Context { is_deep: context.is_deep || !has_own_part, ..context });
        }
        let dropped = drop_leading_universal(selector);
        let mut replacement = self.rewrite_parts(selector, context)?;
        if let Some(universal) = dropped.first() {
            for result in replacement.as_deref_mut().unwrap_or(std::slice::from_mut(selector)) {
                let has_gap = result.first().is_none_or(|first| first.kind == Kind::Combinator);
                if has_gap && self.site.corrects_part(&LEADING_UNIVERSAL, universal) {
                    if let Some(combinator) = result.first_mut() {
                        combinator.space_before = " ";
                    }
                    result.splice(..0, dropped.iter().cloned());
                }
            }
        }
        Ok(replacement)
    }

    fn rewrite_parts(&mut self, selector: &mut Selector<'a>, context: Context) -> Result<Replacement<'a>, Diagnostic> {
        let mut place = Placement { is_wanted: !context.is_deep, ..Placement::default() };
        let mut replacement = None;
        for index in 0..selector.len() {
            let is_last = index + 1 == selector.len();
            let part = &mut selector[index];
            match (part.kind, part.text) {
                (Kind::Combinator, text) if part.is_deep_combinator() => {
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
                (Kind::Pseudo, ":global" | "::v-global") => {
                    replacement = Some(vec![self.argument(part)?]);
                    // The selector is discarded, so no correction of its attribute is to be recorded.
                    place.is_wanted = true;
                    break;
                }
                (Kind::Pseudo, ":is" | ":where" | ":has" | ":not") if part.has_deep() => {
                    let is_mixed = part.arguments.iter().any(|branch| !branch.iter().any(Part::has_deep));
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
        let is_carried = !place.is_wanted;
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
        // In `:deep(.a) { :deep(.b) { .c {} } }`, that flag also puts a second attribute before `.b`.
        if place.is_wanted && !(is_carried && self.site.corrects(&NESTED_SCOPE)) {
            let attribute = if context.is_slotted { &self.attributes.slotted } else { &self.attributes.own };
            selector.insert(place.anchor.map_or(0, |index| index + 1), Part::new(Kind::Simple, attribute));
        }
        Ok(())
    }

    fn unwrap_deep(&mut self, selector: &mut Selector<'a>, index: usize) {
        self.is_deep = true;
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
            return Err(self.site.too_large());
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

    fn argument(&self, pseudo: &Part<'a>) -> Result<Selector<'a>, Diagnostic> {
        pseudo.arguments.first().cloned().ok_or_else(|| {
            syntax_error(
                self.site.span,
                format!("In a scoped style, `{}` needs a selector in parentheses.", pseudo.text),
            )
            .with_hint(format!("Write {}(.name).", pseudo.text))
        })
    }

    #[cold]
    fn deprecate(&mut self, combinator: &str) {
        let warning =
            Diagnostic::new("deprecated-deep", self.site.span, format!("The `{combinator}` combinator is deprecated."));
        self.warnings.push(warning.with_hint("Put what follows it in :deep(), as in `.a :deep(.b)`."));
    }
}

/// The attribute takes the place of a leading `*`. Vue's `rewriteSelector` drops it even from `* + *`.
fn drop_leading_universal<'a>(selector: &mut Selector<'a>) -> Selector<'a> {
    let mut dropped = 0;
    while selector.get(dropped).is_some_and(|part| part.kind == Kind::Universal) {
        dropped += 1 + usize::from(selector.get(dropped + 1).is_some_and(|next| next.kind == Kind::Descendant));
    }
    selector.drain(..dropped).collect()
}
