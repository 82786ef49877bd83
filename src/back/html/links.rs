//! What each part of a game is called on its page, and the link that leads to it.

use std::cell::OnceCell;

use super::markup::{Markup, html};
use super::screen::Texts;
use crate::analysis::{FlagRole, Thing};
use crate::back::labels::caption::Captioner;
use crate::back::labels::lexicon::Lexicon;
use crate::ir::{
    Entity, FlagId, Game, Names, Place, RoomId, Rule, RuleId, RuleTable, TextId, WordId,
};

const ROOM_LETTERS: usize = 30;
const OBJECT_LETTERS: usize = 40;
const QUOTED_LETTERS: usize = 200;
/// What the id of each kind of [`Thing`] starts with, in the order of [`kind_and_number`].
const KINDS: [&str; 6] = ["room", "object", "message", "system", "flag", "word"];

pub(super) struct Links<'a> {
    pub(super) game: &'a Game,
    pub(super) names: &'a Names,
    texts: &'a Texts,
    lexicon: Lexicon,
    room_captions: Vec<String>,
    /// By kind and number. A page repeats each link many times, so it is made only once.
    to_things: Vec<[OnceCell<Markup>; 256]>,
    to_rules: [Vec<Markup>; 2],
}

impl<'a> Links<'a> {
    pub(super) fn new(game: &'a Game, names: &'a Names, texts: &'a Texts) -> Self {
        let rooms = || game.rooms.keys().map(|id| texts.plain(TextId::Room(id)));
        let captioner = Captioner::new(rooms());
        let caption = |text| capitalised(&captioner.caption(text, ROOM_LETTERS).join(" "));
        let mut links = Self {
            game,
            names,
            texts,
            lexicon: Lexicon::new(game, |id| texts.plain(id)),
            room_captions: rooms().map(caption).collect(),
            to_things: vec![[const { OnceCell::new() }; 256]; KINDS.len()],
            to_rules: Default::default(),
        };
        let to_rule = |table: RuleTable, id: RuleId| match table {
            RuleTable::Response => {
                html!("<a href=\"#response-{}\">{}<sub>{}</sub></a>", id.0, links.command(id), id.0)
            }
            RuleTable::Process => html!("<a href=\"#process-{}\">process {}</a>", id.0, id.0),
        };
        links.to_rules = RuleTable::BOTH
            .map(|table| game.table(table).keys().map(|id| to_rule(table, id)).collect());
        links
    }

    /// The start of a text, on one line and in at most so many letters.
    pub(super) fn excerpt(&self, id: TextId, letters: usize) -> String {
        excerpt(self.texts.plain(id), letters)
    }

    /// Empty for a room whose text has no words.
    pub(super) fn caption(&self, room: RoomId) -> &str {
        &self.room_captions[room.number()]
    }

    pub(super) fn spelling(&self, word: WordId) -> String {
        let stored = || self.game.word(word)?.spelling.as_chars().filter(|_| word != WordId::ANY);
        match self.lexicon.spelling(word) {
            None if let Some(stored) = stored() => stored.into(),
            _ => self.lexicon.label(word),
        }
    }

    /// Something that the game lacks is named, but not linked.
    pub(super) fn to(&self, thing: Thing) -> &Markup {
        let (kind, number) = kind_and_number(thing);
        self.to_things[kind][usize::from(number)].get_or_init(|| self.link(thing, number))
    }

    fn link(&self, thing: Thing, number: u8) -> Markup {
        let linked = |label| html!("<a href=\"#{}\">{}</a>", anchor(thing), label);
        let (id, noun) = match thing {
            Thing::Room(id) => (TextId::Room(id), "room"),
            Thing::Object(id) => (TextId::Object(id), "object"),
            Thing::Message(id) => (TextId::Message(id), "message"),
            Thing::SystemMessage(id) => (TextId::System(id), "system message"),
            Thing::Flag(flag) => return linked(self.flag_label(flag)),
            Thing::Word(WordId::ANY) => return html!("<span class=\"word\">_</span>"),
            Thing::Word(word) => {
                let spelling = self.spelling(word);
                return html!("<a class=\"word\" href=\"#{}\">{}</a>", anchor(thing), spelling);
            }
        };
        if self.game.text(id).is_none() {
            return html!("<span class=\"fault\">missing {} {}</span>", noun, number);
        }
        let caption = match id {
            TextId::Room(room) => self.caption(room).into(),
            TextId::Object(_) => self.excerpt(id, OBJECT_LETTERS).trim_end_matches('.').into(),
            TextId::Message(_) | TextId::System(_) => self.excerpt(id, QUOTED_LETTERS),
        };
        linked(match id {
            _ if caption.is_empty() => html!("{} {}", noun, number),
            TextId::Room(_) | TextId::Object(_) => html!("{}<sub>{}</sub>", caption, number),
            TextId::Message(_) | TextId::System(_) => html!("<q>{}</q>", caption),
        })
    }

    fn flag_label(&self, flag: FlagId) -> Markup {
        match (self.names.of(Entity::Flag(flag)), FlagRole::of(flag, self.game)) {
            (Some(name), _) => html!("{}<sub>{}</sub>", name, flag.0),
            (None, Some(FlagRole::Timer(_))) => html!("timer {}", flag.0),
            (None, None | Some(FlagRole::Beyond | FlagRole::Described)) => html!("flag {}", flag.0),
            (None, Some(role)) => html!("{}<sub>{}</sub>", role.to_string(), flag.0),
        }
    }

    pub(super) fn place(&self, place: Place) -> Markup {
        match place {
            Place::Room(room) => html!("in {}", self.to(Thing::Room(room))),
            Place::NotCreated => html!("nowhere"),
            Place::Worn => html!("worn"),
            Place::Carried => html!("carried"),
        }
    }

    /// The words of a Response rule, without the wildcard for the second.
    pub(super) fn command(&self, id: RuleId) -> Markup {
        let rule = &self.game.response[id];
        match (rule.verb, rule.noun) {
            (WordId::ANY, _) => html!("any command"),
            (verb, WordId::ANY) => html!("{}", self.spelling(verb)),
            (_, noun) => html!("{} {}", self.verb(rule), self.spelling(noun)),
        }
    }

    pub(super) fn verb(&self, rule: &Rule) -> String {
        let verb = self.lexicon.direction_as_verb(rule.verb).filter(|_| rule.noun != WordId::ANY);
        verb.map_or_else(|| self.spelling(rule.verb), String::from)
    }

    pub(super) fn to_rule(&self, table: RuleTable, id: RuleId) -> &Markup {
        &self.to_rules[table as usize][id.number()]
    }
}

pub(super) fn kind_and_number(thing: Thing) -> (usize, u8) {
    match thing {
        Thing::Room(id) => (0, id.0),
        Thing::Object(id) => (1, id.0),
        Thing::Message(id) => (2, id.0),
        Thing::SystemMessage(id) => (3, id.0),
        Thing::Flag(id) => (4, id.0),
        Thing::Word(id) => (5, id.0),
    }
}

/// The id of a thing's element, such as `room-3`.
pub(super) fn anchor(thing: Thing) -> Markup {
    let (kind, number) = kind_and_number(thing);
    html!("{}-{}", KINDS[kind], number)
}

/// A text on one line, in at most so many letters. It is cut after a word where there is one.
pub(super) fn excerpt(text: &str, letters: usize) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_ascii_whitespace() {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    if line.len() > letters && line.chars().count() > letters {
        let end = line.char_indices().nth(letters - 1).map_or(0, |(end, _)| end);
        line.truncate(line[..end].rfind(' ').unwrap_or(end));
        line.push('…');
    }
    line
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
