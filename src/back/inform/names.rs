//! Names each room, object, message, word and flag of a game.

use std::collections::HashMap;

use cranelift_entity::SecondaryMap;
use deunicode::deunicode_with_tofu;
use foldhash::fast::RandomState;

use super::namer::{self, Namer};
use crate::analysis::FlagRole;
use crate::back::labels::caption::{self, Captioner};
use crate::back::labels::lexicon::Lexicon;
use crate::ir::{
    Action, Entity, FlagId, Game, Lighting, ObjectId, Phrase, PhraseBook, Provenance, Step, TextId,
    Tick, Timer, WordId,
};
use crate::render::Flow;

/// Leaves room in an identifier for a number.
const CAPTION_LETTERS: usize = 28;

/// In the order of [`Phrase`].
const PHRASES: &str = "DARK THINGS_HERE PROMPT_1 PROMPT_2 PROMPT_3 PROMPT_4 NOT_UNDERSTOOD NO_EXIT \
    CANNOT INVENTORY WORN EMPTY_HANDED CONFIRM_QUIT PLAY_AGAIN FAREWELL OK PRESS_KEY BEFORE_TURNS \
    AFTER_TURNS PLURAL END_OF_TURNS BEFORE_SCORE AFTER_SCORE NOT_WEARING HANDS_FULL ALREADY_HELD \
    NOT_HERE CANNOT_CARRY_MORE NOT_HELD ALREADY_WORN YES NO";

/// Each of a game's texts, typeset.
pub(super) type Flows = SecondaryMap<TextId, Option<Flow>>;

/// Whatever the game lacks, or has no text for, is named when it is first asked for.
pub(super) struct Names<'a> {
    game: &'a Game,
    provenance: &'a Provenance,
    pub(super) namer: Namer,
    pub(super) lexicon: Lexicon,
    texts: SecondaryMap<TextId, Option<String>>,
    words: SecondaryMap<WordId, Option<String>>,
    labels: SecondaryMap<WordId, Option<String>>,
    flags: SecondaryMap<FlagId, Option<String>>,
}

impl<'a> Names<'a> {
    pub(super) fn new(game: &'a Game, provenance: &'a Provenance, flows: &Flows) -> Self {
        let mut namer = Namer::default();
        let text = |id| flows[id].as_ref().map_or("", Flow::text);
        let captioner = Captioner::new(game.rooms.keys().map(|id| text(TextId::Room(id))));
        let mut wishes: Vec<(TextId, String)> =
            game.texts().map(|(id, _)| (id, wish(game, id, text(id), &captioner))).collect();
        // Things choose first, since rules name them most.
        wishes.sort_by_key(|(id, _)| !matches!(id, TextId::Object(_)));
        let mut demand =
            HashMap::<_, usize, _>::with_capacity_and_hasher(wishes.len(), RandomState::default());
        wishes.iter().for_each(|(_, wish)| *demand.entry(namer::key(wish)).or_default() += 1);
        let mut texts = SecondaryMap::new();
        for (id, wish) in wishes {
            texts[id] = Some(match demand[&namer::key(&wish)] {
                1 => namer.name(&wish, number(id)),
                _ => namer.numbered(&wish, number(id)),
            });
        }
        Self {
            game,
            provenance,
            namer,
            lexicon: Lexicon::new(game, text),
            texts,
            words: SecondaryMap::new(),
            labels: SecondaryMap::new(),
            flags: SecondaryMap::new(),
        }
    }

    pub(super) fn text(&mut self, id: TextId) -> &str {
        let missing = || format!("missing {}", Entity::from(id));
        self.texts[id].get_or_insert_with(|| self.namer.name(&missing(), number(id)))
    }

    pub(super) fn word(&mut self, id: WordId) -> &str {
        if id == WordId::ANY {
            return "NO_WORD";
        }
        let wish = || ["W_", &self.lexicon.label(id)].concat();
        self.words[id].get_or_insert_with(|| self.namer.name(&wish(), id.0.into()))
    }

    /// A word as a rule's heading shows it.
    pub(super) fn label(&mut self, id: WordId) -> &str {
        self.labels[id].get_or_insert_with(|| self.lexicon.label(id))
    }

    pub(super) fn flag(&mut self, id: FlagId) -> &str {
        if self.flags[id].is_none() {
            let name = match FlagRole::of(id, self.game) {
                Some(role) => {
                    let wish = format!("F_{}", self.role(role, id));
                    self.namer.name(&wish, id.0.into())
                }
                None if let Some(name) = self.provenance.names.of(Entity::Flag(id)) => {
                    let wish = format!("F_{}", deunicode_with_tofu(name, "").to_ascii_uppercase());
                    self.namer.name(&wish, id.0.into())
                }
                None => self
                    .namer
                    .numbered(&format!("F_{}", setter(self.game, id, &self.lexicon)), id.0.into()),
            };
            self.flags[id] = Some(name);
        }
        self.flags[id].as_deref().unwrap_or_default()
    }

