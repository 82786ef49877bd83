//! A folder of PNG files: each room's picture, and sheets of the graphics and the fonts.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use png::{BitDepth, ColorType, Encoder, EncodingError};

use super::{EmitError, Emitted, Job, Output};
use crate::diag::Diagnostic;
use crate::ir::{Game, Provenance};
use crate::render::picture::{self, Fault, Image, Paint};

const FONT_GLYPHS_PER_ROW: usize = 16;
/// The byte that starts a scanline. Patterns repeat exactly, which deflate finds best unfiltered.
const NO_FILTER: u8 = 0;
/// Level 1 makes files twice as large, and higher levels take longer for little gain.
const DEFLATE_LEVEL: u32 = 2;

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
    glyph_sheets(game).iter().try_for_each(|(stem, sheet)| write(stem, sheet))?;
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

/// The user-defined graphics and each of the game's own fonts, with a file stem for each.
pub(super) fn glyph_sheets(game: &Game) -> Vec<(String, Image)> {
    // Neighbouring graphics are often parts of one drawing, so they stand in one row.
    let graphics = (String::from("udgs"), game.udgs.as_slice(), game.udgs.len());
    let fonts = (1..).zip(&game.fonts).map(|(number, font)| {
        (format!("font-{number}"), font.glyphs.as_deref().unwrap_or_default(), FONT_GLYPHS_PER_ROW)
    });
    let sheets = [graphics].into_iter().chain(fonts).filter(|(_, glyphs, _)| !glyphs.is_empty());
    sheets.map(|(stem, glyphs, per_row)| (stem, Image::of_glyphs(glyphs, per_row))).collect()
}

/// A PNG of 16 indexed colours, `scale` times as large. The image's width must be even.
pub(super) fn encode(image: &Image, scale: u8) -> Result<Vec<u8>, EmitError> {
    let scale = usize::from(scale);
    let (width, height) = (image.width * scale, image.height * scale);
    let (mut scanlines, mut scaled) = (Vec::with_capacity((1 + width / 2) * height), Vec::new());
    for mut row in image.rows() {
        if scale > 1 {
            scaled.clear();
            scaled.extend(row.iter().flat_map(|paint| std::iter::repeat_n(*paint, scale)));
            row = &scaled;
        }
        for _ in 0..scale {
            scanlines.push(NO_FILTER);
            let pairs = row.chunks_exact(2);
            scanlines.extend(pairs.map(|pair| pair[0].index() << 4 | pair[1].index()));
        }
    }

    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Four);
    encoder.set_palette(Paint::palette().as_flattened().to_vec());
    let write = || -> Result<(), EncodingError> {
        // The `png` crate would compress row by row, which takes several times as long.
        let mut zlib = ZlibEncoder::new(Vec::new(), Compression::new(DEFLATE_LEVEL));
        zlib.write_all(&scanlines)?;
        let mut writer = encoder.write_header()?;
        writer.write_chunk(png::chunk::IDAT, &zlib.finish()?)?;
        writer.finish()
    };
    write().map_err(|error| EmitError::Failed(format!("a PNG cannot be encoded: {error}")))?;
    Ok(bytes)
}
