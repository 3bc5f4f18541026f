//! Places what the plugin has to say about a name.

use vuelo_source::text::is_word_byte;
use vuelo_source::{Diagnostic, Report, Span};
use vuelo_template::OrderedMap;
use vuelo_template::components::{Dictionary, unknown_tag};

use crate::component::Component;
use crate::problems::{Problems, reports};

pub type Places = OrderedMap<String, Span>;

/// The warning for each of `tags`, unless the component may register it at run time.
pub fn unknown_tags(component: &Component, tags: &[String], places: &Places) -> Vec<(String, Report)> {
    let bindings = component.bindings();
    if bindings.is_some_and(|bindings| bindings.has_unknown_components) {
        return Vec::new();
    }
    let mut placed: Vec<_> = tags.iter().filter_map(|tag| Some((*places.get(tag)?, tag))).collect();
    // Reports come back in the order of the text.
    placed.sort_by_key(|(span, _)| span.start);
    let warnings = placed.iter().map(|&(span, tag)| unknown_tag(tag, span, bindings)).collect();
    let reports = match component.trace() {
        Some(trace) => trace.reports(warnings),
        None => reports(warnings, component.job.source),
    };
    placed.into_iter().map(|(_, tag)| tag.clone()).zip(reports).collect()
}

/// Makes an error of each name that could not be looked up, where the file first has it.
pub fn report_failures(component: &Component, failures: &[(String, String)], places: &Places, problems: &mut Problems) {
    let source = component.job.source;
    for (name, message) in failures {
        let error = |span| Diagnostic::new("auto-import", span, message.as_str());
        if let Some(&span) = places.get(name) {
            problems.template.errors.push(error(span));
            continue;
        }
        let is_word =
            |at: Option<usize>| at.and_then(|at| source.as_bytes().get(at)).is_some_and(|&it| is_word_byte(it));
        let mut starts = source.match_indices(name).map(|(start, _)| start);
        let start = starts.find(|&start| !is_word(start.checked_sub(1)) && !is_word(Some(start + name.len())));
        problems.file.errors.push(error(start.map(|at| Span::sized(at as u32, name.len() as u32)).unwrap_or_default()));
    }
}

/// For each of `tags`, the one of `names` that it may be a typo for.
pub fn nearest_names(tags: &[String], names: &[String]) -> Vec<Option<String>> {
    let dictionary = Dictionary::new(names.iter().map(String::as_str));
    tags.iter().map(|tag| dictionary.nearest(tag).map(str::to_owned)).collect()
}
