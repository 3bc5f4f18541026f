//! Finds the variables, and the members of variables, that an effect's expressions read.

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, IdentifierReference, MemberExpression};
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;
use oxc_syntax::number::ToJsString;
use vuelo_source::Span;
use vuelo_template::expression::{Usage, is_global};
use vuelo_template::{Arena, OrderedMap};

use crate::value::Code;

/// Each `[b]` of `a[b][b][b]…` spells all that comes before it.
const MAX_SPELLED: usize = 1 << 20;

/// A variable such as `a`, or a member such as `a.b` or `a[b]`.
#[derive(Default)]
pub struct Subject {
    pub is_variable: bool,
    /// Whether it stands somewhere in an assignment.
    pub is_written: bool,
    pub count: usize,
    /// Where it stands in its first user.
    pub first: Span,
    /// The indexes of the expressions that have it.
    pub users: Vec<usize>,
    /// For a member: where the variables stand in its text.
    pub names: Vec<Span>,
    /// For a member: whether it holds a variable of a function inside the expression.
    pub has_local: bool,
    /// For a member: whether it is read somewhere with no condition or function around it.
    pub is_unconditional: bool,
    /// For a member: whether it is `a.b` or `a[b]`, with no other member or call in it.
    pub is_one_step: bool,
    /// For a member: the user and the guard of its last use. One that both branches of a `? :` read is unconditional.
    last_guard: Option<(usize, Guard)>,
    /// For a variable: whether it is somewhere not that of a function inside the expression.
    pub is_free: bool,
    /// For a variable: whether a member is taken of it with no condition, function or `?.`.
    pub is_object: bool,
}

#[derive(Default)]
pub struct Occurrences<'a> {
    /// By their text, which for a member is spelled in one way whatever the author's spacing.
    pub subjects: OrderedMap<&'a str, Subject>,
    /// For each expression: the index of each subject in it, and its place.
    pub lists: Vec<Vec<(usize, Span)>>,
    /// How many bytes of members have been spelled.
    spelled: usize,
}

impl<'a> Occurrences<'a> {
    /// Nothing, where members nest so deep that listing them would take long. The effect is right without locals.
    pub fn of(codes: &[&'a Code<'a>], arena: Arena<'a>) -> Option<Self> {
        let mut found = Self::default();
        for &code in codes {
            found.lists.push(Vec::new());
            if let Some(word) = code.word() {
                let subject = found.add(word, code.range);
                (subject.is_variable, subject.is_free) = (true, true);
            } else if let Some(tree) = code.tree(arena) {
                Finder { found: &mut found, code, arena, ancestors: Vec::new() }.visit_expression(tree);
            }
        }
        (found.spelled <= MAX_SPELLED).then_some(found)
    }

    fn add(&mut self, text: &'a str, span: Span) -> &mut Subject {
        let (user, entry) = (self.lists.len() - 1, self.subjects.entry(text));
        self.lists[user].push((entry.index(), span));
        let subject = entry.or_insert_with(|| Subject { first: span, ..Subject::default() });
        subject.count += 1;
        if subject.users.last() != Some(&user) {
            subject.users.push(user);
        }
        subject
    }
}

struct Ancestor<'a> {
    kind: AstKind<'a>,
    /// Whether it is, or is inside, a member or a `!`.
    in_member: bool,
    in_assignment: bool,
    guard: Guard,
}

/// What decides whether a node is worked out at all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Guard {
    None,
    /// Only the `? :` at this place does, and it is the first branch or the second.
    Branch(Span, bool),
    Other,
}

struct Finder<'f, 'a> {
    found: &'f mut Occurrences<'a>,
    code: &'a Code<'a>,
    arena: Arena<'a>,
    ancestors: Vec<Ancestor<'a>>,
}

fn is_member(kind: AstKind) -> bool {
    kind.is_member_expression_kind() || matches!(kind, AstKind::TSNonNullExpression(_))
}

/// Nodes that Vue's parser does not make.
fn is_wrapper(kind: AstKind) -> bool {
    matches!(kind, AstKind::ParenthesizedExpression(_) | AstKind::ChainExpression(_))
}

/// Whether there is a `?.` on the way to `node`, in the same chain.
fn is_optional(node: &Expression) -> bool {
    match (node, node.as_member_expression()) {
        (Expression::CallExpression(call), _) => call.optional || is_optional(&call.callee),
        (Expression::TSNonNullExpression(asserted), _) => is_optional(&asserted.expression),
        (_, member) => member.is_some_and(|member| member.optional() || is_optional(member.object())),
    }
}

