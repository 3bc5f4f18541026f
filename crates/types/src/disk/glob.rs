//! The patterns of a tsconfig, which know only `*`, `?` and `**`: brackets in a directory's name are text.

/// Whether `pattern` matches all of `path`. No wildcard matches a name that starts with a dot.
pub fn matches(pattern: &str, path: &str) -> bool {
    matches_visible(pattern, path, |name| !name.starts_with('.'))
}

pub fn matches_hidden_too(pattern: &str, path: &str) -> bool {
    matches_visible(pattern, path, |_| true)
}

fn matches_visible(pattern: &str, path: &str, is_visible: fn(&&str) -> bool) -> bool {
    let literal = pattern.bytes().position(|byte| byte == b'*' || byte == b'?');
    let literal = literal.map_or(pattern.len(), |at| pattern[..at].rfind('/').map_or(0, |at| at + 1));
    let Some(rest) = path.strip_prefix(&pattern[..literal]) else { return false };
    let pattern: Vec<&str> = pattern[literal..].split('/').collect();
    let names: Vec<&str> = rest.split('/').collect();
    let accepts = |part: &&str, name: &&str| (is_visible(name) || part.starts_with('.')) && matches_name(part, name);
    wildcard(&pattern, &names, "**", accepts, is_visible)
}

/// The part of `pattern` before the first name that has a wildcard.
pub fn base(pattern: &str) -> &str {
    pattern.find(['*', '?']).map_or(pattern, |at| super::path::parent(&pattern[..=at]))
}

/// Whether `pattern` matches `path` or a directory above it.
pub fn covers(pattern: &str, path: &str) -> bool {
    super::path::ancestors(path).any(|path| matches(pattern, path))
}

fn matches_name(pattern: &str, name: &str) -> bool {
    if let Some(ending) = pattern.strip_prefix('*').filter(|ending| !ending.contains(['*', '?'])) {
        return name.ends_with(ending);
    }
    let (pattern, name): (Vec<char>, Vec<char>) = (pattern.chars().collect(), name.chars().collect());
    wildcard(&pattern, &name, '*', |part, character| *part == '?' || part == character, |_| true)
}

/// Matches a sequence in which `star` stands for any run of skippable items.
fn wildcard<T: PartialEq>(
    pattern: &[T],
    items: &[T],
    star: T,
    accepts: impl Fn(&T, &T) -> bool,
    is_skippable: fn(&T) -> bool,
) -> bool {
    let (mut part, mut item, mut retry) = (0, 0, None);
    while item < items.len() {
        match (pattern.get(part), retry) {
            (Some(next), _) if *next == star => (part, retry) = (part + 1, Some((part + 1, item))),
            (Some(next), _) if accepts(next, &items[item]) => (part, item) = (part + 1, item + 1),
            (_, Some((after_star, skipped))) if is_skippable(&items[skipped]) => {
                (part, item, retry) = (after_star, skipped + 1, Some((after_star, skipped + 1)));
            }
            _ => return false,
        }
    }
    pattern[part..].iter().all(|rest| *rest == star)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_as_typescript_does() {
        assert!(matches("/[app]/src/**/*.vue", "/[app]/src/a/b/C.vue"));
        assert!(matches("/app/**/*.v?e", "/app/C.vue"));
        assert!(matches("/app/C.vue", "/app/C.vue"));
        assert!(!matches("/app/*.vue", "/app/a/C.vue"));
        assert!(!matches("/app/**/*.vue", "/app/.docs/C.vue"));
        assert!(!matches("/app/src", "/app/src/C.vue"));
        assert!(covers("/app/src", "/app/src/a/C.vue"));
        assert!(!covers("/app/src", "/app/srcs/C.vue"));
    }
}
