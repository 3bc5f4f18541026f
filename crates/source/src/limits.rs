//! Limits on input, and the scan that holds JavaScript to them before oxc parses it.
//!
//! oxc backtracks over nested brackets, so its time and memory grow with the square of their depth. The scan is a
//! lexer without a grammar, and only estimates: what keeps a miscount from being a crash is [`crate::stack`].

use crate::lanes;
use crate::text::is_name_byte;
use crate::{Diagnostic, Span};

/// The largest component or style sheet, in bytes.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// How deep brackets of all kinds may nest in a script or an expression.
pub const MAX_BRACKET_DEPTH: usize = 1000;

/// How often a `(` or `[` may open inside an open `<`, or an `infer T extends` inside another, nested. oxc's time can
/// double with each.
pub const MAX_AMBIGUOUS_DEPTH: usize = 16;

/// How many operators, calls and `else` branches may lead to one place in a script or an expression.
pub const MAX_CHAIN_LENGTH: usize = 10_000;

/// How many bytes of each other's strings the members of a script's enums may copy.
pub const MAX_ENUM_BYTES: usize = 4 << 20;

/// Refuses a file that is larger than [`MAX_FILE_BYTES`].
pub fn check_size(text: &str) -> Result<(), Diagnostic> {
    if text.len() <= MAX_FILE_BYTES {
        return Ok(());
    }
    let message = format!("The file has {} bytes, and the limit is {} MiB.", text.len(), MAX_FILE_BYTES >> 20);
    Err(Diagnostic::new("file-too-large", Span::empty(0), message)
        .with_hint("Move large data and inlined images to files of their own, and import them."))
}

/// Refuses JavaScript or TypeScript that nests too deeply. The error's position is in `code`.
#[inline]
pub fn check_nesting(code: &str) -> Result<(), Diagnostic> {
    check_script(code, true)
}

/// As [`check_nesting`]. Without `has_angle_brackets`, as in plain JavaScript, each `<` is a comparison.
#[inline]
pub fn check_script(code: &str, has_angle_brackets: bool) -> Result<(), Diagnostic> {
    if code.len() <= 2 * MAX_AMBIGUOUS_DEPTH || is_plainly_within_limits(code.as_bytes(), has_angle_brackets) {
        return Ok(());
    }
    Scan { code: code.as_bytes(), has_angle_brackets, ..Scan::default() }.run()
}

/// Most code has fewer brackets and tokens in all than one chain may have.
fn is_plainly_within_limits(code: &[u8], has_types: bool) -> bool {
    let is_opener = |byte: u8| (byte == b'(') | (byte == b'[') | (byte == b'{') | (byte == b'`');
    // A `<` around names alone, as in `Ref<string | null>`, nests nothing.
    let may_nest = |&at: &usize| {
        code[at + 1..].iter().find(|&&byte| !is_name_byte(byte) && !b" ,.|".contains(&byte)) != Some(&b'>')
    };
    let has_few_types = || {
        memchr::memchr_iter(b'<', code).filter(may_nest).nth(MAX_AMBIGUOUS_DEPTH).is_none()
            && (code.len() <= MAX_AMBIGUOUS_DEPTH * "infer T extends".len()
                || memchr::memmem::find_iter(code, "infer").nth(MAX_AMBIGUOUS_DEPTH).is_none())
    };
    (!has_types || has_few_types())
        && (code.len() <= MAX_BRACKET_DEPTH || count(code, is_opener) + MAX_AMBIGUOUS_DEPTH <= MAX_BRACKET_DEPTH)
        && (code.len() <= MAX_CHAIN_LENGTH || most_links(code) <= MAX_CHAIN_LENGTH)
}

/// A link of a chain is a keyword, or a punctuation mark that neither separates nor closes.
fn most_links(code: &[u8]) -> usize {
    let is_idle = |byte: u8| (byte == b',') | (byte == b';') | (byte == b')') | (byte == b'}') | (byte == b'\'');
    let may_link = |(&before, &byte): (&u8, &u8)| {
        let starts_word = byte.is_ascii_lowercase() & !before.is_ascii_alphabetic();
        u8::from(starts_word | ((byte > b' ') & byte.is_ascii() & !byte.is_ascii_alphanumeric() & !is_idle(byte)))
    };
    let pairs = code.chunks(CHUNK).zip(code[1..].chunks(CHUNK));
    1 + pairs.map(|(before, bytes)| usize::from(before.iter().zip(bytes).map(may_link).sum::<u8>())).sum::<usize>()
}

