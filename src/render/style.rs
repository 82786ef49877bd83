//! How text looks, and which colours can be read together.

use crate::ir::Hue;

/// A colour as a text asks for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tint {
    /// The game's current colour, which its INK (foreground) and PAPER (background) actions set.
    #[default]
    Lasting,
    Hue(Hue),
    /// Black or white, against the other colour.
    Contrast,
}

/// The look of a stretch of text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub(crate) ink: Tint,
    pub(crate) paper: Tint,
    /// Brighter than the game's ordinary text.
    pub(crate) bright: bool,
    pub(crate) flash: bool,
    pub(crate) inverse: bool,
    /// Its columns matter, so it needs a fixed pitch.
    pub(crate) fixed: bool,
}

impl Style {
    /// The style as a Z-machine routine takes it. The low four bits are those of `@set_text_style`.
    /// The next four are the ink and the next the paper: 0 for lasting, else one more than
    /// the hue, or 9 for contrast.
    pub(crate) fn packed(self) -> u16 {
        let colour = |tint| match tint {
            Tint::Lasting => 0,
            Tint::Hue(hue) => hue as u16 + 1,
            Tint::Contrast => 9,
        };
        let bits = [self.fixed, self.flash, self.bright, self.inverse].map(u16::from);
        colour(self.paper) << 8
            | colour(self.ink) << 4
            | bits.iter().fold(0, |all, bit| all << 1 | bit)
    }

    /// Whether even a space shows.
    pub(crate) fn has_background(self) -> bool {
        self.inverse || self.paper != Tint::Lasting
    }
}

impl Hue {
    /// Black or white, whichever the Spectrum's ROM sets against this.
    pub(crate) fn contrast(self) -> Hue {
        if (self as u8) < Hue::Green as u8 { Hue::White } else { Hue::Black }
    }

    /// This ink if it can be read on the paper, otherwise black or white.
    pub(crate) fn legible_on(self, paper: Hue) -> Hue {
        // Relative luminance in hundredths, plus 5 for glare, as contrast ratios are reckoned.
        const LIGHT: [u32; 8] = [5, 12, 26, 33, 77, 84, 98, 105];
        let (ink, ground) = (LIGHT[self as usize], LIGHT[paper as usize]);
        if 10 * ink.max(ground) >= 28 * ink.min(ground) { self } else { paper.contrast() }
    }
}

/// The ink and the paper to show, given the game's lasting ones. The ink is always legible.
pub(crate) fn resolve_colours(style: Style, lasting_ink: Tint, lasting_paper: Hue) -> (Hue, Hue) {
    let ink = match (style.ink, lasting_ink) {
        (Tint::Hue(hue), _) | (Tint::Lasting, Tint::Hue(hue)) => Some(hue),
        _ => None,
    };
    let paper = match style.paper {
        Tint::Hue(hue) => hue,
        Tint::Contrast => ink.map_or(lasting_paper, Hue::contrast),
        Tint::Lasting => lasting_paper,
    };
    (ink.map_or(paper.contrast(), |ink| ink.legible_on(paper)), paper)
}
