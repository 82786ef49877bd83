//! Writes bitmaps of 8 by 8 pixels as a TrueType font, in which each character is 1 em square.
//!
//! It has only the tables that browsers insist on. Their fields are those of the OpenType
//! specification, in order, as 16-bit words.

use std::collections::BTreeMap;

use crate::ir::Bitmap;

/// In font units. At this size every step of an outline fits in one byte.
const PIXEL: i32 = 16;
const EM: i32 = 8 * PIXEL;
/// The bottom row of a bitmap is below the baseline.
const ASCENT: i32 = 7 * PIXEL;
const DESCENT: i32 = -PIXEL;

/// Characters beyond Unicode's basic plane are left out.
pub(super) fn truetype(glyphs: &BTreeMap<char, Bitmap>) -> Vec<u8> {
    let glyphs = glyphs.range(..'\u{FFFF}');
    let codes: Vec<i32> = glyphs.clone().map(|(&character, _)| character as i32).collect();
    // Glyph 0, for a missing character, is empty.
    let (mut outlines, mut offsets, mut metrics) = (Vec::new(), vec![0, 0], vec![EM, 0]);
    for (_, bitmap) in glyphs {
        metrics.push(write_outline(*bitmap, &mut outlines));
        offsets.push(outlines.len() as i32 / 2);
    }
    let count = codes.len() as i32 + 1;
    let [first, last] = [codes.first(), codes.last()].map(|code| code.copied().unwrap_or(0));

    #[rustfmt::skip]
    let tables = [
        (b"OS/2", words(&[
            &[1, EM, 400, 5, 0], // version, average width, weight, width class, embedding
            &[0; 26], // subscripts, strikeout, classification, Unicode ranges, vendor
            &[0x40, first, last, ASCENT, DESCENT, 0, ASCENT, -DESCENT], // 0x40 is "regular"
            &[0, 1, 0, 0], // code pages: Latin 1
        ])),
        (b"cmap", character_map(&codes)),
        (b"glyf", outlines),
        (b"head", words(&[
            &[1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, EM], // versions, checksum, magic, flags, em
            &[0; 8], // dates
            &[0, DESCENT, EM, ASCENT, 0, 8, 2, 0, 0], // bounds, style, least size, formats
        ])),
        (b"hhea", words(&[&[1, 0, ASCENT, DESCENT, 0, EM, 0, 0, EM, 1], &[0; 7], &[1]])),
        (b"hmtx", words(&[&metrics])),
        (b"loca", words(&[&offsets])),
        (b"maxp", words(&[&[1, 0, count, 128, 32, 0, 0, 2], &[0; 8]])), // most points, contours
        (b"name", names()),
        (b"post", words(&[&[3, 0], &[0; 14]])),
    ];

    let mut font = words(&[&[1, 0, tables.len() as i32], &search_hints(tables.len(), 16)]);
    let mut bodies = Vec::new();
    for (tag, mut table) in tables.clone() {
        let (offset, len) = (12 + 16 * tables.len() + bodies.len(), table.len());
        table.resize(len.next_multiple_of(4), 0);
        let longs = table.as_chunks().0.iter().map(|long| u32::from_be_bytes(*long));
        let record = [longs.fold(0, u32::wrapping_add), offset as u32, len as u32];
        font.extend(tag.iter().chain(record.map(u32::to_be_bytes).as_flattened()));
        bodies.append(&mut table);
    }
    font.append(&mut bodies);
    font
}

fn words(fields: &[&[i32]]) -> Vec<u8> {
    fields.concat().into_iter().flat_map(|word| (word as u16).to_be_bytes()).collect()
}

/// The three numbers that precede a list of records, to speed up a binary search.
fn search_hints(count: usize, record_size: i32) -> [i32; 3] {
    let range = record_size << count.ilog2();
    [range, count.ilog2() as i32, count as i32 * record_size - range]
}

