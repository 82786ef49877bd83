//! The two changes that make silent play several times as fast: output is left out, and a run of
//! tests of one byte becomes one jump.

use super::bytecode::{Address, Bytecode, Instruction, Target};
use crate::ir::StateLayout;
use crate::lower::{Call, Callee, Cell, Host, Notice, Procedure, Statement, Test, Value};

/// Whether a call has no effect but what it shows. `procedures` are the library's, in order.
pub(super) fn only_shows(call: Call, procedures: &[Procedure]) -> bool {
    use Host::*;
    match call.callee {
        Callee::Table(_) => false,
        Callee::Routine(routine) => all_only_show(&procedures[routine as usize].body, procedures),
        // Silent play tells an endless loop by this notice.
        Callee::Host(Notify) => call.arguments() != [Value::Notice(Notice::Stuck)],
        Callee::Host(host) => match host {
            ShowRoom | ShowObject | ShowMessage | ShowSystemMessage | ShowWornSuffix
            | ShowNumber | NewLine | Notify | ClearScreen | WaitForKey | Wait | Beep | Ink
            | Paper | Border | Picture | ForgetPictures | StartPlace | ObjectNamed | ExitTo
            | FindPlace => true,
            ReadLine | FirstLetter | NextWord | Seed | Store | Recall | Matches | WritePosition
            | ReadPosition | Jump | Exit => false,
        },
    }
}

fn all_only_show(statements: &[Statement], procedures: &[Procedure]) -> bool {
    let is_local = |cell: &Cell| matches!(cell, Cell::Local(_));
    let test_only_shows = |test: &Test| match test {
        Test::Compare(..) => true,
        Test::Holds(call) | Test::Fails(call) => only_shows(*call, procedures),
    };
    statements.iter().all(|statement| match statement {
        Statement::Set(cell, _) | Statement::Compute(cell, ..) => is_local(cell),
        Statement::Run(call) | Statement::Try(call) => only_shows(*call, procedures),
        Statement::Fetch(cell, call) => is_local(cell) && only_shows(*call, procedures),
        Statement::If { all, then: body } | Statement::While { all, body } => {
            all.iter().all(test_only_shows) && all_only_show(body, procedures)
        }
        Statement::Return(_) => true,
    })
}

/// Turns a comparison of a cell with a constant into a jump table, if it leads to another comparison
/// of the same cell, which the table then jumps over. Most rules start by testing the player's
/// room, so this skips most of them.
pub(super) fn make_jump_tables(code: &mut Bytecode) {
    for at in (0..code.instructions.len()).rev() {
        let Instruction::Branch { left, target, .. } = code.instructions[at] else { continue };
        let compares = |at: Target| successor(code, at, left, 0).is_some();
        let is_run = || compares(at as Target) && (compares(target) || compares(at as Target + 1));
        // Only the state's cells are sure to hold a byte.
        if usize::from(left.0) >= StateLayout::BYTES || !is_run() {
            continue;
        }
        let mut table = [at as Target; 256];
        for (value, entry) in (0..=u8::MAX).zip(&mut table) {
            // Only forward jumps are followed, so that this ends.
            while let Some(next) = successor(code, *entry, left, value).filter(|next| next > entry)
            {
                *entry = next;
            }
        }
        if !table.contains(&(at as Target)) {
            code.instructions[at] = Instruction::Switch(left, code.switches.len() as u32);
            code.switches.push(table);
        }
    }
}

/// Where an instruction leads, if that depends on nothing but one cell, which holds `value`.
fn successor(code: &Bytecode, at: Target, cell: Address, value: u8) -> Option<Target> {
    match code.instructions[at as usize] {
        Instruction::Switch(byte, switch) if byte == cell => {
            Some(code.switches[switch as usize][usize::from(value)])
        }
        Instruction::Branch { left, orderings, right, target } if left == cell => {
            let constant = code.constants[usize::from(right.0.checked_sub(Address::CONSTANTS.0)?)];
            let jumps = Instruction::jumps(value.into(), orderings, constant);
            Some(if jumps { target } else { at + 1 })
        }
        _ => None,
    }
}
