//! Saved positions, in files and in memory.

use super::{Library, NO_LOCALS, Procedure, Routine, procedure};
use crate::lower::build::*;
use crate::lower::{Bank, Cell, Fact, Global, Host, Kind, Notice, Outcome};

impl Library<'_> {
    /// In the original, a failure to load starts a new game.
    pub(super) fn load(self) -> Procedure {
        let purpose = "LOAD: reads a position and describes it. If that fails, the game goes on.";
        procedure(purpose, NO_LOCALS, |[]| {
            code![
                when([holds(Routine::LoadPosition.with(true))], [give(Outcome::Describe)]),
                give(Outcome::Done)
            ]
        })
    }

    /// Nothing ties a position to a game, and games in several parts depend on that. So only a
    /// position that cannot be played is refused.
    pub(super) fn load_position(self) -> Procedure {
        let purpose = "Reads a saved position, and returns whether it was taken.";
        let locals = [("checks_flag", Kind::Truth), ("found", Kind::Number), ("end", Kind::Number)];
        procedure(purpose, locals, |[checks_flag, found, end]| {
            let refuse =
                |notice| [run(Host::Recall.with(Bank::Spare as u8)), notify(notice), give(false)];
            code![
                run(Host::Store.with(Bank::Spare as u8)),
                fetch(found, Host::ReadPosition),
                when([less(found, 0)], [give(false)]),
                when(
                    [not_equal(checks_flag, false), not_equal(found, Global::TapeFlag)],
                    refuse(Notice::OtherTapeFlag)
                ),
                when([at_least(ROOM, Fact::RoomCount)], refuse(Notice::OtherRooms)),
                set(end, Fact::ObjectCount),
                (self.0.objects.places.list_end).map(|code| when(
                    [not_equal(Cell::PlaceAt(end), code)],
                    [notify(Notice::OtherObjects)]
                )),
                give(true),
            ]
        })
    }

    pub(super) fn ram_save(self) -> Procedure {
        procedure("Keeps the position in memory. A new game does not lose it.", NO_LOCALS, |[]| {
            code![run(Host::Store.with(Bank::RamSave as u8)), set(Global::HasRamSave, true)]
        })
    }

    pub(super) fn ram_load(self) -> Procedure {
        let purpose = "Goes back to the position in memory and describes it, if there is one.";
        procedure(purpose, NO_LOCALS, |[]| {
            code![
                when([equal(Global::HasRamSave, false)], [give(Outcome::On)]),
                run(Host::Recall.with(Bank::RamSave as u8)),
                self.0.pictures.map(|_| run(Host::ForgetPictures)),
                give(Outcome::Describe),
            ]
        })
    }
}
