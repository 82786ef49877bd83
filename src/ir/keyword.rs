//! Spectrum BASIC keywords, which authors put in text to save space.

/// A keyword, held as its character code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Keyword(pub(super) u8);

#[rustfmt::skip]
const SPELLINGS: [&str; 91] = [
    "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB", "VAL$", "CODE", "VAL",
    "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT", "SQR", "SGN", "ABS",
    "PEEK", "IN", "USR", "STR$", "CHR$", "NOT", "BIN", "OR", "AND", "<=", ">=", "<>", "LINE",
    "THEN", "TO", "STEP", "DEF FN", "CAT", "FORMAT", "MOVE", "ERASE", "OPEN #", "CLOSE #", "MERGE",
    "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "OUT",
    "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER", "CONTINUE", "DIM",
    "REM", "FOR", "GO TO", "GO SUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE", "NEXT", "POKE",
    "PRINT", "PLOT", "RUN", "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR", "RETURN", "COPY",
];

impl Keyword {
    const RND: u8 = 0xA5;
    const FN: u8 = 0xA8;
    const OR: u8 = 0xC5;

    pub(crate) const fn from_code(code: u8) -> Option<Self> {
        if code >= Self::RND { Some(Self(code)) } else { None }
    }

    /// The keyword as it is printed, without the spaces around it.
    pub(crate) fn spelling(self) -> &'static str {
        SPELLINGS[usize::from(self.0 - Self::RND)]
    }

    /// Whether the ROM prints a space first, unless it has just printed one.
    pub(crate) fn space_before(self) -> bool {
        self.0 >= Self::OR && self.spelling().starts_with(char::is_alphabetic)
    }

    pub(crate) fn space_after(self) -> bool {
        self.0 >= Self::FN && self.spelling().ends_with(|c: char| c.is_alphabetic() || c == '$')
    }
}
