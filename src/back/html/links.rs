//! What each part of a game is called on its page, and the link that leads to it.

use std::collections::HashMap;

use super::markup::{Markup, html};
use crate::analysis::{FlagRole, Thing};
use crate::back::labels::caption::Captioner;
use crate::back::labels::lexicon::Lexicon;
use crate::back::{Job, labels};
use crate::ir::{FlagId, Game, Place, Provenance, RuleId, RuleTable, TextId, WordId};
use crate::render::Typesetter;

const ROOM_LETTERS: usize = 30;
const OBJECT_LETTERS: usize = 40;
const QUOTED_LETTERS: usize = 200;

pub(super) struct Links<'a> {
    game: &'a Game,
    provenance: &'a Provenance,
    lexicon: Lexicon,
    /// Each text on one line.
    plain: HashMap<TextId, String>,
    captions: HashMap<TextId, String>,
}

impl<'a> Links<'a> {
    pub(super) fn new(game: &'a Game, job: &Job<'a>) -> Self {
        let mut typesetter = Typesetter::new(game, &job.play.presentation);
        let mut lines = |id| Some((id, typesetter.flow(id)?.text().to_owned()));
        let texts: HashMap<_, _> = game.texts().filter_map(|(id, _)| lines(id)).collect();
        let rooms = game.rooms.keys().map(|id| texts[&TextId::Room(id)].as_str());
        let captioner = Captioner::new(rooms);
        let (mut plain, mut captions) = (HashMap::new(), HashMap::new());
        for (&id, text) in &texts {
            let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let caption = match id {
                TextId::Room(_) => capitalised(&captioner.caption(text, ROOM_LETTERS).join(" ")),
                TextId::Object(_) => shortened(line.trim_end_matches('.'), OBJECT_LETTERS),
                _ => shortened(&line, QUOTED_LETTERS),
            };
            captions.insert(id, caption);
            plain.insert(id, line);
        }
        Self { game, provenance: job.provenance, lexicon: Lexicon::new(game), plain, captions }
    }

    pub(super) fn plain(&self, id: TextId) -> &str {
        self.plain.get(&id).map_or("", String::as_str)
    }

    /// Empty for a text that has no words.
    pub(super) fn caption(&self, id: TextId) -> &str {
        self.captions.get(&id).map_or("", String::as_str)
    }

    pub(super) fn spelling(&self, word: WordId) -> String {
        let stored = || self.game.word(word)?.spelling.as_chars().filter(|_| word != WordId::ANY);
        match self.lexicon.spelling(word) {
            None if let Some(stored) = stored() => stored.into(),
            _ => self.lexicon.label(word),
        }
    }

    pub(super) fn flag_name(&self, flag: FlagId) -> Option<&str> {
        labels::flag_name(self.provenance, flag)
    }

    /// Something that the game lacks is named, but not linked.
    pub(super) fn to(&self, thing: Thing) -> Markup {
        let (id, kind, number) = match thing {
            Thing::Room(id) => (TextId::Room(id), "room", id.0),
            Thing::Object(id) => (TextId::Object(id), "object", id.0),
            Thing::Message(id) => (TextId::Message(id), "message", id.0),
            Thing::SystemMessage(id) => (TextId::System(id), "system message", id.0),
            Thing::Flag(flag) => return self.to_flag(flag),
            Thing::Word(WordId::ANY) => return html!("<span class=\"word\">_</span>"),
            Thing::Word(word) => {
                let spelling = self.spelling(word);
                return html!("<a class=\"word\" href=\"#{}\">{}</a>", anchor(thing), spelling);
            }
        };
        let label = match (self.captions.get(&id), id) {
            (None, _) => return html!("<span class=\"fault\">missing {} {}</span>", kind, number),
            (Some(caption), _) if caption.is_empty() => html!("{} {}", kind, number),
            (Some(caption), TextId::Room(_) | TextId::Object(_)) => {
                html!("{}<sub>{}</sub>", caption, number)
            }
            (Some(caption), _) => html!("<q>{}</q>", caption),
        };
        html!("<a href=\"#{}\">{}</a>", anchor(thing), label)
    }

    fn to_flag(&self, flag: FlagId) -> Markup {
        let label = match (self.flag_name(flag), FlagRole::of(flag, self.game)) {
            (Some(name), _) => html!("{}<sub>{}</sub>", name, flag.0),
            (None, Some(FlagRole::Timer(_))) => html!("timer {}", flag.0),
            (None, None | Some(FlagRole::Beyond | FlagRole::Described)) => html!("flag {}", flag.0),
            (None, Some(role)) => html!("{}<sub>{}</sub>", role.to_string(), flag.0),
        };
        html!("<a href=\"#{}\">{}</a>", anchor(Thing::Flag(flag)), label)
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
    pub(super) fn command(&self, id: RuleId) -> String {
        let rule = &self.game.response[id];
        match (rule.verb, rule.noun) {
            (WordId::ANY, _) => "any command".into(),
            (verb, WordId::ANY) => self.spelling(verb),
            (verb, noun) => format!("{} {}", self.spelling(verb), self.spelling(noun)),
        }
    }

    pub(super) fn to_rule(&self, table: RuleTable, id: RuleId) -> Markup {
        let label = match table {
            RuleTable::Response => html!("{}<sub>{}</sub>", self.command(id), id.0),
            RuleTable::Process => html!("process {}", id.0),
        };
        html!("<a href=\"#{}\">{}</a>", rule_anchor(table, id), label)
    }
}

pub(super) fn anchor(thing: Thing) -> String {
    match thing {
        Thing::Room(id) => format!("room-{id}"),
        Thing::Object(id) => format!("object-{id}"),
        Thing::Message(id) => format!("message-{id}"),
        Thing::SystemMessage(id) => format!("system-{id}"),
        Thing::Flag(id) => format!("flag-{id}"),
        Thing::Word(id) => format!("word-{id}"),
    }
}

pub(super) fn rule_anchor(table: RuleTable, id: RuleId) -> String {
    format!("{}-{id}", table.name())
}

/// At most so many letters, cut after a word where there is one.
pub(super) fn shortened(text: &str, letters: usize) -> String {
    if text.chars().count() <= letters {
        return text.into();
    }
    let start: String = text.chars().take(letters - 1).collect();
    format!("{}…", start.rsplit_once(' ').map_or(start.as_str(), |(words, _)| words))
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
