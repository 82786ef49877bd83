//! Pictures as rows of half-block characters, each of which shows two pixels.

use std::ops::Range;

use super::palette::{Palette, Rgb};
use crate::render::picture::{Image, Paint};

/// An image of `columns` by `rows` characters, as one string for each row.
pub(super) fn rows(image: &Image, columns: usize, rows: usize, palette: Palette) -> Vec<String> {
    let row = |row: usize| {
        let (mut text, mut last_colours) = (String::new(), None);
        for column in 0..columns {
            let across = share(column, columns, image.width);
            let [upper, lower] = [2 * row, 2 * row + 1]
                .map(|half| blend(image, across.clone(), share(half, 2 * rows, image.height)));
            if last_colours.replace((upper, lower)) != Some((upper, lower)) {
                text += &palette.colours(upper, lower);
            }
            text.push(match palette {
                Palette::Mono => shade(upper, lower),
                _ if upper == lower => ' ',
                _ => '▀',
            });
        }
        text
    };
    (0..rows).map(row).collect()
}

/// The pixels that fall to one of `count` parts. There is at least one.
fn share(part: usize, count: usize, pixels: usize) -> Range<usize> {
    let start = part * pixels / count;
    start..((part + 1) * pixels / count).max(start + 1)
}

/// One colour for a block of pixels. A plain average would fade thin lines away, so a colour
/// counts for more the further it is from what surrounds the block.
fn blend(image: &Image, across: Range<usize>, down: Range<usize>) -> Rgb {
    let widened = |range: &Range<usize>, limit: usize| {
        let margin = range.len().div_ceil(2);
        range.start.saturating_sub(margin)..(range.end + margin).min(limit)
    };
    let around = histogram(image, widened(&across, image.width), widened(&down, image.height));
    let surroundings = mean(&around, |_| 1.0);
    let contrast = |colour: [f32; 3]| {
        let distance: f32 = colour.iter().zip(surroundings).map(|(a, b)| (a - b).powi(2)).sum();
        1.0 + distance.sqrt().sqrt()
    };
    mean(&histogram(image, across, down), contrast).map(|level| level.round() as u8)
}

/// The colours in a block, each with its number of pixels.
fn histogram(image: &Image, across: Range<usize>, down: Range<usize>) -> Vec<(Paint, f32)> {
    let mut counts: Vec<(Paint, f32)> = Vec::new();
    for paint in down.flat_map(|row| &image.pixels[row * image.width..][across.clone()]) {
        match counts.iter_mut().find(|(known, _)| known == paint) {
            Some((_, count)) => *count += 1.0,
            None => counts.push((*paint, 1.0)),
        }
    }
    counts
}

fn mean(histogram: &[(Paint, f32)], weight_of: impl Fn([f32; 3]) -> f32) -> [f32; 3] {
    let (mut sum, mut total) = ([0.0; 3], 0.0);
    for (paint, count) in histogram {
        let colour = paint.rgb().map(f32::from);
        let weight = count * weight_of(colour);
        sum = std::array::from_fn(|channel| sum[channel] + weight * colour[channel]);
        total += weight;
    }
    sum.map(|level| level / total)
}

/// With no colours, the character whose two halves are nearest in lightness.
fn shade(upper: Rgb, lower: Rgb) -> char {
    const SHADES: [(char, u32, u32); 7] = [
        (' ', 0, 0),
        ('░', 45, 45),
        ('▒', 100, 100),
        ('▓', 150, 150),
        ('█', 200, 200),
        ('▀', 170, 30),
        ('▄', 30, 170),
    ];
    let lightness = |colour: Rgb| {
        let [red, green, blue] = colour.map(u32::from);
        (3 * red + 5 * green + 2 * blue) / 10
    };
    let error = |(_, top, bottom): &(char, u32, u32)| {
        top.abs_diff(lightness(upper)).pow(2) + bottom.abs_diff(lightness(lower)).pow(2)
    };
    SHADES.into_iter().min_by_key(error).map_or(' ', |(character, ..)| character)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Hue;

    fn image(is_white: fn(usize, usize) -> bool) -> Image {
        let hue = |at: usize| if is_white(at % 16, at / 16) { Hue::White } else { Hue::Black };
        let pixels = (0..256).map(|at| Paint::new(hue(at), true)).collect();
        Image { width: 16, height: 16, pixels }
    }

    #[test]
    fn a_thin_line_stands_out_while_even_shading_keeps_its_tone() {
        let [line, ..] = blend(&image(|x, _| x == 5), 4..8, 4..8);
        assert!(line > 110, "a plain average gives 64, and this gives {line}");
        assert_eq!(blend(&image(|x, y| (x + y) % 2 == 0), 4..8, 4..8), [128; 3]);
    }

    #[test]
    fn a_character_shows_two_pixels() {
        let image = image(|x, y| x >= 8 && y < 8);
        assert_eq!(rows(&image, 2, 1, Palette::Mono), [" ▀"]);
        let coloured = "\x1b[38;5;16;48;5;16m \x1b[38;5;231;48;5;16m▀";
        assert_eq!(rows(&image, 2, 1, Palette::Indexed), [coloured]);
    }
}
