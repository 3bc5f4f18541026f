//! Limits on input, and the scan that holds JavaScript to them before oxc parses it.
//!
//! oxc backtracks over nested brackets, so its time and memory grow with the square of their depth, and a long chain
//! such as `a + b + …` becomes a deep tree. The scan is a lexer without a grammar, so it only estimates both depths.
//! Where it counts too few, the large stack of [`crate::stack`] prevents a crash.

use crate::lanes;
use crate::text::is_name_byte;
use crate::{Diagnostic, Span};

/// The largest component or style sheet, in bytes.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// How deep brackets of all kinds may nest in a script or an expression.
pub const MAX_BRACKET_DEPTH: usize = 1000;

/// How deep code may nest that oxc parses twice, since its time can double with each level. That is a `(` or `[` after
/// a `<` that may open type arguments, as in `a<(b<(c`, and an `infer T extends` inside another.
pub const MAX_AMBIGUOUS_DEPTH: usize = 16;

/// How many operators, calls and `else` branches may lead to one place in a script or an expression.
pub const MAX_CHAIN_LENGTH: usize = 10_000;

/// How many bytes of each other's strings the members of a script's enums may copy.
pub const MAX_ENUM_BYTES: usize = 4 << 20;

/// Refuses a file that is larger than [`MAX_FILE_BYTES`].
pub fn check_size(bytes: usize) -> Result<(), Diagnostic> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    let message = format!("The file has {bytes} bytes, and the limit is {} MiB.", MAX_FILE_BYTES >> 20);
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

/// Skips the scan for most code, whose total counts of brackets and operators are already below the limits on depth.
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
        && (code.len() <= MAX_CHAIN_LENGTH || max_operators(code) <= MAX_CHAIN_LENGTH)
}

/// An upper bound: it counts each word that may be a keyword, and each mark that neither separates nor closes.
fn max_operators(code: &[u8]) -> usize {
    let separates_or_closes =
        |byte: u8| (byte == b',') | (byte == b';') | (byte == b')') | (byte == b'}') | (byte == b'\'');
    let may_be_operator = |(&before, &byte): (&u8, &u8)| {
        let starts_word = byte.is_ascii_lowercase() & !before.is_ascii_alphabetic();
        u8::from(
            starts_word
                | ((byte > b' ') & byte.is_ascii() & !byte.is_ascii_alphanumeric() & !separates_or_closes(byte)),
        )
    };
    let pairs = code.chunks(CHUNK).zip(code[1..].chunks(CHUNK));
    1 + pairs
        .map(|(before, bytes)| usize::from(before.iter().zip(bytes).map(may_be_operator).sum::<u8>()))
        .sum::<usize>()
}

/// Below 256, so that a chunk's count fits in a `u8`, which lets the loop be vectorised.
const CHUNK: usize = 224;

fn count(code: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    let in_chunk = |chunk: &[u8]| chunk.iter().fold(0u8, |sum, &byte| sum + u8::from(is_counted(byte)));
    code.chunks(CHUNK).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

fn is_name_start(byte: u8) -> bool {
    is_name_byte(byte) && !byte.is_ascii_digit()
}

/// What opened a level of brackets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Opener {
    /// `(` or `[`.
    Parenthesis,
    /// `{`, or the start of the code.
    #[default]
    Brace,
    /// The `(` after `if`, `for`, `while` or `with`, whose `)` ends no operand.
    StatementHead,
    /// The `${` of a template literal.
    Substitution,
}

/// What is open at one level of brackets.
#[derive(Clone, Copy, Default)]
struct Level {
    opener: Opener,
    /// The operators and calls so far in the current expression.
    operators: usize,
    /// The `else` branches of the current statement.
    branches: usize,
    /// Each `<` that may have opened type arguments.
    open_angles: usize,
    /// Whether `extends` has followed those, so that a `?` and a `:` may belong to a conditional type.
    has_extends: bool,
    /// Each `?` that waits for its `:`.
    open_conditionals: usize,
    /// Whether a line has ended after an operand, since the last `:` or `=>`.
    has_line_break: bool,
    /// How many of the `(` and `[` around it follow an open `<`. See [`MAX_AMBIGUOUS_DEPTH`].
    ambiguous_depth: usize,
    /// Whether a `<` is open further out, with no `(` or `[` in between.
    is_in_angles: bool,
    /// Each `infer` whose constraint may still be open. oxc parses that again if a `?` follows it.
    open_infers: usize,
}

