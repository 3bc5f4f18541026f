//! Takes a `srcset` apart.

use vuelo_source::text::trim;

use super::is_data;

/// A URL and its size, such as `2x`, which may be empty.
pub type Image = (String, String);

/// In `a.png\t2x`, Vue's `transformSrcset` takes the two characters for a space, and a real tab for part of the URL.
fn without_escapes(text: &str) -> String {
    ["\\t", "\\n", "\\f", "\\r"].iter().fold(text.to_owned(), |text, escape| text.replace(escape, " "))
}

/// Vue's `transformSrcset` splits `./a,b.png` in two. It mends only the first comma of a data URL.
pub fn images_in_vue(srcset: &str) -> Vec<Image> {
    let mut images: Vec<Image> = Vec::new();
    let mut continues_data = false;
    for item in without_escapes(srcset).split(',') {
        let mut words = trim(item).split(' ').filter(|word| !word.is_empty()).map(str::to_owned);
        let (mut url, size) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let starts_data = !continues_data && is_data(&url);
        if continues_data && let Some((head, _)) = images.pop() {
            url = format!("{head},{url}");
        }
        images.push((url, size));
        continues_data = starts_data;
    }
    images
}

/// A URL ends at whitespace, as in a browser, or at a comma that plainly stands between two files.
///
/// <https://html.spec.whatwg.org/multipage/images.html#parsing-a-srcset-attribute>
pub fn images(srcset: &str) -> Vec<Image> {
    let srcset = without_escapes(srcset);
    let mut images = Vec::new();
    let mut rest = srcset.as_str();
    loop {
        rest = rest.trim_start_matches(|next: char| next == ',' || next.is_whitespace());
        if rest.is_empty() {
            return images;
        }
        let (url, after) = rest.split_at(url_length(rest));
        let (sizes, later) = after.split_once(',').unwrap_or((after, ""));
        let size = sizes.split_ascii_whitespace().next().unwrap_or_default();
        images.push((url.trim_end_matches(',').to_owned(), size.to_owned()));
        rest = later;
    }
}

/// The length of the URL that `text` starts with.
fn url_length(text: &str) -> usize {
    let is_data = is_data(text.get(..5).unwrap_or_default());
    let mut awaits_data = is_data;
    let end = text.bytes().enumerate().position(|(at, byte)| {
        if byte != b',' {
            return byte.is_ascii_whitespace();
        }
        let (before, after) = (&text[..at], &text[at + 1..]);
        !std::mem::take(&mut awaits_data)
            && (after.bytes().next().is_none_or(|next| next.is_ascii_whitespace())
                || ["./", "../", "@/", "~", "data:"].iter().any(|start| after.starts_with(start))
                || (!is_data && has_image_extension(before)))
    });
    end.unwrap_or(text.len())
}

fn has_image_extension(url: &str) -> bool {
    [".apng", ".avif", ".bmp", ".gif", ".ico", ".jpeg", ".jpg", ".jxl", ".png", ".svg", ".webp"].iter().any(
        |extension| {
            url.get(url.len().saturating_sub(extension.len())..).is_some_and(|end| end.eq_ignore_ascii_case(extension))
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_ends_a_url_only_between_images() {
        for (srcset, expected) in [
            ("./a,b.png 1x,./c.png 2x", "./a,b.png 1x|./c.png 2x"),
            ("https://a.test/w_1,h_1/b.png, ./c.png?w=1,2 2x,", "https://a.test/w_1,h_1/b.png |./c.png?w=1,2 2x"),
            ("./a.png,./b.png 2x", "./a.png |./b.png 2x"),
            ("a.PNG,/b.png 2x", "a.PNG |/b.png 2x"),
            ("./a.png\t1x,\n./b.png\n2x", "./a.png 1x|./b.png 2x"),
            ("data:image/jpeg;base64,/9j/ 1x, ./b.png", "data:image/jpeg;base64,/9j/ 1x|./b.png "),
            ("data:image/svg+xml,%3Cg%20d='0,1,2'/%3E 1x", "data:image/svg+xml,%3Cg%20d='0,1,2'/%3E 1x"),
        ] {
            let found: Vec<_> = images(srcset).iter().map(|(url, size)| format!("{url} {size}")).collect();
            assert_eq!(found.join("|"), expected);
        }
    }
}