/// Format 4, with a segment for each run of consecutive characters. Glyphs are in their order.
fn character_map(codes: &[i32]) -> Vec<u8> {
    let (mut starts, mut ends, mut deltas, mut glyph) = (Vec::new(), Vec::new(), Vec::new(), 1);
    for run in codes.chunk_by(|code, next| code + 1 == *next) {
        starts.push(run[0]);
        ends.push(run[run.len() - 1]);
        deltas.push(glyph - run[0]);
        glyph += run.len() as i32;
    }
    // The list must end with a segment for U+FFFF.
    let count = starts.len() + 1;
    #[rustfmt::skip]
    return words(&[
        &[0, 1, 3, 1, 0, 12], // one subtable, for Unicode on Windows, at offset 12
        &[4, 16 + 8 * count as i32, 0, 2 * count as i32], &search_hints(count, 2),
        &ends, &[0xFFFF, 0], &starts, &[0xFFFF], &deltas, &[1], &vec![0; count],
    ]);
}

/// The family, style, full and PostScript names, which are all the one letter Q.
fn names() -> Vec<u8> {
    let records = [1, 2, 4, 6].map(|name| [3, 1, 0x409, name, 2, 0]);
    words(&[&[0, 4, 6 + 4 * 12], records.as_flattened(), &['Q' as i32]])
}

/// Covers the set pixels with rectangles, and returns the left edge of the outline.
fn write_outline(mut rows: Bitmap, outlines: &mut Vec<u8>) -> i32 {
    /// A point's flags: it is on the curve, and its steps are single bytes or are left out.
    const MOVE: u8 = 0x07;
    const EASTWARD: u8 = 0x10;
    const NORTHWARD: u8 = 0x20;
    const RIGHT_DOWN_LEFT: [u8; 3] = [0x33, 0x15, 0x23];
    let columns = rows.iter().fold(0, |all, row| all | row);
    if columns == 0 {
        return 0;
    }
    let (mut flags, mut across, mut down) = ([0; 4 * 32], [0; 3 * 32], [0; 2 * 32]);
    let (mut count, mut pen) = (0, (0, 0));
    for top in 0..rows.len() {
        while rows[top] != 0 {
            let left = rows[top].leading_zeros();
            let width = (rows[top] << left).leading_ones();
            let run = (0xFF00_u16 >> width) as u8 >> left;
            let covered = rows[top..].iter_mut().take_while(|row| **row & run == run);
            let height = covered.map(|row| *row &= !run).count() as i32;

            let (x, y) = (PIXEL * left as i32, ASCENT - PIXEL * top as i32);
            let (dx, dy) = (x - pen.0, y - pen.1);
            let signs = u8::from(dx >= 0) * EASTWARD + u8::from(dy >= 0) * NORTHWARD;
            let width = (PIXEL * width as i32) as u8;
            flags[4 * count] = MOVE | signs;
            flags[4 * count + 1..][..3].copy_from_slice(&RIGHT_DOWN_LEFT);
            across[3 * count..][..3].copy_from_slice(&[dx.unsigned_abs() as u8, width, width]);
            down[2 * count..][..2].copy_from_slice(&[dy.abs(), PIXEL * height].map(|n| n as u8));
            (count, pen) = (count + 1, (x, y - PIXEL * height));
        }
    }
    let left = PIXEL * columns.leading_zeros() as i32;
    let last_points = (1..=count as i32).map(|contour| 4 * contour - 1);
    let header = [count as i32, left, DESCENT, EM, ASCENT].into_iter().chain(last_points);
    // The zero is the length of the hinting instructions.
    header.chain([0]).for_each(|word| outlines.extend((word as u16).to_be_bytes()));
    for part in [&flags[..4 * count], &across[..3 * count], &down[..2 * count]] {
        outlines.extend_from_slice(part);
    }
    outlines.resize(outlines.len().next_multiple_of(2), 0);
    left
}
