//! The turn cycle.

use super::{Library, NO_LOCALS, Procedure, Routine, procedure};
use crate::ir::{
    Lighting, ObjectId, Operand, Phrase, PictureRules, Position, RuleTable, Tick, WordId,
};
use crate::lower::build::*;
use crate::lower::{
    Bank, Cell, Drawing, Fact, Global, Host, Kind, Local, Notice, Outcome, Question, Statement,
    Test,
};

/// Loops are looked for only after this many descriptions, so that ordinary turns cost nothing.
const FIRST_MARK: i32 = 4;
/// A loop that rolls may end by luck, until the generator has been through its whole cycle.
const GENERATOR_CYCLE: i32 = 253;
/// No game describes this often without asking for a line, unless it never will.
const MOST_PASSES: i32 = 4096;

impl Library<'_> {
    pub(super) fn play(self) -> Procedure {
        let purpose = "Goes round the turn cycle for ever, starting at one of its steps.";
        procedure(purpose, ["next"], |[next]| {
            let step = |outcome, then: Vec<Statement>| when([equal(next, outcome)], then);
            let table_ended = less(next, Outcome::Describe);
            code![repeat_while(
                [],
                [
                    step(
                        Outcome::NewGame,
                        code![run(Routine::NewGame), set(next, Outcome::Describe)]
                    ),
                    step(Outcome::Describe, code![fetch(next, Routine::Describe)]),
                    step(
                        Outcome::Resume,
                        code![
                            run(Routine::ClearScreen),
                            run(Routine::Look),
                            set(next, Outcome::Prompt)
                        ]
                    ),
                    step(
                        Outcome::Done,
                        code![
                            fetch(next, RuleTable::Process),
                            when(
                                [table_ended],
                                [run(Routine::CountDown), set(next, Outcome::Prompt)]
                            ),
                        ]
                    ),
                    step(Outcome::Prompt, code![run(Routine::Prompt), set(next, Outcome::Listen)]),
                    step(Outcome::Listen, code![fetch(next, Routine::Command)]),
                ]
            )]
        })
    }

    pub(super) fn new_game(self) -> Procedure {
        let (state, flags) = (&self.0.state, &self.0.flags);
        procedure("Sets everything as it is at the start.", ["n", "place"], |[n, place]| {
            code![
                fetch(Global::Seed, Host::Seed),
                each(n, state.flag_count, [set(Cell::FlagAt(n), 0)]),
                [ROOM, VERB, NOUN].map(|register| set(register, 0)).to_vec(),
                flags.dark_when_zero.then(|| set(flags.darkness, 255)),
                set(n, 0),
                each(
                    n,
                    Fact::ObjectCount,
                    [
                        fetch(place, Host::StartPlace.with(n)),
                        set(Cell::PlaceAt(n), place),
                        when(self.is_counted(place), [increment(flags.carried_count)]),
                    ]
                ),
                self.0.objects.places.list_end.map(|end| set(Cell::PlaceAt(n), end)),
                state.carry_limit.map(|slot| set(slot, Fact::CarryLimit)),
                state.font.map(|slot| set(slot, 0)),
                set(Global::Heading, Phrase::ObjectsHere as u8),
                set(Global::TapeFlag, Position::USUAL_TAPE_FLAG),
                self.0
                    .pictures
                    .map(|_| code![set(Global::PicturesOff, false), run(Host::ForgetPictures)]),
                run(Host::Ink.with(Fact::FirstInk)),
                run(Host::Paper.with(Fact::FirstPaper)),
                run(Host::Border.with(Fact::FirstBorder)),
            ]
        })
    }

    pub(super) fn describe(self) -> Procedure {
        let purpose = "Describes the room as a step of the cycle, and says which step is next.";
        procedure(purpose, [("drawing", Kind::Drawing), ("bit", Kind::Number)], |[drawing, bit]| {
            code![
                increment(Global::Passes),
                when(
                    [at_least(Global::Passes, FIRST_MARK), holds(Routine::IsStuck)],
                    [notify(Notice::Stuck), give(Outcome::Listen),]
                ),
                (self.0.turn.missing_room_restarts)
                    .then(|| when([at_least(ROOM, Fact::RoomCount)], [give(Outcome::NewGame)])),
                self.timers(Tick::Description),
                self.0.flags.described.map(|flag| set(flag, 255)),
                run(Routine::ClearScreen),
                self.0
                    .pictures
                    .map(|rules| when([holds(Routine::CanSee)], picture(rules, drawing, bit))),
                run(Routine::Look),
                give(Outcome::Done),
            ]
        })
    }

    /// The state is marked at passes 4, 8, 16 and so on, so a loop of any length meets a mark.
    pub(super) fn is_stuck(self) -> Procedure {
        let purpose = "Whether the game is describing for ever without asking for a line.";
        procedure(purpose, ["bits"], |[bits]| {
            code![
                when(
                    [
                        greater(Global::Passes, FIRST_MARK),
                        holds(Host::Matches.with(Bank::Mark as u8))
                    ],
                    [
                        when([equal(Global::Rolled, false)], [give(true)]),
                        when([greater(Global::Repeats, GENERATOR_CYCLE)], [give(true)]),
                        increment(Global::Repeats),
                    ]
                ),
                subtract(bits, Global::Passes, 1),
                bit_and(bits, bits, Global::Passes),
                when(
                    [equal(bits, 0)],
                    [run(Host::Store.with(Bank::Mark as u8)), set(Global::Rolled, false)]
                ),
                when([greater(Global::Passes, MOST_PASSES)], [give(true)]),
                give(false),
            ]
        })
    }

    pub(super) fn look(self) -> Procedure {
        let purpose = "Prints the room and the objects in it, and changes nothing.";
        procedure(purpose, ["item", "end"], |[item, end]| {
            let find_next = || fetch(item, Host::FindPlace.with(ROOM).with(item).with(end));
            code![
                when([fails(Routine::CanSee)], code![self.say(Phrase::Dark), give(0)]),
                when(
                    [at_least(ROOM, Fact::RoomCount)],
                    [run(Routine::Missing.with(Notice::NoRoom).with(ROOM)), give(0),]
                ),
                run(Host::ShowRoom.with(ROOM)),
                run(Host::NewLine),
                fetch(end, Routine::ListEnd),
                find_next(),
                when([less(item, end)], self.objects_heading()),
                repeat_while(
                    [less(item, end)],
                    [
                        run(Host::ShowObject.with(item)),
                        run(Host::NewLine),
                        increment(item),
                        find_next(),
                    ]
                ),
            ]
        })
    }

    pub(super) fn can_see(self) -> Procedure {
        procedure("Whether it is light, or the light is present.", NO_LOCALS, |[]| {
            code![when(self.lighting(Lighting::Unlit), [give(false)]), give(true)]
        })
    }

    pub(super) fn count_down(self) -> Procedure {
        procedure("Counts the timers down and the turns up.", NO_LOCALS, |[]| {
            code![
                self.timers(Tick::Turn),
                self.0.flags.turns.map(|low| code![
                    increment(low),
                    when([equal(low, 0)], [increment(low.next())])
                ]),
            ]
        })
    }

    pub(super) fn prompt(self) -> Procedure {
        let prompts = self.0.turn.prompts;
        procedure("Prints one of the prompts, by chance.", ["roll"], |[roll]| {
            let choose = |&(highest, phrase): &(u8, Phrase)| {
                when([at_most(roll, highest)], code![self.say(phrase), give(0)])
            };
            code![
                prompts
                    .first()
                    .map(|_| when([equal(Global::FixedRoll, 0)], [fetch(roll, Routine::Roll)])),
                prompts.iter().map(choose).collect::<Vec<_>>(),
            ]
        })
    }

    pub(super) fn command(self) -> Procedure {
        let turn = &self.0.turn;
        let purpose = "Reads a command and obeys it, and says which step is next.";
        procedure(purpose, ["outcome"], |[outcome]| {
            let try_exits = || when([holds(Routine::TakeExit)], [give(Outcome::Describe)]);
            let answer = |phrase| code![self.say(phrase), give(Outcome::Done)];
            code![
                run(Routine::Ask.with(Question::Command as u8)),
                fetch(VERB, Routine::KnownWord),
                when([equal(VERB, WordId::ANY)], answer(Phrase::NotUnderstood)),
                fetch(NOUN, Routine::KnownWord),
                self.0
                    .flags
                    .extra_words
                    .map(|flags| flags.map(|flag| fetch(flag, Routine::KnownWord)).to_vec()),
                turn.exits_first.then(try_exits),
                set(Global::Handled, false),
                fetch(outcome, RuleTable::Response),
                when(
                    [not_equal(outcome, Outcome::On), not_equal(outcome, Outcome::Abandon)],
                    [give(outcome)]
                ),
                when([not_equal(Global::Handled, false)], [give(Outcome::Done)]),
                (!turn.exits_first).then(try_exits),
                when([less(VERB, turn.first_non_direction)], answer(Phrase::NoExit)),
                answer(Phrase::Cannot),
            ]
        })
    }

    pub(super) fn take_exit(self) -> Procedure {
        let purpose = "Takes the room's exit for the first word, if it has one.";
        procedure(purpose, ["destination"], |[destination]| {
            code![
                fetch(destination, Host::ExitTo.with(ROOM).with(VERB)),
                when([less(destination, 0)], [give(false)]),
                set(ROOM, destination),
                give(true),
            ]
        })
    }

    pub(super) fn fault(self) -> Procedure {
        procedure("Starts a new game, as the original does at a ROM error.", NO_LOCALS, |[]| {
            code![
                run(Host::NewLine),
                notify(Notice::BadCode),
                run(Host::Jump.with(Outcome::NewGame))
            ]
        })
    }

    fn timers(self, tick: Tick) -> Vec<Statement> {
        let timers = self.0.flags.timers.iter().filter(|timer| timer.tick == tick);
        timers
            .map(|timer| {
                let running = [not_equal(timer.flag, 0)].into_iter();
                when(running.chain(self.lighting(timer.when)), [decrement(timer.flag)])
            })
            .collect()
    }

    fn lighting(self, lighting: Lighting) -> Vec<Test> {
        let flag = self.0.flags.darkness;
        let dark = if self.0.flags.dark_when_zero { equal(flag, 0) } else { not_equal(flag, 0) };
        match lighting {
            Lighting::Any => Vec::new(),
            Lighting::Dark => vec![dark],
            Lighting::Unlit => {
                vec![dark, fails(Routine::Present.with(Operand::Object(ObjectId::LIGHT)))]
            }
        }
    }
}

fn picture(rules: PictureRules, drawing: Local, bit: Local) -> Vec<Statement> {
    let when_bit = |mask: u8, then: Drawing| {
        code![
            bit_and(bit, rules.control, mask),
            when([not_equal(bit, 0)], [set(drawing, then as u8)])
        ]
    };
    code![
        set(drawing, Drawing::IfUnseen as u8),
        when_bit(0x80, Drawing::Always),
        rules
            .has_override_bits
            .then(|| code![when_bit(0x40, Drawing::Always), when_bit(0x20, Drawing::Never)]),
        when([not_equal(Global::PicturesOff, false)], [set(drawing, Drawing::Never as u8)]),
        run(Host::Picture.with(ROOM).with(drawing)),
        bit_and(rules.control, rules.control, 0x7F),
    ]
}
