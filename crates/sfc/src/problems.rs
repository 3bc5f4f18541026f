//! What a compile has to report, and its lines and columns.

use std::mem::take;

use vuelo_script::Findings;
use vuelo_source::{Code, Corrections, Diagnostic, LineIndex, Report};
use vuelo_types::Dependency;

use crate::Output;
use crate::component::Component;

/// A file with thousands of errors has one cause, and its first errors show it.
const MAX_REPORTS: usize = 100;

/// What is wrong, by the text that it is wrong in.
#[derive(Default)]
pub struct Problems {
    pub file: Findings,
    pub template: Findings,
    /// Errors that have their lines already, as a preprocessor's do.
    pub placed: Vec<Report>,
}

impl Problems {
    pub fn has_errors(&self) -> bool {
        !self.file.errors.is_empty() || !self.template.errors.is_empty() || !self.placed.is_empty()
    }

    /// The files that types were read from.
    pub fn dependency_paths(&self) -> Vec<String> {
        self.paths(Dependency::is_watchable)
    }

    fn paths(&self, is_listed: fn(&Dependency) -> bool) -> Vec<String> {
        let listed = self.file.dependencies.iter().filter(|dependency| is_listed(dependency));
        let mut paths: Vec<_> = listed.map(|dependency| dependency.path().to_owned()).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// Moves the errors and warnings into `output`, and lists the dependencies there.
    pub fn report(&mut self, component: &Component, output: &mut Output) {
        let (file, mut template) = (&mut self.file, take(&mut self.template));
        let [mut corrected, mut in_template] =
            [component.corrections, component.template_corrections].map(Corrections::take_diagnostics);
        output.errors = take(&mut self.placed);
        output.corrections = codes(corrected.iter().chain(&in_template));
        if let Some(trace) = component.trace() {
            output.errors.extend(trace.reports(template.errors));
            output.warnings = trace.reports(template.warnings);
            output.corrected = trace.reports(in_template);
        } else {
            file.errors.append(&mut template.errors);
            file.warnings.append(&mut template.warnings);
            corrected.append(&mut in_template);
        }
        output.errors.extend(reports(take(&mut file.errors), component.job.source));
        output.warnings.extend(reports(take(&mut file.warnings), component.job.source));
        output.corrected.extend(reports(corrected, component.job.source));
        output.warnings.retain(|_| !is_installed(component.job.filename));
        output.dependencies = self.dependency_paths();
        if component.job.options.plugin.lists_missing_files {
            output.missing_files = self.paths(Dependency::is_missing);
        }
    }
}

/// Whether the file belongs to an installed package, which gets no warnings since the user cannot change it.
pub fn is_installed(filename: &str) -> bool {
    filename.split(['/', '\\']).any(|folder| folder == "node_modules")
}

/// Each code once.
pub fn codes<'d>(corrected: impl IntoIterator<Item = &'d Diagnostic>) -> Vec<Code> {
    let mut codes = Vec::new();
    for Diagnostic { code, .. } in corrected {
        codes.extend((!codes.contains(code)).then_some(*code));
    }
    codes
}

/// Those worth reporting, in the order of their text.
pub fn sorted(mut problems: Vec<Diagnostic>) -> impl Iterator<Item = Diagnostic> {
    problems.sort_by_key(|problem| problem.span.start);
    // The server target compiles slot content twice.
    problems.dedup();
    problems.into_iter().take(MAX_REPORTS)
}

pub fn reports(problems: Vec<Diagnostic>, source: &str) -> Vec<Report> {
    if problems.is_empty() {
        return Vec::new();
    }
    let lines = LineIndex::new(source);
    sorted(problems).map(|problem| problem.report(&lines)).collect()
}
