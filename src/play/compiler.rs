//! Compiles a game's lowered program and library to bytecode.

use std::collections::HashMap;
use std::rc::Rc;

use super::bytecode::{Address, Bytecode, Instruction, Note, Target};
use super::optimiser::{make_jump_tables, only_shows};
use crate::ir::{Game, RuleKey, RuleTable, Slot, Step};
use crate::lower::{
    Call, Callee, Cell, Comparison, Entry, Library, Local, Procedure, Program, Register, Resolved,
    Routine, Stage, Statement, Storage, Test, Value,
};

/// What the code tells of what it does, beside the rules that fire.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// Its output, and each condition that fails.
    Full,
    Output,
    Nothing,
}

pub(super) fn compile(game: &Game, detail: Detail) -> Bytecode {
    let library = Library(&game.interpreter);
    let mut compiler = Compiler {
        game,
        detail,
        procedures: Routine::ALL.iter().map(|routine| library.procedure(*routine)).collect(),
        code: Bytecode::default(),
        labels: vec![0; Routine::ALL.len() + RuleTable::BOTH.len()],
        constants: HashMap::new(),
    };
    for routine in Routine::ALL {
        let procedures = Rc::clone(&compiler.procedures);
        compiler.place(*routine as Target);
        compiler.block(&procedures[*routine as usize].body, Scope::of(*routine));
        compiler.give(Value::Number(0), Scope::TABLE);
    }
    let program = Program::new(game);
    compiler.place(table_label(RuleTable::Response));
    program.response.iter().for_each(|stage| compiler.stage(stage));
    compiler.give(Value::Number(0), Scope::TABLE);
    compiler.place(table_label(RuleTable::Process));
    compiler.entries(RuleTable::Process, &program.process);
    compiler.give(Value::Number(0), Scope::TABLE);
    let mut code = compiler.link();
    if detail != Detail::Full {
        make_jump_tables(&mut code);
    }
    code
}

/// The first labels are the routines', and the tables' follow.
fn table_label(table: RuleTable) -> Target {
    (Routine::ALL.len() + table as usize) as Target
}

/// What the statements being compiled belong to.
#[derive(Clone, Copy)]
struct Scope {
    routine: Routine,
    /// The parameters of an inlined routine that are known to be constant.
    known: [Option<i16>; Procedure::MOST_LOCALS],
    /// Where an inlined routine goes when it returns false, and when it returns true.
    exits: Option<[Target; 2]>,
}

impl Scope {
    /// Tables have no locals, so any routine will do.
    const TABLE: Self = Self::of(Routine::Play);

    const fn of(routine: Routine) -> Self {
        Self { routine, known: [None; Procedure::MOST_LOCALS], exits: None }
    }
}

/// Where a value is kept.
enum Location {
    Cell(Address),
    Indexed(Slot, Address),
}

struct Compiler<'a> {
    game: &'a Game,
    detail: Detail,
    procedures: Rc<[Procedure]>,
    code: Bytecode,
    /// The instruction at which each label stands.
    labels: Vec<Target>,
    constants: HashMap<i16, Address>,
}

