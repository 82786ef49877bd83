//! Parses `.sce` sources, the text form of a game that `docs/source.md` describes.
//!
//! The text is split into sections. Each kind of section has a module that adds methods to
//! [`Reader`], which holds the game so far. A method that meets a mistake reports it and returns
//! `None`, and parsing goes on with the next line.

mod allowances;
mod control;
mod flags;
mod glyphs;
mod markup;
mod names;
mod pictures;
mod quoted_messages;
mod reader;
mod recognise;
mod rules;
mod sections;
mod slips;
mod symbols;
mod texts;
mod token;
mod vocabulary;
mod word_numbers;
mod world;

use reader::Reader;

use super::{Found, Item, Rejection, Request};
use crate::ir::Dialect;

/// Returns `Ok(None)` for a file that is something else.
pub(super) fn load(bytes: &[u8], request: &Request<'_>) -> Result<Option<Found>, Rejection> {
    let found =
        |text: String| Found { container: "source", items: vec![read(&text, request.dialect)] };
    Ok(recognise::source_text(bytes, request)?.map(found))
}

/// Reads all that it can, so that one run reports every mistake.
fn read(text: &str, dialect: Option<Dialect>) -> Item {
    let mut reader = Reader::new(text);
    reader.check_for_conflicts();
    reader.check_for_garbled_letters();
    let sections = reader.split_sections();
    // Whatever defines names goes before whatever uses them.
    reader.read_control(&sections, dialect);
    reader.read_glyphs(&sections);
    reader.read_flags(&sections);
    reader.read_texts(&sections);
    reader.read_vocabulary(&sections);
    reader.read_exits(&sections);
    reader.read_objects(&sections);
    reader.read_pictures(&sections);
    reader.read_rules(&sections);
    let allowances = reader.read_allowances(&sections);
    reader.finish(allowances)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Entity, FlagId, RoomId, RuleId, RuleTable};

    #[test]
    fn names_and_the_goal_are_kept() {
        let text = "/CTL\ngoal win, room-1\n/FLG\n/12 Hall\n/LTX\n/yard\nA\n/hall\nB\n\
                    /PRO 2\n_ _ DONE\n/win\n_ _ END\n";
        let Item { provenance, diagnostics, .. } = read(text, None);
        assert!(diagnostics.is_empty(), "{diagnostics:?}");
        let (names, goal) = (provenance.names, provenance.goal.unwrap());
        assert_eq!(names.room("HALL"), Some(RoomId(1)));
        assert!(names.find("hall").any(|entity| entity == Entity::Flag(FlagId(12))));
        assert_eq!(names.of(Entity::Flag(FlagId(12))), Some("Hall"));
        assert_eq!(names.of(Entity::Step(RuleTable::Process, RuleId(1), 0)), Some("win"));
        assert_eq!(names.of(Entity::Rule(RuleTable::Process, RuleId(0))), None);
        assert_eq!((&*goal.text, &text[goal.span.range()]), ("win,room-1", "win, room-1"));
    }
}
