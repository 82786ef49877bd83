//! Why a game cannot be packed.

use crate::diag::counted;
use crate::ir::{Dialect, Element, Entity, Table, UDG_COUNT};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum PackError {
    #[error("it is {} too large: it needs {needed}, and there is room for {room}{advice}", counted(needed - room, "byte"))]
    TooLarge { needed: usize, room: usize, advice: String },
    #[error("its system messages are {} too long for the room that {dialect} has for them", counted(*excess, "byte"))]
    SystemMessagesTooLong { dialect: Dialect, excess: usize },
    #[error("the {} has {count} entries, and a database holds at most 255", table.name())]
    TooMany { table: Table, count: usize },
    #[error("{entity} uses {mnemonic}, which {dialect} lacks")]
    MissingOp { entity: Entity, mnemonic: &'static str, dialect: Dialect },
    #[error("{entity} holds {}, which {dialect} cannot store", described(*element))]
    MissingCharacter { entity: Entity, element: Element, dialect: Dialect },
    #[error(
        "{entity} holds `{letter}`, which quillsmith cannot draw; draw it in /UDG, and write `{{udg A}}` for it"
    )]
    NoShape { entity: Entity, letter: char },
    #[error(
        "no graphic is left for `{letter}` in {entity}: the game's accented letters (`{letters}`) need one each, and {spare} of the machine's {UDG_COUNT} are spare"
    )]
    OutOfGraphics { letters: String, spare: usize, entity: Entity, letter: char },
    #[error("{0} {1}")]
    Unstorable(Entity, &'static str),
}

fn described(element: Element) -> String {
    match element {
        Element::Char(character) => format!("`{character}`"),
        _ => "a control code or a graphic".to_owned(),
    }
}
