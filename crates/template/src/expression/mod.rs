//! Parses each piece of JavaScript in a template, and keeps what the transforms need to know about it.
//!
//! Once is enough, but for a handler that turns out to be statements and for `<` that may open type arguments.

mod identifiers;
mod simple;
pub mod splice;

use oxc_ast::ast::{Expression, FormalParameters, Statement};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};
use vuelo_source::text::{is_simple_identifier, trim};
use vuelo_source::{Diagnostic, Edit, Edits, Span, limits};

use self::identifiers::Scanner;
pub use self::identifiers::{Identifier, Usage, is_global};
use crate::arena::Arena;
use crate::ast::Annotation;
use crate::errors::{Problem, Problems};

/// What a piece of JavaScript is expected to be.
#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
pub enum Grammar {
    /// One expression.
    Expression,
    /// An expression, or statements.
    Handler,
    /// What stands between a function's parentheses.
    Parameters,
}

/// The outermost form of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Nothing but whitespace.
    Blank,
    /// One word, with nothing around it.
    Word,
    /// A variable or property.
    Member,
    /// A function.
    Function,
    /// Anything else.
    Other,
}

/// A piece of JavaScript. Spans inside it count from the start of `text`.
#[derive(Debug)]
pub struct Expr<'a> {
    /// The text, with entities decoded.
    pub text: &'a str,
    /// Its place in the template.
    pub span: Span,
    /// Its outermost form.
    pub shape: Shape,
    /// Every word in it but the keys of objects, in order. Empty for [`Shape::Word`].
    pub identifiers: &'a [Identifier],
    /// The variables that a parameter list declares.
    pub declared: &'a [&'a str],
    /// Sorted edits that remove TypeScript.
    pub erasures: &'a [Edit<'a>],
    /// Whether it reads no variable and calls nothing.
    pub is_constant: bool,
    /// Whether it is statements, which need braces around them.
    pub is_block: bool,
    /// Whether it has an octal literal or an HTML comment, which a module cannot.
    pub is_sloppy: bool,
    /// Whether it may end in a `//` comment, which would swallow what is printed next.
    pub ends_in_comment: bool,
    /// [`Self::identifiers`] as Vue sees them, where that differs: it overlooks a function's own name, for one.
    /// Otherwise empty. See [`crate::names::with_scopes`].
    pub misjudged: &'a [Identifier],
    /// Each variable that is the operand of a `delete`.
    pub deleted: &'a [Span],
    /// The tree, where the parser ran on one expression. Words, `a.b` and `a.b(c)` have none: see [`Self::full_tree`].
    pub tree: Option<&'a Expression<'a>>,
    /// The parser sets none.
    pub annotation: Option<Annotation>,
    /// The tree of a parameter list that is more than a word. Its spans are one too high.
    pub parameters: Option<&'a FormalParameters<'a>>,
}

impl<'a> Expr<'a> {
    fn new(text: &'a str, span: Span, shape: Shape) -> Self {
        Self {
            text,
            span,
            shape,
            identifiers: &[],
            declared: &[],
            erasures: &[],
            is_constant: false,
            is_block: false,
            is_sloppy: false,
            ends_in_comment: false,
            misjudged: &[],
            deleted: &[],
            tree: None,
            annotation: None,
            parameters: None,
        }
    }

