//! Reads a stylesheet into a flat list of its statements.

use vuelo_source::text::is_word_byte;
use vuelo_source::{Diagnostic, Span};

use crate::lexer::{Kind, Lexer, Token};
use crate::{MAX_NESTING, syntax_error, too_deep};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    Comment,
    Declaration,
    Rule,
    AtRule,
}

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub statement: Statement,
    /// Where the space before the statement starts.
    pub gap: u32,
    /// The whole statement, with its block or semicolon.
    pub span: Span,
    /// The property, or the at-rule's name without its `@`.
    pub name: Span,
    /// The selector, the at-rule's prelude, or the value without `!important`.
    pub content: Span,
    /// The text between the braces.
    pub block: Option<Span>,
    /// How many of the following items lie inside the block.
    pub descendants: u32,
}

/// The items at the top level of `items`, each with those inside it.
pub fn siblings(mut items: &[Item]) -> impl Iterator<Item = (&Item, &[Item])> {
    std::iter::from_fn(move || {
        let (first, rest) = items.split_first()?;
        let inside;
        (inside, items) = rest.split_at(first.descendants as usize);
        Some((first, inside))
    })
}

pub fn read(css: &str) -> Result<Vec<Item>, Diagnostic> {
    let start = css.len() - css.trim_start_matches('\u{feff}').len();
    let mut reader = Reader {
        css,
        lexer: Lexer::new(css, start),
        items: Vec::with_capacity(css.len() / 24),
        open: Vec::new(),
        tokens: Vec::new(),
        brackets: Vec::new(),
        gap: start as u32,
        closed_rule: None,
    };
    while let Some(token) = reader.lexer.next()? {
        reader.statement(token)?;
    }
    match reader.open.last() {
        Some(&index) => {
            Err(syntax_error(reader.items[index].span, "This block is never closed.").with_hint("Add the missing `}`."))
        }
        None => Ok(reader.items),
    }
}

struct Reader<'a> {
    css: &'a str,
    lexer: Lexer<'a>,
    items: Vec<Item>,
    /// The items whose block has not ended.
    open: Vec<usize>,
    /// The tokens of the current statement, up to its `;`, `{` or `}`.
    tokens: Vec<Token>,
    /// The closing marks that the current statement still owes, and where each was opened.
    brackets: Vec<(u8, Span)>,
    gap: u32,
    /// The rule that has just ended, which a stray semicolon then belongs to.
    closed_rule: Option<usize>,
}

