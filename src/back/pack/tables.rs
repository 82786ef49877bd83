//! The header and the tables of a database, end to end, with each table's pointers after its items.

use super::error::PackError;
use super::image::Image;
use super::texts::{EncodedTexts, stored, stored_word};
use crate::diag::Diagnostic;
use crate::dialect::{Definition, Opcodes};
use crate::ir::{Entity, Game, Object, ObjectId, RuleTable, Step, Table, Word, WordId};

const LIST_END: u8 = 0xFF;
/// The header holds the first free address in 16 bits, so a database must end by here.
pub(super) const LAST_ADDRESS: usize = 0xFFFF;

pub(super) struct Tables<'a> {
    pub(super) game: &'a Game,
    pub(super) texts: &'a EncodedTexts,
    /// The dialect that is packed for, which need not be the game's.
    pub(super) target: &'static Definition,
}

/// A database with nothing around it.
pub(super) fn alone(game: &Game) -> Result<Image, PackError> {
    let target = game.dialect().definition();
    let mut image = Image::new();
    Tables { game, texts: &EncodedTexts::new(game, target)?, target }.put(&mut image, |_| (), 0)?;
    bytes_free(target.header_address, image.cursor, LAST_ADDRESS).map(|_| image)
}

/// What is left below `limit` by a game that takes the bytes from `start` to `end`.
pub(super) fn bytes_free(start: usize, end: usize, limit: usize) -> Result<usize, PackError> {
    let (needed, room) = (end - start, limit - start);
    room.checked_sub(needed).ok_or(PackError::TooLarge { needed, room, advice: String::new() })
}

