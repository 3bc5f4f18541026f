//! Gives each selector of a list in `:deep()`, `:slotted()` or `:global()` a pseudo-class of its own, since Vue's
//! `rewriteSelector` reads only the first.
//!
//! ```text
//! .a :deep(.b, .c) .d   ->   .a :deep(.b) .d, .a :deep(.c) .d
//! ```

use vuelo_source::Diagnostic;

use crate::MAX_COPIES;
use crate::corrections::SELECTOR_LIST;
use crate::selector::{Selector, count_parts, is_blank, trim_ends};
use crate::site::Site;

pub fn expand(list: &mut Vec<Selector>, site: Site) -> Result<(), Diagnostic> {
    let mut budget = list.iter().map(count_parts).sum::<usize>() * MAX_COPIES;
    expand_within(list, site, &mut budget)
}

fn expand_within(list: &mut Vec<Selector>, site: Site, budget: &mut usize) -> Result<(), Diagnostic> {
    for mut selector in std::mem::take(list) {
        let mut places = Vec::new();
        for (index, part) in selector.iter_mut().enumerate() {
            expand_within(&mut part.arguments, site, budget)?;
            let loses_some = part.is_vue_pseudo() && part.arguments.iter().skip(1).any(|it| !is_blank(it));
            if loses_some && site.corrects_part(&SELECTOR_LIST, part) {
                part.arguments.retain(|argument| !is_blank(argument));
                places.push((index, std::mem::take(&mut part.arguments)));
            }
        }
        let mut copies = vec![selector];
        for (index, branches) in places {
            let mut longer = Vec::new();
            for copy in &copies {
                for branch in &branches {
                    *budget =
                        budget.checked_sub(count_parts(copy) + count_parts(branch)).ok_or_else(|| site.too_large())?;
                    longer.push(with_branch(copy, index, branch, longer.is_empty()));
                }
            }
            copies = longer;
        }
        list.append(&mut copies);
    }
    Ok(())
}

/// A copy of `selector`, with `branch` added to the arguments of the part at `index`.
pub fn with_branch<'a>(selector: &Selector<'a>, index: usize, branch: &Selector<'a>, is_first: bool) -> Selector<'a> {
    let (mut copy, mut branch) = (selector.clone(), branch.clone());
    trim_ends(&mut branch);
    copy[index].arguments.push(branch);
    if !is_first {
        copy[0].space_before = " ";
    }
    copy
}
