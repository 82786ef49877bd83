//! Builds a random valid game, and commands for it, from a list of random bytes.

use std::fmt::Write;

const DIRECTIONS: [&str; 3] = ["NORT", "SOUT", "UP"];
const VERBS: [&str; 6] = ["GET", "DROP", "POKE", "RUB", "SAY", "X9"];
const NOUNS: [&str; 5] = ["LAMP", "KEY", "BOX", "HAT", "COAT"];
const VOCABULARY: &str = "NORT N 1\nSOUT 2\nUP 12\nLAMP 13\nKEY 14\nBOX 199\nGET TAKE 100\nDROP 101\n\
    POKE 102\nRUB 103\nSAY 104\nX9 105\nHAT 200\nCOAT 254\nVOID 0\nYES 106\n";
const PROSE: [&str; 10] =
    ["a", "old", "Brass", "door,", "whispering", "42", "£5", "it's", "ends.", "(so)"];

/// An op with a letter for each operand: room, object, message, flag to read, flag to change,
/// small number, percentage, colour, destination.
type Op = (&'static str, &'static str);

#[rustfmt::skip]
const CONDITIONS: &[Op] = &[
    ("AT", "r"), ("NOTAT", "r"), ("ATGT", "r"), ("ATLT", "r"), ("PRESENT", "o"), ("ABSENT", "o"),
    ("WORN", "o"), ("NOTWORN", "o"), ("CARRIED", "o"), ("NOTCARR", "o"), ("CHANCE", "p"),
    ("ZERO", "f"), ("NOTZERO", "f"), ("EQ", "fn"), ("GT", "fn"), ("LT", "fn"),
];
#[rustfmt::skip]
const EVERYWHERE: &[Op] = &[
    ("ANYKEY", ""), ("PAUSE", "n"), ("GOTO", "r"), ("MESSAGE", "m"), ("MESSAGE", "m"),
    ("REMOVE", "o"), ("GET", "o"), ("DROP", "o"), ("WEAR", "o"), ("DESTROY", "o"), ("CREATE", "o"),
    ("SWAP", "oo"), ("SET", "w"), ("CLEAR", "w"), ("PLUS", "wn"), ("MINUS", "wn"), ("LET", "wn"),
];
const SPECTRUM: &[Op] = &[("TURNS", ""), ("SCORE", ""), ("BEEP", "cp")];
#[rustfmt::skip]
const NOT_IN_A: &[Op] = &[
    ("CLS", ""), ("DROPALL", ""), ("AUTOG", ""), ("AUTOD", ""), ("AUTOW", ""), ("AUTOR", ""),
    ("PLACE", "od"),
];
const COLOURS: &[Op] = &[("INK", "c"), ("PAPER", "c"), ("BORDER", "c")];
#[rustfmt::skip]
const BBC: &[Op] = &[
    ("MES", "m"), ("PRINT", "f"), ("ADD", "wf"), ("SUB", "wf"), ("CREATED", "o"), ("DESTROYED", "o"),
    ("NOTEQ", "fn"), ("ZERO", "f"), ("DONE", ""),
];
const ENDINGS: [&str; 10] =
    ["DONE", "DONE", "OK", "OK", "DESC", "DESC", "INVEN", "SAVE", "QUIT", "QUIT END"];

pub struct RandomGame {
    pub source: String,
    pub commands: Vec<String>,
}

pub fn generate(dialect: &str, dice: &[u8]) -> RandomGame {
    let mut generator = Generator { dialect, dice: dice.iter(), rooms: 0, objects: 0, messages: 0 };
    generator.rooms = 2 + generator.below(4);
    generator.objects = 1 + generator.below(6);
    generator.messages = if dialect == "bbc" { 24 } else { 1 + generator.below(6) };
    RandomGame {
        source: generator.source(),
        commands: (0..40).map(|_| generator.command()).collect(),
    }
}

struct Generator<'a> {
    dialect: &'a str,
    dice: std::slice::Iter<'a, u8>,
    rooms: usize,
    objects: usize,
    messages: usize,
}

