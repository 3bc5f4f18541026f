//! Reads the commonest expressions without the parser: `a.b.c`, `!a.b` and `a.b(c.d, 'text')`.

use vuelo_source::Span;
use vuelo_source::text::is_word_byte;

use super::{Identifier, Shape, Usage, is_global, is_keyword};

struct Reader<'r> {
    text: &'r str,
    at: usize,
    found: &'r mut Vec<Identifier>,
}

/// The shape of `text`, with its words in `found`, if it has one of those forms. None of them is constant.
pub fn read(text: &str, found: &mut Vec<Identifier>) -> Option<Shape> {
    found.clear();
    let mut reader = Reader { text, at: 0, found };
    let is_negated = reader.eat(b'!');
    reader.eat(b'!');
    reader.path()?;
    let is_call = reader.eat(b'(');
    if is_call && !reader.eat(b')') {
        reader.argument()?;
        while reader.eat(b',') {
            reader.eat(b' ');
            reader.argument()?;
        }
        reader.eat(b')').then_some(())?;
    }
    (reader.at == text.len()).then_some(if is_negated || is_call { Shape::Other } else { Shape::Member })
}

impl Reader<'_> {
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.text.as_bytes().get(self.at) == Some(&byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn skip_while(&mut self, test: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| test(byte)).count();
    }

    fn path(&mut self) -> Option<()> {
        let mut usage = Usage::Read;
        loop {
            let start = self.at;
            self.skip_while(|byte| is_word_byte(byte) || byte == b'$');
            let word = &self.text[start..self.at];
            let is_special = usage == Usage::Read && (is_keyword(word) || is_global(word) || word == "arguments");
            if is_special || word.as_bytes().first().is_none_or(u8::is_ascii_digit) {
                return None;
            }
            self.found.push(Identifier { span: Span::new(start as u32, self.at as u32), usage, is_shorthand: false });
            if !self.eat(b'.') {
                return Some(());
            }
            usage = Usage::Name;
        }
    }

    fn argument(&mut self) -> Option<()> {
        if !self.eat(b'\'') {
            return self.path();
        }
        self.skip_while(|byte| byte >= b' ' && byte != b'\'' && byte != b'\\');
        self.eat(b'\'').then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_paths_and_plain_calls_and_nothing_else() {
        let mut found = Vec::new();
        assert_eq!(read("a.b", &mut found), Some(Shape::Member));
        assert_eq!(read("!t.of('é, x', c.d)", &mut found), Some(Shape::Other));
        assert_eq!(found.iter().map(|word| word.usage).collect::<Vec<_>>(), [Usage::Read, Usage::Name].repeat(2));
        for text in ["a.", "a(b", "a(b,)", "a('\\'')", "a(1)", "a().b", "Math.max(a)", "a(this)", "a.é"] {
            assert_eq!(read(text, &mut found), None, "{text}");
        }
    }
}
