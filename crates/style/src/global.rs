//! `:global()` as one part of a longer selector, of which Vue's `rewriteSelector` keeps nothing else. The attribute goes
//! to what stands outside it.
//!
//! ```text
//! :global(.dark) .a        .dark .a[data-v-1]
//! .a :global(.b)      ->   .a[data-v-1] .b
//! :global(.a):hover        .a:hover
//! ```

use crate::selector::{Kind, Part, Selector, trim_ends};

/// The `:global()` that Vue would put in the place of all of `selector`.
pub fn with_neighbours<'s, 'a>(selector: &'s Selector<'a>) -> Option<&'s Part<'a>> {
    let first = selector.iter().find(|part| part.is_vue_syntax())?;
    (selector.len() > 1 && is_complete(first)).then_some(first)
}

fn is_complete(part: &Part) -> bool {
    part.is_global() && !part.arguments.is_empty()
}

/// Replaces each `:global()` by parts that cannot take the attribute. Returns whether another part can.
pub fn unwrap(selector: &mut Selector) -> bool {
    let end = selector.iter().position(|part| part.is_vue_syntax() && !is_complete(part)).unwrap_or(selector.len());
    let mut parts = Vec::with_capacity(selector.len());
    let (mut has_anchor, mut vacancy) = (false, None);
    for compound in selector[..end].split_inclusive(Part::is_combinator) {
        let is_outside = is_outside(compound);
        if !is_outside {
            has_anchor |= compound.iter().any(Part::can_anchor);
            vacancy.get_or_insert(parts.len());
        }
        for part in compound {
            match part {
                _ if part.is_global() => append_argument(&mut parts, part),
                _ if is_outside && part.can_anchor() => parts.push(Part { kind: Kind::Global, ..part.clone() }),
                _ => parts.push(part.clone()),
            }
        }
    }
    // In `:global(.a) :deep(.b)`, the component's element stands between the two.
    if end < selector.len() && selector[..end].last().is_some_and(Part::is_combinator) {
        vacancy.get_or_insert(parts.len());
    }
    if let Some(index) = vacancy.filter(|_| !has_anchor) {
        parts.insert(index, Part::new(Kind::Simple, ""));
    }
    selector.splice(..end, parts);
    vacancy.is_some()
}

/// Whether the elements that `selector` styles need not be the component's.
pub fn is_subject(selector: &Selector) -> bool {
    selector.iter().any(Part::is_global) && selector.rsplit(Part::is_combinator).next().is_some_and(is_outside)
}

fn is_outside(compound: &[Part]) -> bool {
    compound.iter().any(is_page) || compound.iter().any(Part::is_global) && !compound.iter().any(Part::can_anchor)
}

/// No component renders `html` or `body`, so with the attribute `body :global(.a)` would match nothing.
fn is_page(part: &Part) -> bool {
    if part.is_global() {
        let subject = part.arguments.first().and_then(|inner| inner.rsplit(Part::is_combinator).next());
        return subject.is_some_and(|compound| compound.iter().any(is_page));
    }
    let name = part.text.split(['.', '#', '[']).next().unwrap_or_default();
    ["html", "body", ":root"].iter().any(|page| name.eq_ignore_ascii_case(page))
}

fn append_argument<'a>(parts: &mut Selector<'a>, pseudo: &Part<'a>) {
    let start = parts.len();
    append_in_place(parts, pseudo, pseudo.arguments[0].clone());
    parts[start..].iter_mut().filter(|part| !part.is_combinator()).for_each(|part| part.kind = Kind::Global);
}

/// Adds `inner` to `parts`, where `pseudo` stood.
pub fn append_in_place<'a>(parts: &mut Selector<'a>, pseudo: &Part<'a>, mut inner: Selector<'a>) {
    trim_ends(&mut inner);
    // `.a:global(p)` must not become `.ap`.
    let starts_with_tag = |first: &Part| !first.is_combinator() && !first.text.starts_with(['.', '#', '[', ':', '&']);
    if parts.last().is_some_and(|last| !last.is_combinator()) && inner.first().is_some_and(starts_with_tag) {
        inner = vec![Part { arguments: vec![inner], ..Part::new(Kind::Global, ":is") }];
    }
    if let Some(first) = inner.first_mut() {
        first.space_before = pseudo.space_before;
    }
    parts.append(&mut inner);
}
