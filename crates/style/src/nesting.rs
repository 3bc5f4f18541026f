//! Decides how the selectors of a rule scope what is nested in it.
//!
//! Vue's `rewriteSelector` keeps one flag for the whole rule, which only `:deep()` sets. So a list that needs several
//! ways becomes several rules:
//!
//! ```text
//! .a, :deep(.b) { .c {} }   ->   .a { .c[data-v-1] {} }  [data-v-1] .b { .c {} }
//! ```

use crate::corrections::{MIXED_LIST, NESTED_SCOPE};
use crate::keyframes::is_keyframes;
use crate::lexer::without_comments;
use crate::outline::{Item, Statement, siblings};
use crate::selector::{self, Kind, Part, Selector};
use crate::site::Site;
use crate::{global, lists};

/// Whose elements a selector styles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The component's.
    Own,
    /// A child's, or slot content. Nested rules get no attribute.
    Deep,
    /// Anyone's. Nested rules get the attribute, unless they style `&` itself.
    Global,
}

/// Selectors that are printed as one rule.
pub struct Group<'a> {
    pub list: Vec<Selector<'a>>,
    pub reach: Reach,
    /// The selectors keep the attribute, where Vue would leave it to the nested rules and an `&` rule.
    pub keeps_attribute: bool,
}

impl<'a> Group<'a> {
    pub fn as_in_vue(list: Vec<Selector<'a>>) -> Self {
        Self { list, reach: Reach::Own, keeps_attribute: false }
    }
}

/// Sorts `list`, the selectors of a rule that holds `inside`. `in_global` says that its parent's reach is global.
pub fn groups<'a>(mut list: Vec<Selector<'a>>, inside: &[Item], in_global: bool, site: Site) -> Vec<Group<'a>> {
    if !has_rules_below(inside, site.css) {
        return vec![Group::as_in_vue(list)];
    }
    if list.iter().any(starts_with_mixed_branches) && site.corrects(&MIXED_LIST) {
        list = list.into_iter().flat_map(split_branches).collect();
    }
    let reaches: Vec<_> = list.iter().map(|selector| reach_of(selector, in_global)).collect();
    let reach = reaches[0];
    if reaches.iter().all(|other| *other == reach) {
        let is_wrong = match reach {
            Reach::Own => false,
            Reach::Deep => list.iter().flatten().any(|part| part.is_slotted() || part.is_deep_combinator()),
            // The nested rules cannot carry the attribute for the `.a` of `.a :global(.b)`.
            Reach::Global => {
                wraps_declarations(inside) || list.iter().any(|selector| global::with_neighbours(selector).is_some())
            }
        };
        let keeps_attribute = is_wrong && site.corrects(&NESTED_SCOPE);
        let reach = if reach == Reach::Deep && !keeps_attribute { Reach::Own } else { reach };
        return vec![Group { list, reach, keeps_attribute }];
    }
    if is_right_in_vue(&list, &reaches, inside, site.css) || !site.corrects(&MIXED_LIST) {
        return vec![Group::as_in_vue(list)];
    }
    let mut groups: Vec<Group> = Vec::new();
    for (mut selector, reach) in list.into_iter().zip(reaches) {
        if let Some(group) = groups.iter_mut().find(|group| group.reach == reach) {
            group.list.push(selector);
        } else {
            selector::trim_ends(&mut selector);
            groups.push(Group { list: vec![selector], reach, keeps_attribute: reach != Reach::Own });
        }
    }
    groups
}

fn reach_of(selector: &Selector, in_global: bool) -> Reach {
    let is_deep = |part: &Part| part.is_slotted() || part.is_deep_combinator() || !part.is_global() && part.has_deep();
    if selector.iter().any(is_deep) {
        Reach::Deep
    } else if global::is_subject(selector) || in_global && styles_parent(selector) {
        Reach::Global
    } else {
        Reach::Own
    }
}

/// Whether the subject is `&` with nothing but pseudo-classes, as in `&:hover` or `.dark &`.
pub fn styles_parent(selector: &Selector) -> bool {
    let subject = selector.rsplit(Part::is_combinator).next().unwrap_or_default();
    matches!(subject, [first, rest @ ..] if first.text == "&" && rest.iter().all(|part| part.kind == Kind::Pseudo))
}

/// Whether one way of scoping happens to suit all of a mixed list.
fn is_right_in_vue(list: &[Selector], reaches: &[Reach], inside: &[Item], css: &str) -> bool {
    let all_nested = |test: fn(&Selector) -> bool| {
        let mut texts = inside.iter().filter(|item| is_rule(item)).map(|item| without_comments(&css[item.content]));
        texts.all(|text| selector::parse(&text).is_ok_and(|list| list.iter().all(test)))
    };
    if !reaches.contains(&Reach::Deep) {
        return !wraps_declarations(inside) && all_nested(|selector| !styles_parent(selector));
    }
    // In `:deep(.a), .b { &:hover {} }`, `.b` gets the attribute because it comes second.
    list[0].iter().any(Part::is_deep)
        && !list.iter().flatten().any(Part::is_slotted)
        && all_nested(|selector| {
            selector.first().is_some_and(|first| first.text.starts_with('&'))
                && !selector.iter().any(Part::is_combinator)
        })
}

/// `:is(.a, :deep(.b))`
fn starts_with_mixed_branches(selector: &Selector) -> bool {
    selector.first().is_some_and(|first| {
        matches!(first.text, ":is" | ":where")
            && first.has_deep()
            && first.arguments.iter().any(|branch| !branch.iter().any(Part::has_deep))
    })
}

/// Gives the plain branches one copy of the selector, and those with `:deep()` another.
fn split_branches(mut selector: Selector) -> Vec<Selector> {
    if !starts_with_mixed_branches(&selector) {
        return vec![selector];
    }
    let branches = std::mem::take(&mut selector[0].arguments);
    let (deep, plain) = branches.into_iter().partition(|branch| branch.iter().any(Part::has_deep));
    let with_branches = |branches: Vec<_>| {
        let mut copy = lists::with_branch(&selector, 0, &branches[0], false);
        copy[0].arguments.extend(branches.into_iter().skip(1));
        copy
    };
    vec![with_branches(plain), with_branches(deep)]
}

fn is_rule(item: &Item) -> bool {
    item.statement == Statement::Rule
}

/// Also looks into at-rules, apart from keyframes.
fn has_rules_below(inside: &[Item], css: &str) -> bool {
    siblings(inside).any(|(child, below)| is_rule(child) || !is_keyframes(css, child) && has_rules_below(below, css))
}

pub fn has_nested_rules(inside: &[Item]) -> bool {
    siblings(inside).any(|(child, _)| is_rule(child))
}

/// Whether Vue moves declarations of the rule that holds `inside` into an `&` rule.
fn wraps_declarations(inside: &[Item]) -> bool {
    has_nested_rules(inside) && has_declarations(inside)
}

fn has_declarations(inside: &[Item]) -> bool {
    siblings(inside)
        .any(|(child, below)| child.statement == Statement::Declaration || !is_rule(child) && has_declarations(below))
}
