//! The Z-machine instructions that we use, as version 5 numbers them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    NoOperand,
    OneOperand,
    TwoOperands,
    Variable,
    Extended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Opcode {
    pub(super) form: Form,
    pub(super) number: u8,
}

/// What follows an instruction's operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Signature {
    pub(super) stores: bool,
    pub(super) branches: bool,
    /// Its first operand is a variable's number, not its value.
    pub(super) names_variable: bool,
}

macro_rules! opcodes {
    ($($constant:ident = $form:ident $number:literal $($feature:ident)*;)*) => {
        $(pub(super) const $constant: Opcode = Opcode { form: Form::$form, number: $number };)*

        /// Finds an instruction by its name in the standard.
        pub(super) fn named(name: &str) -> Option<(Opcode, Signature)> {
            const PLAIN: Signature = Signature { stores: false, branches: false, names_variable: false };
            #[allow(clippy::needless_update)]
            const TABLE: &[(&str, Opcode, Signature)] =
                &[$((stringify!($constant), $constant, Signature { $($feature: true,)* ..PLAIN }),)*];
            TABLE.iter().find(|entry| entry.0.eq_ignore_ascii_case(name)).map(|entry| (entry.1, entry.2))
        }
    };
}

opcodes! {
    JE = TwoOperands 1 branches;
    JL = TwoOperands 2 branches;
    JG = TwoOperands 3 branches;
    DEC_CHK = TwoOperands 4 branches names_variable;
    INC_CHK = TwoOperands 5 branches names_variable;
    TEST = TwoOperands 7 branches;
    OR = TwoOperands 8 stores;
    AND = TwoOperands 9 stores;
    STORE = TwoOperands 13 names_variable;
    LOADW = TwoOperands 15 stores;
    LOADB = TwoOperands 16 stores;
    ADD = TwoOperands 20 stores;
    SUB = TwoOperands 21 stores;
    MUL = TwoOperands 22 stores;
    DIV = TwoOperands 23 stores;
    MOD = TwoOperands 24 stores;
    CALL_2S = TwoOperands 25 stores;
    CALL_2N = TwoOperands 26;
    SET_COLOUR = TwoOperands 27;
    THROW = TwoOperands 28;
    JZ = OneOperand 0 branches;
    INC = OneOperand 5 names_variable;
    DEC = OneOperand 6 names_variable;
    CALL_1S = OneOperand 8 stores;
    RET = OneOperand 11;
    JUMP = OneOperand 12;
    CALL_1N = OneOperand 15;
    RTRUE = NoOperand 0;
    RFALSE = NoOperand 1;
    PRINT = NoOperand 2;
    RET_POPPED = NoOperand 8;
    CATCH = NoOperand 9 stores;
    QUIT = NoOperand 10;
    NEW_LINE = NoOperand 11;
    CALL_VS = Variable 0 stores;
    STOREW = Variable 1;
    STOREB = Variable 2;
    AREAD = Variable 4 stores;
    PRINT_CHAR = Variable 5;
    PRINT_NUM = Variable 6;
    RANDOM = Variable 7 stores;
    ERASE_WINDOW = Variable 13;
    SET_TEXT_STYLE = Variable 17;
    OUTPUT_STREAM = Variable 19;
    SOUND_EFFECT = Variable 21;
    READ_CHAR = Variable 22 stores;
    SCAN_TABLE = Variable 23 stores branches;
    CALL_VN = Variable 25;
    TOKENISE = Variable 27;
    COPY_TABLE = Variable 29;
    SAVE = Extended 0 stores;
    RESTORE = Extended 1 stores;
    LOG_SHIFT = Extended 2 stores;
    SET_FONT = Extended 4 stores;
    SAVE_UNDO = Extended 9 stores;
    RESTORE_UNDO = Extended 10 stores;
    PRINT_UNICODE = Extended 11;
    CHECK_UNICODE = Extended 12 stores;
}