impl Generator<'_> {
    fn below(&mut self, limit: usize) -> usize {
        self.dice.next().map_or(0, |&byte| usize::from(byte) % limit)
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn is_spectrum(&self) -> bool {
        !["cpc", "c64", "bbc", "oric", "ql"].contains(&self.dialect)
    }

    fn source(&mut self) -> String {
        let limit = 1 + self.below(3);
        let mut source =
            format!("/CTL\ndialect {}\ncarry-limit {limit}\n/VOC\n{VOCABULARY}", self.dialect);
        for (section, count) in [("LTX", self.rooms), ("OTX", self.objects), ("MTX", self.messages)]
        {
            writeln!(source, "/{section}").unwrap();
            for number in 0..count {
                let is_answer_letters = self.dialect == "bbc" && (section, number) == ("MTX", 19);
                let text = if is_answer_letters {
                    "YN?".into()
                } else {
                    format!("{section}{number} {}", self.text())
                };
                writeln!(source, "/{number}\n{text}").unwrap();
            }
        }
        source += "/CON\n";
        for room in 0..self.rooms {
            writeln!(source, "/{room}").unwrap();
            for _ in 0..self.below(3) {
                writeln!(
                    source,
                    "  {} {}",
                    self.pick(&["NORT", "SOUT", "RUB"]),
                    self.below(self.rooms)
                )
                .unwrap();
            }
        }
        source += "/OBJ\n";
        for object in 0..self.objects {
            let has_words = !["a", "c64", "oric"].contains(&self.dialect);
            let word = if has_words { self.pick(&NOUNS) } else { "_" };
            writeln!(source, "/{object} {} {word}", self.operand('d')).unwrap();
        }
        source += "/PRO 0\n";
        for _ in 0..10 + self.below(25) {
            source += &self.response();
        }
        source += "/PRO 2\n";
        for _ in 0..self.below(5) {
            let ending = self.pick(&["", "", "DONE"]);
            writeln!(source, "RUB _ {} {ending}", self.steps(1)).unwrap();
        }
        source
    }

    fn text(&mut self) -> String {
        let mut text = String::new();
        for _ in 0..self.below(14) {
            text += if self.is_spectrum() { self.pick(&PROSE) } else { self.pick(&PROSE[..6]) };
            text += match self.below(if self.is_spectrum() { 24 } else { 18 }) {
                17 => "{newline}",
                18 => "{comma}",
                19 => "{tab 9}",
                20 => "{ink red}",
                21 => "{inverse on}▚",
                22 => "{back}",
                23 if self.dialect != "press" => "{keyword TO}",
                _ => " ",
            };
        }
        text + "end"
    }

    fn response(&mut self) -> String {
        let verb = match self.below(12) {
            0 => self.pick(&DIRECTIONS),
            11 if self.dialect != "bbc" => "_",
            _ => self.pick(&VERBS),
        };
        let noun = if self.one_in(2) { self.pick(&NOUNS) } else { "_" };
        let steps = self.steps(0);
        let ending = match self.below(12) {
            0..6 => "",
            11 => "SAVE",
            _ => self.pick(&ENDINGS),
        };
        format!("{verb} {noun} {steps} {ending}\n")
    }

    fn steps(&mut self, fewest_conditions: usize) -> String {
        let mut actions = EVERYWHERE.to_vec();
        for (ops, has_them) in [
            (SPECTRUM, self.is_spectrum()),
            (NOT_IN_A, !["a", "c64", "oric"].contains(&self.dialect)),
            (COLOURS, self.is_spectrum() && self.dialect != "a"),
            (BBC, self.dialect == "bbc"),
        ] {
            actions.extend(ops.iter().filter(|_| has_them));
        }
        let mut steps: Vec<String> =
            (0..fewest_conditions + self.below(3)).map(|_| self.step(CONDITIONS)).collect();
        for _ in 0..self.below(5) {
            steps.push(if self.is_spectrum() && self.one_in(6) {
                self.special()
            } else {
                self.step(&actions)
            });
        }
        steps.join(" ")
    }

    /// The flags that are really the words, the room and the places, and the PAUSE functions.
    fn special(&mut self) -> String {
        match self.below(7) {
            0 => format!("LET 33 {}", 100 + self.below(6)),
            1 => format!("LET 34 {}", self.pick(&[13, 14, 200, 255])),
            2 => format!("LET 35 {}", self.below(self.rooms)),
            3 => format!(
                "LET {} {}",
                37 + self.below(self.objects),
                self.pick(&[0, 252, 253, 254, 255])
            ),
            4 => format!("PAUSE {}", self.pick(&[254, 255])),
            _ => {
                let function = self.pick(&[7, 8, 9, 10, 11, 14, 15, 19, 21, 21, 21, 23]);
                format!("LET 28 {function} PAUSE {}", self.pick(&[0, 1, 2, 11, 50, 50, 255]))
            }
        }
    }

    fn step(&mut self, ops: &[Op]) -> String {
        let (name, operands) = self.pick(ops);
        operands
            .chars()
            .fold(name.to_owned(), |step, kind| format!("{step} {}", self.operand(kind)))
    }

    fn operand(&mut self, kind: char) -> String {
        let is_bbc = self.dialect == "bbc";
        let number = match kind {
            'r' => self.below(self.rooms),
            'o' => self.below(self.objects),
            'm' => self.below(self.messages),
            'n' => self.pick(&[0, 1, 1, 2, 3, 128, 200, 255]),
            'p' => self.pick(&[0, 20, 49, 50, 51, 100]),
            'c' => self.below(8),
            'd' if self.one_in(2) => return self.pick(&["CARRIED", "WORN", "NOWHERE"]).into(),
            'd' => self.below(self.rooms),
            'f' | 'w' if is_bbc => self.pick(&[0, 1, 3, 4, 47, 48, 49, 63]),
            'f' => self.pick(&[0, 1, 2, 3, 4, 5, 9, 10, 11, 25, 29, 30, 31, 33, 34]),
            _ => self.pick(&[0, 1, 2, 3, 4, 5, 9, 10, 11, 29, 30, 31, 32]),
        };
        number.to_string()
    }

    fn command(&mut self) -> String {
        let (verb, noun) = (self.pick(&VERBS), self.pick(&NOUNS));
        match self.below(12) {
            0 => self.pick(&DIRECTIONS).into(),
            1 => verb.into(),
            2 => format!("void the {}, {noun}s {noun} key!", verb.to_lowercase()),
            3 => self
                .pick(&[
                    "yes",
                    "yes",
                    "xyzzy",
                    "a very long line that has not quite got room for get",
                ])
                .into(),
            _ => format!("{verb} {noun}"),
        }
    }
}
