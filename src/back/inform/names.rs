//! Names each room, object, message, word and flag of a game.

use std::collections::{BTreeMap, HashMap};

use deunicode::deunicode_with_tofu;

use super::namer::Namer;
use super::symbols;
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

/// Whatever the game lacks, or has no text for, is named when it is first asked for.
pub(super) struct Names<'a> {
    game: &'a Game,
    provenance: &'a Provenance,
    pub(super) namer: Namer,
    pub(super) lexicon: Lexicon,
    texts: HashMap<TextId, String>,
    words: BTreeMap<WordId, String>,
    flags: BTreeMap<FlagId, String>,
}

impl<'a> Names<'a> {
    pub(super) fn new(
        game: &'a Game,
        provenance: &'a Provenance,
        flows: &HashMap<TextId, Flow>,
    ) -> Self {
        let mut namer = Namer::default();
        symbols::all().for_each(|name| namer.reserve(&name));
        let text = |id| flows.get(&id).map_or("", Flow::text);
        let captioner = Captioner::new(game.rooms.keys().map(|id| text(TextId::Room(id))));
        let mut wishes: Vec<(TextId, String)> =
            game.texts().map(|(id, _)| (id, wish(game, id, text(id), &captioner))).collect();
        // Things choose first, since rules name them most.
        wishes.sort_by_key(|(id, _)| !matches!(id, TextId::Object(_)));
        let mut demand = HashMap::<&str, usize>::new();
        wishes.iter().for_each(|(_, wish)| *demand.entry(wish).or_default() += 1);
        let mut name = |id: TextId, wish: &str| match demand[wish] {
            1 => namer.name(wish, number(id)),
            _ => namer.numbered(wish, number(id)),
        };
        let texts = wishes.iter().map(|(id, wish)| (*id, name(*id, wish))).collect();
        Self {
            game,
            provenance,
            namer,
            lexicon: Lexicon::new(game, text),
            texts,
            words: BTreeMap::new(),
            flags: BTreeMap::new(),
        }
    }

    pub(super) fn text(&mut self, id: TextId) -> &str {
        let missing = || format!("missing {}", Entity::from(id));
        self.texts.entry(id).or_insert_with(|| self.namer.name(&missing(), number(id)))
    }

    pub(super) fn word(&mut self, id: WordId) -> &str {
        if id == WordId::ANY {
            return "NO_WORD";
        }
        let wish = || format!("W_{}", self.lexicon.label(id));
        self.words.entry(id).or_insert_with(|| self.namer.name(&wish(), id.0.into()))
    }

    pub(super) fn flag(&mut self, id: FlagId) -> &str {
        if !self.flags.contains_key(&id) {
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
            self.flags.insert(id, name);
        }
        &self.flags[&id]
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
    let ascii = |words: Vec<&str>| {
        let mut name = deunicode_with_tofu(&words.join(" "), "");
        name.retain(|c| c.is_ascii_alphanumeric() || c == ' ' || c == '-');
        name
    };
    let described =
        |kind: &str| match ascii(captioner.caption(text, CAPTION_LETTERS)).to_ascii_lowercase() {
            name if name.starts_with(|c: char| c.is_ascii_alphabetic()) => name,
            name if name.trim().is_empty() => format!("{kind} {}", number(id)),
            name => format!("{kind} {name}"),
        };
    let said = |prefix: &str| match ascii(caption::opening(text)).to_ascii_uppercase() {
        name if name.trim().is_empty() => format!("{prefix} {}", number(id)),
        name => format!("{prefix} {name}"),
    };
    match id {
        TextId::Room(_) => described("room"),
        TextId::Object(_) => described("thing"),
        TextId::Message(_) => said("M"),
        TextId::System(_) => said("S"),
    }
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
