//! The board in a terminal, laid out as roomily as the window allows.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::{ContentStyle, PrintStyledContent, Stylize};
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, queue};

use super::board::{self, Cell};
use super::keyboard::{KEYS, Keyboard, Mode};
use super::store::Store;
use crate::cli::console::{takes_colour, write_now};
use crate::cli::terminal_guard::{self, TerminalGuard};
use crate::ir::{PuzzleKind, cipher_board};
use crate::play::cipher::{Reply, Session};

/// How often the screen is redrawn while no key is pressed, so that the score counts down.
const TICK: Duration = Duration::from_millis(250);
const SUSPEND: KeyEvent = KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Look {
    Plain,
    Bar,
    Bold,
    Cipher,
}

type Line = (String, Look);

/// `warning` is shown first, since the board hides what was printed before it.
pub(super) fn play(
    session: &mut Session<'_>,
    opening: &Reply,
    warning: &str,
    store: &mut Store,
) -> io::Result<()> {
    let mut keyboard = Keyboard::default();
    if session.collection.kind == PuzzleKind::User {
        keyboard.message = board::USER_NOTICE.into();
    }
    if *opening != Reply::Done {
        keyboard.hear(opening);
    }
    if !warning.is_empty() {
        keyboard.message = warning.into();
    }
    let _guard = TerminalGuard::enter()?;
    let (mut drawn, colour) = (Vec::new(), takes_colour(&io::stdout()));
    while keyboard.mode != Mode::Quitting {
        let (width, height) = terminal_guard::screen_size();
        let lines = frame(session, &keyboard, width, height);
        draw(&lines, &drawn, colour)?;
        drawn = lines;
        match event::poll(TICK)?.then(event::read).transpose()? {
            Some(Event::Key(key)) if key == SUSPEND => {
                terminal_guard::suspend()?;
                drawn.clear();
            }
            Some(Event::Key(key)) if !key.is_release() => {
                let Some(command) = keyboard.press(key, session) else { continue };
                keyboard.hear(&session.apply(command));
                if let Err(fault) = store.save(session.take_changes()) {
                    keyboard.message = fault;
                }
            }
            Some(Event::Resize(..)) => drawn.clear(),
            _ => {}
        }
    }
    Ok(())
}

/// Writes the lines that differ from those on the screen.
fn draw(lines: &[Line], drawn: &[Line], colour: bool) -> io::Result<()> {
    let mut bytes = Vec::new();
    for (row, line) in
        (0..).zip(lines).filter(|(row, line)| drawn.get(usize::from(*row)) != Some(line))
    {
        let style = match line.1 {
            Look::Bar => ContentStyle::new().reverse(),
            Look::Bold => ContentStyle::new().bold(),
            Look::Cipher if colour => ContentStyle::new().dark_cyan(),
            Look::Cipher | Look::Plain => ContentStyle::new(),
        };
        let text = PrintStyledContent(style.apply(&line.0));
        queue!(bytes, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine), text)?;
    }
    write_now(io::stdout().lock(), bytes)
}

/// Exactly `height` lines, none wider than `width`.
fn frame(session: &Session<'_>, keyboard: &Keyboard, width: usize, height: usize) -> Vec<Line> {
    let prompt = wrapped(&keyboard.prompt(session), width, Look::Bold);
    let room = height.saturating_sub(1 + prompt.len());
    let plain = |text: String| (text, Look::Plain);
    let (body, legend) = match &keyboard.mode {
        Mode::TopTen => (board::top_ten(session).into_iter().map(plain).collect(), Vec::new()),
        Mode::Help => (help(session, width, room), Vec::new()),
        _ => puzzle_page(session, &keyboard.message, width, room),
    };
    let mut lines = vec![(title(session, width), Look::Bar)];
    lines.extend(body.into_iter().take(room).chain(prompt));
    lines.resize(height.saturating_sub(legend.len()), plain(String::new()));
    lines.extend(legend);
    lines.into_iter().map(|(text, look)| (text.chars().take(width).collect(), look)).collect()
}

fn title(session: &Session<'_>, width: usize) -> String {
    let (position, score) = (board::position(session), board::score(session));
    let (name, player) = (&session.collection.name, session.player);
    let room = width.saturating_sub(score.len() + 2);
    let choices =
        [format!("{position}   {name}   {player}"), format!("{position}  F1: keys"), position];
    let left = choices.into_iter().find(|left| left.chars().count() < room);
    format!(" {:room$}{score} ", left.unwrap_or_else(|| session.number().to_string()))
}

