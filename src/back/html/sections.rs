//! The values of each section of the page, with the links between them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::links::{Links, anchor, rule_anchor};
use super::map::{Cause, Passage};
use super::markup::{Markup, html};
use super::screen::{Pictures, Screen};
use super::sentences::Narrator;
use crate::analysis::{CrossReferences, FlagRole, Reference, Role, Thing};
use crate::ir::{Element, Entity, Game, Op, Place, RoomId, RuleTable, TextId, Word, WordId};

/// A longer list of references starts folded.
const MOST_UNFOLDED: usize = 12;

pub(super) struct Sections<'a> {
    game: &'a Game,
    links: &'a Links<'a>,
    screen: Screen<'a>,
    references: CrossReferences,
}

impl<'a> Sections<'a> {
    pub(super) fn new(game: &'a Game, links: &'a Links<'a>, screen: Screen<'a>) -> Self {
        Self { game, links, screen, references: CrossReferences::new(game) }
    }

    pub(super) fn rooms(&mut self, passages: &[Passage], pictures: &Pictures) -> Value {
        let (mut used, mut empty) = (Vec::new(), Vec::new());
        for id in self.game.rooms.keys() {
            let (text, picture) = (self.screen.text(TextId::Room(id)), pictures.all.get(&id));
            let facts: Markup = [
                self.exits(id, passages),
                self.objects_in(id),
                self.references_to(Thing::Room(id)),
            ]
            .into_iter()
            .collect();
            if text.is_none() && picture.is_none() && facts == Markup::default() {
                empty.push(id.0);
                continue;
            }
            used.push(json!({
                "number": id.0,
                "caption": self.links.caption(TextId::Room(id)),
                "is_mapped": super::map::shows(self.game, passages, id),
                "picture": picture.map(|picture| picture.values()),
                "text": text,
                "facts": facts,
            }));
        }
        json!({ "used": used, "empty": empty })
    }

    fn exits(&self, room: RoomId, passages: &[Passage]) -> Markup {
        let mut ways: Vec<(RoomId, Vec<Markup>)> = Vec::new();
        for passage in passages.iter().filter(|passage| passage.from == room) {
            let way = match passage.cause {
                Cause::Exit(word) => self.links.to(Thing::Word(word)),
                Cause::Rule(table, id) => self.links.to_rule(table, id),
            };
            match ways.iter_mut().find(|(to, _)| *to == passage.to) {
                Some((_, others)) => others.push(way),
                None => ways.push((passage.to, vec![way])),
            }
        }
        let line = |(to, ways): (RoomId, Vec<Markup>)| {
            html!("{} → {}", Markup::join(ways, ", "), self.links.to(Thing::Room(to)))
        };
        fact("Exits", ways.into_iter().map(line).collect(), "<br>")
    }

    fn objects_in(&self, room: RoomId) -> Markup {
        let here = self.game.objects.iter().filter(|(_, object)| object.start == Place::Room(room));
        fact("Objects", here.map(|(id, _)| self.links.to(Thing::Object(id))).collect(), ", ")
    }

    pub(super) fn objects(&mut self) -> Value {
        let mut entries = Vec::new();
        for (id, object) in self.game.objects.iter() {
            let word = (object.word != WordId::ANY).then_some(Thing::Word(object.word));
            let facts = [
                fact("Starts", vec![self.links.place(object.start)], ""),
                fact("Word", word.into_iter().map(|word| self.links.to(word)).collect(), ""),
                self.references_to(Thing::Object(id)),
            ];
            let text = self.screen.text(TextId::Object(id));
            entries.push(entry(Thing::Object(id), id.0, text, facts.into_iter().collect()));
        }
        entries.into()
    }

    pub(super) fn tables(&self) -> Value {
        let narrator = Narrator { game: self.game, links: self.links };
        let rules = |table| -> Value {
            let rules = self.game.table(table).iter().map(|(id, rule)| {
                // In the Process table the words are only a label.
                let words = [rule.verb, rule.noun].map(|word| match table {
                    RuleTable::Response => self.links.to(Thing::Word(word)),
                    RuleTable::Process => html!("{}", self.links.spelling(word)),
                });
                json!({
                    "anchor": rule_anchor(table, id),
                    "number": id.0,
                    "words": Markup::join(words, " "),
                    "steps": narrator.rule(rule),
                    "damaged": rule.damaged,
                })
            });
            rules.collect()
        };
        json!({ "response": rules(RuleTable::Response), "process": rules(RuleTable::Process) })
    }

    /// Only the flags that rules name.
    pub(super) fn flags(&self) -> Value {
        let flag = |(thing, _)| {
            let Thing::Flag(id) = thing else { return None };
            let name = self.links.flag_name(id).map(|name| html!("<b>{}</b> ", name));
            let role = FlagRole::of(id, self.game).map(|role| role.to_string());
            let text = match (name, role) {
                (None, None) => html!("flag {}", id.0),
                (name, role) => html!("{}<span class=\"aside\">{}</span>", name, role),
            };
            Some(entry(thing, id.0, Some(text), self.references_to(thing)))
        };
        self.references.iter().filter_map(flag).collect()
    }

