//! The escape sequences for the colours that a terminal has.

use crate::cli::console::takes_colour;
use crate::ir::Hue;
use crate::render::picture::Paint;
use crate::render::{Style, Tint, resolve_colours};

pub(super) type Rgb = [u8; 3];

/// The levels of the 256-colour cube. They include both of the Spectrum's.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const FIRST_OF_CUBE: usize = 16;
const FIRST_GREY: usize = 232;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Palette {
    Mono,
    Indexed,
    True,
}

impl Palette {
    pub(super) fn of_terminal() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        if !takes_colour(&std::io::stdout()) {
            Self::Mono
        } else if ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str())
            || variable("TERM").ends_with("-direct")
        {
            Self::True
        } else {
            Self::Indexed
        }
    }

    /// The codes that select a text style on this background, whatever the last style was.
    pub(super) fn text(self, style: Style, screen: Hue) -> String {
        let (ink, paper) = resolve_colours(style, Tint::Contrast, screen);
        let colours =
            self.colours(Paint::new(ink, style.bright).rgb(), Paint::new(paper, false).rgb());
        let emphases = [(style.bright, ";1"), (style.flash, ";3"), (style.inverse, ";7")];
        let emphases: String =
            emphases.iter().filter(|(on, _)| *on).map(|(_, code)| *code).collect();
        format!("\x1b[0{emphases}m{colours}")
    }

    pub(super) fn colours(self, ink: Rgb, paper: Rgb) -> String {
        let true_colour = |[red, green, blue]: Rgb| format!("2;{red};{green};{blue}");
        match self {
            Self::Mono => String::new(),
            Self::Indexed => format!("\x1b[38;5;{};48;5;{}m", index_of(ink), index_of(paper)),
            Self::True => format!("\x1b[38;{};48;{}m", true_colour(ink), true_colour(paper)),
        }
    }
}

/// The nearest of the 256 colours, apart from the first sixteen, which themes change.
fn index_of(colour: Rgb) -> usize {
    let nearest_step = |level: u8| {
        (0..CUBE_LEVELS.len()).min_by_key(|step| CUBE_LEVELS[*step].abs_diff(level)).unwrap_or(0)
    };
    let [red, green, blue] = colour.map(nearest_step);
    let mean = colour.map(usize::from).iter().sum::<usize>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23);
    let error = |other: Rgb| -> u32 {
        colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    if error([8 + 10 * grey as u8; 3]) < error([red, green, blue].map(|step| CUBE_LEVELS[step])) {
        FIRST_GREY + grey
    } else {
        FIRST_OF_CUBE + 36 * red + 6 * green + blue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_of_256_colours_is_chosen() {
        let colours = [[0; 3], [0xD7, 0, 0], [0, 255, 255], [0xD7; 3], [100, 130, 20], [118; 3]];
        assert_eq!(colours.map(index_of), [16, 160, 51, 188, 64, 243]);
    }
}
