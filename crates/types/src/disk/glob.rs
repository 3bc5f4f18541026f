//! The patterns of a tsconfig, which know only `*`, `?` and `**`: brackets in a directory's name are text.

/// Whether `pattern` matches all of `path`. No wildcard matches a name that starts with a dot.
pub fn matches(pattern: &str, path: &str) -> bool {
    let literal = pattern.bytes().position(|byte| byte == b'*' || byte == b'?');
    let literal = literal.map_or(pattern.len(), |at| pattern[..at].rfind('/').map_or(0, |at| at + 1));
    let Some(rest) = path.strip_prefix(&pattern[..literal]) else { return false };
    let pattern: Vec<&str> = pattern[literal..].split('/').collect();
    let names: Vec<&str> = rest.split('/').collect();
    wildcard(&pattern, &names, |part| *part == "**", |part, name| matches_name(part, name))
}

/// Whether `pattern` matches `path` or a directory above it.
pub fn covers(pattern: &str, path: &str) -> bool {
    super::path::ancestors(path).any(|path| matches(pattern, path))
}

fn matches_name(pattern: &str, name: &str) -> bool {
    if name.starts_with('.') && !pattern.starts_with('.') {
        return false;
    }
    if let Some(ending) = pattern.strip_prefix('*').filter(|ending| !ending.contains(['*', '?'])) {
        return name.ends_with(ending);
    }
    let (pattern, name): (Vec<char>, Vec<char>) = (pattern.chars().collect(), name.chars().collect());
    wildcard(&pattern, &name, |part| *part == '*', |part, character| *part == '?' || part == character)
}

/// Matches a sequence in which a star stands for any run of items that `accepts` lets it have.
fn wildcard<T>(pattern: &[T], items: &[T], is_star: fn(&T) -> bool, accepts: fn(&T, &T) -> bool) -> bool
where
    T: StarItem,
{
    let (mut part, mut item, mut retry) = (0, 0, None);
    while item < items.len() {
        match (pattern.get(part), retry) {
            (Some(star), _) if is_star(star) => (part, retry) = (part + 1, Some((part + 1, item))),
            (Some(next), _) if accepts(next, &items[item]) => (part, item) = (part + 1, item + 1),
            (_, Some((after_star, skipped))) if items[skipped].is_skippable() => {
                (part, item, retry) = (after_star, skipped + 1, Some((after_star, skipped + 1)));
            }
            _ => return false,
        }
    }
    pattern[part..].iter().all(is_star)
}

trait StarItem {
    fn is_skippable(&self) -> bool;
}

impl StarItem for char {
    fn is_skippable(&self) -> bool {
        true
    }
}

impl StarItem for &str {
    fn is_skippable(&self) -> bool {
        !self.starts_with('.')
    }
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
