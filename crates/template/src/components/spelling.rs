//! Finds the name that a mistyped tag was meant to be.

use vuelo_source::text::pascalize;

/// More edits than this make another word, and would have the search visit most names.
const MOST_EDITS: usize = 2;

/// Names in the order of their letters, so that a search passes over all that share a hopeless start.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    entries: Vec<(Vec<char>, String)>,
}

fn letters(name: &str) -> Vec<char> {
    pascalize(name).to_lowercase().chars().collect()
}

impl Dictionary {
    /// Case and hyphens do not count.
    pub fn new<'n>(names: impl IntoIterator<Item = &'n str>) -> Self {
        let mut entries: Vec<_> = names.into_iter().map(|name| (letters(name), name.to_owned())).collect();
        entries.sort_unstable();
        Self { entries }
    }

    /// The name that is fewest edits from `tag`, if any is near. A swap of two neighbours is one edit.
    pub fn nearest(&self, tag: &str) -> Option<&str> {
        let wanted = letters(tag);
        let (mut allowed, mut best) = (wanted.len().div_ceil(4).min(MOST_EDITS), None);
        // `rows[i][j]` is the distance from the first `i` letters of `start` to the first `j` of `wanted`.
        let mut rows = vec![(0..=wanted.len()).collect::<Vec<_>>()];
        let (mut start, mut rest): (&[char], _) = (&[], &self.entries[..]);
        while let Some((word, name)) = rest.first() {
            rows.truncate(1 + word.iter().zip(start).take_while(|(left, right)| left == right).count());
            let is_near = |row: &Vec<usize>| row.iter().any(|&edits| edits <= allowed);
            while rows.len() <= word.len() && is_near(&rows[rows.len() - 1]) {
                rows.push(next_row(&rows, word, &wanted));
            }
            start = &word[..rows.len() - 1];
            let last = &rows[start.len()];
            if !is_near(last) {
                rest = &rest[rest.partition_point(|(word, _)| word.starts_with(start))..];
                continue;
            }
            if last[wanted.len()] <= allowed {
                best = Some(name.as_str());
                let Some(fewer) = last[wanted.len()].checked_sub(1) else { break };
                allowed = fewer;
            }
            rest = &rest[1..];
        }
        best
    }
}

fn next_row(rows: &[Vec<usize>], word: &[char], wanted: &[char]) -> Vec<usize> {
    let i = rows.len();
    let (above, mut row) = (&rows[i - 1], vec![i]);
    for j in 1..=wanted.len() {
        let replaced = above[j - 1] + usize::from(word[i - 1] != wanted[j - 1]);
        let is_swap = i > 1 && j > 1 && word[i - 1] == wanted[j - 2] && word[i - 2] == wanted[j - 1];
        let swapped = if is_swap { rows[i - 2][j - 2] + 1 } else { usize::MAX };
        row.push(replaced.min(swapped).min(above[j] + 1).min(row[j - 1] + 1));
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_measuring_every_name_finds() {
        let mut seed = 1u32;
        let mut word = || -> String {
            let mut next = |below: u32| {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (seed >> 16) % below
            };
            (0..=next(9)).map(|_| ['a', 'b', 'c', 'é'][next(4) as usize]).collect()
        };
        let names: Vec<_> = (0..300).map(|_| word()).collect();
        let dictionary = Dictionary::new(names.iter().map(String::as_str));
        for tag in (0..300).map(|_| word()) {
            let allowed = tag.chars().count().div_ceil(4).min(MOST_EDITS);
            let least = names.iter().map(|name| strsim::osa_distance(name, &tag)).min();
            let found = dictionary.nearest(&tag).map(|name| strsim::osa_distance(name, &tag));
            assert_eq!(found, least.filter(|&edits| edits <= allowed), "{tag}");
        }
    }
}
