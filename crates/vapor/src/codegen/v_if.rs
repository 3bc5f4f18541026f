//! Prints a chain as nested calls of `_createIf`, whose last argument tells the runtime what the branches look like.

use super::Printer;
use super::block::{self, Root};
use super::printer::bits;
use crate::helpers::Helper;
use crate::ir::{Branch, Id, If};

const ONE_ROOT: u32 = 1;
const SEVERAL_ROOTS: u32 = 2;

fn shape(branch: &Branch) -> u32 {
    match branch.block.roots {
        [] => 0,
        [_] if !branch.is_text => ONE_ROOT,
        _ => SEVERAL_ROOTS,
    }
}

fn flags(chain: &If, branch: &Branch, next: Option<&Branch>, root: Root) -> u32 {
    let otherwise = next.filter(|next| next.condition.is_none());
    let shapes = if chain.is_row {
        SEVERAL_ROOTS | SEVERAL_ROOTS << 2
    } else {
        let next_shape = otherwise.map(shape).or(next.map(|_| ONE_ROOT)).unwrap_or(0);
        shape(branch) | next_shape << 2 | bits([(branch.is_static, 32), (otherwise.is_some_and(|it| it.is_static), 64)])
    };
    shapes
        | if branch.once { 16 } else { bits([(root != Root::Plain, 128), (next.is_some(), (branch.index + 1) << 8)]) }
}

pub fn print<'a>(p: &mut Printer<'_, 'a, '_>, id: Id, chain: &If<'a>, root: Root) {
    p.declare(id);
    from(p, chain, chain.branches, root);
}

fn from<'a>(p: &mut Printer<'_, 'a, '_>, chain: &If<'a>, branches: &[Branch<'a>], root: Root) {
    let [branch, later @ ..] = branches else { return };
    let Some(condition) = branch.condition else { return block::function(p, "", &branch.block, root) };
    let flags = Some(flags(chain, branch, later.first(), root)).filter(|&flags| flags != ONE_ROOT);
    p.call(Helper::CreateIf)
        .getter(p, condition)
        .with(p, |p| block::function(p, "", &branch.block, root))
        .maybe(p, later.first(), |p, next| {
            p.push(if next.condition.is_some() { "() => " } else { "" });
            from(p, chain, later, root);
        })
        .maybe(p, flags, |p, flags| p.out.push_number(flags))
        .end(p);
}
