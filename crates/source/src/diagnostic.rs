//! Errors and warnings: byte ranges while compiling, lines and code frames once reported.

use std::fmt::Write;

use serde::Serialize;
use ts_rs::TS;

use crate::{LineIndex, Span};

/// Identifies a kind of problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(untagged)]
pub enum Code {
    /// The number that Vue's compiler gives the same problem.
    Vue(u16),
    /// A kebab-case name, where Vue has no number.
    Named(&'static str),
}

/// A problem at a range of bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The kind of problem.
    pub code: Code,
    /// What is wrong, as a sentence.
    pub message: String,
    /// How to fix it, where that is known.
    pub hint: Option<String>,
    /// The offending text.
    pub span: Span,
}

impl Diagnostic {
    /// A problem that Vue has no number for.
    #[cold]
    pub fn new(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { code: Code::Named(code), message: message.into(), hint: None, span }
    }

    /// A syntax error that oxc found.
    #[cold]
    pub fn from_parser(error: &oxc_diagnostics::OxcDiagnostic) -> Self {
        let label = error
            .labels
            .iter()
            .find(|label| label.primary())
            .or(error.labels.iter().max_by_key(|label| label.offset()));
        let span = label.map(|label| label.span()).unwrap_or_default();
        Self { hint: error.help.as_deref().map(Into::into), ..Self::new("syntax", span, error.message.clone()) }
    }

    /// Adds advice on the fix.
    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Moves a position in a block to the same position in the file, where the block starts at `offset`.
    #[must_use]
    pub fn shifted(self, offset: u32) -> Self {
        Self { span: Span::new(self.span.start + offset, self.span.end + offset), ..self }
    }

    /// Works out the line, column and code frame.
    pub fn report(self, lines: &LineIndex) -> Report {
        let position = lines.position(self.span.start);
        Report {
            frame: frame(lines, self.span),
            message: self.message,
            code: self.code,
            hint: self.hint,
            file: None,
            line: position.line + 1,
            column: position.column + 1,
        }
    }
}

/// A [`Diagnostic`] as people read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(optional_fields)]
pub struct Report {
    /// What is wrong.
    pub message: String,
    /// The kind of problem.
    pub code: Code,
    /// How to fix it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The file that it is in, where that is not the component's own, such as a template's `src`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in UTF-16 units.
    pub column: u32,
    /// The surrounding lines, with the place underlined.
    pub frame: String,
}

const CONTEXT_LINES: u32 = 2;
const FRAME_WIDTH: usize = 160;

/// Drawn in the layout of Vue's frames, which Nuxt's overlay parses.
fn frame(lines: &LineIndex, span: Span) -> String {
    let line = lines.position(span.start).line;
    let text = lines.line(line);
    let start = text.floor_char_boundary(span.start.saturating_sub(lines.line_start(line)) as usize);
    let end = text.floor_char_boundary(start + span.size() as usize);
    let before = text[..start].chars().count();
    // A minified file is one long line: show the part around the place.
    let skipped = if before < FRAME_WIDTH { 0 } else { before - FRAME_WIDTH / 2 };
    let last = (line + CONTEXT_LINES).min(lines.count() - 1);
    let gutter = (last + 1).to_string().len().max(3);
    let mut frame = String::new();
    for shown in line.saturating_sub(CONTEXT_LINES)..=last {
        let excerpt: String = lines.line(shown).chars().skip(skipped).take(FRAME_WIDTH).collect();
        let _ = writeln!(frame, "{:<gutter$}|  {excerpt}", shown + 1);
        if shown == line {
            let padding: String =
                text[..start].chars().skip(skipped).map(|c| if c == '\t' { c } else { ' ' }).collect();
            let width = text[start..end].chars().take(FRAME_WIDTH - (before - skipped)).count().max(1);
            let _ = writeln!(frame, "{:gutter$}|  {padding}{}", "", "^".repeat(width));
        }
    }
    frame.pop();
    frame
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reports_utf16_columns_and_underlines_the_span() {
        let source = "one\r\n😀 bad\r\nthree";
        let report = Diagnostic::new("test", Span::new(10, 13), "Bad.").report(&LineIndex::new(source));
        assert_eq!((report.line, report.column), (2, 4));
        assert_eq!(report.frame, "1  |  one\n2  |  😀 bad\n   |    ^^^\n3  |  three");
    }

    #[test]
    fn shows_a_window_of_a_long_line() {
        let source = format!("{}!", "a".repeat(5000));
        let report = Diagnostic::new("test", Span::new(5000, 5001), "Bad.").report(&LineIndex::new(&source));
        assert_eq!(report.frame, format!("1  |  {}!\n   |  {}^", "a".repeat(80), " ".repeat(80)));
    }
}
