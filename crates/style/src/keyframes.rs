//! Gives the keyframes of a scoped block names of their own.
//!
//! ```text
//! @keyframes fade {}             @keyframes fade-1 {}
//! a { animation: 1s fade }   ->  a { animation: 1s fade-1 }
//! ```

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use vuelo_source::text::{is_js_whitespace, is_word_byte, trim};

use crate::lexer::without_comments;
use crate::outline::{Item, Statement};

pub struct Keyframes<'a> {
    names: FxHashSet<Cow<'a, str>>,
    pub suffix: String,
}

pub fn is_keyframes(css: &str, item: &Item) -> bool {
    item.statement == Statement::AtRule && without_vendor(&css[item.name]) == "keyframes"
}

fn without_vendor(name: &str) -> &str {
    let prefixed = name.strip_prefix('-').and_then(|rest| rest.split_once('-'));
    prefixed.filter(|(vendor, _)| !vendor.is_empty() && vendor.bytes().all(is_word_byte)).map_or(name, |(_, rest)| rest)
}

impl<'a> Keyframes<'a> {
    pub fn find(css: &'a str, items: &[Item], id: &str) -> Self {
        let suffix = ["-", id].concat();
        let declared =
            items.iter().filter(|item| is_keyframes(css, item)).map(|item| without_comments(&css[item.content]));
        Self { names: declared.filter(|name| !name.ends_with(&suffix)).collect(), suffix }
    }

    pub fn renames(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether the value of `property` may name keyframes of this block.
    pub fn may_be_named_in(&self, property: &str) -> bool {
        !self.names.is_empty() && matches!(without_vendor(property), "animation" | "animation-name")
    }

    /// Whether `value` has one of the names in quotes, which is not renamed with its keyframes.
    pub fn is_quoted_in(&self, value: &str) -> bool {
        value.split(['"', '\'']).skip(1).step_by(2).any(|quoted| self.renames(quoted))
    }

    /// Renames the first name in each of the comma-separated animations.
    pub fn rewrite(&self, property: &str, value: &str) -> String {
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
