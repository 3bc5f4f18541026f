//! Numbers and texts in one string, which `lib/unpacker.js` reads sooner than `JSON.parse` makes arrays of them.
//!
//! A number takes a character for each six bits, the lowest first, and 64 is added to all but its last. A text is a
//! number: 0 for none, then one for each of the [`WORDS`], and then its length in UTF-16 units, which it follows.

/// The commonest texts. JavaScript keeps one string for each, which it compares by its address.
#[rustfmt::skip]
pub const WORDS: [&str; 24] = [
    " ", "setup", "lang", "ts", "scoped", "scss", "style", "template", "class", "div", "span", "bind", "on", "if",
    "else", "else-if", "for", "slot", "model", "show", "ref", "name", "type", "id",
];

/// Adds to the end of a string.
pub struct Packer(pub String);

impl Packer {
    /// Adds a number.
    #[inline]
    pub fn number(&mut self, number: impl Into<u32>) {
        let mut rest = number.into();
        while rest >= 64 {
            self.0.push(char::from(rest as u8 & 63 | 64));
            rest >>= 6;
        }
        self.0.push(char::from(rest as u8 & 63));
    }

    /// Adds a text.
    pub fn text(&mut self, text: &str) {
        if let Some(index) = WORDS.iter().position(|word| *word == text) {
            return self.number(index as u32 + 1);
        }
        let units = if text.is_ascii() { text.len() } else { text.encode_utf16().count() };
        self.number((units + WORDS.len() + 1) as u32);
        self.0.push_str(text);
    }

    /// Adds a text, or says that there is none.
    #[inline]
    pub fn optional(&mut self, text: Option<&str>) {
        match text {
            Some(text) => self.text(text),
            None => self.number(0u8),
        }
    }
}

#[test]
fn packs_as_described() {
    let mut packer = Packer(String::new());
    packer.number(63u8);
    packer.number(64u8 + 2);
    packer.optional(None);
    ["setup", "", "é😀"].into_iter().for_each(|text| packer.text(text));
    assert_eq!(packer.0, "?B\x01\0\x02\x19\x1cé😀");
}
