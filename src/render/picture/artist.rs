//! Carries out a picture's drawing commands, with the original's quirks.

use cranelift_entity::PrimaryMap;

use super::areas::{Shading, fill};
use super::canvas::{COLUMNS, Canvas, Pen, Point};
use super::{Cause, DEEPEST_CALL, Drawn, Fault};
use crate::ir::{Colour, Distance, Draw, Entity, Hue, Picture, PictureId, PlotMode};

/// Calls can fan out exponentially, so a picture may cost only this many commands and pixels.
/// The real machine would need several minutes for them.
const MOST_WORK: usize = 1 << 20;
/// The steps of the command that plots the next pixel, clockwise from up.
pub(crate) const DIRECTIONS: [(i16, i16); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// The screen has two rows of cells below the canvas. Past them lies the game's own state.
const SCREEN_CELLS: usize = 24 * COLUMNS;
/// Two colour numbers that are no hues: leave the cell's colour, and contrast with its other one.
const KEEP: u8 = 8;
const CONTRAST: u8 = 9;

type Pictures = PrimaryMap<PictureId, Picture>;

/// A stack frame: a picture can call another as a subroutine.
#[derive(Clone, Copy)]
struct Call {
    picture: PictureId,
    /// The index of its next command.
    next: usize,
    /// Its size, from 1 to 8 eighths.
    eighths: i16,
}

/// Where the pen is. A long move can leave it above the canvas, which is a fault only if it draws.
#[derive(Clone, Copy)]
struct Place {
    x: u8,
    y: u8,
}

impl Place {
    fn point(self) -> Result<Point, Cause> {
        Point::new(self.x.into(), self.y.into()).ok_or(Cause::OffCanvas)
    }

    /// The original keeps y in one byte, and adds or subtracts the canvas's height at most once.
    fn moved(self, dx: i16, dy: i16) -> Self {
        let (y, height) = (i16::from(self.y) + dy, Canvas::HEIGHT as i16);
        let y = match y {
            ..0 => y + height,
            _ if y >= height && dy >= 0 => y - height,
            _ => y,
        };
        Self { x: (i16::from(self.x) + dx) as u8, y: y as u8 }
    }
}

struct Artist<'a> {
    pictures: &'a Pictures,
    canvas: Canvas,
    pen: Pen,
    at: Place,
    /// The innermost is last.
    calls: Vec<Call>,
    work: usize,
    /// Whether lines and areas are left undrawn, because only a fault is wanted.
    is_dry_run: bool,
}

pub(super) fn draw(pictures: &Pictures, picture: PictureId, is_dry_run: bool) -> Option<Drawn> {
    let first = pictures.get(picture)?;
    let [ink, paper] = [first.ink, first.paper].map(|number| Hue::ALL[usize::from(number & 7)]);
    let mut artist = Artist {
        pictures,
        canvas: Canvas::new(ink, paper),
        pen: Pen { ink: Colour::Hue(ink), paper: Colour::Hue(paper), bright: Some(false) },
        at: Place { x: 0, y: 0 },
        calls: vec![Call { picture, next: 0, eighths: 8 }],
        work: 0,
        is_dry_run,
    };
    let fault = artist.run().map(|(at, cause)| Fault { picture, at, cause });
    Some(Drawn { canvas: artist.canvas, fault, work: artist.work })
}

