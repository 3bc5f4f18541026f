//! Paths as text: absolute, with forward slashes, as Vite spells module ids.

use std::borrow::Cow;
use std::path::Path;

/// `path` in the form that the other functions expect.
pub fn absolute(path: &str) -> Cow<'_, str> {
    if path.starts_with('/') && !path.contains("/./") && !path.contains("/../") {
        return Cow::Borrowed(path);
    }
    let whole = std::path::absolute(path).map_or_else(|_| path.to_owned(), |whole| from_native(&whole));
    let root = whole.find('/').map_or(0, |slash| slash + 1);
    Cow::Owned(join(&whole[..root], &whole[root..]))
}

/// A path from the operating system, as text.
pub fn from_native(path: &Path) -> String {
    let text = path.to_string_lossy();
    if !cfg!(windows) {
        return text.into_owned();
    }
    text.replace(r"\\?\UNC\", r"\\").trim_start_matches(r"\\?\").replace('\\', "/")
}

/// A path from a tsconfig, where a backslash is a separator on every system. What it shares with the folder `near`
/// came from the disk, where one can be part of a name.
pub fn from_config(path: &Path, near: &str) -> String {
    let text = from_native(path);
    let shared = ancestors(near).find(|folder| text.starts_with(folder)).unwrap_or_default();
    [shared, &text[shared.len()..].replace('\\', "/")].concat()
}

pub fn is_declaration(path: &str) -> bool {
    [".d.ts", ".d.mts", ".d.cts"].iter().any(|ending| path.ends_with(ending))
}

pub fn is_typescript(path: &str) -> bool {
    [".ts", ".tsx", ".mts", ".cts"].iter().any(|ending| path.ends_with(ending))
}

/// The directory and the last segment of `path`, unless it is a root.
pub fn split(path: &str) -> Option<(&str, &str)> {
    let slash = path.rfind('/').filter(|slash| slash + 1 < path.len())?;
    let is_root = !path[..slash].contains('/');
    Some((&path[..slash + usize::from(is_root)], &path[slash + 1..]))
}

/// The directory that holds `path`.
pub fn parent(path: &str) -> &str {
    split(path).map_or(path, |(directory, _)| directory)
}

/// `directory` and those above it.
pub fn ancestors(directory: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(directory), |path| Some(split(path)?.0))
}

/// Follows `relative` from `directory`.
pub fn join(directory: &str, relative: &str) -> String {
    let mut joined = String::with_capacity(directory.len() + relative.len() + 8);
    joined.push_str(directory);
    for segment in relative.split('/') {
        match segment {
            "" | "." => {}
            ".." => joined.truncate(parent(&joined).len()),
            _ => {
                if !joined.ends_with('/') {
                    joined.push('/');
                }
                joined.push_str(segment);
            }
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_stops_at_the_root() {
        assert_eq!(join("/a/b", "../c/./d/"), "/a/c/d");
        assert_eq!(join("/a", "../../b"), "/b");
        assert_eq!(join("C:/a", "../../b"), "C:/b");
        assert_eq!(ancestors("C:/a/b").collect::<Vec<_>>(), ["C:/a/b", "C:/a", "C:/"]);
    }
}
