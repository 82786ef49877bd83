//! Play on a terminal's whole screen, with colours, pictures and paging.

mod block;
mod editor;
mod half_blocks;
mod keyboard;
mod page;
mod palette;
mod wrap;

use std::io;
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, Show};

use super::driver::{FrontEnd, Stop};
use super::plain_text::PROMPT;
use crate::cli::console::write_now;
use crate::cli::terminal_guard::TerminalGuard;
use crate::diag::printable;
use crate::ir::{Game, Hue, PictureId};
use crate::lower::Notice;
use crate::play::Event;
use crate::render::picture::{self, Canvas};
use crate::render::{Layout, Presentation, Style, Tint};
use block::Size;
use keyboard::{Keyboard, Wake};
use page::Page;
use palette::Palette;

const MORE: &str = "[More]";
const BELL: &str = "\x07";
const PIXELS_PER_ROW: usize = 8;

pub(super) struct Terminal<'a> {
    game: &'a Game,
    layout: Layout,
    has_pictures: bool,
    page: Page,
    keyboard: Keyboard,
    ink: Tint,
    /// The game's background colour. Reflowed text takes it at the next clear, to avoid stripes.
    paper: Hue,
    has_started: bool,
    has_rung: bool,
    guard: TerminalGuard,
}

impl<'a> Terminal<'a> {
    pub(super) fn open(
        game: &'a Game,
        presentation: &Presentation,
        has_pictures: bool,
    ) -> Result<Self, Stop> {
        let palette = if presentation.mono { Palette::Mono } else { Palette::of_terminal() };
        Ok(Self {
            game,
            layout: presentation.layout,
            has_pictures,
            page: Page::new(Size::of_terminal(), palette, presentation.layout),
            keyboard: Keyboard::default(),
            ink: Tint::Contrast,
            paper: Hue::Black,
            has_started: false,
            has_rung: false,
            guard: TerminalGuard::enter()?,
        })
    }

    /// Shows all that was printed, a screenful at a time.
    fn present(&mut self) -> Result<(), Stop> {
        loop {
            self.page.resize(Size::of_terminal());
            write(&self.page.paint())?;
            if !self.page.has_more() {
                return Ok(());
            }
            write(&self.page.prompt_row(MORE, self.ink))?;
            self.await_input(Keyboard::wait_for_key)?;
        }
    }

    /// Waits for input, and scrolls or repaints the page if that is what was asked for.
    fn await_input(
        &mut self,
        wait: impl FnOnce(&mut Keyboard) -> Result<Wake, Stop>,
    ) -> Result<Wake, Stop> {
        let wake = match wait(&mut self.keyboard)? {
            Wake::PageDown if !self.page.is_turned_back() => Wake::Key,
            wake => wake,
        };
        match wake {
            Wake::Key => self.page.mark_read(),
            Wake::Repaint => self.page.invalidate(),
            Wake::PageUp => self.page.turn_back(),
            Wake::PageDown => self.page.turn_forward(),
            Wake::TimeUp => {}
        }
        Ok(wake)
    }

    fn wait_for_key(&mut self, hint: &str) -> Result<(), Stop> {
        loop {
            self.present()?;
            write(&self.page.prompt_row(hint, self.ink))?;
            if self.await_input(Keyboard::wait_for_key)? == Wake::Key {
                return Ok(());
            }
        }
    }

    /// Waits for a key, unless a command has been typed ahead. `[More]` still stops the text.
    fn let_player_look(&mut self, hint: &str) -> Result<(), Stop> {
        if self.keyboard.has_line() { Ok(()) } else { self.wait_for_key(hint) }
    }

