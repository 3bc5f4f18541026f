//! Reads asset URLs as Node's legacy `url.parse` does, since that decides which file Vue imports.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use vuelo_source::text::trim;

pub struct Url {
    /// `https://host`, or nothing.
    pub origin: String,
    /// The path with its query.
    pub path: String,
    /// The fragment with its `#`, or nothing.
    pub hash: String,
}

impl Url {
    /// A leading `~` or `~/` marks a package, and is dropped.
    pub fn parse(text: &str) -> Self {
        let text = trim(text.strip_prefix("~/").or_else(|| text.strip_prefix('~')).unwrap_or(text));
        let (before_query, suffix) = split_suffix(text);
        let before_query = before_query.replace('\\', "/");
        let is_scheme =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || ".+-".contains(c));
        let (scheme, rest) = match before_query.split_once(':') {
            Some((name, rest)) if is_scheme(name) => (name.to_ascii_lowercase() + ":", rest),
            _ => (String::new(), before_query.as_str()),
        };
        let needs_slashes =
            matches!(scheme.as_str(), "" | "file:" | "ftp:" | "gopher:" | "http:" | "https:" | "ws:" | "wss:");
        let authority =
            rest.strip_prefix("//").or((!needs_slashes).then_some(rest)).filter(|_| scheme != "javascript:");
        let (host, path) = authority.map_or(("", rest), |rest| rest.split_at(rest.find('/').unwrap_or(rest.len())));
        let path = if path.is_empty() && !host.is_empty() && needs_slashes && !scheme.is_empty() { "/" } else { path };
        let (query, hash) = suffix.split_at(suffix.find('#').unwrap_or(suffix.len()));
        Self {
            origin: if host.is_empty() { String::new() } else { format!("{scheme}//{}", host.to_lowercase()) },
            path: escape(&[path, query].concat()),
            hash: escape(hash),
        }
    }

    /// The path without its query.
    pub fn folder(&self) -> &str {
        Some(split_suffix(&self.path).0).filter(|path| !path.is_empty()).unwrap_or("/")
    }

    /// The URL of `relative` under `folder` on this origin.
    pub fn join(&self, folder: &str, relative: &str) -> String {
        let (path, suffix) = split_suffix(relative);
        let is_absolute = folder.starts_with('/');
        let mut segments = Vec::new();
        for segment in folder.split('/').chain(path.split('/')) {
            match segment {
                "" | "." => {}
                ".." if segments.last().is_some_and(|&last| last != "..") => _ = segments.pop(),
                ".." if is_absolute => {}
                _ => segments.push(segment),
            }
        }
        if segments.is_empty() && !is_absolute {
            segments.push(".");
        }
        let end = if path.ends_with('/') && !segments.is_empty() { "/" } else { "" };
        [self.origin.as_str(), if is_absolute { "/" } else { "" }, &segments.join("/"), end, suffix].concat()
    }
}

/// Splits before the query or fragment.
pub fn split_suffix(url: &str) -> (&str, &str) {
    url.split_at(url.find(['?', '#']).unwrap_or(url.len()))
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' | '\n' | '\r' | ' ' | '"' | '\'' | '<' | '>' | '\\' | '^' | '`' | '{' | '|' | '}' => {
                escaped.push_str(percent_encoding::percent_encode_byte(character as u8));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Undoes percent-encoding, unless some of it is malformed.
pub fn decode(text: &str) -> Cow<'_, str> {
    let is_escape =
        |rest: &str| rest.as_bytes().get(..2).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
    let decoded = text.split('%').skip(1).all(is_escape).then(|| percent_decode_str(text).decode_utf8().ok());
    decoded.flatten().unwrap_or(Cow::Borrowed(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins_under_an_origin() {
        let base = Url::parse("http://localhost:5173/src/my app");
        assert_eq!(base.join(base.folder(), "../a.png?x#y"), "http://localhost:5173/src/a.png?x#y");
        assert_eq!(base.join(base.folder(), "./a.png"), "http://localhost:5173/src/my%20app/a.png");
    }

    #[test]
    fn leaves_malformed_escapes() {
        assert_eq!((&*decode("a%20b"), &*decode("100%%20")), ("a b", "100%%20"));
    }
}