/// What stands above the prompt, and the legend at the foot, in `room` lines together.
fn puzzle_page(
    session: &Session<'_>,
    message: &str,
    width: usize,
    room: usize,
) -> (Vec<Line>, Vec<Line>) {
    let mut message = wrapped(message, width, Look::Plain);
    let legend = legend(session, width);
    // The layout allows for a message whether or not there is one, so that the board stays still.
    let (spacing, cells) =
        (if width > 2 * cipher_board::COLUMNS { 2 } else { 1 }, width.saturating_sub(1));
    let layouts = [(spacing, true), (1, true), (spacing, false), (1, false)];
    let roomy = layouts.into_iter().map(|(spacing, has_gaps)| {
        let rows = board::rows(session, (cells / spacing).min(2 * cipher_board::COLUMNS));
        grid(&rows, spacing, has_gaps)
    });
    let tight = grid(&board::rows(session, cells), 1, false);
    let mut lines =
        roomy.into_iter().find(|grid| grid.len() + 3 + legend.len() <= room).unwrap_or(tight);
    if lines.len() > room {
        return (
            wrapped("The window is too small for this puzzle.", width, Look::Plain),
            Vec::new(),
        );
    }
    if lines.len() + message.len().max(1) < room {
        lines.push((format!(" {}", board::unused_letters(session)), Look::Plain));
    }
    // A long message may hide the foot of the board, until it is dismissed.
    message.truncate(room);
    let allowance = message.len().max(2.min(room - lines.len()));
    lines.truncate(room - allowance);
    message.resize(allowance, (String::new(), Look::Plain));
    lines.extend(message);
    let has_legend = lines.len() + legend.len() <= room;
    (lines, if has_legend { legend } else { Vec::new() })
}

/// Each guess stands above its cipher letter.
fn grid(rows: &[Vec<Cell>], spacing: usize, has_gaps: bool) -> Vec<Line> {
    let gap = || has_gaps.then(|| (String::new(), Look::Plain));
    let mut lines = Vec::from_iter(gap());
    for row in rows {
        let spaced = |part: fn(&Cell) -> char| {
            let cells = row.iter().map(|cell| format!("{:spacing$}", part(cell)));
            format!(" {}", cells.collect::<String>().trim_end())
        };
        lines.push((spaced(|cell| cell.plain), Look::Bold));
        lines.push((spaced(|cell| cell.cipher), Look::Cipher));
        lines.extend(gap());
    }
    lines
}

/// The keys that are of use with this kind of puzzle, and what each does.
fn keys(session: &Session<'_>) -> impl Iterator<Item = (&'static str, &'static str)> {
    let useless: &[&str] = match session.collection.kind {
        PuzzleKind::Standard => &["="],
        PuzzleKind::User => &["?", "!", "*"],
    };
    KEYS.into_iter().filter(|(key, _)| !useless.contains(key))
}

fn legend(session: &Session<'_>, width: usize) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for entry in keys(session).map(|(key, meaning)| format!(" {key} {meaning} ")) {
        match lines.last_mut() {
            Some((line, _)) if line.len() + entry.len() <= width => *line += &entry,
            _ => lines.push((entry, Look::Plain)),
        }
    }
    lines
}

fn help(session: &Session<'_>, width: usize, room: usize) -> Vec<Line> {
    let rule =
        "Type the letter that you want to put in, and then the puzzle's letter that it goes above.";
    let mut lines = wrapped(rule, width, Look::Plain);
    lines.extend(
        keys(session).map(|(key, meaning)| (format!(" {key:>10}  {meaning}"), Look::Plain)),
    );
    if lines.len() > room { legend(session, width) } else { lines }
}

fn wrapped(text: &str, width: usize, look: Look) -> Vec<Line> {
    cipher_board::rows(text, width.saturating_sub(1)).map(|row| (format!(" {row}"), look)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Puzzle;
    use crate::play::cipher::{Collection, Progress};

    #[test]
    fn the_largest_puzzle_is_whole_down_to_32_by_16_and_no_size_overflows() {
        let puzzles = vec![Puzzle::of(&"ABCDEFGHI ".repeat(18), "-- AN AUTHOR")];
        let collection = Collection { name: "T.CPZ".into(), kind: PuzzleKind::Standard, puzzles };
        let (session, _) =
            Session::start(&collection, "ann", Progress::default(), &Duration::default).unwrap();
        for (width, height) in (1..100).step_by(31).flat_map(|w| (1..30).map(move |h| (w, h))) {
            for message in [String::new(), "word ".repeat(40)] {
                let keyboard = Keyboard { message, ..Keyboard::default() };
                let lines = frame(&session, &keyboard, width, height);
                assert_eq!(lines.len(), height);
                assert!(lines.iter().all(|(text, _)| text.chars().count() <= width));
                let blanks: usize = lines.iter().map(|(text, _)| text.matches('_').count()).sum();
                let has_room = width >= 32 && height >= 16 && keyboard.message.is_empty();
                assert!(!has_room || blanks == 18 * 9 + 8, "{width} by {height}");
            }
        }
    }
}