    /// Parses an expression that the template's parser has not seen, and that cannot be blank.
    pub fn parse(arena: Arena<'a>, text: &'a str, span: Span, problems: &mut Problems) -> &'a Self {
        let mut parser = ExpressionParser::new(arena);
        let expr = parser.required(text, span);
        problems.errors.append(&mut parser.errors);
        expr
    }

    /// The tree, parsed now if the expression was simple enough to do without. Statements and parameters have none.
    pub fn full_tree(&self, arena: Arena<'a>) -> Option<&'a Expression<'a>> {
        if self.tree.is_some() || self.is_block || !self.declared.is_empty() {
            return self.tree;
        }
        limits::check_nesting(self.text).ok()?;
        ExpressionParser::new(arena).parser(self.text).parse_expression().ok().map(|tree| arena.alloc(tree))
    }

    /// Where a `part` of the text stands in the template. Decoded entities leave only the place of the whole.
    pub fn place_of(&self, part: Span) -> Span {
        if self.text.len() == self.span.size() as usize { part.move_right(self.span.start) } else { self.span }
    }

    /// Whether it holds only whitespace.
    pub fn is_blank(&self) -> bool {
        self.shape == Shape::Blank
    }

    /// Whether it is `a, b`.
    pub fn is_sequence(&self) -> bool {
        matches!(self.tree, Some(Expression::SequenceExpression(_)))
    }

    /// Whether it names a place that can be assigned to.
    pub fn is_member(&self) -> bool {
        self.shape == Shape::Member || (self.shape == Shape::Word && !is_keyword(self.text) && self.text != "undefined")
    }

    /// Those of [`Self::identifiers`] that start in `range`.
    #[inline]
    pub fn identifiers_in(&self, range: Span) -> &'a [Identifier] {
        let rest = &self.identifiers[self.identifiers.partition_point(|id| id.span.start < range.start)..];
        &rest[..rest.partition_point(|id| id.span.start < range.end)]
    }

    /// Every word in it but the keys of objects.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        let text = self.text;
        (self.shape == Shape::Word)
            .then_some(text)
            .into_iter()
            .chain(self.identifiers.iter().map(move |id| &text[id.span]))
    }

    /// The variables that it reads or writes without declaring them, as Vue sees it: that decides which imports stay.
    pub fn references(&self) -> impl Iterator<Item = &'a str> {
        let text = self.text;
        let identifiers = if self.misjudged.is_empty() { self.identifiers } else { self.misjudged };
        let references = identifiers.iter().filter(|id| id.usage != Usage::Name).map(move |id| &text[id.span]);
        (self.shape == Shape::Word).then_some(text).into_iter().chain(references)
    }
}

/// Whether `word` can never name a variable.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "break" | "case" | "catch" | "class" | "const" | "continue" | "debugger" | "default" | "delete" | "do" | "else"
        | "enum" | "export" | "extends" | "false" | "finally" | "for" | "function" | "if" | "import" | "in"
        | "instanceof" | "new" | "null" | "return" | "super" | "switch" | "this" | "throw" | "true" | "try" | "typeof"
        | "var" | "void" | "while" | "with"
    )
}

/// Parses one piece of JavaScript after another, and reuses its buffers.
pub struct ExpressionParser<'a> {
    arena: Arena<'a>,
    pub(crate) scanner: Scanner<'a>,
    edits: Edits<'a>,
    /// What was wrong with them.
    pub errors: Vec<Diagnostic>,
    /// See [`crate::ParseOptions`].
    pub prefers_javascript: bool,
    /// See [`crate::ParseOptions`].
    pub skips_code: bool,
    /// Whether an expression so far may mean something else as JavaScript.
    pub is_ambiguous: bool,
}

impl<'a> ExpressionParser<'a> {
    /// A parser that reads TypeScript.
    pub fn new(arena: Arena<'a>) -> Self {
        Self {
            arena,
            scanner: Scanner::new(),
            edits: Edits::default(),
            errors: Vec::new(),
            prefers_javascript: false,
            skips_code: false,
            is_ambiguous: false,
        }
    }

    /// Parses an expression that cannot be left blank.
    pub fn required(&mut self, text: &'a str, span: Span) -> &'a Expr<'a> {
        let expr = self.parse(text, span, Grammar::Expression);
        if expr.is_blank() {
            self.errors.push(Problem::InvalidExpression.at(span));
        }
        expr
    }

