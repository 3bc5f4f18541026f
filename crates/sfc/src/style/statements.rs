//! The nesting of a stylesheet in CSS, Sass, Less or Stylus, read only as far as finding a place in it needs.

use vuelo_source::Span;

/// A declaration, or the head of a rule.
pub struct Statement {
    pub span: Span,
    /// The index of the rule that it is in.
    pub parent: Option<usize>,
    pub is_rule: bool,
}

/// In the order of the text. A sheet with no braces is nested by indentation.
pub fn statements(text: &str) -> Vec<Statement> {
    let by_braces = split(text, false);
    if by_braces.iter().any(|statement| statement.is_rule) {
        return by_braces;
    }
    let mut lines = split(text, true);
    let mut open: Vec<(usize, usize)> = Vec::new();
    for index in 0..lines.len() {
        let indent = text[..lines[index].span.start as usize].bytes().rev().take_while(|b| b" \t".contains(b)).count();
        while open.pop_if(|(_, outer)| *outer >= indent).is_some() {}
        if let Some(&(parent, _)) = open.last() {
            lines[index].parent = Some(parent);
            lines[parent].is_rule = true;
        }
        open.push((index, indent));
    }
    lines
}

fn split(text: &str, ends_at_lines: bool) -> Vec<Statement> {
    let bytes = text.as_bytes();
    let after = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |found| from + found + end.len());
    let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |found| from + found);
    let (mut found, mut open) = (Vec::new(), Vec::new());
    let mut current: Option<Span> = None;
    let mut at = 0;
    while at <= bytes.len() {
        let start = at;
        at += 1;
        match &bytes[start..] {
            [b'/', b'*', ..] => at = after(start + 2, "*/"),
            // After a colon or a parenthesis, it is part of a URL.
            [b'/', b'/', ..] if !text[..start].ends_with([':', '(']) => at = line_end(start),
            [b'\n', ..] if !ends_at_lines || current.is_some_and(|span| text[span].ends_with(',')) => {}
            rest @ ([b'{' | b'}' | b';' | b'\n', ..] | []) => {
                let is_rule = rest.starts_with(b"{");
                let parent = open.last().copied().flatten();
                if is_rule {
                    open.push(current.map(|_| found.len()));
                } else if rest.starts_with(b"}") {
                    open.pop();
                }
                found.extend(current.take().map(|span| Statement { span, parent, is_rule }));
            }
            [space, ..] if space.is_ascii_whitespace() => {}
            rest => {
                at = match rest {
                    [b'#' | b'@', b'{', ..] => after(start, "}"),
                    [quote @ (b'"' | b'\''), inside @ ..] => {
                        at + inside.iter().position(|b| b == quote || *b == b'\n').map_or(inside.len(), |end| end + 1)
                    }
                    _ => text.ceil_char_boundary(at),
                };
                current = Some(Span::new(current.map_or(start as u32, |span| span.start), at as u32));
            }
        }
    }
    found
}
