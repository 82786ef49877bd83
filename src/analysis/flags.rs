//! What the interpreter itself does with a flag.

use std::fmt;

use crate::ir::{
    FlagId, Game, Interpreter, Lighting, ObjectId, PauseSelector, PictureScreen, Slot, Tick, Timer,
};

/// The meaning of a flag that is not the author's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FlagRole {
    Darkness,
    CarriedCount,
    Timer(Timer),
    Score,
    /// Either byte.
    Turns,
    Verb,
    Noun,
    /// The third or the fourth word.
    ExtraWord,
    Room,
    /// The last flag, where it follows the room. It must stay zero.
    RoomHighByte,
    Described,
    PauseFunction,
    PictureControl,
    PictureHeight,
    CarryLimit,
    Font,
    /// A number past the last flag, which reaches into the objects.
    PlaceOf(ObjectId),
    /// A number past the last flag, which reaches nothing that has a name.
    Beyond,
}

impl FlagRole {
    /// Returns `None` for a flag that is free for the author to use.
    pub(crate) fn of(flag: FlagId, game: &Game) -> Option<Self> {
        let interpreter = &game.interpreter;
        let (state, roles) = (&interpreter.state, &interpreter.flags);
        let slot = state.flag(flag);
        let height = interpreter.pictures.and_then(|pictures| match pictures.screen {
            PictureScreen::Split { height_flag, .. } => height_flag,
            PictureScreen::Full => None,
        });
        let fixed = [
            (slot == state.room, Self::Room),
            (slot.0 == state.room.0 + 1 && flag.next().0 == state.flag_count, Self::RoomHighByte),
            (slot == state.verb, Self::Verb),
            (slot == state.noun, Self::Noun),
            (Some(slot) == state.carry_limit, Self::CarryLimit),
            (Some(slot) == state.font, Self::Font),
            (flag == roles.darkness, Self::Darkness),
            (flag == roles.carried_count, Self::CarriedCount),
            (Some(flag) == roles.score, Self::Score),
            (roles.turns.is_some_and(|low| [low, low.next()].contains(&flag)), Self::Turns),
            (roles.extra_words.is_some_and(|flags| flags.contains(&flag)), Self::ExtraWord),
            (Some(flag) == roles.described, Self::Described),
            (interpreter.pause.selector == PauseSelector::Flag(flag), Self::PauseFunction),
            (interpreter.pictures.is_some_and(|rules| rules.control == flag), Self::PictureControl),
            (Some(flag) == height, Self::PictureHeight),
        ];
        let timer = roles.timers.iter().find(|timer| timer.flag == flag);
        (fixed.into_iter().find_map(|(applies, role)| applies.then_some(role)))
            .or(timer.copied().map(Self::Timer))
            .or_else(|| object_at(slot, game).map(Self::PlaceOf))
            .or((flag.0 >= state.flag_count).then_some(Self::Beyond))
    }
}

/// The byte that counts the objects carried.
#[inline]
pub(crate) fn count_slot(interpreter: &Interpreter) -> Slot {
    interpreter.state.flag(interpreter.flags.carried_count)
}

/// The bytes that count the turns, the low one first.
pub(crate) fn turn_slots(interpreter: &Interpreter) -> impl Iterator<Item = Slot> {
    let flags = interpreter.flags.turns.into_iter().flat_map(|low| [low, low.next()]);
    flags.map(|flag| interpreter.state.flag(flag))
}

/// The byte that chooses PAUSE's function, where its operand does not.
pub(crate) fn selector_slot(interpreter: &Interpreter) -> Option<Slot> {
    let PauseSelector::Flag(flag) = interpreter.pause.selector else { return None };
    Some(interpreter.state.flag(flag))
}

fn object_at(slot: Slot, game: &Game) -> Option<ObjectId> {
    let number = slot.0.checked_sub(game.interpreter.state.first_object.0)?;
    u8::try_from(number).ok().map(ObjectId).filter(|object| game.objects.is_valid(*object))
}

/// To follow "flag 5 is".
impl fmt::Display for FlagRole {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match *self {
            Self::Darkness => "the darkness flag",
            Self::CarriedCount => "the count of objects carried",
            Self::Timer(Timer { tick, when, .. }) => {
                let tick = match tick {
                    Tick::Description => "description",
                    Tick::Turn => "turn",
                };
                let when = match when {
                    Lighting::Any => "",
                    Lighting::Dark => " while it is dark",
                    Lighting::Unlit => " while it is dark and the light is absent",
                };
                return write!(formatter, "a timer that counts down at each {tick}{when}");
            }
            Self::Score => "the score",
            Self::Turns => "a byte of the count of turns",
            Self::Verb => "the command's first word",
            Self::Noun => "the command's second word",
            Self::ExtraWord => "the command's third or fourth word",
            Self::Room => "the player's room",
            Self::RoomHighByte => "the high byte of the player's room",
            Self::Described => "set by each description",
            Self::PauseFunction => "the choice of PAUSE function",
            Self::PictureControl => "the control of pictures",
            Self::PictureHeight => "the height of pictures",
            Self::CarryLimit => "the carry limit",
            Self::Font => "the choice of font",
            Self::PlaceOf(object) => return write!(formatter, "the place of object {object}"),
            Self::Beyond => "outside the flags and the objects",
        })
    }
}
