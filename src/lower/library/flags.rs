//! Random numbers, and arithmetic on flags, which are the game's one-byte variables.

use super::{Library, Procedure, Routine, procedure};
use crate::lower::build::*;
use crate::lower::{Cell, Global, Local, Statement};

impl Library<'_> {
    pub(super) fn roll(self) -> Procedure {
        let purpose = "A number from 1 to 100, by the original's generator.";
        procedure(purpose, ["product"], |[product]| {
            code![
                when([not_equal(Global::FixedRoll, 0)], [give(Global::FixedRoll)]),
                set(Global::Rolled, true),
                repeat_while(
                    [less(product, 256)],
                    [
                        add(product, Global::Seed, 1),
                        bit_and(product, product, 255),
                        multiply(product, product, 101),
                        bit_and(Global::Seed, product, 255),
                    ]
                ),
                divide(product, product, 256),
                give(product),
            ]
        })
    }

    pub(super) fn chance(self) -> Procedure {
        let purpose = "CHANCE: whether a roll is at most the percentage.";
        procedure(purpose, ["percent", "roll"], |[percent, roll]| {
            code![
                fetch(roll, Routine::Roll),
                when([at_most(roll, percent)], [give(true)]),
                give(false)
            ]
        })
    }

    pub(super) fn plus(self) -> Procedure {
        let purpose = "PLUS: adds to a flag, stopping at 255.";
        procedure(purpose, ["number", "amount"], |[number, amount]| {
            let carry = when([less(Cell::FlagAt(number), 255)], [increment(Cell::FlagAt(number))]);
            code![
                add(amount, Cell::FlagAt(number), amount),
                when(
                    [greater(amount, 255)],
                    code![self.overflow(number, amount, carry), set(amount, 255)]
                ),
                set(Cell::FlagAt(number), amount),
            ]
        })
    }

    pub(super) fn minus(self) -> Procedure {
        let purpose = "MINUS: takes from a flag, stopping at 0.";
        procedure(purpose, ["number", "amount"], |[number, amount]| {
            let borrow = count_down(Cell::FlagAt(number));
            code![
                subtract(amount, Cell::FlagAt(number), amount),
                when(
                    [less(amount, 0)],
                    code![self.overflow(number, amount, borrow), set(amount, 0)]
                ),
                set(Cell::FlagAt(number), amount),
            ]
        })
    }

    /// On the BBC the higher flags are the low bytes of 16-bit numbers. Such a flag wraps round,
    /// and `carry` then changes the flag after it.
    fn overflow(self, number: Local, result: Local, carry: Statement) -> Option<Statement> {
        self.0.flags.first_wide.map(|first| {
            when(
                [at_least(number, first.0)],
                [set(Cell::FlagAt(number), result), increment(number), carry, give(0)],
            )
        })
    }
}