    /// Parses `text`, which stands at `span` in the template.
    pub fn parse(&mut self, text: &'a str, span: Span, grammar: Grammar) -> &'a Expr<'a> {
        if self.skips_code {
            return self.arena.alloc(Expr::new(text, span, Shape::Other));
        }
        if let Err(error) = limits::check_nesting(text) {
            let start = if text.len() == span.size() as usize { span.start + error.span.start } else { span.start };
            self.errors.push(Diagnostic { span: Span::empty(start), ..error });
            return self.arena.alloc(Expr::new(text, span, Shape::Other));
        }
        let is_bare =
            is_simple_identifier(text) && (text.is_ascii() || oxc_syntax::identifier::is_identifier_name(text));
        let parsed = if is_bare && !(grammar == Grammar::Parameters && is_keyword(text)) {
            let declared = if grammar == Grammar::Parameters { self.arena.slice(&[text]) } else { &[] };
            Ok(Expr { declared, ..Expr::new(text, span, Shape::Word) })
        } else if trim(text).is_empty() {
            Ok(Expr::new(text, span, Shape::Blank))
        } else if grammar == Grammar::Parameters {
            self.parameters(text, span)
        } else if let Some(shape) = simple::read(text, &mut self.scanner.found) {
            Ok(Expr { identifiers: self.arena.slice(&self.scanner.found), ..Expr::new(text, span, shape) })
        } else if grammar == Grammar::Expression {
            self.expression(text, span)
        } else if text.contains(';') {
            self.statements(text, span).or_else(|error| self.expression(text, span).map_err(|_| error))
        } else {
            self.expression(text, span).or_else(|error| self.statements(text, span).map_err(|_| error))
        };
        self.is_ambiguous |= parsed.as_ref().is_ok_and(|expr| !expr.erasures.is_empty() && text.contains('<'));
        self.arena.alloc(parsed.unwrap_or_else(|error| {
            // Decoded entities shift the offsets.
            let place = if text.len() == span.size() as usize { error.span.move_right(span.start) } else { span };
            let place = Span::new(place.start.min(span.end), place.end.min(span.end));
            let message = format!("This is not valid JavaScript: {}", error.message);
            self.errors.push(Diagnostic { message, hint: error.hint, ..Problem::InvalidExpression.at(place) });
            Expr::new(text, span, Shape::Other)
        }))
    }

