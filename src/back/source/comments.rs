//! Says what a number refers to.

use std::collections::HashMap;

use crate::ir::{Entity, FlagId, Game, Operand, PauseSelector, PictureScreen, Place, TextId, Tick};
use crate::render::{Presentation, Typesetter, ascii_fallback};

const LONGEST_QUOTATION: usize = 60;

pub(super) struct Comments<'a> {
    game: &'a Game,
    typesetter: Typesetter<'a>,
    quotations: HashMap<TextId, String>,
}

impl<'a> Comments<'a> {
    pub(super) fn new(game: &'a Game, presentation: &'a Presentation) -> Self {
        Self {
            game,
            typesetter: Typesetter::verbatim(game, presentation),
            quotations: HashMap::new(),
        }
    }

    pub(super) fn text(&mut self, id: TextId) -> &str {
        self.quotations.entry(id).or_insert_with(|| match self.typesetter.one_line(id) {
            Some(text) => quotation(&text),
            None => format!("there is no {}", Entity::from(id)),
        })
    }

    /// What each operand means, as far as it means anything.
    pub(super) fn operands(&mut self, operands: impl Iterator<Item = Operand>) -> String {
        let mut comment = String::new();
        for operand in operands {
            let meaning = match operand {
                Operand::Room(id) | Operand::Destination(Place::Room(id)) => {
                    self.text(TextId::Room(id))
                }
                Operand::Object(id) => self.text(TextId::Object(id)),
                Operand::Message(id) => self.text(TextId::Message(id)),
                Operand::SystemMessage(id) => self.text(TextId::System(id)),
                Operand::Flag(flag) if let Some(role) = role(self.game, flag) => role,
                _ => continue,
            };
            comment.extend([if comment.is_empty() { "" } else { ", " }, meaning]);
        }
        comment
    }
}

fn quotation(text: &str) -> String {
    let mut quotation = String::from('"');
    let mut characters = text.chars().peekable();
    let mut count = 0..LONGEST_QUOTATION;
    while let Some(character) = characters.next_if(|_| count.next().is_some()) {
        match character {
            // A game's own words must not pass for an `; allow(…)`.
            ';' if text.contains('(') => quotation.push(','),
            // Without block graphics, the file can be saved in any Western encoding.
            _ if character > 'ÿ' && !character.is_alphabetic() => {
                quotation += ascii_fallback(character)
            }
            _ => quotation.push(character),
        }
    }
    quotation + if characters.peek().is_some() { "...\"" } else { "\"" }
}

/// What the interpreter itself does with a flag.
fn role(game: &Game, flag: FlagId) -> Option<&'static str> {
    let (flags, state) = (&game.interpreter.flags, &game.interpreter.state);
    let (slot, pictures) = (state.flag(flag), game.interpreter.pictures);
    let tick = flags.timers.iter().find(|timer| timer.flag == flag).map(|timer| timer.tick);
    let is_height = |screen| matches!(screen, PictureScreen::Split { height_flag, .. } if height_flag == Some(flag));
    let roles = [
        (flag == flags.darkness, if flags.dark_when_zero { "light" } else { "darkness" }),
        (flag == flags.carried_count, "objects carried"),
        (tick == Some(Tick::Description), "counts descriptions down"),
        (tick == Some(Tick::Turn), "counts turns down"),
        (flags.score == Some(flag), "score"),
        (flags.turns == Some(flag), "turns"),
        (flags.turns.and_then(|low| low.0.checked_add(1)) == Some(flag.0), "turns, high byte"),
        (flags.extra_words.is_some_and(|words| words[0] == flag), "third word"),
        (flags.extra_words.is_some_and(|words| words[1] == flag), "fourth word"),
        (game.interpreter.pause.selector == PauseSelector::Flag(flag), "PAUSE function"),
        (pictures.is_some_and(|rules| rules.control == flag), "picture control"),
        (pictures.is_some_and(|rules| is_height(rules.screen)), "rows of text below a picture"),
        (slot == state.verb, "first word"),
        (slot == state.noun, "second word"),
        (slot == state.room, "the player's room"),
    ];
    roles.into_iter().find(|role| role.0).map(|role| role.1)
}
