//! Tests sixteen bytes at once with SIMD, which spares the mispredicted branch that ends a loop over single bytes.

use wide::u8x16;

/// The result of a test for each of sixteen bytes. `|`, `&` and `!` combine masks.
pub type Mask = u8x16;

/// Sixteen bytes of a text.
#[derive(Clone, Copy)]
pub struct Lanes(u8x16);

impl Lanes {
    /// Which are `byte`.
    #[inline(always)]
    pub fn is(self, byte: u8) -> Mask {
        self.0.simd_eq(u8x16::splat(byte))
    }

    /// Which are from `first` to `last`.
    #[inline(always)]
    pub fn is_between(self, first: u8, last: u8) -> Mask {
        (self.0 - u8x16::splat(first)).saturating_sub(u8x16::splat(last - first)).simd_eq(u8x16::ZERO)
    }

    /// As [`u8::is_ascii_whitespace`].
    #[inline(always)]
    pub fn is_whitespace(self) -> Mask {
        self.is(b' ') | self.is_between(b'\t', b'\n') | self.is_between(b'\x0C', b'\r')
    }

    /// Which belong to a character beyond ASCII.
    #[inline(always)]
    pub fn is_beyond_ascii(self) -> Mask {
        self.is_between(0x80, 0xFF)
    }

    /// As [`crate::text::is_name_byte`].
    #[inline(always)]
    pub fn is_name(self) -> Mask {
        let is_letter = Self(self.0 | u8x16::splat(0x20)).is_between(b'a', b'z');
        is_letter | self.is_between(b'0', b'9') | self.is(b'_') | self.is(b'$') | self.is_beyond_ascii()
    }
}

/// The first `N` bytes of a text, where `N` is a multiple of 16 up to 64. Zeros fill up a shorter text.
#[derive(Clone, Copy)]
pub struct Window<const N: usize>([u8; N]);

impl<const N: usize> Window<N> {
    /// Reads the start of `bytes`.
    #[inline(always)]
    pub fn new(bytes: &[u8]) -> Self {
        Self(bytes.first_chunk().copied().unwrap_or_else(|| Self::filled_up(bytes)))
    }

    #[cold]
    fn filled_up(bytes: &[u8]) -> [u8; N] {
        let mut filled = [0; N];
        filled[..bytes.len()].copy_from_slice(bytes);
        filled
    }

    /// A bit for each byte that passes `test`. The first byte has the lowest.
    #[inline(always)]
    pub fn bits(&self, test: impl Fn(Lanes) -> Mask) -> u64 {
        let mut bits = 0;
        for (index, &lanes) in self.0.as_chunks().0.iter().enumerate() {
            bits |= u64::from(test(Lanes(u8x16::from_array(lanes))).to_bitmask()) << (16 * index);
        }
        bits
    }
}

/// The offset of the first byte from `from` on that passes `test`, or else the length of `bytes`.
#[inline(always)]
pub fn seek(bytes: &[u8], mut from: usize, test: impl Fn(Lanes) -> Mask) -> usize {
    while from < bytes.len() {
        let bits = Window::<32>::new(&bytes[from..]).bits(&test);
        if bits != 0 {
            return bytes.len().min(from + bits.trailing_zeros() as usize);
        }
        from += 32;
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::is_name_byte;

    #[test]
    fn classes_agree_with_those_of_single_bytes() {
        for byte in 0..=u8::MAX {
            let passes = |test: fn(Lanes) -> Mask| seek(&[byte], 0, test) == 0;
            assert_eq!(passes(Lanes::is_whitespace), byte.is_ascii_whitespace(), "{byte}");
            assert_eq!(passes(Lanes::is_name), is_name_byte(byte), "{byte}");
            assert_eq!(passes(Lanes::is_beyond_ascii), !byte.is_ascii(), "{byte}");
        }
    }

    #[test]
    fn seeks_across_windows_and_not_past_the_end() {
        for length in 0..100 {
            let spaces = vec![b' '; length];
            assert_eq!(seek(&spaces, 0, |lanes| !lanes.is_whitespace()), length);
            assert_eq!(seek(&spaces, length + 1, Lanes::is_whitespace), length);
            assert_eq!(seek(&[b"x", &spaces[..], b"x x"].concat(), 1, |lanes| lanes.is(b'x')), length + 1);
        }
    }
}