    fn pause(&mut self, length: Duration) -> Result<(), Stop> {
        self.present()?;
        let end = Instant::now() + length;
        while !self.keyboard.has_line() {
            match self.await_input(|keyboard| keyboard.wait_until(end))? {
                Wake::Key | Wake::TimeUp => break,
                _ => self.present()?,
            }
        }
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Stop> {
        // The first clear would erase only the welcome.
        if self.layout == Layout::Original && self.has_started {
            if self.page.has_unread() {
                self.wait_for_key(Notice::KeyToClear.text())?;
            }
            self.page.erase();
        } else {
            self.page.set_apart();
        }
        self.has_started = true;
        self.page.set_paper(self.paper);
        Ok(())
    }

    fn show_picture(&mut self, id: PictureId, text_row: Option<u8>) -> Result<(), Stop> {
        let Some(drawn) = picture::draw(self.game, id) else { return Ok(()) };
        let height = text_row.map_or(Canvas::HEIGHT, |row| PIXELS_PER_ROW * usize::from(row));
        if text_row.is_none() {
            // In 24 rows there is room for the picture and just one line, such as the welcome.
            self.page.close_up();
        }
        if height > 0 {
            self.page.add_picture(drawn.canvas.image().top(height));
        }
        if let Some(fault) = drawn.fault {
            self.notify(&format!("[Unfinished: {fault}.]"))?;
        }
        if text_row.is_none() {
            self.let_player_look(Notice::KeyToClear.text())?;
            self.clear()?;
        }
        Ok(())
    }

    fn wait_for_line(&mut self) -> Result<String, Stop> {
        loop {
            self.present()?;
            if let Some(line) = self.keyboard.lines.pop_front() {
                return Ok(line);
            }
            let room = self.page.columns().saturating_sub(PROMPT.len() + 1);
            let (before, after) = self.keyboard.editor.view(room);
            let row = self.page.prompt_row(&format!("{PROMPT}{before}{after}"), self.ink);
            // Writing the start again places the cursor, however wide its characters are.
            write(&format!("{row}\r{PROMPT}{before}{Show}"))?;
            let wake = self.await_input(Keyboard::wait_for_typing);
            write(&Hide.to_string())?;
            wake?;
        }
    }

    /// Text keeps the colours that the game had when it was printed.
    fn in_lasting_colours(&self, mut style: Style) -> Style {
        if style.ink == Tint::Lasting {
            style.ink = self.ink;
        }
        let has_own_paper = self.layout == Layout::Original && self.paper != self.page.paper();
        if style.paper == Tint::Lasting && has_own_paper {
            style.paper = Tint::Hue(self.paper);
        }
        style
    }
}

impl FrontEnd for Terminal<'_> {
    fn show(&mut self, event: Event) -> Result<(), Stop> {
        match event {
            Event::Text { text, style } => self.page.print(&text, self.in_lasting_colours(style)),
            Event::Colours { ink, paper, .. } => {
                (self.ink, self.paper) = (ink.map_or(Tint::Contrast, Tint::Hue), paper);
            }
            Event::Clear => self.clear()?,
            Event::Picture { picture, drawn, text_row } => {
                self.page.set_paper(self.paper);
                if drawn && self.has_pictures {
                    self.show_picture(picture, text_row)?;
                }
            }
            Event::Beep if !self.has_rung => {
                self.has_rung = true;
                write(BELL)?;
            }
            Event::Pause(length) => self.pause(length)?,
            Event::Key => self.let_player_look("")?,
            _ => {}
        }
        Ok(())
    }

    fn read_line(&mut self) -> Result<String, Stop> {
        self.page.end_line();
        let line = self.wait_for_line()?;
        let style = self.in_lasting_colours(Style { fixed: true, ..Style::default() });
        self.page.echo(&format!("{PROMPT}{}", printable(&line)), style);
        self.has_rung = false;
        Ok(line)
    }

    fn finish(self) -> Result<(), Stop> {
        drop(self.guard);
        write(&self.page.unread_text())
    }
}

/// The lock is not held for longer, since the guard needs it when a signal comes.
fn write(text: &str) -> Result<(), Stop> {
    write_now(io::stdout().lock(), text).map_err(Stop::Output)
}