fn guard_of(parent: &Ancestor, child: Span) -> Guard {
    match (parent.guard, parent.kind) {
        (outer, kind) if !may_skip(kind, child) => outer,
        (Guard::None, AstKind::ConditionalExpression(it)) => {
            Guard::Branch(it.span, child.end <= it.consequent.span().end)
        }
        _ => Guard::Other,
    }
}

/// Whether `parent` can be worked out without its child at `child`.
fn may_skip(parent: AstKind, child: Span) -> bool {
    let follows = |first: &Expression| child.start >= first.span().end;
    match parent {
        AstKind::ConditionalExpression(it) => follows(&it.test),
        AstKind::LogicalExpression(it) => follows(&it.left),
        AstKind::CallExpression(it) => follows(&it.callee) && (it.optional || is_optional(&it.callee)),
        AstKind::ComputedMemberExpression(it) => follows(&it.object) && (it.optional || is_optional(&it.object)),
        _ => parent.is_function_like(),
    }
}

impl<'a> VisitJs<'a> for Finder<'_, 'a> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        if !is_wrapper(kind) {
            let (in_member, in_assignment) =
                self.ancestors.last().map_or((false, false), |it| (it.in_member, it.in_assignment));
            let assigns = matches!(kind, AstKind::AssignmentExpression(_) | AstKind::UpdateExpression(_));
            let guard = self.ancestors.last().map_or(Guard::None, |parent| guard_of(parent, kind.span()));
            self.ancestors.push(Ancestor {
                guard,
                kind,
                in_member: in_member || is_member(kind),
                in_assignment: in_assignment || assigns,
            });
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        if !is_wrapper(kind) {
            self.ancestors.pop();
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        match self.ancestors.last() {
            _ if !self.is_free(it.span) || self.found.spelled > MAX_SPELLED => {}
            Some(&Ancestor { kind, in_assignment, .. }) if is_member(kind) => self.member(kind, it.span, in_assignment),
            // Vue's `analyzeExpressions` passes over the `a` and `b` of `a(b).c`.
            Some(Ancestor { in_member: true, .. }) => {}
            parent => {
                let is_written = parent.is_some_and(|parent| parent.in_assignment);
                let subject = self.found.add(it.name.as_str(), it.span);
                (subject.is_variable, subject.is_free) = (true, true);
                subject.is_written |= is_written;
            }
        }
    }
}

impl<'a> Finder<'_, 'a> {
    fn is_free(&self, span: Span) -> bool {
        self.code.expr.identifiers_in(span).first().is_some_and(|identifier| identifier.usage != Usage::Name)
    }

    /// Counts the member that the variable at `operand` is directly in, and every variable in that member.
    fn member(&mut self, member: AstKind<'a>, operand: Span, is_written: bool) {
        let mut spelling = Spelling::default();
        match member {
            AstKind::StaticMemberExpression(it) => spelling.dotted(&it.object, it.optional, &it.property.name),
            AstKind::ComputedMemberExpression(it) => {
                let object = it.object.without_parentheses();
                if object.is_identifier_reference() && object.span() != operand && self.is_free(object.span()) {
                    return;
                }
                spelling.indexed(&it.object, it.optional, &it.expression);
            }
            AstKind::TSNonNullExpression(it) => spelling.add(&it.expression),
            _ => return,
        }
        let Spelling { text, variables, is_partial, steps } = spelling;
        let (user, guard) = (self.found.lists.len() - 1, self.ancestors.last().map_or(Guard::None, |it| it.guard));
        self.found.spelled += text.len();
        for &(name, span, at) in &variables {
            let is_free = self.is_free(span);
            let subject = self.found.add(name, span);
            subject.is_variable = true;
            subject.is_free |= is_free;
            subject.is_object |= guard == Guard::None && at == 0 && text[name.len()..].starts_with(['.', '[']);
        }
        if is_partial || variables.iter().any(|(name, ..)| is_global(name)) || !self.may_stand_alone() {
            return;
        }
        let has_local = variables.iter().any(|&(_, span, _)| !self.is_free(span));
        let subject = self.found.add(self.arena.str(text), member.span());
        subject.is_written |= is_written;
        subject.has_local |= has_local;
        let last = subject.last_guard.replace((user, guard));
        subject.is_unconditional |= match guard {
            Guard::Branch(choice, false) => last == Some((user, Guard::Branch(choice, true))),
            _ => guard == Guard::None,
        };
        subject.is_one_step = steps == 1;
        subject.names = variables.iter().map(|&(name, _, at)| Span::sized(at, name.len() as u32)).collect();
    }

    /// A member that is called needs its `this`, and the `a?.b` of `a?.b.c` has to end the whole chain. Vue spares arguments too.
    fn may_stand_alone(&self) -> bool {
        let [outer @ .., member] = &self.ancestors[..] else { return false };
        let ends_chain = |object: &Expression, is_optional_itself: bool| {
            !is_optional_itself && object.span().contains_inclusive(member.kind.span()) && is_optional(object)
        };
        match outer.iter().rev().map(|it| it.kind).find(|kind| !matches!(kind, AstKind::TSNonNullExpression(_))) {
            _ if matches!(outer.last(), Some(Ancestor { kind: AstKind::CallExpression(_), .. })) => false,
            Some(AstKind::StaticMemberExpression(it)) => !ends_chain(&it.object, it.optional),
            Some(AstKind::ComputedMemberExpression(it)) => !ends_chain(&it.object, it.optional),
            _ => true,
        }
    }
}

