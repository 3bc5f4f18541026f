//! Warns where Vue's output, which we keep, silently does something other than what the template says.

use vuelo_source::{Diagnostic, Span, span_in};

use crate::Problems;

/// In a `srcset` that it rewrites, Vue's `transformSrcset` splits `./a,b.png` in two, where a browser reads one URL.
pub fn warn_of_srcset_comma(srcset: &str, source: &str, attribute: Span, problems: &mut Problems) {
    // <https://html.spec.whatwg.org/multipage/images.html#parsing-a-srcset-attribute>
    let mut rest = srcset;
    while !rest.is_empty() {
        rest = rest.trim_start_matches(|next: char| next == ',' || next.is_ascii_whitespace());
        let (word, after) = rest.split_at(rest.find(|next: char| next.is_ascii_whitespace()).unwrap_or(rest.len()));
        let url = word.trim_end_matches(',');
        rest = if url.len() < word.len() { after } else { after.split_once(',').map_or("", |(_, later)| later) };
        // Vue mends the first comma of a data URL, and in `./a.png,./b.png` two URLs are what is meant.
        let mut parts = url.split(',').skip(1 + usize::from(crate::assets::is_data(url)));
        if parts.any(|part| !["./", "../", "/", "@/", "~"].iter().any(|start| part.starts_with(start))) {
            let message = "This URL will be split at its comma into two images.";
            let warning = Diagnostic::new("srcset-comma", span_in(source, url).unwrap_or(attribute), message);
            problems
                .warnings
                .push(warning.with_hint("Write `%2C` for a comma in a URL, and a space after one between URLs."));
        }
    }
}