    fn parser(&self, text: &'a str) -> Parser<'a> {
        let options = ParseOptions {
            allow_return_outside_function: true,
            enable_ident_hashes: false,
            parse_regular_expression: true,
            ..ParseOptions::default()
        };
        // Only a script has these, and the code goes into a module.
        let has_html_comment = text.contains('-') && (text.contains("<!--") || text.contains("-->"));
        let parser = |language: SourceType| {
            Parser::new(self.arena.0, text, language.with_unambiguous(true).with_module(has_html_comment))
                .with_options(options)
        };
        let javascript = || parser(SourceType::mjs());
        let is_javascript = self.prefers_javascript
            && text.contains('<')
            && (javascript().parse_expression().is_ok() || javascript().parse().diagnostics.is_empty());
        if is_javascript { javascript() } else { parser(SourceType::ts()) }
    }

    fn tree(&mut self, text: &'a str) -> Result<&'a Expression<'a>, Diagnostic> {
        let tree = self.parser(text).parse_expression().map_err(|errors| Diagnostic::from_parser(&errors[0]))?;
        let tree = self.arena.alloc(tree);
        self.scanner.scan_expression(tree, text)?;
        self.edits.clear();
        if self.scanner.may_hold_types && vuelo_erase::erase_expression(tree, text, &mut self.edits) {
            return Err(needs_lowering(tree.span()));
        }
        Ok(tree)
    }

    fn expression(&mut self, text: &'a str, span: Span) -> Result<Expr<'a>, Diagnostic> {
        let tree = self.tree(text)?;
        let mut inner = tree.get_inner_expression();
        if let Expression::ChainExpression(chain) = inner
            && let oxc_ast::ast::ChainElement::TSNonNullExpression(asserted) = &chain.expression
        {
            inner = asserted.expression.get_inner_expression();
        }
        let shape = match inner {
            Expression::Identifier(identifier) if identifier.name != "undefined" => Shape::Member,
            Expression::ChainExpression(chain) if chain.expression.is_member_expression() => Shape::Member,
            _ if inner.is_member_expression() => Shape::Member,
            _ if inner.is_function() => Shape::Function,
            _ => Shape::Other,
        };
        Ok(Expr { tree: Some(tree), ..self.scanned(text, span, shape, tree.span().end) })
    }

    fn statements(&mut self, text: &'a str, span: Span) -> Result<Expr<'a>, Diagnostic> {
        let parsed = self.parser(text).parse();
        if let Some(error) = parsed.diagnostics.first() {
            return Err(Diagnostic::from_parser(error));
        }
        let body = &self.arena.alloc(parsed.program).body;
        if let [Statement::ExpressionStatement(only)] = body.as_slice()
            && only.expression.get_inner_expression().is_function()
        {
            // A `;` after the function would break the object that it is printed into.
            let end = only.expression.span().end;
            return self.expression(&text[..end as usize], Span::sized(span.start, end.min(span.size())));
        }
        if let Some(statement) = body.iter().find(|statement| statement.is_module_declaration()) {
            return Err(Diagnostic::new("syntax", statement.span(), "a handler cannot import or export."));
        }
        self.scanner.scan_statements(body, text)?;
        self.edits.clear();
        if vuelo_erase::erase_statements(body, text, &mut self.edits) {
            return Err(needs_lowering(Span::sized(0, text.len() as u32)));
        }
        let end = body.last().map_or(0, |last| last.span().end);
        Ok(Expr { is_block: true, ..self.scanned(text, span, Shape::Other, end) })
    }

    fn parameters(&mut self, text: &'a str, span: Span) -> Result<Expr<'a>, Diagnostic> {
        let unwrap = |span: Span| Span::new(span.start.saturating_sub(1), span.end.saturating_sub(1));
        let function = self.arena.concat(["(", text, "\n)=>{}"]);
        let tree = self.tree(function).map_err(|error| Diagnostic { span: unwrap(error.span), ..error })?;
        let parameters = match tree {
            Expression::ArrowFunctionExpression(arrow) if arrow.params.span.size() as usize == text.len() + 3 => {
                &arrow.params
            }
            _ => return Err(Diagnostic::new("syntax", Span::default(), "a list of parameters was expected.")),
        };
        let declared = identifiers::parameter_names(parameters);
        for identifier in self.scanner.found.iter_mut().chain(&mut self.scanner.misjudged) {
            identifier.move_left();
        }
        self.scanner.deleted.iter_mut().for_each(|span| *span = unwrap(*span));
        let erasures = self.edits.sort().iter().map(|edit| Edit { span: unwrap(edit.span), ..*edit });
        let erasures = self.arena.collect(erasures);
        let (declared, parameters) = (self.arena.slice(&declared), Some(&**parameters));
        Ok(Expr { declared, parameters, erasures, ..self.scanned(text, span, Shape::Other, 0) })
    }

    /// What the last scan found. Past `code_end` there are only comments.
    fn scanned(&mut self, text: &'a str, span: Span, shape: Shape, code_end: u32) -> Expr<'a> {
        Expr {
            identifiers: self.arena.slice(&self.scanner.found),
            erasures: self.arena.slice(self.edits.sort()),
            is_constant: self.scanner.is_constant,
            misjudged: self.arena.slice(&self.scanner.misjudged),
            deleted: self.arena.slice(&self.scanner.deleted),
            is_sloppy: self.scanner.is_sloppy
                || text.contains('<') && text.contains("<!--") && !text.contains(['\'', '"', '`']),
            ends_in_comment: text.len() > code_end as usize && text[code_end as usize..].contains("//"),
            ..Expr::new(text, span, shape)
        }
    }
}

fn needs_lowering(span: Span) -> Diagnostic {
    Diagnostic::new("syntax", span, "enums, namespaces, decorators and parameter properties belong in the script.")
}
