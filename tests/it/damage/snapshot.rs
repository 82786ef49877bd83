//! A version C snapshot whose tables can be found and changed.

use crate::lint::records;
use crate::support::Sandbox;

/// The address that a `.sna` file's first byte would have.
const BASE: usize = 0x4000 - 27;

const SOURCE: &str = "\
/VOC
NORTH 1
SOUTH 2
RING 20
KNOCK 21
QUIT 22
BELL 30
/LTX
/yard
A cold yard.
/shed
A dry shed.
/cellar
A damp cellar.
/CON
/yard NORTH shed SOUTH cellar
/shed SOUTH yard
/cellar NORTH yard
/OTX
/bell
a bell
/rope
a rope
/OBJ
/bell yard BELL
/rope shed
/MTX
/ding
Ding.
/dong
Dong.
/drip
Drip.
/PRO 0
RING _  PRESENT bell  MESSAGE ding  DONE
KNOCK _  NOTAT shed  MESSAGE dong  DONE
QUIT _  QUIT  END
/PRO 2
_ _  PRESENT rope  MESSAGE drip
_ _  AT cellar  MESSAGE drip
";

/// In the order of the header.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Table {
    Response,
    Process,
    Objects,
    Rooms,
    Messages,
    SystemMessages,
    Exits,
    Vocabulary,
    StartPlaces,
    ObjectWords,
}

#[derive(Clone)]
pub struct Snapshot {
    pub bytes: Vec<u8>,
    pub header: usize,
}

impl Snapshot {
    pub fn ours() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("game.sce", SOURCE).run(["convert", "game.sce", "--to", "sna"]).exits(0);
        Self::new(sandbox.read("game.sna"))
    }

    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, header: 0x6B92 }
    }

    pub fn word(&self, address: usize) -> usize {
        u16::from_le_bytes([self.bytes[address - BASE], self.bytes[address - BASE + 1]]).into()
    }

    pub fn header_pointer(&self, table: Table) -> usize {
        self.header + 5 + 2 * table as usize
    }

    pub fn table(&self, table: Table) -> usize {
        self.word(self.header_pointer(table))
    }

    /// The address of the pointer to an item.
    pub fn pointer(&self, table: Table, index: usize) -> usize {
        self.table(table) + if table <= Table::Process { 4 * index + 2 } else { 2 * index }
    }

    pub fn item(&self, table: Table, index: usize) -> usize {
        self.word(self.pointer(table, index))
    }

    pub fn with_byte(&self, address: usize, byte: u8) -> Self {
        let mut changed = self.clone();
        changed.bytes[address - BASE] = byte;
        changed
    }

    pub fn with_word(&self, address: usize, word: usize) -> Self {
        self.with_byte(address, word as u8).with_byte(address + 1, (word >> 8) as u8)
    }

    /// For each game, as a walk finds it, the severity, rule and entity of each fault, with its
    /// address.
    pub fn faults(games: &[Self]) -> Vec<Vec<(String, usize)>> {
        let sandbox = Sandbox::new();
        for (index, game) in games.iter().enumerate() {
            sandbox.write(format!("in/{index}"), &game.bytes);
        }
        let shown = "stray-pointer,count-mismatch,table-ends-early,unpacked-tables";
        let run = sandbox.run(["lint", "in", "--format=json", "--allow=warnings", "--warn", shown]);
        let mut faults = vec![Vec::new(); games.len()];
        for record in records(&run) {
            let field = |name: &str| record[name].as_str().unwrap();
            let index: usize = field("file")["in/".len()..].parse().unwrap();
            let address = record["address"].as_u64().unwrap_or(0) as usize;
            faults[index].push((["severity", "rule", "entity"].map(field).join(" "), address));
        }
        faults
    }
}
