//! The parts of the state that can be shown, set and asserted, by name or by number.

use crate::diag::printable;
use crate::ir::{Entity, FlagId, ObjectId, Operand, Place, RoomId, Slot};
use crate::play::Session;
use crate::source_syntax::Spelled;

/// One byte of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    Room,
    Flag(FlagId),
    PlaceOf(ObjectId),
}

/// Which kind of variable a line names, with the value that it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VariableKind {
    /// `ROOM`
    Room,
    /// `FLAG VALUE`
    Flag,
    /// `OBJECT PLACE`
    Place,
}

/// Why a line for the debugger cannot be carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Mistake {
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("the game has no {kind} `{}`{}", printable(.typed), hint(.nearest.as_deref()))]
    Unknown { kind: &'static str, typed: String, nearest: Option<String> },
    #[error("the game is waiting for yes or no, and not for a command")]
    NotAtPrompt,
}

fn hint(nearest: Option<&str>) -> String {
    nearest.map(|name| format!("; the nearest name is `{name}`")).unwrap_or_default()
}

impl Session {
    /// Checks an assertion such as `#expect-flag door 1`. If it is false, says what is true.
    pub(crate) fn contradiction(
        &self,
        kind: VariableKind,
        arguments: &str,
    ) -> Result<Option<String>, Mistake> {
        let (variable, value) = self.parse_setting(kind, arguments)?;
        Ok((self.value_of(variable) != value).then(|| self.describe(variable)))
    }

    pub(super) fn parse_setting(
        &self,
        kind: VariableKind,
        arguments: &str,
    ) -> Result<(Variable, u8), Mistake> {
        let words: Vec<_> = arguments.split_whitespace().collect();
        match (kind, &words[..]) {
            (VariableKind::Room, [room]) => Ok((Variable::Room, self.room_named(room)?.0)),
            (VariableKind::Flag, [flag, value]) if let Ok(value) = value.parse() => {
                Ok((self.flag_named(flag)?, value))
            }
            (VariableKind::Place, [object, place]) => {
                let object = self.object_named(object)?;
                let place = match Place::from_word(place) {
                    Some(place) => place,
                    None => Place::Room(self.room_named(place)?),
                };
                Ok((object, self.prepared.game.interpreter.objects.places.encode(place)))
            }
            (VariableKind::Room, _) => Err(Mistake::Expected("a room's name or number")),
            (VariableKind::Flag, _) => Err(Mistake::Expected("a flag, and a value from 0 to 255")),
            (VariableKind::Place, _) => {
                Err(Mistake::Expected("an object, and then a room, carried, worn or nowhere"))
            }
        }
    }

    fn room_named(&self, typed: &str) -> Result<RoomId, Mistake> {
        let rooms = self.prepared.game.rooms.keys().map(|id| (id.0, Entity::Room(id)));
        self.find("room", typed, rooms).map(RoomId)
    }

    pub(super) fn object_named(&self, typed: &str) -> Result<Variable, Mistake> {
        let objects = self.prepared.game.objects.keys().map(|id| (id.0, Entity::Object(id)));
        Ok(Variable::PlaceOf(ObjectId(self.find("object", typed, objects)?)))
    }

    pub(super) fn flag_named(&self, typed: &str) -> Result<Variable, Mistake> {
        let flags = self.flags().map(|id| (id.0, Entity::Flag(id)));
        Ok(Variable::Flag(FlagId(self.find("flag", typed, flags)?)))
    }

    /// The game's variables, which The Quill calls flags. A number past the last flag reaches into
    /// other data, so it counts only if a rule uses it.
    pub fn flags(&self) -> impl Iterator<Item = FlagId> {
        let game = &self.prepared.game;
        let mut exists: [bool; 256] =
            std::array::from_fn(|number| number < game.interpreter.state.flag_count.into());
        let steps = game.all_rules().flat_map(|(.., rule)| &rule.steps);
        for operand in steps.flat_map(|step| step.operands()) {
            if let Operand::Flag(flag) = operand {
                exists[flag.number()] = true;
            }
        }
        (0..=u8::MAX).map(FlagId).filter(move |flag| exists[flag.number()])
    }

    /// The number of the candidate whose name or number was typed.
    fn find(
        &self,
        kind: &'static str,
        typed: &str,
        candidates: impl Iterator<Item = (u8, Entity)>,
    ) -> Result<u8, Mistake> {
        let (names, mut others) = (&self.source.provenance.names, Vec::new());
        for (number, entity) in candidates {
            if typed.parse() == Ok(number) || names.find(typed).any(|named| named == entity) {
                return Ok(number);
            }
            others.extend(names.of(entity));
        }
        let distance =
            |name: &&str| strsim::damerau_levenshtein(&name.to_lowercase(), &typed.to_lowercase());
        let nearest =
            others.into_iter().min_by_key(distance).filter(|name| 2 * distance(name) <= name.len());
        Err(Mistake::Unknown { kind, typed: typed.into(), nearest: nearest.map(str::to_owned) })
    }

    pub(super) fn slot_of(&self, variable: Variable) -> Slot {
        let layout = &self.prepared.game.interpreter.state;
        match variable {
            Variable::Room => layout.room,
            Variable::Flag(flag) => layout.flag(flag),
            Variable::PlaceOf(object) => layout.object(object),
        }
    }

    pub(in crate::play) fn value_of(&self, variable: Variable) -> u8 {
        self.now.machine.byte(self.slot_of(variable))
    }

    pub(super) fn describe(&self, variable: Variable) -> String {
        self.describe_value(variable, self.value_of(variable))
    }

    /// `flag 11 (door) is 0`, or `object 2 (key) is in room 3 (cellar)`.
    pub(super) fn describe_value(&self, variable: Variable, value: u8) -> String {
        let in_room = |room| format!("in {}", self.label(Entity::Room(room)));
        match variable {
            Variable::Room => format!("the player is {}", in_room(RoomId(value))),
            Variable::Flag(flag) => format!("{} is {value}", self.label(Entity::Flag(flag))),
            Variable::PlaceOf(object) => {
                let place = match self.prepared.game.interpreter.objects.places.decode(value) {
                    Place::Room(room) => in_room(room),
                    Place::NotCreated => "nowhere".into(),
                    Place::Worn => "worn".into(),
                    Place::Carried => "carried".into(),
                };
                format!("{} is {place}", self.label(Entity::Object(object)))
            }
        }
    }
}
