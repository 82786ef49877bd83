//! For each room, object, message, flag and word, the parts of a game that name it.

use super::meaning::{Meaning, automatic_object};
use super::{FlagRole, Test};
use crate::ir::{
    Action, Entity, FlagId, Game, MessageId, ObjectId, Operand, Place, RoomId, RuleKey, RuleTable,
    Step, SystemMessageId, WordId,
};

/// Anything that can be named by its number, whether or not the game has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Thing {
    Room(RoomId),
    Object(ObjectId),
    Message(MessageId),
    SystemMessage(SystemMessageId),
    Flag(FlagId),
    Word(WordId),
}

/// What a reference does with its thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    /// A condition, or a word that a Response entry matches.
    Tests,
    /// An action that sets a flag or moves an object.
    Changes,
    /// Anything else: leading to a room or putting an object there, printing a message, reading
    /// a flag, or giving a word to an exit or an object.
    Uses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reference {
    /// A `Step`, a `Rule` (for its words), an `Exit`, a `StartPlace` or an `ObjectWord`.
    pub(crate) site: Entity,
    pub(crate) role: Role,
    /// Whether the site implies the thing without naming it, as `LET 35 4` does room 4, and as
    /// AUTOG does the object of its entry's second word.
    pub(crate) is_implied: bool,
}

/// The references to each thing. The words of Process entries are left out, since the interpreter
/// ignores them, and so are DROPALL and the AUTO actions that can move any object.
#[derive(Debug)]
pub(crate) struct CrossReferences(Vec<Option<(Thing, Vec<Reference>)>>);

impl CrossReferences {
    pub(crate) fn new(game: &Game) -> Self {
        let mut all = Self(vec![None; Thing::COUNT]);
        let roles = std::array::from_fn(|flag| FlagRole::of(FlagId(flag as u8), game));
        for (id, room) in game.rooms.iter() {
            for (index, exit) in room.exits.iter().enumerate() {
                all.add(Thing::Word(exit.word), Entity::Exit(id, index), Role::Uses);
                all.add(Thing::Room(exit.to), Entity::Exit(id, index), Role::Uses);
            }
        }
        for (id, object) in game.objects.iter() {
            if let Place::Room(room) = object.start {
                all.add(Thing::Room(room), Entity::StartPlace(id), Role::Uses);
            }
            all.add(Thing::Word(object.word), Entity::ObjectWord(id), Role::Uses);
        }
        for (table, id, _) in game.all_rules() {
            all.add_rule(game, &roles, (table, id));
        }
        all
    }

    /// In the order of exits, objects, the Response table and the Process table.
    pub(crate) fn to(&self, thing: Thing) -> &[Reference] {
        self.0[thing.index()].as_ref().map_or(&[], |(_, references)| references)
    }

    /// Every thing that has a reference, in order of kind and number.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Thing, &[Reference])> {
        self.0.iter().flatten().map(|(thing, references)| (*thing, references.as_slice()))
    }

    fn add_rule(&mut self, game: &Game, roles: &[Option<FlagRole>; 256], (table, id): RuleKey) {
        let rule = &game.table(table)[id];
        let is_matched = table == RuleTable::Response;
        if is_matched {
            self.add(Thing::Word(rule.verb), Entity::Rule(table, id), Role::Tests);
            self.add(Thing::Word(rule.noun), Entity::Rule(table, id), Role::Tests);
        }
        let noun = (is_matched && rule.verb != WordId::ANY).then_some(rule.noun);
        for (index, step) in rule.steps.iter().enumerate() {
            let site = Entity::Step(table, id, index);
            for (position, operand) in step.operands().enumerate() {
                let Some(thing) = Thing::named_by(operand) else { continue };
                let role = role_of(game, *step, position, thing);
                self.add(thing, site, role);
                let Thing::Flag(flag) = thing else { continue };
                let Some(flag_role) = roles[flag.number()] else { continue };
                for (thing, role) in aliased(game, *step, flag_role, role).into_iter().flatten() {
                    self.insert(thing, Reference { site, role, is_implied: true });
                }
            }
            if let (Step::Do(action), Some(noun)) = (*step, noun)
                && let Some(object) = automatic_object(game, action, noun)
            {
                let reference = Reference { site, role: Role::Changes, is_implied: true };
                self.insert(Thing::Object(object), reference);
            }
        }
    }

    fn add(&mut self, thing: Thing, site: Entity, role: Role) {
        self.insert(thing, Reference { site, role, is_implied: false });
    }

    fn insert(&mut self, thing: Thing, reference: Reference) {
        if thing != Thing::Word(WordId::ANY) {
            let (_, references) = self.0[thing.index()].get_or_insert((thing, Vec::new()));
            if references.last() != Some(&reference) {
                references.push(reference);
            }
        }
    }
}

