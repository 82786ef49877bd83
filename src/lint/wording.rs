//! Names the parts of a game in messages: as its source does, or else by number and by their text.

use super::Context;
use crate::analysis::ByteSet;
use crate::ir::{
    Element, Entity, Operand, Place, RoomId, RuleId, RuleTable, Step, Text, TextId, WordId,
};
use crate::render::{GlyphMap, Grid};

const LONGEST_QUOTATION: usize = 32;
const LONGEST_NAME: usize = 60;
const MOST_LISTED: usize = 6;
const MOST_STEPS_SPELLED_OUT: usize = 24;

impl Context<'_> {
    /// ``room `attic` ``, or `room 3` if it has no name. A part is named after its owner.
    pub(super) fn name(&self, entity: Entity) -> String {
        let numbered = entity.to_string();
        match self.provenance.names.of(entity).zip(numbered.rsplit_once(' ')) {
            Some((name, (kind, _))) => format!("{kind} `{name:.LONGEST_NAME$}`"),
            None => numbered,
        }
    }

    /// In backquotes: `` `EQ door-open 3` ``.
    pub(super) fn step(&self, step: Step) -> String {
        let named = |entity, number: u8| match self.provenance.names.of(entity) {
            Some(name) => format!(" {name:.LONGEST_NAME$}"),
            None => format!(" {number}"),
        };
        let operands = step.operands().map(|operand| match operand {
            Operand::Room(id) | Operand::Destination(Place::Room(id)) => {
                named(Entity::Room(id), id.0)
            }
            Operand::Object(id) => named(Entity::Object(id), id.0),
            Operand::Message(id) => named(Entity::Message(id), id.0),
            Operand::SystemMessage(id) => named(Entity::SystemMessage(id), id.0),
            Operand::Flag(id) => named(Entity::Flag(id), id.0),
            Operand::Number(number) => format!(" {number}"),
            Operand::Destination(Place::Carried) => " CARRIED".into(),
            Operand::Destination(Place::Worn) => " WORN".into(),
            Operand::Destination(Place::NotCreated) => " NOWHERE".into(),
        });
        format!("`{}{}`", step.op().mnemonic(), operands.collect::<String>())
    }

    /// `` `GET 3` in response 40 (GET LAMP) ``.
    pub(super) fn step_in_entry(&self, table: RuleTable, id: RuleId, index: usize) -> String {
        let step = self.step(self.game.table(table)[id].steps[index]);
        format!("{step} in {}", self.entry(table, id))
    }

    /// `` `SET 11` in response 40 ``.
    pub(super) fn step_in_owner(&self, site: Entity) -> String {
        let step = self.step_at(site).map(|step| self.step(step)).unwrap_or_default();
        format!("{step} in {}", self.name(site))
    }

    /// A word, as a source writes it.
    pub(super) fn word(&self, id: WordId) -> String {
        match self.words[usize::from(id.0)] {
            _ if id == WordId::ANY => "_".into(),
            Some(word) => spelling(&word.spelling),
            None => format!("#{id}"),
        }
    }

    /// `response 40 (GET LAMP)`. The words of a Process entry mean nothing, and are left out.
    pub(super) fn entry(&self, table: RuleTable, id: RuleId) -> String {
        let entity = self.name(Entity::Rule(table, id));
        match self.game.response.get(id).filter(|_| table == RuleTable::Response) {
            Some(rule) => format!("{entity} ({} {})", self.word(rule.verb), self.word(rule.noun)),
            None => entity,
        }
    }

    /// ``response 40 is `GET LAMP  PRESENT 3  GET 3  OK` ``.
    pub(super) fn spelled_out(&self, table: RuleTable, id: RuleId) -> String {
        let rule = &self.game.table(table)[id];
        let mut text = format!("{} {}", self.word(rule.verb), self.word(rule.noun));
        for shown in rule.steps.iter().take(MOST_STEPS_SPELLED_OUT) {
            text.extend(["  ", self.step(*shown).trim_matches('`')]);
        }
        let rest = if rule.steps.len() > MOST_STEPS_SPELLED_OUT { " …" } else { "" };
        format!("{} is `{text}{rest}`", Entity::Rule(table, id))
    }

    /// Its name, or failing that `room 3 ("You are in a cobbled yard…")`.
    pub(super) fn titled(&self, id: TextId) -> String {
        let entity = Entity::from(id);
        if self.provenance.names.of(entity).is_some() {
            return self.name(entity);
        }
        let words = self.words_of(id);
        match words.char_indices().nth(LONGEST_QUOTATION) {
            _ if words.is_empty() => entity.to_string(),
            None => format!("{entity} (\"{words}\")"),
            Some((cut, _)) => {
                let whole_words = words[..cut].rsplit_once(' ').map_or(&words[..cut], |cut| cut.0);
                format!("{entity} (\"{whole_words}…\")")
            }
        }
    }

    /// Whether a text shows nothing, as the editor leaves one that the author has not filled in.
    pub(super) fn is_blank(&self, id: TextId) -> bool {
        let shows = |element| match element {
            Element::Char(character) => character != ' ',
            other => matches!(other, Element::Block(_) | Element::Glyph(_) | Element::Keyword(_)),
        };
        !self.game.text(id).is_some_and(|text| text.elements().any(shows))
    }

    /// The words in a text's first rows.
    fn words_of(&self, id: TextId) -> String {
        const ENOUGH: usize = 256;
        let glyphs = GlyphMap::default();
        let mut grid = Grid::new(self.game, &glyphs);
        let elements = self.game.text(id).into_iter().flat_map(Text::elements);
        grid.lay(&elements.take(ENOUGH).collect(), 0);
        let rows = grid.rows().map(|row| [row.content.text, " "]);
        let text: String = rows.flatten().collect();
        let words = text.split(' ').filter(|word| word.contains(char::is_alphanumeric));
        words.collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn spelling(word: &Text) -> String {
    let character = |element| match element {
        Element::Char(character) => character,
        _ => char::REPLACEMENT_CHARACTER,
    };
    word.elements().map(character).collect()
}

/// `0, 3 to 7 or 255`.
pub(super) fn numbers(values: ByteSet) -> String {
    let ranges = values.ranges().flat_map(|range| match (*range.start(), *range.end()) {
        (first, last) if last - first > 1 => vec![format!("{first} to {last}")],
        _ => range.map(|value| value.to_string()).collect(),
    });
    listed(ranges.collect(), "or")
}

/// `a, b and c`. A long list ends with a count of the rest.
pub(super) fn listed(mut items: Vec<String>, conjunction: &str) -> String {
    if items.len() > MOST_LISTED {
        let rest = items.split_off(MOST_LISTED - 1);
        items.push(format!("{} others", rest.len()));
    }
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Where an object is, from the interpreter's codes: `in room 3 or 4, or carried`.
pub(super) fn places(context: &Context<'_>, codes: ByteSet) -> String {
    let places = context.game.interpreter.objects.places;
    let special =
        [(places.carried, "carried"), (places.worn, "worn"), (places.not_created, "not created")];
    let rooms = codes - special.iter().map(|(code, _)| *code).collect();
    let name = |room| context.provenance.names.of(Entity::Room(RoomId(room)));
    let name = |room| name(room).map(|name| format!("`{name:.LONGEST_NAME$}`"));
    let names = rooms.iter().map(name).collect::<Option<Vec<_>>>();
    let list = names.map_or_else(|| numbers(rooms), |names| listed(names, "or"));
    let in_rooms = (!rooms.is_empty()).then(|| format!("in room {list}"));
    let others = special.iter().filter(|(code, _)| codes.contains(*code));
    let others = others.map(|(_, name)| (*name).into());
    in_rooms.into_iter().chain(others).collect::<Vec<_>>().join(", or ")
}