    pub(super) fn words(&self) -> Value {
        let mut ids: BTreeSet<WordId> = self.game.vocabulary.iter().map(|word| word.id).collect();
        ids.extend(self.game.response.values().flat_map(|rule| [rule.verb, rule.noun]));
        ids.extend(self.references.iter().filter_map(|(thing, _)| match thing {
            Thing::Word(id) => Some(id),
            _ => None,
        }));
        ids.remove(&WordId::ANY);
        let word = |id: WordId| {
            let synonyms = self.game.vocabulary.iter().filter(|word| word.id == id);
            let text = match synonyms.map(letters).collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => html!("<span class=\"fault\">no spelling</span>"),
                spellings => html!("<span class=\"word\">{}</span>", spellings),
            };
            entry(Thing::Word(id), id.0, Some(text), self.references_to(Thing::Word(id)))
        };
        ids.into_iter().map(word).collect()
    }

    pub(super) fn messages(&mut self) -> Value {
        let game = self.game;
        let mut message = |thing, number, id| {
            entry(thing, number, self.screen.text(id), self.references_to(thing))
        };
        let own: Value = (game.messages.keys())
            .map(|id| message(Thing::Message(id), id.0, TextId::Message(id)))
            .collect();
        let system: Value = (game.system_messages.keys())
            .map(|id| message(Thing::SystemMessage(id), id.0, TextId::System(id)))
            .collect();
        json!({ "own": own, "system": system })
    }

    /// The rules, exits and objects that name a thing, under a heading for what they do with it.
    fn references_to(&self, thing: Thing) -> Markup {
        let mut groups: Vec<(&str, Vec<Entity>)> = Vec::new();
        for reference in self.references.to(thing) {
            let Some((heading, site)) = self.classify(thing, reference) else { continue };
            match groups.iter_mut().find(|group| group.0 == heading) {
                Some((_, sites)) if sites.last() == Some(&site) => {}
                Some((_, sites)) => sites.push(site),
                None => groups.push((heading, vec![site])),
            }
        }
        groups.sort_by_key(|group| group.0);
        let link = |site| match site {
            Entity::Rule(table, id) => Some(self.links.to_rule(table, id)),
            Entity::Room(id) => Some(self.links.to(Thing::Room(id))),
            Entity::Object(id) => Some(self.links.to(Thing::Object(id))),
            _ => None,
        };
        let list = |(heading, sites): (&str, Vec<Entity>)| {
            fact(heading, sites.into_iter().filter_map(link).collect(), ", ")
        };
        groups.into_iter().map(list).collect()
    }

    /// Returns `None` for a reference that the page shows in another way.
    fn classify(&self, thing: Thing, reference: &Reference) -> Option<(&'static str, Entity)> {
        let rule = match (reference.site, thing) {
            (Entity::Rule(table, id) | Entity::Step(table, id, _), _) => Entity::Rule(table, id),
            (Entity::Exit(room, _), Thing::Word(_)) => {
                return Some(("Exit of", Entity::Room(room)));
            }
            (Entity::Exit(room, _), _) => return Some(("Reached from", Entity::Room(room))),
            (Entity::ObjectWord(id), _) => return Some(("Names", Entity::Object(id))),
            _ => return None,
        };
        let heading = match (reference.role, thing) {
            (Role::Tests, _) => "Tested by",
            (Role::Changes, _) => "Changed by",
            (Role::Uses, Thing::Message(_) | Thing::SystemMessage(_)) => "Said by",
            (Role::Uses, Thing::Room(_)) if self.is_goto(reference.site) => "Reached by",
            (Role::Uses, _) => "Used by",
        };
        Some((heading, rule))
    }

    fn is_goto(&self, site: Entity) -> bool {
        let Entity::Step(table, id, index) = site else { return false };
        self.game.table(table)[id].steps[index].op() == Op::Goto
    }
}

fn entry(thing: Thing, number: u8, text: Option<Markup>, facts: Markup) -> Value {
    json!({ "anchor": anchor(thing), "number": number, "text": text, "facts": facts })
}

/// One term of a description list, or nothing if it has no items.
fn fact(heading: &str, items: Vec<Markup>, separator: &'static str) -> Markup {
    let (count, list) = (items.len(), Markup::join(items, separator));
    let list = match count {
        0 => return list,
        1..=MOST_UNFOLDED => list,
        _ => html!("<details><summary>{} in all</summary>{}</details>", count, list),
    };
    html!("<dt>{}</dt><dd>{}</dd>", heading, list)
}

fn letters(word: &Word) -> String {
    let letter = |element| if let Element::Char(letter) = element { letter } else { '?' };
    word.spelling.elements().map(letter).collect()
}
