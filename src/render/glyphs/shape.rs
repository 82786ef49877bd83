//! Small pictures in black and white, and how far one is from another.

use std::sync::LazyLock;

use crate::ir::Bitmap;

/// What one wrong pixel adds to a distance. Stretching a shape adds less.
pub(super) const PIXEL: u32 = 4;
pub(super) const ONLY_STRETCHED: u32 = PIXEL - 1;
/// Shapes whose sizes differ by more rows and columns than this are never alike.
const MOST_STRETCHES: u32 = 2;

#[derive(Clone, Copy)]
pub(super) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    /// How many bits lie between one row, or column, and the next.
    fn step(self) -> u32 {
        [8, 1][self as usize]
    }

    /// The pixels of one row or column.
    fn line(self, index: u32) -> u64 {
        [0xFF << 56, 0x8080_8080_8080_8080][self as usize] >> (index * self.step())
    }

    /// The pixels of all the rows or columns before one.
    fn before(self, index: u32) -> u64 {
        match self {
            Self::Rows => !(u64::MAX >> (8 * index)),
            Self::Columns => u64::from_ne_bytes([!(0xFF >> index); 8]),
        }
    }
}

/// A bitmap cut down to the box round its ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    /// A byte for each row, with the top left pixel in the highest bit.
    pixels: u64,
    pub(super) height: u32,
    pub(super) width: u32,
}

impl Shape {
    /// Returns `None` if the rows, of which there are at most eight, are blank.
    pub(super) fn of(rows: &[u8]) -> Option<Self> {
        let top = rows.iter().position(|&row| row != 0)?;
        let rows = &rows[top..=rows.iter().rposition(|&row| row != 0)?];
        let (left, right) = margins(rows);
        let pixels = rows.iter().rev().fold(0, |below, &row| u64::from(row) << 56 | below >> 8);
        Some(Self { pixels: pixels << left, height: rows.len() as u32, width: 8 - left - right })
    }