#[derive(Default)]
struct Scan<'c> {
    code: &'c [u8],
    has_angle_brackets: bool,
    at: usize,
    level: Level,
    outer: Vec<Level>,
    /// The sums over `outer`.
    outer_operators: usize,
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
            if self.outer_depth + self.level.open_angles > MAX_BRACKET_DEPTH {
                let message = format!("Brackets are nested more than {MAX_BRACKET_DEPTH} deep here.");
                return Err(Diagnostic::new("nesting-too-deep", span, message)
                    .with_hint("Give the inner parts names of their own, or load the data as JSON."));
            }
            if self.level.ambiguous_depth > MAX_AMBIGUOUS_DEPTH {
                let message = format!("`<` and other brackets alternate more than {MAX_AMBIGUOUS_DEPTH} deep here.");
                return Err(Diagnostic::new("nesting-too-deep", span, message)
                    .with_hint("Give the inner types names of their own."));
            }
            if self.outer_infers + self.level.open_infers > MAX_AMBIGUOUS_DEPTH {
                let message = format!("`infer` is nested more than {MAX_AMBIGUOUS_DEPTH} deep here.");
                return Err(Diagnostic::new("nesting-too-deep", span, message)
                    .with_hint("Give the inner types names of their own."));
            }
            if self.outer_operators + self.level.operators + self.level.branches > MAX_CHAIN_LENGTH {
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
            self.level.open_infers = 0;
        }
        if was_after_operand && self.ends_a_type(byte, next, last_word) {
            self.level.open_angles = 0;
        }
        match (byte, next) {
            (b'"' | b'\'', _) => {
                // Two operands in a row: a statement or a member has ended without a semicolon.
                if was_after_operand {
                    self.level.operators = 0;
                }
                self.literal(byte);
            }
            // The end of a JSX element.
            (b'<', b'/') | (b'/', b'>') => {
                self.at += 1;
                self.level.operators = 0;
                self.level.open_angles = 0;
            }
            (b'/', _) if !was_after_operand => self.literal(byte),
            (b'`', _) => {
                self.level.operators += usize::from(was_after_operand);
                self.template();
            }
            (b'(', _) if matches!(last_word, b"if" | b"for" | b"while" | b"with") => self.open(Opener::StatementHead),
            (b'(' | b'[' | b'{', _) => {
                self.level.operators += usize::from(was_after_operand && byte != b'{');
                self.open(if byte == b'{' { Opener::Brace } else { Opener::Parenthesis });
            }
            (b')' | b']' | b'}', _) => match self.close() {
                Opener::Substitution => self.template(),
                opener => self.is_after_operand = opener != Opener::StatementHead,
            },
            (b';', _) => {
                self.level.operators = 0;
                self.level.open_angles = 0;
            }
            (b'&' | b'|' | b'?' | b'*', _) if next == byte => {
                self.at += 1;
                self.level.operators += 1;
                self.level.open_angles = 0;
            }
            // A union of types is a flat list, and those of icon names are very long.
            (b',' | b'|', _) => self.level.operators = 0,
            (b'=' | b'!', b'=') | (b'=', b'>') | (b'?', b'.') | (b'<' | b'>', b'=') => {
                self.at += 1 + usize::from(self.code.get(self.at + 1) == Some(&b'='));
                self.level.operators += 1;
                self.level.has_line_break &= next != b'>';
            }
            (b'+' | b'-', _) if next == byte && was_after_operand => {
                self.at += 1;
                self.level.operators += 1;
                self.is_after_operand = true;
            }
            (b'!', _) => {
                self.level.operators += 1;
                self.is_after_operand = was_after_operand;
            }
            (b'?', _) => {
                self.level.operators += 1;
                self.level.open_conditionals += 1;
            }
            (b':', _) => self.colon(last_word),
            (b'<', _) if self.has_angle_brackets => self.angle(next),
            (b'>', _) if self.level.open_angles > 0 => {
                self.level.open_angles -= 1;
                self.is_after_operand = true;
            }
            _ => self.level.operators += 1,
        }
    }

    /// Whether no type can go on with this token, so that each open `<` was a comparison.
    fn ends_a_type(&self, byte: u8, next: u8, last_word: &[u8]) -> bool {
        match (byte, next) {
            (b'?' | b':', _) => !self.level.has_extends,
            (b'=', b'>') => !last_word.is_empty(),
            (b'=' | b'!' | b'<', b'=') | (b'+' | b'-' | b'*' | b'/' | b'%' | b'^', _) => true,
            // A number has no type arguments.
            (b'<', _) => last_word.first().is_some_and(u8::is_ascii_digit),
            _ => false,
        }
    }

    fn angle(&mut self, next: u8) {
        self.level.operators += 1;
        // As a type, `<<` goes on with the name of a type parameter.
        if next == b'<' && self.code[self.at + 1..].trim_ascii_start().first().is_some_and(|&it| !is_name_start(it)) {
            self.at += 1;
            self.level.open_angles = 0;
        } else {
            self.level.has_extends &= self.level.open_angles > 0;
            self.level.open_angles += 1;
        }
    }

    fn colon(&mut self, last_word: &[u8]) {
        let level = &mut self.level;
        // In a type, `(a): b` on a line of its own is a new member, and no call of the line before.
        let starts_member = level.open_conditionals == 0 && level.has_line_break && last_word.is_empty();
        level.operators = if starts_member { 0 } else { level.operators + 1 };
        (level.open_conditionals, level.has_line_break) = (level.open_conditionals.saturating_sub(1), false);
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
            self.level.operators = 0;
            self.level.open_angles = 0;
        }
        self.level.open_infers += usize::from(self.last_word == b"infer" && !is_infix);
        match word {
            b"else" => self.level.branches += 1,
            b"extends" => self.level.has_extends = true,
            b"if" if self.last_word != b"else" => self.level.branches = 0,
            _ => {}
        }
        self.level.operators += usize::from(is_infix || is_prefix);
        self.is_after_operand = !is_infix && !is_prefix && !matches!(word, b"case" | b"else");
        self.last_word = word;
    }

    fn is_at_line_end(&self) -> bool {
        let rest = &self.code[self.at..];
        let spaces = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        matches!(rest[spaces..], [b'\r' | b'\n', ..] | [b'/', b'/', ..])
    }

    fn open(&mut self, opener: Opener) {
        self.outer_operators += self.level.operators + self.level.branches;
        self.outer_infers += self.level.open_infers;
        self.outer_depth += self.level.open_angles + 1;
        let is_in_angles = self.level.is_in_angles || self.level.open_angles > 0;
        let is_ambiguous = is_in_angles && opener == Opener::Parenthesis;
        let inner = Level {
            opener,
            ambiguous_depth: self.level.ambiguous_depth + usize::from(is_ambiguous),
            is_in_angles: is_in_angles && !is_ambiguous,
            ..Level::default()
        };
        self.outer.push(std::mem::replace(&mut self.level, inner));
    }

    /// Returns what opened the level.
    fn close(&mut self) -> Opener {
        let Some(outer) = self.outer.pop() else { return Opener::default() };
        self.outer_operators -= outer.operators + outer.branches;
        self.outer_infers -= outer.open_infers;
        self.outer_depth -= outer.open_angles + 1;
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

    /// The text of a template literal, up to its end or its next `${`.
    fn template(&mut self) {
        while let Some(&byte) = self.code.get(self.at) {
            self.at += 1;
            match byte {
                b'\\' => self.at += 1,
                b'`' => break,
                b'$' if self.code.get(self.at) == Some(&b'{') => {
                    self.at += 1;
                    return self.open(Opener::Substitution);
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
        let units = [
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
        for unit in units {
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
