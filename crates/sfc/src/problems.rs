//! What a compile has to report, and its lines and columns.

use vuelo_script::Findings;
use vuelo_source::{Diagnostic, LineIndex, Report};

use crate::Output;

/// A file with thousands of errors has one cause, and its first errors show it.
const MAX_REPORTS: usize = 100;

/// What is wrong, by the text that it is wrong in.
#[derive(Default)]
pub struct Problems {
    pub file: Findings,
    pub template: Findings,
}

impl Problems {
    pub fn has_errors(&self) -> bool {
        !self.file.errors.is_empty() || !self.template.errors.is_empty()
    }

    /// Moves the errors and warnings into `output`. The template's are in `html`, where that stands in for its block.
    pub fn report(&mut self, source: &str, html: Option<&str>, output: &mut Output) {
        let (file, mut template) = (&mut self.file, std::mem::take(&mut self.template));
        if let Some(html) = html {
            (output.errors, output.warnings) = (reports(template.errors, html), reports(template.warnings, html));
        } else {
            file.errors.append(&mut template.errors);
            file.warnings.append(&mut template.warnings);
        }
        output.errors.extend(reports(std::mem::take(&mut file.errors), source));
        output.warnings.extend(reports(std::mem::take(&mut file.warnings), source));
    }
}

/// Whether the file belongs to an installed package, which gets no warnings since the user cannot change it.
pub fn is_installed(filename: &str) -> bool {
    filename.split(['/', '\\']).any(|folder| folder == "node_modules")
}

pub fn reports(mut problems: Vec<Diagnostic>, source: &str) -> Vec<Report> {
    if problems.is_empty() {
        return Vec::new();
    }
    let lines = LineIndex::new(source);
    // The server target compiles slot content twice.
    problems.sort_by_key(|problem| problem.span.start);
    problems.dedup();
    problems.into_iter().take(MAX_REPORTS).map(|problem| problem.report(&lines)).collect()
}
