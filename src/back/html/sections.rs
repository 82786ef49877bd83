//! The sections of the page, with the links between them.

use std::collections::{BTreeMap, BTreeSet};

use super::links::{Links, anchor, kind_and_number};
use super::map::{Cause, Routes};
use super::markup::{Embed, Markup, html, put};
use super::screen::Texts;
use crate::analysis::{CrossReferences, FlagRole, Reference, Role, Thing};
use crate::back::labels::lexicon;
use crate::ir::{Element, Entity, Game, Op, Place, RoomId, RuleTable, TextId, Word, WordId};

/// A longer list of references starts folded.
const MOST_UNFOLDED: usize = 12;

pub(super) struct Sections<'a> {
    pub(super) game: &'a Game,
    pub(super) links: &'a Links<'a>,
    pub(super) texts: &'a Texts,
    pub(super) references: CrossReferences,
}

impl Sections<'_> {
    /// A card for each room that has something to show.
    pub(super) fn rooms(&self, routes: &Routes, pictures: &BTreeMap<RoomId, Markup>) -> Markup {
        let (mut cards, mut blanks) = (Markup::default(), Blanks::default());
        for id in self.game.rooms.keys() {
            let (text, picture) = (self.texts.coloured(TextId::Room(id)), pictures.get(&id));
            let here =
                self.game.objects.iter().filter(|(_, object)| object.start == Place::Room(id));
            let objects: Vec<_> = here.map(|(id, _)| self.links.to(Thing::Object(id))).collect();
            let (exits, uses) = (self.exits(id, routes), self.references_to(Thing::Room(id)));
            let facts = html!("{}{}{}", exits, fact("Objects", &objects, ", "), uses);
            if text.is_none() && picture.is_none() {
                blanks.add(Thing::Room(id), &facts);
                continue;
            }
            let to_map =
                routes.include(self.game, id).then(|| html!(" <a href=\"#map-{}\">map</a>", id.0));
            put!(
                cards,
                "<article class=\"card\" id=\"room-{}\">\n<h3><span class=\"aside\">{}</span> {}{}</h3>\n\
                 {}{}\n<dl>{}</dl>\n</article>\n",
                id.0,
                id.0,
                self.links.caption(id),
                to_map,
                picture,
                text,
                facts,
            );
        }
        html!("<div class=\"cards\">\n{}</div>\n{}", cards, blanks.list("Rooms"))
    }

    fn exits(&self, room: RoomId, routes: &Routes) -> Markup {
        let mut ways: Vec<(RoomId, Vec<&Markup>)> = Vec::new();
        for passage in routes.passages.iter().filter(|passage| passage.from == room) {
            let way = match passage.cause {
                Cause::Exit(word) => self.links.to(Thing::Word(word)),
                Cause::Rule(table, id) => self.links.to_rule(table, id),
            };
            match ways.iter_mut().find(|(to, _)| *to == passage.to) {
                Some((_, others)) => others.push(way),
                None => ways.push((passage.to, vec![way])),
            }
        }
        let line =
            |(to, ways)| html!("{} → {}", Markup::join(ways, ", "), self.links.to(Thing::Room(to)));
        fact("Exits", &ways.into_iter().map(line).collect::<Vec<_>>(), "<br>")
    }

    pub(super) fn objects(&self) -> Markup {
        let objects = self.game.objects.iter().map(|(id, object)| {
            let word =
                (object.word != WordId::ANY).then(|| self.links.to(Thing::Word(object.word)));
            let (word, uses) =
                (fact("Word", word.as_slice(), ""), self.references_to(Thing::Object(id)));
            let is_listed = self.texts.coloured(TextId::Object(id)).is_some()
                || object.start != Place::NotCreated
                || !uses.is_empty();
            let start = is_listed.then(|| self.links.place(object.start));
            let facts = html!("{}{}{}", fact("Starts", start.as_slice(), ""), word, uses);
            (Thing::Object(id), TextId::Object(id), facts)
        });
        self.text_table("Objects", objects)
    }

    pub(super) fn messages(&self) -> Markup {
        let message = |thing, id| (thing, id, self.references_to(thing));
        let own =
            self.game.messages.keys().map(|id| message(Thing::Message(id), TextId::Message(id)));
        let system = self.game.system_messages.keys();
        let system = system.map(|id| message(Thing::SystemMessage(id), TextId::System(id)));
        let system = (!self.game.system_messages.is_empty()).then(|| {
            html!("<h2>System messages</h2>\n{}", self.text_table("System messages", system))
        });
        html!("{}{}", self.text_table("Messages", own), system)
    }

    fn text_table(
        &self,
        kind: &str,
        things: impl Iterator<Item = (Thing, TextId, Markup)>,
    ) -> Markup {
        let (mut rows, mut blanks) = (Markup::default(), Blanks::default());
        for (thing, id, facts) in things {
            match self.texts.coloured(id) {
                Some(text) => put!(rows, "{}", row(thing, Some(text), &facts)),
                None => blanks.add(thing, &facts),
            }
        }
        html!("<table>\n{}</table>\n{}", rows, blanks.list(kind))
    }

    pub(super) fn rules(&self, table: RuleTable) -> Markup {
        let mut rows = Markup::default();
        for (id, rule) in self.game.table(table).iter() {
            let (verb, noun) = (self.links.verb(rule), self.links.to(Thing::Word(rule.noun)));
            let words = match table {
                // In the Process table the words are only a label.
                RuleTable::Process => html!("{} {}", verb, self.links.spelling(rule.noun)),
                RuleTable::Response if rule.verb == WordId::ANY => html!("_ {}", noun),
                RuleTable::Response => {
                    html!("<a href=\"#word-{}\">{}</a> {}", rule.verb.0, verb, noun)
                }
            };
            let name = self.links.names.of(Entity::Rule(table, id));
            let name = name.map(|name| html!("<br><span class=\"aside\">{}</span>", name));
            let damage = rule
                .damaged
                .then(|| html!("<p class=\"fault\">This rule could not be read to its end.</p>"));
            put!(
                rows,
                "<tr id=\"{}-{}\"><th>{}</th><td class=\"word\">{}{}</td><td>{}{}</td></tr>\n",
                table.name(),
                id.0,
                id.0,
                words,
                name,
                self.links.narrate(rule),
                damage,
            );
        }
        rows
    }

    /// Only the flags that rules name.
    pub(super) fn flags(&self) -> Markup {
        let flag = |(thing, _)| {
            let Thing::Flag(id) = thing else { return None };
            let name = self.links.names.of(Entity::Flag(id)).map(|name| html!("<b>{}</b> ", name));
            let text = match (name, FlagRole::of(id, self.game).map(|role| role.to_string())) {
                (None, None) => html!("flag {}", id.0),
                (name, role) => html!("{}<span class=\"aside\">{}</span>", name, role),
            };
            Some(row(thing, Some(&text), &self.references_to(thing)))
        };
        self.references.iter().filter_map(flag).collect()
    }

    /// Each word number, with the spellings that give it when they are typed.
    pub(super) fn words(&self) -> Markup {
        let mut ids: BTreeSet<WordId> = self.game.vocabulary.iter().map(|word| word.id).collect();
        ids.extend(self.references.iter().filter_map(|(thing, _)| match thing {
            Thing::Word(id) => Some(id),
            _ => None,
        }));
        ids.remove(&WordId::ANY);
        let mut synonyms = BTreeMap::<WordId, Vec<String>>::new();
        for word in lexicon::effective_words(self.game) {
            synonyms.entry(word.id).or_default().push(letters(word));
        }
        let word = |id: WordId| {
            let text = match synonyms.get(&id) {
                None => html!("<span class=\"fault\">no spelling</span>"),
                Some(all) => html!("<span class=\"word\">{}</span>", Markup::join(all, ", ")),
            };
            row(Thing::Word(id), Some(&text), &self.references_to(Thing::Word(id)))
        };
        ids.into_iter().map(word).collect()
    }

    /// The rules, exits and objects that name a thing, under a heading for what they do with it.
    fn references_to(&self, thing: Thing) -> Markup {
        let references = self.references.to(thing).iter();
        let mut links: Vec<_> =
            references.filter_map(|found| self.classify(thing, found)).collect();
        links.sort_by_key(|(heading, _)| *heading);
        links.dedup();
        let list = |group: &[(&str, &Markup)]| {
            fact(group[0].0, &group.iter().map(|(_, link)| *link).collect::<Vec<_>>(), ", ")
        };
        links.chunk_by(|one, next| one.0 == next.0).map(list).collect()
    }

    /// A reference's heading and link. Returns `None` for one that the page shows in another way.
    fn classify(&self, thing: Thing, reference: &Reference) -> Option<(&'static str, &Markup)> {
        let to = |thing| self.links.to(thing);
        let rule = match (reference.site, thing) {
            (Entity::Rule(table, id) | Entity::Step(table, id, _), _) => {
                self.links.to_rule(table, id)
            }
            (Entity::Exit(room, _), Thing::Word(_)) => {
                return Some(("Exit of", to(Thing::Room(room))));
            }
            (Entity::Exit(room, _), _) => return Some(("Reached from", to(Thing::Room(room)))),
            (Entity::ObjectWord(id), _) => return Some(("Names", to(Thing::Object(id)))),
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

/// The things of one kind that have no text. They are listed briefly, after the others.
#[derive(Default)]
struct Blanks {
    used: Markup,
    unused: Markup,
}

impl Blanks {
    fn add(&mut self, thing: Thing, facts: &Markup) {
        let (_, number) = kind_and_number(thing);
        match facts.is_empty() {
            true => put!(self.unused, " <span id=\"{}\">{}</span>", anchor(thing), number),
            false => put!(self.used, "{}", row(thing, None, facts)),
        }
    }

    fn list(&self, kind: &str) -> Markup {
        let used = (!self.used.is_empty()).then(|| {
            html!(
                "<h3>{} with no text</h3>\n<table class=\"blanks\">\n{}</table>\n",
                kind,
                self.used
            )
        });
        let unused = (!self.unused.is_empty()).then(|| {
            html!("<p class=\"aside\">Empty, and named by no rule or exit:{}</p>\n", self.unused)
        });
        html!("{}{}", used, unused)
    }
}

fn row(thing: Thing, text: Option<&Markup>, facts: &Markup) -> Markup {
    let mut row = html!("<tr id=\"{}\"><th>{}</th>", anchor(thing), kind_and_number(thing).1);
    text.into_iter().for_each(|text| put!(row, "<td>{}</td>", text));
    put!(row, "<td><dl>{}</dl></td></tr>\n", facts);
    row
}

/// One term of a description list, or nothing if it has no items.
fn fact(heading: &str, items: &[impl Embed], separator: &'static str) -> Markup {
    let list = Markup::join(items, separator);
    match items.len() {
        0 => list,
        1..=MOST_UNFOLDED => html!("<dt>{}</dt><dd>{}</dd>", heading, list),
        count => html!(
            "<dt>{}</dt><dd><details><summary>{} in all</summary>{}</details></dd>",
            heading,
            count,
            list
        ),
    }
}

fn letters(word: &Word) -> String {
    let letter = |element| if let Element::Char(letter) = element { letter } else { '?' };
    word.spelling.elements().map(letter).collect()
}