/// A member's text, as Vue's `extractMemberExpression` spells it.
#[derive(Default)]
struct Spelling<'a> {
    text: String,
    /// Each with its place in the expression, and its offset in `text`.
    variables: Vec<(&'a str, Span, u32)>,
    /// Whether it holds a form that has no spelling, as `a[b ? c : d]` does.
    is_partial: bool,
    /// How many members and calls it holds.
    steps: u32,
}

impl<'a> Spelling<'a> {
    fn dotted(&mut self, object: &Expression<'a>, is_optional: bool, name: &str) {
        self.steps += 1;
        self.add(object);
        self.text.extend([if is_optional { "?." } else { "." }, name]);
    }

    fn indexed(&mut self, object: &Expression<'a>, is_optional: bool, index: &Expression<'a>) {
        self.steps += 1;
        self.add(object);
        self.text.push_str(if is_optional { "?.[" } else { "[" });
        self.add(index);
        self.text.push(']');
    }

    fn member(&mut self, member: Option<&MemberExpression<'a>>) {
        match member {
            Some(MemberExpression::StaticMemberExpression(it)) => {
                self.dotted(&it.object, it.optional, &it.property.name)
            }
            Some(MemberExpression::ComputedMemberExpression(it)) => {
                self.indexed(&it.object, it.optional, &it.expression)
            }
            _ => self.is_partial = true,
        }
    }

    fn call(&mut self, call: &oxc_ast::ast::CallExpression<'a>) {
        self.steps += 1;
        self.add(&call.callee);
        self.text.push_str(if call.optional || is_optional(&call.callee) { "?.(" } else { "(" });
        for (index, argument) in call.arguments.iter().enumerate() {
            self.text.push_str(if index > 0 { ", " } else { "" });
            match argument.as_expression() {
                Some(argument) => self.add(argument),
                None => self.is_partial = true,
            }
        }
        self.text.push(')');
    }

    fn add(&mut self, node: &Expression<'a>) {
        use oxc_ast::ast::ChainElement;
        match node.without_parentheses() {
            Expression::Identifier(it) => {
                self.variables.push((it.name.as_str(), it.span, self.text.len() as u32));
                self.text.push_str(&it.name);
            }
            Expression::StringLiteral(it) => self.text.push_str(it.raw.as_deref().unwrap_or_default()),
            Expression::NumericLiteral(it) => self.text.push_str(&it.value.to_js_string()),
            Expression::BinaryExpression(it) => {
                let (open, close) =
                    if matches!(node, Expression::ParenthesizedExpression(_)) { ("(", ")") } else { ("", "") };
                self.text.push_str(open);
                self.add(&it.left);
                self.text.extend([" ", it.operator.as_str(), " "]);
                self.add(&it.right);
                self.text.push_str(close);
            }
            Expression::CallExpression(call) => self.call(call),
            Expression::TSNonNullExpression(it) => self.add(&it.expression),
            Expression::ChainExpression(chain) => match &chain.expression {
                ChainElement::CallExpression(call) => self.call(call),
                ChainElement::TSNonNullExpression(it) => self.add(&it.expression),
                member => self.member(member.as_member_expression()),
            },
            other => self.member(other.as_member_expression()),
        }
    }
}