impl Artist<'_> {
    /// Returns the command at which it had to stop, if any.
    fn run(&mut self) -> Option<(Entity, Cause)> {
        loop {
            let innermost = self.calls.last_mut()?;
            let call = *innermost;
            innermost.next += 1;
            let Some(command) = self.pictures[call.picture].commands.get(call.next) else {
                self.calls.pop();
                continue;
            };
            if let Err(cause) = self.obey(*command, call.eighths) {
                return Some((Entity::Draw(call.picture, call.next), cause));
            }
        }
    }

    fn obey(&mut self, command: Draw, eighths: i16) -> Result<(), Cause> {
        self.work += 1;
        if self.work > MOST_WORK {
            return Err(Cause::TooLong);
        }
        let scaled = |Distance { size, negative }| {
            let size = i16::from(size) * eighths / 8;
            if negative { -size } else { size }
        };
        match command {
            Draw::Plot { x, y, mode } => self.plot(Place { x, y }.point()?, mode),
            Draw::Line { dx, dy, mode: PlotMode { over: true, inverse: true } } => {
                self.at = self.at.moved(scaled(dx), scaled(dy));
            }
            Draw::Line { dx, dy, mode } => self.line(scaled(dx), scaled(dy), mode)?,
            Draw::RelativePlot { direction, mode } => {
                let (dx, dy) = DIRECTIONS[usize::from(direction & 7)];
                self.plot(self.at.point()?.wrapped(dx, dy), mode);
            }
            Draw::Fill { .. } | Draw::Shade { .. } if self.is_dry_run => {}
            Draw::Fill { dx, dy } => {
                let start = self.at.moved(scaled(dx), scaled(dy)).point()?;
                self.work += fill(&mut self.canvas, start, self.pen);
            }
            Draw::Shade { dx, dy, pattern, erases } => {
                let start = self.at.moved(scaled(dx), scaled(dy)).point()?;
                let shading = Shading { pattern, erases, pen: self.pen };
                self.work += shading.shade(&mut self.canvas, start)?;
            }
            Draw::Block { height, width, column, row } => self.block(column, row, width, height)?,
            Draw::Gosub { picture, scale } => self.call(picture, scale)?,
            Draw::Ink(number) => self.pen.ink = colour(number)?,
            Draw::Paper(number) => self.pen.paper = colour(number)?,
            Draw::Bright(number) => self.pen.bright = switch(number)?,
            Draw::Flash(number) => drop(switch(number)?),
        }
        Ok(())
    }

    fn plot(&mut self, point: Point, mode: PlotMode) {
        self.at = Place { x: point.x as u8, y: point.y as u8 };
        if !self.is_dry_run {
            self.canvas.plot(point, mode, self.pen);
        }
    }

    /// Bresenham's line as the Spectrum's ROM draws it, without its first point.
    fn line(&mut self, dx: i16, dy: i16, mode: PlotMode) -> Result<(), Cause> {
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        self.work += long as usize;
        if self.is_dry_run && long > 0 {
            self.plot(self.at.point()?.moved(dx, dy).ok_or(Cause::OffCanvas)?, mode);
            return Ok(());
        }
        let diagonal = (dx.signum(), dy.signum());
        let straight = if dx.abs() == long { (dx.signum(), 0) } else { (0, dy.signum()) };
        let mut total = long / 2;
        for _ in 0..long {
            total += short;
            let (step_x, step_y) = if total >= long { diagonal } else { straight };
            total -= if total >= long { long } else { 0 };
            self.plot(self.at.point()?.moved(step_x, step_y).ok_or(Cause::OffCanvas)?, mode);
        }
        Ok(())
    }

    /// Colours a rectangle of cells. A row that is too long runs on into the next, and a
    /// contrasting colour leaves the cell's own.
    fn block(&mut self, left: u8, top: u8, width: u8, height: u8) -> Result<(), Cause> {
        let plain = |colour| if colour == Colour::Contrast { Colour::Keep } else { colour };
        let pen = Pen { ink: plain(self.pen.ink), paper: plain(self.pen.paper), ..self.pen };
        for row in usize::from(top)..=usize::from(top) + usize::from(height) {
            let first = row * COLUMNS + usize::from(left);
            if self.is_dry_run && first + usize::from(width) < SCREEN_CELLS {
                self.work += usize::from(width) + 1;
                continue;
            }
            for cell in first..=first + usize::from(width) {
                if cell >= SCREEN_CELLS {
                    return Err(Cause::OffCanvas);
                }
                self.canvas.colour(cell, pen);
                self.work += 1;
            }
        }
        Ok(())
    }

    /// Calls another picture. Its scale replaces the caller's, and does not multiply it.
    fn call(&mut self, picture: PictureId, scale: u8) -> Result<(), Cause> {
        if !self.pictures.is_valid(picture) {
            return Err(Cause::Missing(picture));
        }
        if self.calls.len() > DEEPEST_CALL {
            let recurses = self.calls.iter().any(|call| call.picture == picture);
            return Err(if recurses { Cause::Recurses(picture) } else { Cause::TooDeep });
        }
        let eighths = if scale & 7 == 0 { 8 } else { (scale & 7).into() };
        self.calls.push(Call { picture, next: 0, eighths });
        Ok(())
    }
}

fn colour(number: u8) -> Result<Colour, Cause> {
    match number {
        KEEP => Ok(Colour::Keep),
        CONTRAST => Ok(Colour::Contrast),
        _ => Hue::ALL.get(usize::from(number)).map(|hue| Colour::Hue(*hue)).ok_or(Cause::BadColour),
    }
}

fn switch(number: u8) -> Result<Option<bool>, Cause> {
    match number {
        0 | 1 => Ok(Some(number == 1)),
        KEEP => Ok(None),
        _ => Err(Cause::BadColour),
    }
}