    fn role(&mut self, role: FlagRole, id: FlagId) -> String {
        let roles = &self.game.interpreter.flags;
        let name = match role {
            FlagRole::Darkness if roles.dark_when_zero => "LIGHT",
            FlagRole::Darkness => "DARK",
            FlagRole::CarriedCount => "CARRIED_COUNT",
            FlagRole::Timer(timer) => return timer_name(timer),
            FlagRole::Score => "SCORE",
            FlagRole::Turns if roles.turns == Some(id) => "TURNS_LOW",
            FlagRole::Turns => "TURNS_HIGH",
            FlagRole::Verb => "FIRST_WORD",
            FlagRole::Noun => "SECOND_WORD",
            FlagRole::ExtraWord if roles.extra_words.is_some_and(|[third, _]| third == id) => {
                "THIRD_WORD"
            }
            FlagRole::ExtraWord => "FOURTH_WORD",
            FlagRole::Room => "LOCATION",
            FlagRole::RoomHighByte => "LOCATION_HIGH",
            FlagRole::Described => "DESCRIBED",
            FlagRole::PauseFunction => "PAUSE_FUNCTION",
            FlagRole::PictureControl => "PICTURE_CONTROL",
            FlagRole::PictureHeight => "PICTURE_HEIGHT",
            FlagRole::CarryLimit => "CARRY_LIMIT",
            FlagRole::Font => "FONT",
            FlagRole::PlaceOf(object) => {
                return format!("PLACE_OF_{}", self.thing(object).to_ascii_uppercase());
            }
            FlagRole::Beyond => return format!("BEYOND_{id}"),
        };
        name.into()
    }

    pub(super) fn thing(&mut self, id: ObjectId) -> &str {
        self.text(TextId::Object(id))
    }
}

pub(super) fn number(id: TextId) -> usize {
    usize::from(match id {
        TextId::Room(id) => id.0,
        TextId::Object(id) => id.0,
        TextId::Message(id) => id.0,
        TextId::System(id) => id.0,
    })
}

/// Which [`Phrase`] a text is, by its number, if the interpreter says it.
pub(super) fn phrase_of(game: &Game, id: TextId) -> Option<usize> {
    match (game.interpreter.phrases, id) {
        (PhraseBook::SystemMessages, TextId::System(id)) => {
            Some(usize::from(id.0)).filter(|&number| number <= Phrase::No as usize)
        }
        (PhraseBook::Messages(pairs), TextId::Message(id)) => {
            pairs.iter().find(|pair| pair.1 == id).map(|pair| pair.0 as usize)
        }
        _ => None,
    }
}

fn wish(game: &Game, id: TextId, text: &str, captioner: &Captioner) -> String {
    if let Some(phrase) = phrase_of(game, id).and_then(|number| PHRASES.split(' ').nth(number)) {
        return format!("S_{phrase}");
    }
    let (kind, words) = match id {
        TextId::Room(_) => ("room ", captioner.caption(text, CAPTION_LETTERS)),
        TextId::Object(_) => ("thing ", captioner.caption(text, CAPTION_LETTERS)),
        TextId::Message(_) => ("M ", caption::opening(text)),
        TextId::System(_) => ("S ", caption::opening(text)),
    };
    let mut name = words.join(" ");
    if !name.is_ascii() {
        name = deunicode_with_tofu(&name, "");
    }
    name.retain(|c| c.is_ascii_alphanumeric() || c == ' ' || c == '-');
    if name.trim().is_empty() {
        name = number(id).to_string();
    }
    if matches!(id, TextId::Message(_) | TextId::System(_)) {
        name.make_ascii_uppercase();
        return [kind, &name].concat();
    }
    name.make_ascii_lowercase();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { [kind, &name].concat() }
}

/// The words of the first Response rule that raises a flag.
fn setter(game: &Game, flag: FlagId, lexicon: &Lexicon) -> String {
    let raises = |step: &Step| match *step {
        Step::Do(Action::Set(raised) | Action::Let(raised, 1..) | Action::Plus(raised, _)) => {
            raised == flag
        }
        _ => false,
    };
    let mut rules = game.response.values().filter(|rule| rule.verb != WordId::ANY);
    let words = rules.find(|rule| rule.steps.iter().any(raises)).map(|rule| [rule.verb, rule.noun]);
    let words = words.into_iter().flatten().filter(|word| *word != WordId::ANY);
    words.map(|word| lexicon.label(word)).collect::<Vec<_>>().join("_")
}

fn timer_name(timer: Timer) -> String {
    let when = match timer.when {
        Lighting::Any => "",
        Lighting::Dark => "DARK_",
        Lighting::Unlit => "UNLIT_",
    };
    let tick = match timer.tick {
        Tick::Description => "LOOK",
        Tick::Turn => "TURN",
    };
    format!("{when}{tick}_TIMER_{}", timer.flag)
}
