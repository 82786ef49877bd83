//! Playing by typed commands, for a pipe or a screen reader.

use std::io::{self, BufRead, Read};

use super::store::Store;
use super::{Console, Failure, board};
use crate::cli::console::write_now;
use crate::diag::printable;
use crate::ir::{Letter, PuzzleKind, cipher_board};
use crate::play::cipher::{Command, Reply, Session};

const HELP: &str = "\
X=E          guess that the puzzle's X stands for E; XQZ=THE guesses three letters
X=           erase the guess for X
clear        clear all guesses and start the puzzle again
hint X       tell what X stands for (10 points)
wrong        clear the wrong guesses (10 points)
frequencies  count the letters
solution     show the solution (score 0)
solved       mark a user puzzle as solved
next, previous, go N
top          show the top ten; `clear top` empties it
board, help, quit
";
/// The rest of a longer line is passed over.
const LONGEST_LINE: u64 = 4096;

#[derive(Debug, PartialEq, Eq)]
enum Request {
    Commands(Vec<Command>),
    Board,
    TopTen,
    Help,
    Nothing,
    Quit,
}

pub(super) fn play(
    session: &mut Session<'_>,
    opening: &Reply,
    store: &mut Store,
    console: &Console,
) -> Result<(), Failure> {
    let is_user = session.collection.kind == PuzzleKind::User;
    let notice = if is_user { format!("{}\n", board::USER_NOTICE) } else { String::new() };
    let advice = "Type X=E to guess that X stands for E, or `help`.\n";
    show(&[advice, &notice, &drawn(session), &said(opening, session)].concat())?;
    let unreadable = |error| format!("cannot read standard input: {error}");
    while let Some(line) = read_line().map_err(unreadable)? {
        let text = match parse(&line) {
            Some(Request::Quit) => break,
            Some(Request::Nothing) => continue,
            Some(Request::Help) => HELP.to_owned(),
            Some(Request::Board) => drawn(session),
            Some(Request::TopTen) => board::top_ten(session).join("\n") + "\n",
            Some(Request::Commands(commands)) => carry_out(&commands, session),
            None => {
                console
                    .error(&format!("`{}` is not a command; try `help`\n", printable(line.trim())));
                continue;
            }
        };
        if let Err(fault) = store.save(session.take_changes()) {
            console.error(&format!("warning: {fault}\n"));
        }
        show(&text)?;
    }
    Ok(())
}

/// Unlike other results, a closed pipe must end the game, whose input may have no end.
fn show(text: &str) -> Result<(), Failure> {
    write_now(io::stdout().lock(), text).map_err(Failure::Output)
}

fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let count = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if count as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((count > 0).then(|| String::from_utf8_lossy(&line).replace('\u{FEFF}', "")))
}

fn carry_out(commands: &[Command], session: &mut Session<'_>) -> String {
    let (mut text, mut has_changed) = (String::new(), false);
    for command in commands {
        let reply = session.apply(*command);
        text += &said(&reply, session);
        has_changed |= !matches!(
            reply,
            Reply::Refused(_) | Reply::Offer(_) | Reply::Frequencies(_) | Reply::TopTenCleared
        );
        if session.standing().is_finished() {
            break;
        }
    }
    if has_changed { drawn(session) + &text } else { text }
}

fn said(reply: &Reply, session: &Session<'_>) -> String {
    match reply {
        Reply::Done => String::new(),
        Reply::Offer(offer) => format!("{offer} (yes/no)\n"),
        Reply::Solved { rank: Some(_), .. } => {
            format!("{reply}\n{}\n", board::top_ten(session).join("\n"))
        }
        _ => format!("{reply}\n"),
    }
}

fn drawn(session: &Session<'_>) -> String {
    let mut text = format!("\n{}, {}\n\n", board::position(session), board::score(session));
    for row in board::rows(session, 2 * cipher_board::COLUMNS) {
        text.extend(row.iter().map(|cell| cell.plain).chain(['\n']));
        text.extend(row.iter().map(|cell| cell.cipher).chain(['\n', '\n']));
    }
    text
}

fn parse(line: &str) -> Option<Request> {
    let line = line.to_lowercase();
    if line.contains('=') {
        return guesses(&line).map(Request::Commands);
    }
    let command = match *line.split_whitespace().collect::<Vec<_>>() {
        [] | ["no" | "n"] => return Some(Request::Nothing),
        ["quit" | "q" | "exit"] => return Some(Request::Quit),
        ["help" | "?"] => return Some(Request::Help),
        ["board"] => return Some(Request::Board),
        ["top"] => return Some(Request::TopTen),
        ["clear"] => Command::ClearGuesses,
        ["clear", "top"] => Command::ClearTopTen,
        ["wrong"] | ["clear", "wrong"] => Command::ClearWrong,
        ["hint", letter] => Command::Hint(Letter::typed(letter.parse().ok()?)?),
        ["frequencies" | "freq"] => Command::Frequencies,
        ["solution"] => Command::ShowSolution,
        ["solved"] => Command::MarkSolved,
        ["next"] => Command::Next,
        ["previous" | "prev"] => Command::Previous,
        ["yes" | "y"] => Command::Accept,
        ["go", number] | [number] => Command::GoTo(number.parse().ok()?),
        _ => return None,
    };
    Some(Request::Commands(vec![command]))
}

/// `x=e q=t`, `x = e`, `xqz=the`, or a whole row with its spaces and punctuation.
fn guesses(line: &str) -> Option<Vec<Command>> {
    let pairs: Vec<&str> = match line.matches('=').count() {
        1 => vec![line],
        _ => line.split([' ', '\t', ',']).filter(|pair| !pair.trim().is_empty()).collect(),
    };
    let letters = |text: &str| text.chars().filter_map(Letter::typed).collect::<Vec<_>>();
    let mut commands = Vec::new();
    for pair in pairs {
        let (cipher, plain) = pair.split_once('=').filter(|(_, plain)| !plain.contains('='))?;
        let (cipher, is_erasure) = (letters(cipher), plain.trim().trim_matches('_').is_empty());
        if is_erasure {
            commands.extend(cipher.into_iter().map(Command::Erase));
        } else {
            let plain = Some(letters(plain)).filter(|plain| plain.len() == cipher.len())?;
            let places = cipher.into_iter().zip(plain);
            commands.extend(places.map(|(cipher, plain)| Command::Place { cipher, plain }));
        }
    }
    Some(commands).filter(|commands| !commands.is_empty())
}
