//! Gives the keyframes of a scoped block names of their own.
//!
//! ```text
//! @keyframes fade {}             @keyframes fade-1 {}
//! a { animation: 1s fade }   ->  a { animation: 1s fade-1 }
//! ```

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use vuelo_source::text::{is_js_whitespace, is_word_byte, trim};

use crate::animation::{self, Name};
use crate::lexer::without_comments;
use crate::outline::{Item, Statement};

pub struct Keyframes<'a> {
    /// The preludes that Vue's `scopedPlugin` looks for, which it compares as text.
    names: FxHashSet<Cow<'a, str>>,
    /// The names as a browser reads them.
    values: FxHashSet<String>,
    pub suffix: String,
}

/// Whether it is `@keyframes` in any case, of which Vue knows only the lower.
pub fn is_keyframes(css: &str, item: &Item) -> bool {
    item.statement == Statement::AtRule && without_vendor(&css[item.name]).eq_ignore_ascii_case("keyframes")
}

pub fn is_lowercase(name: &str) -> bool {
    !without_vendor(name).bytes().any(|byte| byte.is_ascii_uppercase())
}

fn without_vendor(name: &str) -> &str {
    let prefixed = name.strip_prefix('-').and_then(|rest| rest.split_once('-'));
    prefixed.filter(|(vendor, _)| !vendor.is_empty() && vendor.bytes().all(is_word_byte)).map_or(name, |(_, rest)| rest)
}

impl<'a> Keyframes<'a> {
    pub fn find(css: &'a str, items: &[Item], id: &str) -> Self {
        let suffix = ["-", id].concat();
        let (mut names, mut values) = (FxHashSet::default(), FxHashSet::default());
        for item in items.iter().filter(|item| is_keyframes(css, item)) {
            let prelude = without_comments(&css[item.content]);
            if prelude.ends_with(&suffix) {
                continue;
            }
            if let [name] = &animation::names(&prelude)[..] {
                values.insert(name.value.to_string());
            }
            if is_lowercase(&css[item.name]) {
                names.insert(prelude);
            }
        }
        Self { names, values, suffix }
    }

    pub fn renames(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether the value of `property` may name keyframes of this block.
    pub fn may_be_named_in(&self, property: &str) -> bool {
        !(self.names.is_empty() && self.values.is_empty())
            && ["animation", "animation-name"].iter().any(|name| without_vendor(property).eq_ignore_ascii_case(name))
    }

    /// Renames what a browser takes for the name in each animation, if `as_in_vue` is not that already. Vue misses a
    /// name in quotes, with other escapes, or at the end of a `var()`.
    pub fn correct(&self, value: &str, as_in_vue: &str) -> Option<String> {
        let is_known = |name: &&Name| self.values.contains(&*name.value) && (name.is_quoted || name.value != "none");
        let (mut renamed, mut copied) = (String::new(), 0);
        for words in animation::names(value).chunk_by(|a, b| a.animation == b.animation) {
            // A string can only be the name, so the words beside it are keywords.
            let quoted = words.iter().find(|name| name.is_quoted);
            if let Some(name) = quoted.or_else(|| words.iter().find(is_known)).filter(is_known) {
                renamed.extend([&value[copied..name.end], &self.suffix]);
                copied = name.end;
            }
        }
        renamed.push_str(&value[copied..]);
        let is_visible = |character: &char| !is_js_whitespace(*character);
        let is_same = renamed.chars().filter(is_visible).eq(as_in_vue.chars().filter(is_visible));
        (copied > 0 && !is_same).then_some(renamed)
    }

    /// Renames the first name in each of the comma-separated animations, as Vue does.
    pub fn rewrite(&self, property: &str, value: &str) -> String {
        if self.names.is_empty() || !is_lowercase(property) {
            return value.to_owned();
        }
        let rename = |name: &str| [name, if self.renames(name) { &self.suffix } else { "" }].concat();
        let animations = value.split(',').map(|animation| {
            if property.ends_with("name") {
                return rename(trim(animation));
            }
            let mut words: Vec<_> = animation.split(is_js_whitespace).filter(|word| !word.is_empty()).collect();
            let Some(index) = words.iter().position(|word| self.renames(word)) else { return animation.to_owned() };
            let renamed = rename(words[index]);
            words[index] = &renamed;
            words.join(" ")
        });
        animations.collect::<Vec<_>>().join(",")
    }
}
