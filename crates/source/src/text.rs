//! Names and strings, spelled as Vue and JavaScript spell them.

use std::borrow::Cow;
use std::fmt::Write;

/// Whether `byte` matches JavaScript's `\w`.
#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Whether `byte` can be part of a JavaScript name. Any byte beyond ASCII is taken to be.
#[inline]
pub const fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || !byte.is_ascii()
}

/// The prop in which a component gets the modifiers of the model `name`, since Vue 3.6.
pub fn model_modifiers_prop(name: &str) -> String {
    match name {
        "modelValue" | "model-value" => "modelModifiers".to_owned(),
        "model" => "modelModifiers$".to_owned(),
        _ => [name, "Modifiers"].concat(),
    }
}

/// Whether Vue takes `name` for a bare identifier, without asking a parser.
#[inline]
pub fn is_simple_identifier(name: &str) -> bool {
    name.as_bytes().first().is_some_and(|first| !first.is_ascii_digit()) && name.bytes().all(is_name_byte)
}

/// Whether `name` is one of the words that only strict code, such as a module, cannot use as a variable.
#[inline]
pub fn is_reserved_in_modules(name: &str) -> bool {
    // As bytes, the match becomes a tree of tests on single letters.
    matches!(
        name.as_bytes(),
        b"implements"
            | b"interface"
            | b"let"
            | b"package"
            | b"private"
            | b"protected"
            | b"public"
            | b"static"
            | b"yield"
            | b"await"
    )
}

/// Whether a number or a string, as written, has an octal form such as `010` or `"\1"`, which a module cannot have.
pub fn has_legacy_octal(literal: &str) -> bool {
    let mut rest = literal.as_bytes();
    while let Some(at) = memchr::memchr(b'\\', rest) {
        if matches!(rest[at + 1..], [b'1'..=b'9', ..] | [b'0', b'0'..=b'9', ..]) {
            return true;
        }
        rest = rest.get(at + 2..).unwrap_or_default();
    }
    matches!(literal.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// `foo-bar` to `fooBar`.
pub fn camelize(name: &str) -> Cow<'_, str> {
    if !name.bytes().any(|byte| byte == b'-') {
        return Cow::Borrowed(name);
    }
    let mut camel = String::with_capacity(name.len());
    let mut characters = name.chars().peekable();
    while let Some(character) = characters.next() {
        let word_start = characters.next_if(|&next| character == '-' && next.is_ascii() && is_word_byte(next as u8));
        camel.push(word_start.map_or(character, |next| next.to_ascii_uppercase()));
    }
    Cow::Owned(camel)
}

/// `foo` to `Foo`.
pub fn capitalize(name: &str) -> Cow<'_, str> {
    let mut rest = name.chars();
    match rest.next() {
        Some(first) if first.is_lowercase() => {
            let mut capital = String::with_capacity(name.len());
            capital.extend(first.to_uppercase());
            capital.push_str(rest.as_str());
            Cow::Owned(capital)
        }
        _ => Cow::Borrowed(name),
    }
}

/// `foo-bar` to `FooBar`.
pub fn pascalize(name: &str) -> Cow<'_, str> {
    match camelize(name) {
        Cow::Borrowed(camel) => capitalize(camel),
        Cow::Owned(camel) => Cow::Owned(capitalize(&camel).into_owned()),
    }
}

/// Trims what JavaScript's `trim` does.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_js_whitespace)
}

/// Whether `character` matches JavaScript's `\s`.
pub fn is_js_whitespace(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}

/// The name of the file at `path` without its extension, if it has both.
pub fn file_stem(path: &str) -> Option<&str> {
    let (stem, extension) = path.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
    (!stem.is_empty() && !extension.is_empty() && extension.bytes().all(is_word_byte)).then_some(stem)
}

/// Appends `text` as a double-quoted JavaScript string.
#[inline]
pub fn push_quoted(out: &mut String, text: &str) {
    out.reserve(text.len() + 2);
    out.push('"');
    push_escaped(out, text);
    out.push('"');
}

/// Appends `text` as the inside of a double-quoted JavaScript string.
pub fn push_escaped(out: &mut String, mut text: &str) {
    let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
    // Without an early exit this is vectorised, and most strings need no escape.
    if text.bytes().fold(false, |found, byte| found | is_special(byte)) {
        while let Some(at) = text.bytes().position(is_special) {
            out.push_str(&text[..at]);
            match text.as_bytes()[at] {
                b'"' => out.push_str("\\\""),
                b'\\' => out.push_str("\\\\"),
                b'\n' => out.push_str("\\n"),
                b'\r' => out.push_str("\\r"),
                b'\t' => out.push_str("\\t"),
                control => _ = write!(out, "\\u{control:04x}"),
            }
            text = &text[at + 1..];
        }
    }
    out.push_str(text);
}

/// `text` as a double-quoted JavaScript string.
pub fn quoted(text: &str) -> String {
    let mut out = String::new();
    push_quoted(&mut out, text);
    out
}

/// How `<script setup>` code reads the prop `name`.
pub fn props_access(name: &str) -> String {
    if is_simple_identifier(name) { ["__props.", name].concat() } else { format!("__props[{}]", quoted(name)) }
}

/// Sorting stably by this puts keys in the order of a JavaScript object, where array indexes come first.
pub fn key_order(key: &str) -> u32 {
    let is_canonical = key == "0" || key.starts_with(|first: char| matches!(first, '1'..='9'));
    if is_canonical { key.parse().unwrap_or(u32::MAX) } else { u32::MAX }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_case_as_vue_does() {
        assert_eq!(camelize("foo-bar--baz-1-"), "fooBar-Baz1-");
        assert_eq!(pascalize("élan-vital"), "ÉlanVital");
    }

    #[test]
    fn quotes_control_characters() {
        assert_eq!(quoted("a\"\\\n\0é"), r#""a\"\\\n\u0000é""#);
    }

    #[test]
    fn finds_the_stem_of_windows_paths() {
        assert_eq!(file_stem(r"C:\app\My.ce.vue"), Some("My.ce"));
        assert_eq!(file_stem("/a.b/c"), None);
    }
}
