//! A template in another file or language: asks for its HTML, and leads places in that back to what the author wrote.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_source::{Code, Diagnostic, LineIndex, Position, Report, Span};

use super::{Caller, Need};
use crate::BlockInfo;
use crate::blocks::{Block, Blocks};
use crate::component::Job;
use crate::mappings::remapped;
use crate::plan::Plan;
use crate::problems::{Problems, reports, sorted};

/// A template that is not HTML inside its component.
#[derive(Serialize, TS)]
#[ts(optional_fields)]
pub struct HtmlNeed {
    template: BlockInfo,
    /// Its language, unless that is HTML.
    #[serde(skip_serializing_if = "Option::is_none")]
    lang: Option<String>,
}

/// A template as HTML.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Html {
    /// What stands in for the block.
    pub html: String,
    /// What it was made from, where that is not the block's content.
    text: Option<String>,
    /// The `src` file, which holds that text.
    pub file: Option<String>,
    /// Where its pieces come from, in their order. Without them, problems are shown at the template's start.
    origins: Vec<Origin>,
    /// Why there is no HTML.
    error: Option<HtmlError>,
}

/// The HTML from `at` on comes from the text at `origin`, and `length` units of the two are the same.
#[derive(Clone, Copy, Default, Deserialize, TS)]
pub struct Origin {
    at: u32,
    origin: u32,
    length: u32,
}

/// What a preprocessor has refused. The line and column are in the template's text, and count from 1.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct HtmlError {
    message: String,
    line: u32,
    column: u32,
    /// The file that the template includes, if the place is in that one.
    file: Option<String>,
}

/// Nothing, where this compile can do without, or there is an error.
pub async fn ask(
    job: Job<'_>,
    plan: Plan<'_>,
    blocks: &Blocks<'_>,
    caller: &Caller,
    problems: &mut Problems,
) -> Option<Html> {
    let can_ask = job.options.plugin.needs.is_some() && !problems.has_errors();
    let (source, template) = (job.source, blocks.template.filter(|&template| can_ask && plan.needs_html(template))?);
    let need = HtmlNeed {
        template: BlockInfo::new(&template, &LineIndex::new(source)),
        lang: template.language().map(str::to_owned),
    };
    let html = caller.ask::<Option<Html>>(Need::Html(need), problems).await??;
    let Some(error) = &html.error else { return Some(html) };
    problems.placed.push(Trace::new(&html, source, template).error(error));
    None
}

impl Html {
    /// Whether its places can be found in the text that it was made from.
    pub fn has_origins(&self) -> bool {
        !self.origins.is_empty()
    }
}

/// The way from the HTML, through the text that it was made from, to the file that holds that text.
pub struct Trace<'a> {
    answer: &'a Html,
    is_preprocessed: bool,
    html: LineIndex<'a>,
    text: LineIndex<'a>,
    file: LineIndex<'a>,
    /// Where the text is in the file.
    content: Span,
}

impl<'a> Trace<'a> {
    pub fn new(answer: &'a Html, source: &'a str, template: Block<'a>) -> Self {
        let is_preprocessed = template.language().is_some();
        let text = if is_preprocessed { answer.text.as_deref().unwrap_or(template.content) } else { &answer.html };
        let (file, content) = match answer.file {
            Some(_) => (text, Span::sized(0, text.len() as u32)),
            None => (source, template.element.content),
        };
        let [html, text, file] = [&answer.html, text, file].map(LineIndex::new);
        Self { answer, is_preprocessed, html, text, file, content }
    }

    fn is_lost(&self) -> bool {
        self.is_preprocessed && !self.answer.has_origins()
    }

    fn in_text(&self, offset: u32) -> Position {
        if !self.is_preprocessed {
            return self.html.position(offset);
        }
        let (unit, origins) = (self.html.utf16_offset(offset), &self.answer.origins);
        let Origin { at, origin, length } =
            origins[..origins.partition_point(|origin| origin.at <= unit)].last().copied().unwrap_or_default();
        self.text.position(self.text.byte_offset(origin.saturating_add(length.min(unit - at))))
    }

    fn in_file(&self, Position { line, column }: Position) -> Position {
        let start = self.file.position(self.content.start);
        let column = if line == 0 { start.column.saturating_add(column) } else { column };
        Position { line: start.line.saturating_add(line), column }
    }

    fn report(&self, problem: Diagnostic, in_text: Position) -> Report {
        let span = Span::sized(self.file.offset(self.in_file(in_text)), problem.span.size());
        Report { file: self.answer.file.clone(), ..Diagnostic { span, ..problem }.report(&self.file) }
    }

    /// Reports problems of the HTML at their places in the file. If those are not known, the frame shows the HTML.
    pub fn reports(&self, problems: Vec<Diagnostic>) -> Vec<Report> {
        if self.is_lost() {
            let Position { line, column } = self.in_file(Position::default());
            let at_start =
                |report| Report { file: self.answer.file.clone(), line: line + 1, column: column + 1, ..report };
            return reports(problems, &self.answer.html).into_iter().map(at_start).collect();
        }
        let report = |problem: Diagnostic| {
            let place = self.in_text(problem.span.start);
            self.report(problem, place)
        };
        sorted(problems).map(report).collect()
    }

    fn error(&self, HtmlError { message, line, column, file }: &HtmlError) -> Report {
        const CODE: &str = "template-language";
        if file.is_some() {
            let (message, file, frame) = (message.clone(), file.clone(), String::new());
            return Report { message, code: Code::Named(CODE), hint: None, file, line: *line, column: *column, frame };
        }
        let place = Position { line: line.saturating_sub(1), column: column.saturating_sub(1) };
        self.report(Diagnostic::new(CODE, Span::default(), message), place)
    }

    /// Leads the mappings of the template's own module to its text. The bundler knows the way on from there.
    pub fn module_mappings(&self, mappings: String) -> Option<String> {
        if !self.is_preprocessed {
            return Some(mappings);
        }
        (!self.is_lost()).then(|| remapped(&mappings, |place| self.in_text(self.html.offset(place))))
    }

    /// Leads the mappings of a component's module to its file. They lead to the source and, on later lines, the HTML.
    pub fn inlined_mappings(&self, mappings: &str) -> String {
        let (first_line, end) = (self.file.count(), self.answer.html.len() as u32);
        remapped(mappings, |place| {
            let Some(line) = place.line.checked_sub(first_line) else { return place };
            match self.html.offset(Position { line, ..place }) {
                offset if offset == end => self.file.position(self.content.end),
                offset => self.in_file(self.in_text(offset)),
            }
        })
    }
}