impl Reader<'_> {
    fn statement(&mut self, first: Token) -> Result<(), Diagnostic> {
        match first.kind {
            Kind::Space => {}
            Kind::Comment => self.push(Statement::Comment, first.span, first.span, first.span),
            Kind::Mark(b'}') => self.close(first.span)?,
            Kind::Mark(b';') => {
                if let Some(index) = self.closed_rule.take() {
                    (self.items[index].span.end, self.gap) = (first.span.end, first.span.end);
                }
            }
            Kind::AtWord => self.at_rule(first)?,
            _ => self.rule_or_declaration(first)?,
        }
        Ok(())
    }

    fn push(&mut self, statement: Statement, span: Span, name: Span, content: Span) {
        self.items.push(Item { statement, gap: self.gap, span, name, content, block: None, descendants: 0 });
        (self.gap, self.closed_rule) = (span.end, None);
    }

    /// Makes the last item, which ends with its `{`, the parent of those to come.
    fn open(&mut self) -> Result<(), Diagnostic> {
        let index = self.items.len() - 1;
        if self.open.len() == MAX_NESTING {
            return Err(too_deep(self.items[index].span, "CSS blocks"));
        }
        self.open.push(index);
        Ok(())
    }

    fn close(&mut self, brace: Span) -> Result<(), Diagnostic> {
        let index = self.open.pop().ok_or_else(|| syntax_error(brace, "This `}` has no block to close."))?;
        let descendants = (self.items.len() - index - 1) as u32;
        let item = &mut self.items[index];
        item.block = Some(Span::new(item.span.end, brace.start));
        (item.span.end, item.descendants) = (brace.end, descendants);
        (self.gap, self.closed_rule) = (brace.end, (item.statement == Statement::Rule).then_some(index));
        Ok(())
    }

    /// Gathers the tokens of a statement. Returns the `;` or `{` that ends it, and whether it has a colon of its own.
    fn gather(&mut self, first: Token) -> Result<(Option<Token>, bool), Diagnostic> {
        let is_custom_property = self.css[first.span].starts_with("--");
        let mut has_colon = false;
        let mut next = Some(first);
        self.tokens.clear();
        self.brackets.clear();
        while let Some(token) = next {
            if let Kind::Mark(mark) = token.kind {
                let is_nested = !self.brackets.is_empty();
                match mark {
                    b'(' => self.brackets.push((b')', token.span)),
                    b'[' => self.brackets.push((b']', token.span)),
                    b'{' if (is_custom_property && has_colon) || (is_nested && first.kind == Kind::AtWord) => {
                        self.brackets.push((b'}', token.span));
                    }
                    _ if is_nested => _ = self.brackets.pop_if(|(closer, _)| *closer == mark),
                    b':' => has_colon = true,
                    b';' | b'{' => return Ok((Some(token), has_colon)),
                    b'}' => {
                        self.lexer.at = token.span.start as usize;
                        break;
                    }
                    _ => {}
                }
            }
            self.tokens.push(token);
            next = self.lexer.next()?;
        }
        match self.brackets.first() {
            Some(&(_, opener)) if first.kind != Kind::AtWord => {
                Err(syntax_error(opener, format!("This `{}` is never closed.", &self.css[opener])))
            }
            _ => Ok((None, has_colon)),
        }
    }

    fn at_rule(&mut self, keyword: Token) -> Result<(), Diagnostic> {
        if keyword.span.size() == 1 {
            return Err(syntax_error(keyword.span, "The at-rule has no name."));
        }
        let (ending, _) = self.gather(keyword)?;
        let prelude = trimmed(&self.tokens[1..], keyword.span.end);
        let span = Span::new(keyword.span.start, self.lexer.at as u32);
        self.push(Statement::AtRule, span, keyword.span.shrink_left(1), prelude);
        if ending.is_some_and(|token| token.kind == Kind::Mark(b'{')) { self.open() } else { Ok(()) }
    }

    fn rule_or_declaration(&mut self, first: Token) -> Result<(), Diagnostic> {
        let (ending, has_colon) = self.gather(first)?;
        let text = trimmed(&self.tokens, first.span.start);
        if let Some(brace) = ending.filter(|token| token.kind == Kind::Mark(b'{')) {
            self.push(Statement::Rule, text.merge(brace.span), text, text);
            return self.open();
        }
        if !has_colon {
            return Err(self.unknown_word(first));
        }
        let is_custom_property = self.css[first.span].starts_with("--");
        if ending.is_none() && !is_custom_property {
            // Comments after the last value of a block are statements of their own.
            self.tokens.truncate(self.tokens.partition_point(|token| token.span.end <= text.end));
            self.lexer.at = text.end as usize;
        }
        let (name, value) = self.declaration(is_custom_property)?;
        self.push(Statement::Declaration, Span::new(text.start, self.lexer.at as u32), name, value);
        Ok(())
    }

    /// The property and value of the gathered tokens.
    fn declaration(&self, is_custom_property: bool) -> Result<(Span, Span), Diagnostic> {
        let is_colon = |token: &Token| token.kind == Kind::Mark(b':');
        let start = self.tokens.iter().position(|token| token.kind == Kind::Word);
        let tokens = &self.tokens[start.ok_or_else(|| self.unknown_word(self.tokens[0]))?..];
        let (name, rest) =
            tokens.split_at(tokens.iter().take_while(|token| !token.is_trivia() && !is_colon(token)).count());
        let (between, rest) = rest.split_at(rest.iter().take_while(|token| !is_colon(token)).count());
        let is_word = |token: &&Token| token.kind == Kind::Word && self.css[token.span].bytes().any(is_word_byte);
        if let Some(stray) = between.iter().find(is_word) {
            // A line comment reads as the first word of what follows it.
            return Err(self.unknown_word(if self.css[tokens[0].span].starts_with("//") { tokens[0] } else { *stray }));
        }
        let value = self.without_important(rest.get(1..).unwrap_or_default());
        if !is_custom_property {
            self.check_for_second_colon(value)?;
        }
        let name = trimmed(name, 0);
        let has_hack = self.css[name].starts_with(['*', '_']);
        Ok((name.shrink_left(has_hack.into()), trimmed(value, tokens[tokens.len() - 1].span.end)))
    }

    fn without_important<'t>(&self, value: &'t [Token]) -> &'t [Token] {
        let mut words = value.iter().enumerate().rev().filter(|(_, token)| !token.is_trivia());
        let mut take = || words.next().map(|(index, token)| (index, &self.css[token.span]));
        match take() {
            Some((index, word)) if word.eq_ignore_ascii_case("!important") => &value[..index],
            Some((_, word)) if word.eq_ignore_ascii_case("important") => {
                take().filter(|(_, mark)| *mark == "!").map_or(value, |(index, _)| &value[..index])
            }
            _ => value,
        }
    }

    fn check_for_second_colon(&self, value: &[Token]) -> Result<(), Diagnostic> {
        let mut depth = 0;
        for (index, token) in value.iter().enumerate() {
            match token.kind {
                Kind::Mark(b'(') => depth += 1,
                Kind::Mark(b')') => depth -= 1,
                Kind::Mark(b':') if depth == 0 => {
                    let mut before = value[..index].iter().rev().filter(|token| !token.is_trivia());
                    let Some(property) = before.next() else {
                        return Err(syntax_error(token.span, "The property is followed by two colons."));
                    };
                    // Internet Explorer's filters are the one kind of value with a colon.
                    if &self.css[property.span] != "progid" {
                        let end = before.next().unwrap_or(property).span.end;
                        return Err(syntax_error(Span::empty(end), "A semicolon is missing after this value."));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[cold]
    fn unknown_word(&self, token: Token) -> Diagnostic {
        let word = &self.css[token.span];
        syntax_error(token.span, format!("`{word}` starts neither a declaration nor a rule.")).with_hint(
            if word.starts_with("//") {
                "CSS has no line comments. Write /* … */, or give the block a `lang` such as scss."
            } else {
                "Look for a missing colon, semicolon or brace."
            },
        )
    }
}

/// The range of `tokens` without the space and comments at either end, or an empty one at `fallback`.
fn trimmed(tokens: &[Token], fallback: u32) -> Span {
    let mut spans = tokens.iter().filter(|token| !token.is_trivia()).map(|token| token.span);
    spans.next().map_or(Span::empty(fallback), |first| first.merge(spans.next_back().unwrap_or(first)))
}
