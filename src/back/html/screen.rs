//! Texts and pictures as the game's own screen shows them.

use std::collections::{BTreeSet, HashMap};

use super::markup::{Markup, html, put};
use crate::back::data_url::data_url;
use crate::back::typeface::Typeface;
use crate::back::{EmitError, png};
use crate::ir::{Colour, Game, Hue, PictureId, PictureScreen, TextId};
use crate::render::picture::{self, Fault, Image};
use crate::render::{Flow, Presentation, Style, Tint, Typesetter, resolve_colours};

const CELL_HEIGHT: usize = 8;

/// Every text of a game that is not blank.
pub(super) struct Texts {
    /// Each as plain characters, and as an element in the game's colours.
    shown: HashMap<TextId, (String, Markup)>,
    /// The `data:` URL of each font, if the game has any shapes of its own to show.
    pub(super) fonts: Vec<String>,
}

impl Texts {
    pub(super) fn new(game: &Game, presentation: &Presentation) -> Self {
        let typeface = Typeface::new(game, presentation);
        let mut typesetter = Typesetter::new(game, &typeface.presentation);
        let (mut shown, mut used) = (HashMap::with_capacity(512), BTreeSet::new());
        for (id, _) in game.texts() {
            let flow = typesetter.flow(id).filter(|flow| !flow.text().trim().is_empty());
            let Some(flow) = flow else { continue };
            let mut plain = flow.text().to_owned();
            if !plain.is_ascii() {
                used.extend(plain.chars().filter(|c| !c.is_ascii()));
                plain = plain.chars().map(|c| *typeface.stand_ins.get(&c).unwrap_or(&c)).collect();
            }
            if !plain.trim().is_empty() {
                shown.insert(id, (plain, coloured(flow, lasting_colours(game, id), &typeface)));
            }
        }
        let has_shapes =
            has_own_font(game) || used.iter().any(|c| typeface.stand_ins.contains_key(c));
        let mut fonts = if has_shapes { typeface.fonts(used) } else { Vec::new() };
        fonts.dedup();
        Self { shown, fonts }
    }

    pub(super) fn plain(&self, id: TextId) -> &str {
        self.shown.get(&id).map_or("", |(plain, _)| plain)
    }

    pub(super) fn coloured(&self, id: TextId) -> Option<&Markup> {
        self.shown.get(&id).map(|(_, markup)| markup)
    }
}

pub(super) fn has_own_font(game: &Game) -> bool {
    game.fonts.iter().any(|font| font.glyphs.is_some())
}

fn coloured(flow: &Flow, (ink, paper): (Tint, Hue), typeface: &Typeface<'_>) -> Markup {
    let classes = |style: Style| {
        let (mut ink, mut paper) = match typeface.presentation.mono {
            true => (Hue::White, Hue::Black),
            false => resolve_colours(style, ink, paper),
        };
        if style.inverse {
            (ink, paper) = (paper, ink);
        }
        let (bright, flash) = (style.bright.then_some(" bright"), style.flash.then_some(" flash"));
        html!("ink{} paper{}{}{}", ink as u8, paper as u8, bright, flash)
    };
    let usual = classes(Style::default());
    let mut out = html!("<div class=\"screen {}\">", usual);
    for (text, style) in flow.runs() {
        let mut run = Markup::default();
        // A graphic keeps the game's font even among plain letters.
        let is_graphic = |c: char| !c.is_ascii() && typeface.stand_ins.contains_key(&c);
        let mut start = 0;
        for (at, graphic) in text.match_indices(is_graphic) {
            put!(run, "{}<i>{}</i>", &text[start..at], graphic);
            start = at + graphic.len();
        }
        match (style != Style::default()).then(|| classes(style)).filter(|own| *own != usual) {
            Some(own) => put!(out, "<span class=\"{}\">{}{}</span>", own, run, &text[start..]),
            None => put!(out, "{}{}", run, &text[start..]),
        }
    }
    put!(out, "</div>");
    out
}

/// The ink and the paper of a text, wherever it does not choose its own.
fn lasting_colours(game: &Game, id: TextId) -> (Tint, Hue) {
    // On a split screen a room's text takes its colours from the picture.
    if let TextId::Room(room) = id
        && has_split_screen(game)
        && let Some(picture) = game.pictures.get(PictureId(room.0))
        && picture.shows_room
    {
        return (Tint::Contrast, Hue::ALL[usize::from(picture.paper & 7)]);
    }
    let hue = |number: u8| match game.interpreter.screen.palette.get(usize::from(number)) {
        Some(Colour::Hue(hue)) => Some(*hue),
        _ => None,
    };
    let ink = hue(game.colours.ink).map_or(Tint::Contrast, Tint::Hue);
    (ink, hue(game.colours.paper).unwrap_or(Hue::Black))
}

/// Whether text goes below a picture. Otherwise the picture has the screen to itself.
fn has_split_screen(game: &Game) -> bool {
    game.interpreter.pictures.is_some_and(|rules| rules.screen != PictureScreen::Full)
}

/// The picture of a room, unless it has none or a blank one. Any fault is added to the list.
pub(in crate::back) fn room_picture(
    game: &Game,
    id: PictureId,
    faults: &mut Vec<Fault>,
) -> Option<Image> {
    game.pictures.get(id).filter(|picture| picture.shows_room)?;
    let drawn = picture::draw(game, id)?;
    faults.extend(drawn.fault);
    let image = drawn.canvas.image();
    // A split screen has its text in the blank rows at the bottom.
    let blank = *image.pixels.last()?;
    let is_inked = |row: &[_]| row.iter().fold(false, |found, paint| found | (*paint != blank));
    let last_row = image.pixels.chunks_exact(image.width).rposition(is_inked)?;
    let height = (last_row + 1).next_multiple_of(CELL_HEIGHT);
    Some(if has_split_screen(game) { image.top(height) } else { image })
}

pub(super) fn image_element(image: &Image, description: &str) -> Result<Markup, EmitError> {
    let url = data_url("image/png", &png::encode(image, 1)?);
    Ok(html!(
        "<img src=\"{}\" width=\"{}\" height=\"{}\" alt=\"{}\">",
        url,
        image.width,
        image.height,
        description
    ))
}
