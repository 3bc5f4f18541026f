//! Gathers the siblings that make one chain of `v-if`, `v-else-if` and `v-else`.

use vuelo_source::Diagnostic;
use vuelo_source::limits::MAX_CHAIN_LENGTH;

use crate::ast::{Element, Kind, Node, Prop};
use crate::{Expr, Problem, Problems};

/// A branch as written.
#[derive(Clone, Copy, Debug)]
pub struct Branch<'n, 'a> {
    /// Its element.
    pub element: &'a Element<'a>,
    /// Its `v-if`, `v-else-if` or `v-else`.
    pub directive: &'a Prop<'a>,
    /// The comments and whitespace before it.
    pub trivia: &'n [Node<'a>],
}

/// Takes the chain at the start of `nodes` off it, and reports the branches that are out of place.
pub fn take_chain<'n, 'a>(nodes: &mut &'n [Node<'a>], problems: &mut Problems) -> Vec<Branch<'n, 'a>> {
    let mut chain = Vec::new();
    while let Some(branch) = take_branch(nodes, chain.is_empty()) {
        chain.push(branch);
    }
    if let Some(excess) = chain.get(MAX_CHAIN_LENGTH) {
        let message = format!("This `v-if` has more than {MAX_CHAIN_LENGTH} branches.");
        let error = Diagnostic::new("chain-too-long", excess.directive.span, message);
        problems.errors.push(error.with_hint("Look the content up in an object, or use `<component :is>`."));
        chain.truncate(1);
    }
    for (index, branch) in chain.iter().enumerate() {
        check(branch, chain[..index].last(), problems);
    }
    chain
}

fn take_branch<'n, 'a>(nodes: &mut &'n [Node<'a>], is_first: bool) -> Option<Branch<'n, 'a>> {
    let at = nodes.iter().position(|node| !node.is_trivia())?;
    let element = nodes[at].element()?;
    let directive = element.branch().filter(|directive| is_first || directive.kind != Kind::If)?;
    let trivia = &nodes[..at];
    *nodes = &nodes[at + 1..];
    Some(Branch { element, directive, trivia })
}

fn check(branch: &Branch, previous: Option<&Branch>, problems: &mut Problems) {
    let directive = branch.directive;
    if directive.kind != Kind::Else && directive.expr().is_none_or(Expr::is_blank) {
        problems.report(Problem::IfWithoutCondition, directive.span);
    }
    if directive.kind != Kind::If && previous.is_none_or(|last| last.directive.kind == Kind::Else) {
        problems.report(Problem::ElseWithoutIf, directive.span);
    }
    let mut others = branch.element.props.iter().filter(|prop| prop.kind.is_branch()).skip(1);
    if let Some(second) = others.find(|prop| prop.kind != Kind::If) {
        problems.report(Problem::ElseWithoutIf, second.span);
    }
}
