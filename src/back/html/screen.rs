//! Texts and pictures as the game's own screen shows them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::markup::{Markup, html, png_address};
use crate::back::{EmitError, png};
use crate::diag::Diagnostic;
use crate::ir::{
    Bitmap, Colour, FIRST_UDG, Game, Hue, PictureId, PictureScreen, Provenance, RoomId, TextId,
    UDG_COUNT,
};
use crate::render::picture::{self, Image};
use crate::render::{GlyphRule, Presentation, Style, Tint, Typesetter, resolve_colours};

/// The user-defined graphics are typeset as the shapes from this one on, which no machine has,
/// and are then replaced by their pixels.
const FIRST_STAND_IN: u32 = 0x25E6;
const CELL_HEIGHT: usize = 8;

pub(super) struct Screen<'a> {
    game: &'a Game,
    typesetter: Typesetter<'a>,
    mono: bool,
}

impl<'a> Screen<'a> {
    pub(super) fn new(game: &'a Game, presentation: &'a Presentation) -> Self {
        Self { game, typesetter: Typesetter::new(game, presentation), mono: presentation.mono }
    }

    /// Returns `None` for a text that shows nothing.
    pub(super) fn text(&mut self, id: TextId) -> Option<Markup> {
        let (lasting_ink, lasting_paper) = self.lasting_colours(id);
        let (mono, graphics) = (self.mono, self.game.udgs.len());
        let flow = self.typesetter.flow(id).filter(|flow| !flow.text().trim().is_empty())?;
        let classes = |style: Style| {
            let (mut ink, mut paper) = match mono {
                true => (Hue::White, Hue::Black),
                false => resolve_colours(style, lasting_ink, lasting_paper),
            };
            if style.inverse {
                (ink, paper) = (paper, ink);
            }
            let marks = [(style.bright, " bright"), (style.flash, " flash")];
            let marks: String = marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
            format!("ink{} paper{}{marks}", ink as u8, paper as u8)
        };
        let usual = classes(Style::default());
        let run = |(text, style): (&str, Style)| match classes(style) {
            classes if classes == usual => with_graphics(text, graphics),
            classes => {
                html!("<span class=\"{}\">{}</span>", classes, with_graphics(text, graphics))
            }
        };
        let runs: Markup = flow.runs().map(run).collect();
        Some(html!("<div class=\"screen {}\">{}</div>", usual, runs))
    }

    fn lasting_colours(&self, id: TextId) -> (Tint, Hue) {
        // On a split screen a room's text takes its colours from the picture.
        if let TextId::Room(room) = id
            && has_split_screen(self.game)
            && let Some(picture) = self.game.pictures.get(PictureId(room.0))
            && picture.shows_room
        {
            return (Tint::Contrast, Hue::ALL[usize::from(picture.paper & 7)]);
        }
        let hue = |number: u8| match self.game.interpreter.screen.palette.get(usize::from(number)) {
            Some(Colour::Hue(hue)) => Some(*hue),
            _ => None,
        };
        let colours = &self.game.colours;
        let ink = hue(colours.ink).map_or(Tint::Contrast, Tint::Hue);
        (ink, hue(colours.paper).unwrap_or(Hue::Black))
    }
}

fn has_split_screen(game: &Game) -> bool {
    game.interpreter.pictures.is_some_and(|rules| rules.screen != PictureScreen::Full)
}

/// Gives a stand-in to each graphic that shows something, unless the user has named a character.
pub(super) fn with_drawn_graphics(game: &Game, asked: &Presentation) -> Presentation {
    let graphics = (FIRST_UDG..).zip(FIRST_STAND_IN..).zip(game.udgs.iter().take(UDG_COUNT));
    let rules = graphics
        .filter(|((code, _), bitmap)| !asked.glyphs.maps(*code) && **bitmap != Bitmap::default())
        .filter_map(|((code, stand_in), _)| {
            GlyphRule::new(&code.to_string(), &char::from_u32(stand_in)?.to_string()).ok()
        });
    let mut presentation = asked.clone();
    presentation.glyphs.extend(rules);
    presentation
}

fn with_graphics(text: &str, count: usize) -> Markup {
    let number = |character: char| {
        u32::from(character).checked_sub(FIRST_STAND_IN).filter(|&n| (n as usize) < count)
    };
    let piece = |piece: &str| match piece.char_indices().last() {
        Some((end, last)) if let Some(number) = number(last) => {
            html!("{}<svg class=\"udg\"><use href=\"#udg-{}\"/></svg>", &piece[..end], number)
        }
        _ => html!("{}", piece),
    };
    text.split_inclusive(|character| number(character).is_some()).map(piece).collect()
}

/// An SVG path for each user-defined graphic, with a stroke for each run of pixels.
pub(super) fn graphics(game: &Game) -> Vec<String> {
    let path = |bitmap: &Bitmap| {
        let mut path = String::new();
        for (y, &row) in bitmap.iter().enumerate() {
            let mut x = row.leading_zeros();
            while x < 8 {
                let length = (row << x).leading_ones();
                path += &format!("M{x} {y}h{length}v1H{x}z");
                x += length + row.unbounded_shl(x + length).leading_zeros();
            }
        }
        path
    };
    let is_needed = game.texts().any(|(_, text)| text.has_glyphs());
    game.udgs.iter().filter(|_| is_needed).map(path).collect()
}

pub(super) struct Pictures {
    pub(super) all: BTreeMap<RoomId, Picture>,
    pub(super) warnings: Vec<Diagnostic>,
}

pub(super) struct Picture {
    pub(super) address: String,
    size: [usize; 2],
}

impl Picture {
    pub(super) fn values(&self) -> Value {
        json!({ "address": self.address, "width": self.size[0], "height": self.size[1] })
    }
}

/// The picture of each room that has one with something in it.
pub(super) fn pictures(game: &Game, provenance: &Provenance) -> Result<Pictures, EmitError> {
    let mut pictures = Pictures { all: BTreeMap::new(), warnings: Vec::new() };
    for (id, _) in game.pictures.iter().filter(|(_, picture)| picture.shows_room) {
        let room = RoomId(id.0);
        let Some(drawn) = picture::draw(game, id) else { continue };
        pictures.warnings.extend(drawn.fault.map(|fault| png::warning(fault, provenance)));
        let image = drawn.canvas.image();
        let Some(height) = drawn_height(&image).filter(|_| game.rooms.is_valid(room)) else {
            continue;
        };
        let image = if has_split_screen(game) { image.top(height) } else { image };
        let address = png_address(&png::encode(&image, 1)?);
        pictures.all.insert(room, Picture { address, size: [image.width, image.height] });
    }
    Ok(pictures)
}

/// The height without the blank rows at the bottom, where a split screen has its text.
fn drawn_height(image: &Image) -> Option<usize> {
    let blank = image.pixels.last()?;
    let last = image.pixels.iter().rposition(|paint| paint != blank)?;
    Some((last / image.width + 1).next_multiple_of(CELL_HEIGHT))
}
