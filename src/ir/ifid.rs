//! The IFID: the identifier by which catalogues of interactive fiction know a game, as the Treaty
//! of Babel defines it.

use std::fmt;

use sha2::{Digest, Sha256};

use super::{Game, RuleTable, Text};

/// A version 8 UUID, made from the SHA-256 hash of a game's tables. It displays in upper case,
/// as the treaty asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ifid([u8; 16]);

impl Ifid {
    /// The text that catalogue tools search a story file for.
    pub(crate) fn marker(self) -> String {
        format!("UUID://{self}//")
    }

    /// Six digits for a story's header. Catalogue tools take a serial that starts with 8, 9 or
    /// 00 to 05 for the date of an old story, and then do not search for the marker.
    pub(crate) fn serial(self) -> u32 {
        let [a, b, c, d, ..] = self.0;
        100_000 + u32::from_be_bytes([a, b, c, d]) % 700_000
    }
}

impl fmt::Display for Ifid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = format!("{:032X}", u128::from_be_bytes(self.0));
        let groups = [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]];
        formatter.write_str(&groups.join("-"))
    }
}

impl Game {
    /// Covers the rooms, objects, messages, vocabulary and rules. It leaves out what one copy of
    /// a game may lack and another have: the system messages, colours, glyphs and pictures, and
    /// damaged rules, which a source keeps only as comments.
    ///
    /// Published identifiers depend on the bytes that are hashed here, so those must not change.
    pub(crate) fn ifid(&self) -> Ifid {
        let places = &self.interpreter.objects.places;
        let mut stream = Stream(Vec::with_capacity(1 << 16));
        stream.count(self.rooms.len());
        for room in self.rooms.values() {
            stream.text(&room.text);
            stream.count(room.exits.len());
            room.exits.iter().for_each(|exit| stream.0.extend([exit.word.0, exit.to.0]));
        }
        stream.count(self.objects.len());
        for object in self.objects.values() {
            stream.text(&object.text);
            stream.0.extend([places.encode(object.start), object.word.0]);
        }
        stream.count(self.messages.len());
        self.messages.values().for_each(|text| stream.text(text));
        stream.count(self.vocabulary.len());
        for word in &self.vocabulary {
            stream.text(&word.spelling);
            stream.0.push(word.id.0);
        }
        for table in RuleTable::BOTH {
            let rules = || self.table(table).values().filter(|rule| !rule.damaged);
            stream.count(rules().count());
            for rule in rules() {
                stream.0.extend([rule.verb.0, rule.noun.0]);
                stream.count(rule.steps.len());
                for step in &rule.steps {
                    stream.0.extend_from_slice(step.op().mnemonic().as_bytes());
                    stream.0.push(b' ');
                    step.operands().for_each(|operand| stream.0.push(operand.encode(places)));
                }
            }
        }

        let mut uuid = [0; 16];
        uuid.copy_from_slice(&Sha256::digest(&stream.0)[..16]);
        // The UUID's version and variant.
        (uuid[6], uuid[8]) = (0x80 | uuid[6] & 0x0F, 0x80 | uuid[8] & 0x3F);
        Ifid(uuid)
    }
}

/// The bytes to hash. Each list follows its length, so that no two games give the same bytes.
struct Stream(Vec<u8>);

impl Stream {
    /// Seven bits to a byte, lowest first (LEB128).
    fn count(&mut self, mut count: usize) {
        while count > 0x7F {
            self.0.push(0x80 | count as u8);
            count >>= 7;
        }
        self.0.push(count as u8);
    }

    fn text(&mut self, text: &Text) {
        self.count(text.as_bytes().len());
        self.0.extend_from_slice(text.as_bytes());
    }
}