impl Tables<'_> {
    /// Leaves the cursor after the database. `preamble` puts what stands between the header and
    /// the tables, and `top` is the limit that the editor allows.
    pub(super) fn put(
        &self,
        image: &mut Image,
        preamble: impl FnOnce(&mut Image),
        top: usize,
    ) -> Result<(), PackError> {
        let (layout, start) = (self.target.layout, self.target.header_address);
        let mut header = vec![self.game.carry_limit];
        for &table in layout.counted_tables() {
            let count = self.texts.of(table).count();
            header.push(u8::try_from(count).map_err(|_| PackError::TooMany { table, count })?);
        }
        header.resize(layout.header_len(), 0);
        image.cursor = start;
        image.put_entity(Entity::Header, &header);
        preamble(image);

        let mut pointers = Vec::new();
        for &table in layout.tables {
            let address = self.put_table(image, table)?;
            image.spans.set(Entity::Table(table), address..address + 1);
            pointers.push(address);
        }
        pointers.extend([image.cursor, top.max(image.cursor)]);
        for (index, pointer) in pointers.into_iter().enumerate() {
            image.poke_word(start + layout.pointer_offset(index), pointer);
        }
        image.warnings.extend(self.crowded_state());
        Ok(())
    }

    /// Returns the address that the header holds.
    fn put_table(&self, image: &mut Image, table: Table) -> Result<usize, PackError> {
        let places = &self.target.interpreter.objects.places;
        Ok(match table {
            Table::Response => self.put_rules(image, RuleTable::Response)?,
            Table::Process => self.put_rules(image, RuleTable::Process)?,
            Table::Exits => self.put_exits(image)?,
            Table::Vocabulary => self.put_vocabulary(image)?,
            Table::StartPlaces => {
                self.put_list(image, Entity::StartPlace, |o| places.encode(o.start), LIST_END)
            }
            Table::ObjectWords => {
                self.put_list(image, Entity::ObjectWord, |object| object.word.0, 0)
            }
            _ => {
                let put = |(entity, codes)| image.put_entity(entity, &stored(codes, self.target));
                let addresses: Vec<usize> = self.texts.of(table).map(put).collect();
                image.put_words(addresses)
            }
        })
    }

    fn put_rules(&self, image: &mut Image, table: RuleTable) -> Result<usize, PackError> {
        let mut entries = Vec::new();
        // No engine runs a damaged rule, and the original must not either.
        for (id, rule) in self.game.table(table).iter().filter(|(_, rule)| !rule.damaged) {
            if rule.verb == WordId(0) {
                let cause = "starts with word number 0, which ends a table";
                return Err(PackError::Unstorable(Entity::Rule(table, id), cause));
            }
            entries.push((id, rule, image.cursor));
            let conditions =
                rule.steps.iter().take_while(|step| matches!(step, Step::If(_))).count();
            for (part, is_test) in [(0..conditions, true), (conditions..rule.steps.len(), false)] {
                for index in part {
                    let entity = Entity::Step(table, id, index);
                    self.put_step(image, rule.steps[index], entity, is_test)?;
                }
                image.put(&[Opcodes::END]);
            }
        }
        let address = image.cursor;
        for (id, rule, code) in entries {
            let [low, high, ..] = code.to_le_bytes();
            image.put_entity(Entity::Rule(table, id), &[rule.verb.0, rule.noun.0, low, high]);
        }
        image.put(&[0]);
        Ok(address)
    }

    fn put_step(
        &self,
        image: &mut Image,
        step: Step,
        entity: Entity,
        is_condition: bool,
    ) -> Result<(), PackError> {
        let (op, interpreter) = (step.op(), &self.target.interpreter);
        if op.is_condition() != is_condition {
            return Err(PackError::Unstorable(entity, "has a condition after an action"));
        }
        let missing =
            PackError::MissingOp { entity, mnemonic: op.mnemonic(), dialect: interpreter.dialect };
        let mut bytes = vec![self.target.opcodes.number_of(op).ok_or(missing)?];
        bytes.extend(step.operands().map(|operand| operand.encode(&interpreter.objects.places)));
        image.put_entity(entity, &bytes);
        Ok(())
    }

    fn put_exits(&self, image: &mut Image) -> Result<usize, PackError> {
        let mut addresses = Vec::new();
        for (id, room) in &self.game.rooms {
            let start = image.cursor;
            for (index, exit) in room.exits.iter().enumerate() {
                if exit.word.0 == LIST_END {
                    let cause = "has an exit for word number 255, which ends a list of exits";
                    return Err(PackError::Unstorable(Entity::Exits(id), cause));
                }
                image.put_entity(Entity::Exit(id, index), &[exit.word.0, exit.to.0]);
            }
            let end = image.put(&[LIST_END]).end;
            image.spans.set(Entity::Exits(id), start..end);
            addresses.push(start);
        }
        Ok(image.put_words(addresses))
    }

    fn put_vocabulary(&self, image: &mut Image) -> Result<usize, PackError> {
        let address = image.cursor;
        for (index, word) in self.game.vocabulary.iter().enumerate() {
            let entity = Entity::Word(index);
            let mut entry = stored_word(&word.spelling, entity, self.target)?;
            if entry.starts_with(&[0]) {
                let cause = "starts with the code that ends the vocabulary";
                return Err(PackError::Unstorable(entity, cause));
            }
            entry.push(word.id.0);
            image.put_entity(entity, &entry);
        }
        image.put(&[0; Word::LETTERS + 1]);
        Ok(address)
    }

    /// A table that has one byte for each object.
    fn put_list(
        &self,
        image: &mut Image,
        entity: fn(ObjectId) -> Entity,
        byte: impl Fn(&Object) -> u8,
        end: u8,
    ) -> usize {
        let address = image.cursor;
        for (id, object) in &self.game.objects {
            image.put_entity(entity(id), &[byte(object)]);
        }
        image.put(&[end]);
        address
    }

    /// Warns of more objects than fit the interpreter's state block, which it would overrun.
    fn crowded_state(&self) -> Option<Diagnostic> {
        let (state, dialect) = (&self.target.interpreter.state, self.target.interpreter.dialect);
        let end = state.font.map_or(state.saved_len, |font| font.0);
        let (room, count) =
            (usize::from(end.checked_sub(state.first_object.0 + 1)?), self.game.objects.len());
        let message =
            format!("the game has {count} objects, and {dialect} keeps track of only {room}");
        (count > room).then(|| Diagnostic::warning("too-many-objects", message))
    }
}