/// Summing so many bytes' counts in one byte lets a loop be vectorised.
const CHUNK: usize = 224;

fn count(code: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    let in_chunk = |chunk: &[u8]| chunk.iter().fold(0u8, |sum, &byte| sum + u8::from(is_counted(byte)));
    code.chunks(CHUNK).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

fn is_name_start(byte: u8) -> bool {
    is_name_byte(byte) && !byte.is_ascii_digit()
}

/// What is open at one level of brackets.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Its opening bracket; `$` in a template literal; or `i` after `if`, `for`, `while` and `with`.
    opener: u8,
    /// The links of the current expression.
    links: usize,
    /// The `else` branches of the current statement.
    branches: usize,
    /// Each `<` that may have opened type arguments.
    angles: usize,
    /// Whether `extends` has followed those, so that they may hold a `?` and a `:`.
    has_condition: bool,
    /// Each `?` that waits for its `:`.
    questions: usize,
    /// Whether a line has ended after an operand, since the last `:` or `=>`.
    has_line_break: bool,
    /// Twice the number of brackets around it that opened inside a `<`, and one more if a `<` has opened since.
    ambiguity: usize,
    /// Each `infer` whose constraint may still be open. oxc parses that again if a `?` follows it.
    infers: usize,
}

#[derive(Default)]
struct Scan<'c> {
    code: &'c [u8],
    has_angle_brackets: bool,
    at: usize,
    level: Level,
    outer: Vec<Level>,
    /// The sums over `outer`.
    outer_links: usize,
    outer_depth: usize,
    outer_infers: usize,
    /// Whether the last token can end an expression.
    is_after_operand: bool,
    last_word: &'c [u8],
}