    /// From rows such as `#.#`.
    pub(super) fn parse<'a>(rows: impl Iterator<Item = &'a str>) -> Option<Self> {
        let row = |row: &str| {
            row.bytes().zip((0..8).rev()).map(|(pixel, bit)| u8::from(pixel == b'#') << bit).sum()
        };
        Self::of(&rows.map(row).collect::<Vec<u8>>())
    }

    pub(super) fn ink(self) -> u32 {
        self.pixels.count_ones()
    }

    /// The greatest distance at which a model is still alike. A fifth of the pixels may be wrong,
    /// but a small shape must have them all.
    pub(super) fn tolerance(self) -> u32 {
        if self.ink() < 10 { ONLY_STRETCHED } else { PIXEL * self.ink() / 5 }
    }

    /// Adds the shape to a bitmap. It must fit.
    pub(super) fn draw(self, bitmap: &mut Bitmap, top: u32, left: u32) {
        *bitmap = (u64::from_be_bytes(*bitmap) | self.pixels >> (8 * top + left)).to_be_bytes();
    }

    fn len(self, axis: Axis) -> u32 {
        [self.height, self.width][axis as usize]
    }

    /// Each shape that has one row or column fewer, after the number of pixels in which the
    /// missing line differs from the more similar of its neighbours.
    pub(super) fn shrunk(self, axis: Axis) -> impl Iterator<Item = (u32, Self)> {
        let (len, changes) = (self.len(axis), self.pixels ^ self.pixels << axis.step());
        let mut from_previous = u32::MAX;
        (0..len).map(move |index| {
            let (line, before) = (axis.line(index), axis.before(index));
            let from_next = if index + 1 < len { (changes & line).count_ones() } else { u32::MAX };
            let pixels = self.pixels & before | (self.pixels & !before & !line) << axis.step();
            let shape = match axis {
                Axis::Rows => Self { pixels, height: len - 1, ..self },
                Axis::Columns => Self { pixels, width: len - 1, ..self },
            };
            (std::mem::replace(&mut from_previous, from_next).min(from_next), shape)
        })
    }

    /// The shape with no row or column twice in succession, which is the same at any size.
    pub(super) fn outline(self) -> Self {
        let mut smaller = self.shrunk(Axis::Rows).chain(self.shrunk(Axis::Columns));
        smaller.find(|(lost, _)| *lost == 0).map_or(self, |(_, shape)| shape.outline())
    }

    /// What it costs to turn a model into this shape, if that is within a limit. Shrinking the
    /// model costs less than growing it, since authors squash capitals to make room for accents.
    pub(super) fn distance(self, model: Self, limit: u32) -> Option<u32> {
        let taller = self.height.abs_diff(model.height);
        let (axis, surcharge) = match taller + self.width.abs_diff(model.width) {
            0 => {
                let cost = PIXEL * (self.pixels ^ model.pixels).count_ones();
                return (cost <= limit).then_some(cost);
            }
            stretches if stretches > MOST_STRETCHES => return None,
            stretches if stretches + PIXEL * self.surely_wrong(model) > limit => return None,
            _ if taller > 0 => (Axis::Rows, 0),
            _ => (Axis::Columns, 1),
        };
        let is_larger = self.len(axis) > model.len(axis);
        let (larger, price) = if is_larger { (self, 3) } else { (model, 1 + surcharge) };
        let by_way_of = |(lost, shrunk): (u32, Self)| {
            let cost = PIXEL * lost + price;
            let (shape, model) = if is_larger { (shrunk, model) } else { (self, shrunk) };
            Some(cost + shape.distance(model, limit.checked_sub(cost)?)?)
        };
        larger.shrunk(axis).filter_map(by_way_of).min()
    }

    /// How many pixels differ whichever rows and columns are dropped to make the sizes equal.
    /// This lower bound spares most of the search in [`Self::distance`].
    fn surely_wrong(self, other: Self) -> u32 {
        let (height, width) = (self.height.min(other.height), self.width.min(other.width));
        let (tall, short) = if self.height > other.height { (self, other) } else { (other, self) };
        let mut wrong =
            u64::MAX << (64 - 8 * height) & u64::from_ne_bytes([0xFF << (8 - width); 8]);
        for rows in 0..=tall.height - height {
            for columns in 0..=self.width.abs_diff(other.width) {
                let (of_tall, of_short) =
                    if tall.width > width { (columns, 0) } else { (0, columns) };
                wrong &= tall.pixels << (8 * rows + of_tall) ^ short.pixels << of_short;
            }
        }
        wrong.count_ones()
    }
}

/// The blank columns to the left and to the right of some rows.
pub(super) fn margins(rows: &[u8]) -> (u32, u32) {
    let columns = rows.iter().fold(0, |all, row| all | row);
    (columns.leading_zeros(), columns.trailing_zeros())
}

/// The shapes in `templates/shapes.txt`, each with its character.
pub(super) struct Models {
    /// Plain letters, which can bear an accent.
    pub(super) letters: Vec<(char, Shape)>,
    /// Letters such as ß, which are not a plain letter with an accent.
    pub(super) whole: Vec<(char, Shape)>,
    pub(super) signs: Vec<(char, Shape)>,
}

pub(super) static MODELS: LazyLock<Models> = LazyLock::new(|| Models {
    letters: section("[letters]"),
    whole: section("[whole]"),
    signs: section("[signs]"),
});

fn section(heading: &str) -> Vec<(char, Shape)> {
    const SHEET: &str = include_str!("../../../templates/shapes.txt");
    const PITCH: usize = 9;
    let lines = SHEET.lines().skip_while(|line| *line != heading).skip(1);
    let lines: Vec<&str> = lines.take_while(|line| !line.starts_with('[')).collect();
    let mut models = Vec::new();
    for strip in lines.split(|line| line.is_empty() || line.starts_with(';')) {
        let Some((names, rows)) = strip.split_first() else { continue };
        for (column, name) in names.chars().enumerate().step_by(PITCH) {
            let shape = Shape::parse(rows.iter().map(|row| row.get(column..).unwrap_or("")));
            models.extend(shape.map(|shape| (name, shape)));
        }
    }
    models
}