impl Compiler<'_> {
    fn stage(&mut self, stage: &Stage) {
        match stage {
            Stage::Always(entries) => self.entries(RuleTable::Response, entries),
            Stage::ByVerb(verbs) => {
                let (end, switch) = (self.label(), self.code.switches.len());
                let verb = Address(self.game.interpreter.state.verb.0);
                self.code.switches.push([end; 256]);
                self.emit(Instruction::Switch(verb, switch as u32));
                for (verb, entries) in verbs {
                    self.code.switches[switch][usize::from(verb.0)] = self.label_here();
                    self.entries(RuleTable::Response, entries);
                    self.emit(Instruction::Jump(end));
                }
                self.place(end);
            }
        }
    }

    fn entries(&mut self, table: RuleTable, entries: &[Entry]) {
        for entry in entries {
            let (rule, end) = ((table, entry.id), self.label());
            let steps = self.game.table(table)[entry.id].steps.iter().enumerate();
            let mut conditions =
                steps.filter_map(|(index, step)| matches!(step, Step::If(_)).then_some(index));
            let mut has_fired = false;
            // A rule is some tests round some actions, of which the last may be such a rule again.
            let code = entry.code();
            let mut rest = &code[..];
            while let [first, after @ ..] = rest {
                rest = after;
                let Statement::If { all, then } = first else {
                    self.note_firing(rule, &mut has_fired);
                    self.block(std::slice::from_ref(first), Scope::TABLE);
                    continue;
                };
                for test in all {
                    let noun = Value::Read(Cell::Register(Register::Noun));
                    if matches!(test, Test::Compare(left, ..) if *left == noun) {
                        self.require(*test, end, Scope::TABLE);
                        continue;
                    }
                    let step = conditions.next().unwrap_or(0);
                    let earlier = &self.game.table(table)[entry.id].steps[..step];
                    if earlier.iter().any(|step| matches!(step, Step::Do(_))) {
                        self.note_firing(rule, &mut has_fired);
                    }
                    self.condition(*test, rule, step, end);
                }
                rest = then;
            }
            self.note_firing(rule, &mut has_fired);
            self.place(end);
        }
    }

    fn note_firing(&mut self, rule: RuleKey, has_fired: &mut bool) {
        if !std::mem::replace(has_fired, true) {
            self.emit(Instruction::Note(Note::Fired(rule)));
        }
    }

    fn condition(&mut self, test: Test, rule: RuleKey, step: usize, otherwise: Target) {
        if let Test::Holds(call) = test
            && call.callee == Callee::Routine(Routine::Chance)
            && let Some(percent) = self.known(call.arguments()[0], Scope::TABLE)
        {
            self.emit(Instruction::Note(Note::Chance(rule, percent as u8)));
        }
        if self.detail != Detail::Full {
            return self.require(test, otherwise, Scope::TABLE);
        }
        let (failed, held) = (self.label(), self.label());
        self.require(test, failed, Scope::TABLE);
        self.emit(Instruction::Jump(held));
        self.place(failed);
        self.emit(Instruction::Note(Note::Failed(rule, step as u16)));
        self.emit(Instruction::Jump(otherwise));
        self.place(held);
    }

    fn block(&mut self, statements: &[Statement], scope: Scope) {
        for statement in statements {
            match *statement {
                Statement::Set(cell, value) => {
                    let from = self.operand(value, 0, scope);
                    self.assign(cell, from, scope);
                }
                Statement::Compute(cell, left, operation, right) => {
                    let (left, right) =
                        (self.operand(left, 0, scope), self.operand(right, 1, scope));
                    if let Location::Cell(to) = self.locate(cell, scope) {
                        self.emit(Instruction::Compute(to, left, operation, right));
                    } else {
                        let scratch = Address::scratch(0);
                        self.emit(Instruction::Compute(scratch, left, operation, right));
                        self.assign(cell, scratch, scope);
                    }
                }
                Statement::Run(call)
                    if self.detail == Detail::Nothing && only_shows(call, &self.procedures) => {}
                Statement::Run(call) => self.call(call, scope),
                Statement::Fetch(cell, call) => {
                    self.call(call, scope);
                    self.assign(cell, Address::RESULT, scope);
                }
                Statement::Try(call) => {
                    let end = self.label();
                    self.call(call, scope);
                    self.require_result(Comparison::NotEqual, end);
                    self.emit(match scope.exits {
                        Some([_, if_true]) => Instruction::Jump(if_true),
                        None => Instruction::Return(Address::RESULT),
                    });
                    self.place(end);
                }
                Statement::If { ref all, ref then } => self.when(all, then, None, scope),
                Statement::While { ref all, ref body } => {
                    let top = self.label_here();
                    self.when(all, body, Some(top), scope);
                }
                Statement::Return(value) => self.give(value, scope),
            }
        }
    }

    fn when(&mut self, all: &[Test], body: &[Statement], top: Option<Target>, scope: Scope) {
        let end = self.label();
        all.iter().for_each(|test| self.require(*test, end, scope));
        self.block(body, scope);
        self.code.instructions.extend(top.map(Instruction::Jump));
        self.place(end);
    }

    fn give(&mut self, value: Value, scope: Scope) {
        match (scope.exits, self.known(value, scope)) {
            (Some(exits), Some(n)) => self.emit(Instruction::Jump(exits[usize::from(n != 0)])),
            (Some([if_false, if_true]), None) => {
                let is_true = Test::Compare(value, Comparison::NotEqual, Value::Number(0));
                self.require(is_true, if_false, scope);
                self.emit(Instruction::Jump(if_true));
            }
            (None, _) => {
                let from = self.operand(value, 0, scope);
                self.emit(Instruction::Return(from));
            }
        }
    }

    /// Goes on if a test holds, and jumps if not.
    fn require(&mut self, test: Test, otherwise: Target, scope: Scope) {
        match test {
            Test::Compare(left, comparison, right) => {
                let (left, right) = (self.operand(left, 0, scope), self.operand(right, 1, scope));
                self.branch_unless(left, comparison, right, otherwise);
            }
            Test::Holds(call) | Test::Fails(call) => {
                let wants_true = matches!(test, Test::Holds(_));
                if let Callee::Routine(routine) = call.callee {
                    let on = self.label();
                    let exits = if wants_true { [otherwise, on] } else { [on, otherwise] };
                    self.inline(routine, call.arguments(), exits, scope);
                    return self.place(on);
                }
                self.call(call, scope);
                let comparison = if wants_true { Comparison::NotEqual } else { Comparison::Equal };
                self.require_result(comparison, otherwise);
            }
        }
    }

    /// Goes on if the last call's result compares so with zero.
    fn require_result(&mut self, comparison: Comparison, otherwise: Target) {
        let zero = self.constant(0);
        self.branch_unless(Address::RESULT, comparison, zero, otherwise);
    }

    fn branch_unless(&mut self, left: Address, holds: Comparison, right: Address, target: Target) {
        let orderings = match holds {
            Comparison::Equal => 0b101,
            Comparison::NotEqual => 0b010,
            Comparison::Less => 0b110,
            Comparison::AtMost => 0b100,
            Comparison::Greater => 0b011,
            Comparison::AtLeast => 0b001,
        };
        self.emit(Instruction::Branch { left, orderings, right, target });
    }

    /// Most of a turn goes on tests such as PRESENT, so a routine that is a test is copied in place.
    fn inline(&mut self, routine: Routine, arguments: &[Value], exits: [Target; 2], outer: Scope) {
        let procedures = Rc::clone(&self.procedures);
        let Procedure { locals, body, .. } = &procedures[routine as usize];
        let mut inner = Scope { exits: Some(exits), ..Scope::of(routine) };
        for index in 0..locals.len() {
            let local = Cell::Local(Local(index as u8));
            let value = arguments.get(index).copied().unwrap_or(Value::Number(0));
            let is_set_at_once = matches!(body.first(), Some(&Statement::Set(cell, from))
                if cell == local && index >= arguments.len() && from != Value::Read(local));
            inner.known[index] = self.known(value, outer).filter(|_| !assigns(body, local));
            if inner.known[index].is_none() && !is_set_at_once {
                let from = self.operand(value, 0, outer);
                self.assign(local, from, inner);
            }
        }
        self.block(body, inner);
        self.emit(Instruction::Jump(exits[0]));
    }

    fn call(&mut self, call: Call, scope: Scope) {
        let values: [Address; Procedure::MOST_LOCALS] = std::array::from_fn(|index| {
            let value = call.arguments().get(index).copied().unwrap_or(Value::Number(0));
            self.operand(value, index, scope)
        });
        match call.callee {
            Callee::Host(host) => {
                self.emit(Instruction::Host(host, std::array::from_fn(|index| values[index])));
            }
            Callee::Table(table) => self.emit(Instruction::CallTable(table_label(table))),
            Callee::Routine(routine) => {
                use Routine::{Describe, End, NewGame, RamLoad};
                if matches!(routine, NewGame | Describe | End | RamLoad) {
                    self.emit(Instruction::Note(Note::Entering(routine)));
                }
                let locals = Address::local(routine, Local(0));
                self.emit(Instruction::Call { locals, values, target: routine as Target });
            }
        }
    }

    fn assign(&mut self, cell: Cell, from: Address, scope: Scope) {
        self.emit(match self.locate(cell, scope) {
            Location::Cell(to) => Instruction::Set(to, from),
            Location::Indexed(base, index) => Instruction::Store { base, index, from },
        });
    }

    /// The cell that holds a value. `position` tells apart the operands of one statement.
    fn operand(&mut self, value: Value, position: usize, scope: Scope) -> Address {
        let (None, Value::Read(cell)) = (self.known(value, scope), value) else {
            return self.constant(self.known(value, scope).unwrap_or(0));
        };
        match self.locate(cell, scope) {
            Location::Cell(address) => address,
            Location::Indexed(base, index) => {
                self.emit(Instruction::Load { to: Address::scratch(position), base, index });
                Address::scratch(position)
            }
        }
    }

    fn known(&self, value: Value, scope: Scope) -> Option<i16> {
        match value.resolve(&self.game.interpreter) {
            Resolved::Constant(number) => Some(number),
            Resolved::Fact(fact) => Some(fact.of(self.game)),
            Resolved::Stored(Storage::Local(local)) => scope.known[usize::from(local.0)],
            Resolved::Stored(_) => None,
        }
    }

    fn locate(&self, cell: Cell, scope: Scope) -> Location {
        match cell.storage(&self.game.interpreter) {
            Storage::Local(local) => Location::Cell(Address::local(scope.routine, local)),
            Storage::Global(global) => Location::Cell(Address::global(global)),
            Storage::State(slot) => Location::Cell(Address(slot.0)),
            Storage::Indexed(base, local) => match scope.known[usize::from(local.0)] {
                Some(index) => Location::Cell(Address(base.0.wrapping_add_signed(index))),
                None => Location::Indexed(base, Address::local(scope.routine, local)),
            },
        }
    }

    fn constant(&mut self, number: i16) -> Address {
        *self.constants.entry(number).or_insert_with(|| {
            self.code.constants.push(number);
            Address::CONSTANTS.plus(self.code.constants.len() - 1)
        })
    }

    fn emit(&mut self, instruction: Instruction) {
        self.code.instructions.push(instruction);
    }

    fn label(&mut self) -> Target {
        self.labels.push(0);
        self.labels.len() as Target - 1
    }

    fn label_here(&mut self) -> Target {
        let label = self.label();
        self.place(label);
        label
    }

    fn place(&mut self, label: Target) {
        self.labels[label as usize] = self.code.instructions.len() as Target;
    }

    /// Replaces labels by the instructions that they lead to, past any plain jumps.
    fn link(mut self) -> Bytecode {
        // Labels are mostly made in the order of the code, and jumps mostly go forward.
        for label in (0..self.labels.len()).rev() {
            if let Instruction::Jump(next) = self.code.instructions[self.labels[label] as usize] {
                self.labels[label] = self.labels[next as usize];
            }
        }
        let targets =
            self.code.instructions.iter_mut().filter_map(|instruction| match instruction {
                Instruction::Branch { target, .. }
                | Instruction::Jump(target)
                | Instruction::Call { target, .. }
                | Instruction::CallTable(target) => Some(target),
                _ => None,
            });
        for target in targets.chain(self.code.switches.iter_mut().flatten()) {
            *target = self.labels[*target as usize];
        }
        self.code.routines = self.labels[..Routine::ALL.len()].to_vec();
        self.code
    }
}

fn assigns(statements: &[Statement], local: Cell) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::Set(cell, _) | Statement::Compute(cell, ..) | Statement::Fetch(cell, _) => {
            *cell == local
        }
        Statement::If { then: body, .. } | Statement::While { body, .. } => assigns(body, local),
        Statement::Run(_) | Statement::Try(_) | Statement::Return(_) => false,
    })
}