impl Scan<'_> {
    fn run(mut self) -> Result<(), Diagnostic> {
        while let Some(&byte) = self.code.get(self.at) {
            let start = self.at;
            self.at += 1;
            if byte <= b' ' {
                if byte == b'\n' {
                    self.level.has_line_break |= self.is_after_operand;
                    self.at = lanes::seek(self.code, self.at, |bytes| !bytes.is_between(0, b' '));
                }
                continue;
            }
            self.token(byte, start);
            let span = Span::empty(start as u32);
            if self.outer_depth + self.level.angles > MAX_BRACKET_DEPTH {
                let message = format!("Brackets are nested more than {MAX_BRACKET_DEPTH} deep here.");
                return Err(Diagnostic::new("nesting-too-deep", span, message)
                    .with_hint("Give the inner parts names of their own, or load the data as JSON."));
            }
            if self.level.ambiguity / 2 > MAX_AMBIGUOUS_DEPTH {
                let message = format!("`<` and other brackets alternate more than {MAX_AMBIGUOUS_DEPTH} deep here.");
                return Err(Diagnostic::new("nesting-too-deep", span, message)
                    .with_hint("Give the inner types names of their own."));
            }
            if self.outer_infers + self.level.infers > MAX_AMBIGUOUS_DEPTH {
                let message = format!("`infer` is nested more than {MAX_AMBIGUOUS_DEPTH} deep here.");
                return Err(Diagnostic::new("nesting-too-deep", span, message)
                    .with_hint("Give the inner types names of their own."));
            }
            if self.outer_links + self.level.links + self.level.branches > MAX_CHAIN_LENGTH {
                let message = format!("More than {MAX_CHAIN_LENGTH} operators, calls or branches are chained here.");
                return Err(Diagnostic::new("chain-too-long", span, message)
                    .with_hint("Split the chain into statements, or put the items in an array."));
            }
        }
        Ok(())
    }

    fn token(&mut self, byte: u8, start: usize) {
        let next = self.code.get(self.at).copied().unwrap_or(0);
        match (byte, next) {
            (b'/', b'/') => {
                self.level.has_line_break |= self.is_after_operand;
                return self.skip_past(b"\n");
            }
            // It starts a private name.
            (b'#', _) => return,
            (b'/', b'*') => {
                self.at += 1;
                return self.skip_past(b"*/");
            }
            _ if is_name_byte(byte) => return self.word(start),
            _ => {}
        }
        let was_after_operand = std::mem::take(&mut self.is_after_operand);
        let last_word = std::mem::take(&mut self.last_word);
        if matches!(byte, b',' | b';' | b':' | b'?') {
            self.level.infers = 0;
        }
        if was_after_operand && self.ends_a_type(byte, next, last_word) {
            self.level.angles = 0;
        }
        match (byte, next) {
            (b'"' | b'\'', _) => {
                self.level.links *= usize::from(!was_after_operand);
                self.literal(byte);
            }
            // The end of a JSX element.
            (b'<', b'/') | (b'/', b'>') => (self.at, self.level.links, self.level.angles) = (self.at + 1, 0, 0),
            (b'/', _) if !was_after_operand => self.literal(byte),
            (b'`', _) => {
                self.level.links += usize::from(was_after_operand);
                self.template();
            }
            (b'(', _) if matches!(last_word, b"if" | b"for" | b"while" | b"with") => self.open(b'i'),
            (b'(' | b'[' | b'{', _) => {
                self.level.links += usize::from(was_after_operand && byte != b'{');
                self.open(byte);
            }
            (b')' | b']' | b'}', _) => match self.close() {
                b'$' => self.template(),
                opener => self.is_after_operand = opener != b'i',
            },
            (b';', _) => (self.level.links, self.level.angles) = (0, 0),
            (b'&' | b'|' | b'?' | b'*', _) if next == byte => {
                (self.at, self.level.links, self.level.angles) = (self.at + 1, self.level.links + 1, 0);
            }
            // A union of types is a flat list, and those of icon names are very long.
            (b',' | b'|', _) => self.level.links = 0,
            (b'=' | b'!', b'=') | (b'=', b'>') | (b'?', b'.') | (b'<' | b'>', b'=') => {
                self.at += 1 + usize::from(self.code.get(self.at + 1) == Some(&b'='));
                self.level.links += 1;
                self.level.has_line_break &= next != b'>';
            }
            (b'+' | b'-', _) if next == byte && was_after_operand => {
                (self.at, self.level.links, self.is_after_operand) = (self.at + 1, self.level.links + 1, true);
            }
            (b'!', _) => (self.level.links, self.is_after_operand) = (self.level.links + 1, was_after_operand),
            (b'?', _) => (self.level.links, self.level.questions) = (self.level.links + 1, self.level.questions + 1),
            (b':', _) => self.colon(last_word),
            (b'<', _) if self.has_angle_brackets => self.angle(next),
            (b'>', _) if self.level.angles > 0 => {
                (self.level.angles, self.is_after_operand) = (self.level.angles - 1, true)
            }
            _ => self.level.links += 1,
        }
    }

    /// Whether no type can go on with this token, so that each open `<` was a comparison.
    fn ends_a_type(&self, byte: u8, next: u8, last_word: &[u8]) -> bool {
        match (byte, next) {
            (b'?' | b':', _) => !self.level.has_condition,
            (b'=', b'>') => !last_word.is_empty(),
            (b'=' | b'!' | b'<', b'=') | (b'+' | b'-' | b'*' | b'/' | b'%' | b'^', _) => true,
            // A number has no type arguments.
            (b'<', _) => last_word.first().is_some_and(u8::is_ascii_digit),
            _ => false,
        }
    }

    fn angle(&mut self, next: u8) {
        self.level.links += 1;
        // As a type, `<<` goes on with the name of a type parameter.
        if next == b'<' && self.code[self.at + 1..].trim_ascii_start().first().is_some_and(|&it| !is_name_start(it)) {
            (self.at, self.level.angles) = (self.at + 1, 0);
        } else {
            self.level.has_condition &= self.level.angles > 0;
            self.level.angles += 1;
        }
    }

    fn colon(&mut self, last_word: &[u8]) {
        let level = &mut self.level;
        // In a type, `(a): b` on a line of its own is a new member, and no call of the line before.
        let starts_member = level.questions == 0 && level.has_line_break && last_word.is_empty();
        level.links = if starts_member { 0 } else { level.links + 1 };
        (level.questions, level.has_line_break) = (level.questions.saturating_sub(1), false);
    }

    fn word(&mut self, start: usize) {
        self.at = lanes::seek(self.code, self.at, |bytes| !bytes.is_name());
        let is_property = start > 0 && self.code[start - 1] == b'.';
        // The type `void`, or a `return` with no value.
        let stands_alone =
            matches!(&self.code[start..self.at], b"void" | b"return" | b"yield") && self.is_at_line_end();
        let word = if is_property || stands_alone { b"_" } else { &self.code[start..self.at] };
        let is_infix = matches!(word, b"in" | b"instanceof" | b"as" | b"satisfies" | b"extends");
        let is_prefix = matches!(
            word,
            b"new" | b"typeof" | b"void" | b"delete" | b"await" | b"yield" | b"keyof" | b"readonly" | b"class" | b"do"
        ) || matches!(word, b"if" | b"for" | b"while" | b"with" | b"return");
        // Two operands in a row: a statement or a member has ended without a semicolon.
        if self.is_after_operand && !is_infix && self.last_word != b"async" || matches!(word, b"case" | b"else") {
            (self.level.links, self.level.angles) = (0, 0);
        }
        self.level.infers += usize::from(self.last_word == b"infer" && !is_infix);
        match word {
            b"else" => self.level.branches += 1,
            b"extends" => self.level.has_condition = true,
            b"if" if self.last_word != b"else" => self.level.branches = 0,
            _ => {}
        }
        self.level.links += usize::from(is_infix || is_prefix);
        self.is_after_operand = !is_infix && !is_prefix && !matches!(word, b"case" | b"else");
        self.last_word = word;
    }

    fn is_at_line_end(&self) -> bool {
        let rest = &self.code[self.at..];
        let spaces = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        matches!(rest[spaces..], [b'\r' | b'\n', ..] | [b'/', b'/', ..])
    }

    fn open(&mut self, opener: u8) {
        self.outer_links += self.level.links + self.level.branches;
        self.outer_infers += self.level.infers;
        self.outer_depth += self.level.angles + 1;
        let ambiguity = self.level.ambiguity | usize::from(self.level.angles > 0);
        let ambiguity = if matches!(opener, b'(' | b'[') { ambiguity.next_multiple_of(2) } else { ambiguity };
        self.outer.push(std::mem::replace(&mut self.level, Level { opener, ambiguity, ..Level::default() }));
    }

    /// Returns what opened the level.
    fn close(&mut self) -> u8 {
        let Some(outer) = self.outer.pop() else { return 0 };
        self.outer_links -= outer.links + outer.branches;
        self.outer_infers -= outer.infers;
        self.outer_depth -= outer.angles + 1;
        std::mem::replace(&mut self.level, outer).opener
    }

    fn skip_past(&mut self, end: &[u8]) {
        self.at =
            memchr::memmem::find(&self.code[self.at..], end).map_or(self.code.len(), |at| self.at + at + end.len());
    }

    /// A string or a regular expression. It ends with its line, so an apostrophe in JSX does little harm.
    fn literal(&mut self, quote: u8) {
        let mut is_in_class = false;
        while let Some(&byte) = self.code.get(self.at) {
            self.at += 1;
            match byte {
                b'\\' => self.at += 1 + usize::from(self.code[self.at..].starts_with(b"\r\n")),
                b'[' | b']' if quote == b'/' => is_in_class = byte == b'[',
                _ if byte == b'\n' || byte == quote && !is_in_class => break,
                _ => {}
            }
        }
        self.is_after_operand = true;
    }

    /// The text of a template literal, up to its end or its next hole.
    fn template(&mut self) {
        while let Some(&byte) = self.code.get(self.at) {
            self.at += 1;
            match byte {
                b'\\' => self.at += 1,
                b'`' => break,
                b'$' if self.code.get(self.at) == Some(&b'{') => {
                    self.at += 1;
                    return self.open(b'$');
                }
                _ => {}
            }
        }
        self.is_after_operand = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Code;

    fn refusal(unit: &str, times: usize) -> Option<Code> {
        check_nesting(&unit.repeat(times)).err().map(|error| error.code)
    }

    #[test]
    fn refuses_one_bracket_too_many() {
        for unit in ["(", "[", "{a:", "`${", "a<", "f(a, ", "/[/]/,("] {
            assert_eq!(refusal(unit, MAX_BRACKET_DEPTH), None, "{unit}");
            assert_eq!(refusal(unit, MAX_BRACKET_DEPTH + 1), Some(Code::Named("nesting-too-deep")), "{unit}");
        }
    }

    #[test]
    fn refuses_brackets_that_keep_the_parser_guessing() {
        for unit in ["(a=b<", "a<{["] {
            assert_eq!(refusal(unit, MAX_AMBIGUOUS_DEPTH), None, "{unit}");
            assert_eq!(refusal(unit, MAX_AMBIGUOUS_DEPTH + 2), Some(Code::Named("nesting-too-deep")), "{unit}");
        }
        assert_eq!(refusal("A<{ a: ", 100), None);
    }

    #[test]
    fn tells_comparisons_from_type_arguments() {
        for unit in ["v < 0 ? 0 : (", "v < a.b ? f(", "a < b + (", "1 << ("] {
            assert_eq!(refusal(unit, 500), None, "{unit}");
        }
        assert!(refusal("A<B extends C ? (", MAX_AMBIGUOUS_DEPTH + 2).is_some());
        // With types, oxc reads this as `a<b, a<b, …` to its end, once for each item.
        let list = "a < b, ".repeat(MAX_BRACKET_DEPTH + 1);
        assert!(check_script(&list, true).is_err() && check_script(&list, false).is_ok());
    }

    #[test]
    fn refuses_constraints_that_are_parsed_twice() {
        assert_eq!(refusal("[infer A extends ", MAX_AMBIGUOUS_DEPTH), None);
        assert_eq!(refusal("[infer A extends ", MAX_AMBIGUOUS_DEPTH + 1), Some(Code::Named("nesting-too-deep")));
        assert_eq!(refusal("T extends infer A extends string ? A : ", 100), None);
        assert_eq!(refusal("infer(a)\n", 100), None);
    }

    #[test]
    fn refuses_long_chains() {
        let links = [
            "!",
            "a=>",
            "a.",
            "a+",
            "a===",
            "a&&",
            "new ",
            "do ",
            "if(a)\n",
            "a?.",
            "async a=>",
            "a\nas ",
            "<a>",
            "\x7f",
        ];
        for unit in links {
            assert_eq!(refusal(unit, MAX_CHAIN_LENGTH), None, "{unit}");
            assert_eq!(refusal(unit, MAX_CHAIN_LENGTH + 1), Some(Code::Named("chain-too-long")), "{unit}");
        }
        for unit in ["if (a) b; else ", "if (a) {} else ", "a?b:", "(a)", "a?(b)\n:", "(a)\n", "(a): T =>\n", "a\n:"] {
            assert_eq!(refusal(unit, MAX_CHAIN_LENGTH + 2), Some(Code::Named("chain-too-long")), "{unit}");
        }
    }

    #[test]
    fn accepts_code_that_is_long_but_flat() {
        let units = [
            "a.b(c < d)\n",
            "x = a < b;",
            "{ a: -1 },",
            "| 'icon'",
            "'key': string\n",
            "f(): void\n",
            "a: B<C>\n",
            "function f(){}",
            "if (a) { b } else c\n",
            "case 1: ",
            "// (\n",
            "/* [ */",
            "x = '(' + \"[\" + `{` + /\\(/;",
            "<li a={b}>don't</li>\n",
            "<br />",
            "A = 1 << 0,",
            "A = B << 1,",
            "A = 1 << B,",
            "v => v < 0,",
            "a: (v) => v < b.c,",
            "a: v < (b),",
            "a < b + 1,",
            "a < b ? c : d,",
            "(e: 'a'): string\n",
            "<T>(e: T): () => void // b\n",
            "[a.b]: C\n",
            "a++\n",
            "a = b!\n",
            "#a = 1\n",
            "if (a) return\n",
        ];
        for unit in units {
            assert_eq!(refusal(unit, 2 * MAX_CHAIN_LENGTH), None, "{unit}");
        }
    }
}
