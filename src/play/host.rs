//! Turns the running program's calls for input and output into a session's events.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use super::{Event, Happening, Session};
use crate::ir::{
    Hue, MessageId, ObjectId, PictureId, PictureScreen, Position, RoomId, SystemMessageId, TextId,
};
use crate::lower::{Drawing, Host, Notice, Question, Routine};
use crate::render::Flow;

const TICK: Duration = Duration::from_millis(20);
const SCREEN_ROWS: u8 = 24;

/// The text that a call prints, if it prints one of the game's.
pub(super) fn shown_text(host: Host, number: u8) -> Option<TextId> {
    match host {
        Host::ShowRoom => Some(TextId::Room(RoomId(number))),
        Host::ShowObject => Some(TextId::Object(ObjectId(number))),
        Host::ShowMessage => Some(TextId::Message(MessageId(number))),
        Host::ShowSystemMessage => Some(TextId::System(SystemMessageId(number))),
        _ => None,
    }
}

fn random_byte() -> u8 {
    RandomState::new().hash_one(0) as u8
}

impl Session {
    /// Carries out a call and answers it, or returns the question that the player must answer.
    pub(super) fn serve(&mut self, host: Host, [first, second, _]: [i16; 3]) -> Option<Event> {
        let prepared = Arc::clone(&self.prepared);
        let byte = first as u8;
        let hue = Hue::ALL.get(usize::from(byte)).copied();
        let mut result = 0;
        match host {
            Host::ShowRoom | Host::ShowObject | Host::ShowMessage | Host::ShowSystemMessage => {
                let text = shown_text(host, byte)?;
                self.record(Happening::Shown(text));
                return self.show_flow(prepared.flows.get(&text));
            }
            Host::ShowWornSuffix => {
                return self.show_flow(prepared.worn_suffixes.get(usize::from(byte)));
            }
            Host::ShowNumber => self.print((first as u16).to_string()),
            Host::NewLine => self.print("\n".into()),
            Host::Notify => self.notify(Notice::ALL[usize::from(byte)]),

            Host::ClearScreen => self.clear(),
            Host::WaitForKey => self.show(Event::Key),
            Host::Wait => self.show(Event::Pause(TICK * u32::from(first as u16))),
            Host::Beep if prepared.options.silent => {}
            Host::Beep => self.show(Event::Beep),
            Host::Ink | Host::Paper | Host::Border => self.set_colour(host, hue),
            Host::Picture => self.show_picture(PictureId(byte), Drawing::ALL[second as usize]),
            Host::ForgetPictures => self.now.seen.fill(false),

            Host::ReadLine => {
                return Some(Event::Line { is_answer: first == Question::YesOrNo as i16 });
            }
            Host::FirstLetter => result = self.line.first_letter.into(),
            Host::NextWord => result = self.line.words.pop_front().map_or(-1, |word| word.0.into()),
            Host::Seed => result = prepared.options.seed.unwrap_or_else(random_byte).into(),

            // The machine answers these itself.
            Host::StartPlace | Host::ObjectNamed | Host::ExitTo | Host::FindPlace => {}
            Host::Store | Host::Recall | Host::Matches => {}

            Host::WritePosition if !self.is_scripted() => {
                return Some(Event::Save(self.position()));
            }
            Host::WritePosition => (self.now.slot, result) = (Some(self.position()), 1),
            Host::ReadPosition if !self.is_scripted() => return Some(Event::Load),
            Host::ReadPosition => result = self.adopt(None),

            Host::Jump => {
                self.is_restoring = false;
                self.now.machine.jump(&prepared.code, Routine::Play, first);
                return None;
            }
            Host::Exit => self.ending = Some(Event::Ended { reset: first != 0 }),
        }
        self.answer(result);
        None
    }

    /// The position that the game has saved in scripted play, if it has.
    pub(crate) fn last_saved(&self) -> Option<&Position> {
        self.now.slot.as_ref().filter(|slot| Some(*slot) != self.prepared.options.position.as_ref())
    }

    fn show_flow(&mut self, flow: Option<&Flow>) -> Option<Event> {
        let runs = flow.into_iter().flat_map(Flow::runs);
        self.events.extend(runs.map(|(text, style)| Event::Text { text: text.to_owned(), style }));
        if flow.is_some_and(|flow| flow.faults) {
            self.now.machine.jump(&self.prepared.code, Routine::Fault, 0);
        } else {
            self.answer(0);
        }
        None
    }

    fn clear(&mut self) {
        if self.is_scripted() && !self.is_blank {
            self.print("\n".into());
        }
        self.show(Event::Clear);
        self.is_blank = true;
    }

    fn set_colour(&mut self, which: Host, hue: Option<Hue>) {
        let now = &mut self.now;
        match which {
            Host::Ink => now.ink = hue,
            Host::Paper => now.paper = hue.unwrap_or(now.ink.unwrap_or(Hue::Black).contrast()),
            _ => now.border = hue.unwrap_or(Hue::Black),
        }
        self.announce_colours();
    }

    fn show_picture(&mut self, picture: PictureId, drawing: Drawing) {
        let (game, machine) = (&self.prepared.game, &self.now.machine);
        let found = game.pictures.get(picture).filter(|picture| picture.shows_room);
        let (Some(found), Some(rules)) = (found, game.interpreter.pictures) else { return };
        let paper = Hue::ALL[usize::from(found.paper & 7)];
        let seen = &mut self.now.seen[usize::from(picture.0)];
        let drawn = drawing == Drawing::Always || (drawing == Drawing::IfUnseen && !*seen);
        *seen |= drawn;
        let text_row = match rules.screen {
            PictureScreen::Full => None,
            PictureScreen::Split { height_flag, default_row } => {
                let height =
                    height_flag.map(|flag| machine.byte(game.interpreter.state.flag(flag)));
                let height = height.filter(|height| (4..=SCREEN_ROWS).contains(height));
                Some(height.map_or(default_row, |height| SCREEN_ROWS - height))
            }
        };
        // On a split screen the text takes its colours from the picture, drawn or not.
        if text_row.is_some() {
            (self.now.ink, self.now.paper, self.now.border) = (None, paper, paper);
            self.announce_colours();
        }
        self.show(Event::Picture { picture, drawn, text_row });
    }
}
