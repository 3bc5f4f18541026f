//! Finds where a block's author wrote a piece of the CSS that a preprocessor made from it.
//!
//! Bundlers ask a preprocessor for no source map by default, and one would lead only to the innermost rule. So the
//! piece is known by its words: `:global(.dark) .a` comes from the nest of rules that has most of them and fewest others.

use std::iter::successors;

use rustc_hash::FxHashSet;
use vuelo_source::Span;

use super::statements::{Statement, statements};

/// What a problem in a selector is about, with the deprecated forms first.
const VUE_SYNTAX: [&str; 8] =
    [">>>", "/deep/", "::v-deep", "::v-global", "::v-slotted", ":global(", ":deep(", ":slotted("];

/// Only so many words are searched for a part of one, which keeps the cost in line with the block's size.
const MOST_JOINED_WORDS: usize = 32;

struct Sheet<'a> {
    text: &'a str,
    statements: Vec<Statement>,
}

impl<'a> Sheet<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, statements: statements(text) }
    }

    /// A statement, and then the rules around it.
    fn nest(&self, index: usize) -> impl Iterator<Item = Span> {
        successors(Some(index), |&index| self.statements[index].parent).map(|index| self.statements[index].span)
    }

    fn nest_texts(&self, index: usize) -> impl Iterator<Item = &'a str> {
        self.nest(index).map(|span| &self.text[span])
    }
}

/// A place in the written block.
pub struct Origin {
    pub span: Span,
    /// Otherwise it is only the rule that brings the piece in, as with a mixin from another file.
    pub is_written_there: bool,
}

pub struct Origins<'a> {
    written: Sheet<'a>,
    made: Sheet<'a>,
}

impl<'a> Origins<'a> {
    pub fn new(written: &'a str, made: &'a str) -> Self {
        Self { written: Sheet::new(written), made: Sheet::new(made) }
    }

    pub fn of(&self, piece: Span) -> Option<Origin> {
        let Self { written, made } = self;
        let index = made.statements.partition_point(|statement| statement.span.start <= piece.start).checked_sub(1)?;
        let candidates = self.likeliest(index);
        // Rules that are alike come out in the order in which they were written.
        let earlier = (0..index).filter(|&other| made.nest_texts(other).eq(made.nest_texts(index))).count();
        let best = *candidates.get(earlier).or(candidates.last())?;

        let text = &made.text[piece];
        let syntax = VUE_SYNTAX.into_iter().find(|syntax| text.contains(syntax));
        let find = |wanted: &str| {
            written.nest(best).find_map(|span| {
                Some(Span::sized(span.start + written.text[span].find(wanted)? as u32, wanted.len() as u32))
            })
        };
        let found = find(text).or_else(|| find(syntax?));
        let span = found.unwrap_or(written.statements[best].span);
        Some(Origin { span, is_written_there: found.is_some() || syntax.is_none() })
    }

    /// The written statements whose nests agree best with that of a made one.
    fn likeliest(&self, index: usize) -> Vec<usize> {
        let Self { written, made } = self;
        let wanted: FxHashSet<_> = made.nest_texts(index).flat_map(words).collect();
        let joined: Vec<_> = made.nest_texts(index).flat_map(words).take(MOST_JOINED_WORDS).collect();
        let worth = |word: &str| match word {
            _ if word.starts_with('$') => 0,
            _ if wanted.contains(word) => 2,
            // `.card { &__title {} }` makes one word of two.
            _ if joined.iter().any(|whole| is_part(word, whole)) => 1,
            // The name of an at-rule such as `@include` or `@each` leaves no trace.
            _ if word.starts_with('@') => 0,
            _ => -2,
        };
        let mut scores: Vec<i64> = Vec::with_capacity(written.statements.len());
        for Statement { span, parent, .. } in &written.statements {
            let text = &written.text[*span];
            let own = words(text).map(worth).filter(|&worth| worth > 0 || !text.starts_with('@')).sum::<i64>();
            scores.push(own + parent.map_or(0, |parent| scores[parent]));
        }
        let is_alike = |other: &usize| {
            let Statement { parent, is_rule, .. } = written.statements[*other];
            is_rule == made.statements[index].is_rule && scores[*other] > parent.map_or(0, |it| scores[it].max(0))
        };
        let alike = (0..scores.len()).filter(is_alike);
        let best = alike.clone().map(|other| scores[other]).max();
        alike.filter(|&other| Some(scores[other]) == best).collect()
    }
}

fn is_part(word: &str, whole: &str) -> bool {
    const JOINTS: [char; 2] = ['-', '_'];
    let is_start = whole.strip_prefix(word).is_some_and(|rest| rest.starts_with(JOINTS) || word.ends_with(JOINTS));
    is_start || word.starts_with(JOINTS) && whole.contains(word)
}

/// Names, and the marks that are Vue's concern.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !"-_$@".contains(c));
    names.filter(|name| !name.is_empty()).chain([">>>", "*"].into_iter().filter(|mark| text.contains(mark)))
}