impl Thing {
    /// There are six kinds, each with one-byte numbers.
    const COUNT: usize = 6 * 256;

    fn index(self) -> usize {
        let (kind, number) = match self {
            Self::Room(id) => (0, id.number()),
            Self::Object(id) => (1, id.number()),
            Self::Message(id) => (2, id.number()),
            Self::SystemMessage(id) => (3, id.number()),
            Self::Flag(id) => (4, id.number()),
            Self::Word(id) => (5, id.number()),
        };
        256 * kind + number
    }

    fn named_by(operand: Operand) -> Option<Self> {
        match operand {
            Operand::Room(id) | Operand::Destination(Place::Room(id)) => Some(Self::Room(id)),
            Operand::Object(id) => Some(Self::Object(id)),
            Operand::Message(id) => Some(Self::Message(id)),
            Operand::SystemMessage(id) => Some(Self::SystemMessage(id)),
            Operand::Flag(id) => Some(Self::Flag(id)),
            Operand::Destination(_) | Operand::Number(_) => None,
        }
    }
}

fn role_of(game: &Game, step: Step, position: usize, thing: Thing) -> Role {
    let Step::Do(action) = step else { return Role::Tests };
    let is_target = match thing {
        Thing::Object(_) => true,
        Thing::Flag(_) => position == 0,
        Thing::Room(_) | Thing::Message(_) | Thing::SystemMessage(_) | Thing::Word(_) => false,
    };
    let only_prints = matches!(Meaning::of(action, game), Meaning::Control(_));
    if is_target && !only_prints { Role::Changes } else { Role::Uses }
}

/// What a step implies by naming a flag that holds the room, a word or an object's place.
fn aliased(game: &Game, step: Step, flag_role: FlagRole, role: Role) -> [Option<(Thing, Role)>; 2] {
    let value = match step {
        Step::If(condition) => match Test::new(condition, &game.interpreter) {
            Test::Within(_, values) => values.only().or((!values).only()).zip(Some(Role::Tests)),
            Test::Presence(..) | Test::Chance(_) => None,
        },
        // SET turns a switch on, and its 255 is not meant as a room or a word.
        Step::Do(Action::Set(_)) => None,
        Step::Do(action) => Meaning::of(action, game).stored().zip(Some(Role::Uses)),
    };
    let valued = |thing: &dyn Fn(u8) -> Option<Thing>| {
        value.and_then(|(number, role)| Some((thing(number)?, role)))
    };
    if let FlagRole::PlaceOf(object) = flag_role {
        let places = game.interpreter.objects.places;
        let room = |code| Thing::named_by(Operand::Destination(places.decode(code)));
        return [Some((Thing::Object(object), role)), valued(&room)];
    }
    let is_word = matches!(flag_role, FlagRole::Verb | FlagRole::Noun | FlagRole::ExtraWord);
    [
        valued(&|number| (flag_role == FlagRole::Room).then_some(Thing::Room(RoomId(number)))),
        valued(&|number| is_word.then_some(Thing::Word(WordId(number)))),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::game;

    const GAME: &str = "/VOC\nN 1\nGET 20\nLAMP 30\n/LTX\n/0\nA\n/1\nB\n/OTX\n/0\nlamp\n\
        /CON\n/0\n N 1\n/OBJ\n/0 1 LAMP\n\
        /PRO 0\nGET LAMP AT 1 AUTOG\nGET _ EQ 34 30 LET 35 1 LET 37 1\n/PRO 2\nGET _ ZERO 11 SET 11\n";

    fn sites(thing: Thing) -> Vec<String> {
        let describe = |reference: &Reference| {
            let implied = if reference.is_implied { " (implied)" } else { "" };
            format!("{} {:?}{implied}", reference.site, reference.role)
        };
        CrossReferences::new(&game(GAME)).to(thing).iter().map(describe).collect()
    }

    #[test]
    fn a_room_is_reached_by_name_and_through_high_flags() {
        let expected =
            ["room 0 Uses", "object 0 Uses", "response 0 Tests", "response 1 Uses (implied)"];
        assert_eq!(sites(Thing::Room(RoomId(1)))[..4], expected);
    }

    #[test]
    fn an_object_is_changed_by_auto_actions_and_through_its_flag() {
        let expected = ["response 0 Changes (implied)", "response 1 Changes (implied)"];
        assert_eq!(sites(Thing::Object(ObjectId(0))), expected);
    }

    #[test]
    fn the_words_of_a_process_entry_are_no_references() {
        assert_eq!(sites(Thing::Word(WordId(20))), ["response 0 Tests", "response 1 Tests"]);
        assert_eq!(sites(Thing::Flag(FlagId(11))), ["process 0 Tests", "process 0 Changes"]);
    }
}
