//! The bundler's aliases, for the imports that TypeScript's rules do not find.

use std::cell::OnceCell;
use std::sync::Arc;

use regress::Regex;
use serde::Deserialize;
use ts_rs::TS;

use crate::disk::{self, Tracker};

/// One of the bundler's aliases, as the arguments of JavaScript's `replace`.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct Alias {
    /// The source of a regular expression.
    pub pattern: String,
    /// Its flags.
    pub flags: String,
    /// What may take the place of the match, in the order to try. `$1`, `$<name>`, `$&` and `$$` are filled in.
    pub replacements: Vec<String>,
}

/// The aliases, for one compile.
pub struct Aliases<'a> {
    list: &'a [Alias],
    /// Compiled when the first import is not found.
    patterns: OnceCell<Vec<Option<Regex>>>,
}

impl<'a> Aliases<'a> {
    pub fn new(list: &'a [Alias]) -> Self {
        Self { list, patterns: OnceCell::new() }
    }

    /// The file that the first alias to match `specifier` leads to.
    pub fn resolve(&self, importer: &str, specifier: &str, tracker: &mut Tracker) -> Option<Arc<str>> {
        let compile = |alias: &Alias| Regex::with_flags(&alias.pattern, &*alias.flags).ok();
        let mut aliases = self.list.iter().zip(self.patterns.get_or_init(|| self.list.iter().map(compile).collect()));
        let targets = aliases.find_map(|(alias, pattern)| alias.targets(pattern.as_ref()?, specifier))?;
        targets.iter().find_map(|target| disk::resolve(importer, target, true, tracker))
    }
}

impl Alias {
    fn targets(&self, pattern: &Regex, specifier: &str) -> Option<Vec<String>> {
        let found = pattern.find(specifier)?;
        let replace = |mut replacement: &str| {
            let mut target = specifier[..found.start()].to_owned();
            while let Some((before, after)) = replacement.split_once('$') {
                let group = |range: Option<_>| range.map_or("", |range: std::ops::Range<usize>| &specifier[range]);
                let (text, length) = match after.as_bytes().first() {
                    Some(b'$') => ("$", 1),
                    Some(b'&') => (group(found.group(0)), 1),
                    Some(digit @ b'1'..=b'9') => (group(found.group(usize::from(digit - b'0'))), 1),
                    Some(b'<') if let Some(end) = after.find('>') => {
                        (group(found.named_group(&after[1..end])), end + 1)
                    }
                    _ => ("$", 0),
                };
                target.extend([before, text]);
                replacement = &after[length..];
            }
            target + replacement + &specifier[found.end()..]
        };
        Some(self.replacements.iter().map(|replacement| replace(replacement)).collect())
    }
}
