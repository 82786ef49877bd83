//! A folder of PNG files: each room's picture, and sheets of the graphics and the fonts.

use png::{BitDepth, ColorType, Encoder, EncodingError, Filter};

use super::{EmitError, Emitted, Job, Output};
use crate::diag::Diagnostic;
use crate::ir::{Game, Provenance};
use crate::render::picture::{self, Fault, Image, Paint};

const FONT_GLYPHS_PER_ROW: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct PngOptions {
    pub(crate) scale: Option<u8>,
}

pub(super) fn emit(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    let (mut outputs, mut diagnostics) = (Vec::new(), Vec::new());
    let mut write = |name: &str, image: &Image| {
        let bytes = encode(image, job.options.png.scale.unwrap_or(1))?;
        outputs.push(Output { ending: format!("/{name}.png"), bytes });
        Ok(())
    };
    for (id, _) in game.pictures.iter().filter(|(_, picture)| picture.shows_room) {
        let Some(drawn) = picture::draw(game, id) else { continue };
        write(&id.to_string(), &drawn.canvas.image())?;
        diagnostics.extend(drawn.fault.map(|fault| warning(fault, job.provenance)));
    }
    // Neighbouring graphics are often parts of one drawing, so they stand in one row.
    if !game.udgs.is_empty() {
        write("udgs", &Image::of_glyphs(&game.udgs, game.udgs.len()))?;
    }
    for (number, font) in (1..).zip(&game.fonts) {
        if let Some(glyphs) = font.glyphs.as_ref().filter(|glyphs| !glyphs.is_empty()) {
            write(&format!("font-{number}"), &Image::of_glyphs(glyphs, FONT_GLYPHS_PER_ROW))?;
        }
    }
    if outputs.is_empty() {
        return Err(EmitError::NothingToWrite("it has no pictures, graphics or fonts".into()));
    }
    Ok(Emitted { outputs, diagnostics, ..Emitted::default() })
}

/// Says that a picture is only partly drawn, and points at the command that stopped it.
pub(super) fn warning(fault: Fault, provenance: &Provenance) -> Diagnostic {
    let warning = Diagnostic::warning("unfinished-picture", fault.to_string()).about(fault.at);
    match provenance.spans.get(fault.at) {
        Some(span) => warning.at(span.range(), "drawing stops here"),
        None => warning,
    }
}

/// An indexed PNG with only the colours that the image uses, `scale` times as large.
pub(super) fn encode(image: &Image, scale: u8) -> Result<Vec<u8>, EmitError> {
    let scale = usize::from(scale);
    let palette = Palette::of(image);
    let mut rows = Vec::new();
    for row in image.rows() {
        let start = rows.len();
        palette.pack(row, scale, &mut rows);
        let packed = start..rows.len();
        (1..scale).for_each(|_| rows.extend_from_within(packed.clone()));
    }

    let mut bytes = Vec::new();
    let [width, height] = [image.width, image.height].map(|size| (size * scale) as u32);
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(palette.depth());
    encoder.set_palette(palette.colours.as_flattened());
    // Patterns repeat exactly, which deflate finds better without a filter.
    encoder.set_filter(Filter::NoFilter);
    let write = || -> Result<(), EncodingError> {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rows)?;
        writer.finish()
    };
    write().map_err(|error| EmitError::Failed(format!("a PNG cannot be encoded: {error}")))?;
    Ok(bytes)
}

/// An image's colours, in the order in which they first appear.
struct Palette {
    colours: Vec<[u8; 3]>,
    entries: [Option<u8>; Paint::COUNT],
}

impl Palette {
    fn of(image: &Image) -> Self {
        let (mut colours, mut entries) = (Vec::new(), [None; Paint::COUNT]);
        for paint in &image.pixels {
            entries[paint.index()].get_or_insert_with(|| {
                colours.push(paint.rgb());
                colours.len() as u8 - 1
            });
        }
        Self { colours, entries }
    }

    fn depth(&self) -> BitDepth {
        match self.colours.len() {
            ..=2 => BitDepth::One,
            3..=4 => BitDepth::Two,
            _ => BitDepth::Four,
        }
    }

    /// Adds one row to the packed rows, with each pixel repeated `scale` times.
    fn pack(&self, row: &[Paint], scale: usize, rows: &mut Vec<u8>) {
        let (bits, mut byte, mut filled) = (self.depth() as u8, 0, 0);
        for paint in row {
            let entry = self.entries[paint.index()].unwrap_or(0);
            for _ in 0..scale {
                filled += bits;
                byte |= entry << (8 - filled);
                if filled == 8 {
                    rows.push(byte);
                    (byte, filled) = (0, 0);
                }
            }
        }
        if filled > 0 {
            rows.push(byte);
        }
    }
}
