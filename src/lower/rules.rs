//! Lowers a game's two tables of rules: Response, which runs after each command, and Process,
//! which runs before each prompt.

use super::build::*;
use super::facts::colour_code;
use super::{Call, Cell, Global, Host, Library, Notice, Outcome, Routine, Statement, Test, Value};
use crate::ir::{
    Action, Condition, FlagId, Game, ObjectId, Operand, Phrase, Place, Rule, RuleId, RuleTable,
    Step, TextId, TurnRules, WordId,
};

/// A game's tables. Each runs its entries in order until one returns, and otherwise returns
/// [`Outcome::On`].
pub(crate) struct Program<'a> {
    pub(crate) response: Vec<Stage<'a>>,
    pub(crate) process: Vec<Entry<'a>>,
}

/// A stretch of the Response table. Most games have two: one by verb, and the wildcards.
pub(crate) enum Stage<'a> {
    /// Only the entries for the first word run. A rule that can change that word ends its stage,
    /// so that later rules see the change.
    ByVerb(Vec<(WordId, Vec<Entry<'a>>)>),
    Always(Vec<Entry<'a>>),
}

pub(crate) struct Entry<'a> {
    pub(crate) id: RuleId,
    rule: &'a Rule,
    lowering: Lowering<'a>,
}

impl Entry<'_> {
    /// The rule, with the test of its second word but not of its first.
    pub(crate) fn code(&self) -> Vec<Statement> {
        self.lowering.rule(self.rule)
    }
}

impl<'a> Program<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        let sound = |table| game.table(table).iter().filter(|(_, rule)| !rule.damaged);
        let entry = |table, id, rule| Entry { id, rule, lowering: Lowering { game, table } };

        let (mut response, mut is_open) = (Vec::new(), false);
        for (id, rule) in sound(RuleTable::Response) {
            let entry = entry(RuleTable::Response, id, rule);
            match (response.last_mut(), rule.verb) {
                (Some(Stage::Always(entries)), WordId::ANY) => entries.push(entry),
                (_, WordId::ANY) => response.push(Stage::Always(vec![entry])),
                (Some(Stage::ByVerb(verbs)), verb) if is_open => {
                    match verbs.iter_mut().rfind(|(listed, _)| *listed == verb) {
                        Some((_, entries)) => entries.push(entry),
                        None => verbs.push((verb, vec![entry])),
                    }
                }
                (_, verb) => response.push(Stage::ByVerb(vec![(verb, vec![entry])])),
            }
            is_open = !rule.steps.iter().any(|step| changes_verb(*step, game));
        }
        let process =
            sound(RuleTable::Process).map(|(id, rule)| entry(RuleTable::Process, id, rule));
        Self { response, process: process.collect() }
    }
}

fn changes_verb(step: Step, game: &Game) -> bool {
    let state = &game.interpreter.state;
    matches!(step, Step::Do(_))
        && step
            .operands()
            .any(|o| matches!(o, Operand::Flag(flag) if state.flag(flag) == state.verb))
}

#[derive(Clone, Copy)]
struct Lowering<'a> {
    game: &'a Game,
    table: RuleTable,
}

impl Lowering<'_> {
    fn rule(self, rule: &Rule) -> Vec<Statement> {
        let checks_noun =
            self.table == RuleTable::Response && ![rule.verb, rule.noun].contains(&WordId::ANY);
        self.steps(
            checks_noun.then(|| equal(NOUN, rule.noun)),
            &rule.steps,
            self.table == RuleTable::Response,
        )
    }

    /// Lowers some conditions, the actions after them, and whatever follows those.
    fn steps(
        self,
        first_test: Option<Test>,
        steps: &[Step],
        marks_handled: bool,
    ) -> Vec<Statement> {
        let conditions = steps.iter().map_while(|step| match step {
            Step::If(condition) => Some(test(*condition, &self.game.interpreter.turn)),
            Step::Do(_) => None,
        });
        let mut all = Vec::with_capacity(4);
        all.extend(first_test.into_iter().chain(conditions));
        let mut rest = &steps[all.len() - usize::from(first_test.is_some())..];

        let mut then = Vec::with_capacity(rest.len() + 1);
        let mut after_first_action = None;
        while let [Step::Do(action), after @ ..] = rest {
            self.action(*action, &mut then);
            after_first_action.get_or_insert(then.len());
            rest = if matches!(then.last(), Some(Statement::Return(_))) { &[] } else { after };
        }
        if !rest.is_empty() {
            then.extend(self.steps(None, rest, false));
        }
        if let Some(index) =
            after_first_action.filter(|&index| marks_handled && self.needs_mark(&then, index))
        {
            then.insert(index, set(Global::Handled, true));
        }
        if all.is_empty() { then } else { vec![Statement::If { all, then }] }
    }

    /// Whether a rule must set `Global::Handled`. It need not if it returns an outcome other than
    /// `On` and `Abandon`, which says by itself that the command was answered.
    fn needs_mark(self, actions: &[Statement], after_first_action: usize) -> bool {
        let returns = matches!(actions.last(), Some(Statement::Return(_)));
        !returns
            || (!self.game.interpreter.turn.stopping_answers && after_first_action < actions.len())
    }

    fn action(self, action: Action, code: &mut Vec<Statement>) {
        let interpreter = &self.game.interpreter;
        let object = Operand::Object;
        let arithmetic = |routine: Routine, flag: FlagId, amount: Value| {
            run(routine.with(Operand::Flag(flag)).with(amount))
        };
        let place =
            |item: ObjectId, place: Value| run(Routine::Place.with(object(item)).with(place));
        let mut then = |statement: Option<Statement>, outcome: Outcome| {
            code.extend(statement);
            give(outcome)
        };
        let statement = match action {
            Action::Inventory if interpreter.turn.inventory_ends_table => {
                then(Some(run(Routine::Inventory)), Outcome::Done)
            }
            Action::Inventory => run(Routine::Inventory),
            Action::Describe => give(Outcome::Describe),
            Action::Quit => attempt(Routine::Quit),
            Action::End => then(Some(run(Routine::End)), Outcome::NewGame),
            Action::Done if interpreter.turn.stopping_answers => give(Outcome::Done),
            Action::Done => give(Outcome::Abandon),
            Action::Okay => then(Library(interpreter).say(Phrase::Okay), Outcome::Done),
            Action::AnyKey => run(Routine::AnyKey),
            Action::Save => {
                then(Some(run(Host::WritePosition.with(Global::TapeFlag))), Outcome::Describe)
            }
            Action::Load => then(Some(attempt(Routine::Load)), Outcome::Done),
            Action::RamSave => run(Routine::RamSave),
            Action::RamLoad => attempt(Routine::RamLoad),
            Action::Turns => run(Routine::Turns),
            Action::Score => run(Routine::Score),
            Action::ClearScreen => run(Routine::ClearScreen),
            Action::DropAll => run(Routine::DropAll),
            Action::AutoGet => attempt(Routine::AutoGet),
            Action::AutoDrop => attempt(Routine::AutoDrop),
            Action::AutoWear => attempt(Routine::AutoWear),
            Action::AutoRemove => attempt(Routine::AutoRemove),
            Action::Pause(ticks) if interpreter.pause.functions.is_empty() => {
                run(Routine::Wait.with(ticks))
            }
            Action::Pause(ticks) => attempt(Routine::Pause.with(ticks)),
            Action::Paper(number) => return code.extend(self.colour(Host::Paper, number)),
            Action::Ink(number) => return code.extend(self.colour(Host::Ink, number)),
            Action::Border(number) => {
                let hue = colour_code(&interpreter.screen, number).unwrap_or(number) % 8;
                run(Host::Border.with(hue))
            }
            Action::Goto(room) => set(ROOM, Operand::Room(room)),
            Action::Message(id) => {
                self.say(TextId::Message(id), id.0, Routine::Message.with(Operand::Message(id)))
            }
            Action::Fragment(id) => {
                self.say(TextId::Message(id), id.0, Host::ShowMessage.with(Operand::Message(id)))
            }
            Action::SystemMessage(id) => self.say(
                TextId::System(id),
                id.0,
                Routine::SystemMessage.with(Operand::SystemMessage(id)),
            ),
            Action::Print(flag) => run(Routine::Print.with(Operand::Flag(flag))),
            Action::Remove(item) => attempt(Routine::Remove.with(object(item))),
            Action::Get(item) => attempt(Routine::Get.with(object(item))),
            Action::Drop(item) => attempt(Routine::Drop.with(object(item))),
            Action::Wear(item) => attempt(Routine::Wear.with(object(item))),
            Action::Destroy(item) => place(item, Place::NotCreated.into()),
            Action::Create(item) => place(item, ROOM.into()),
            Action::Place(item, destination) => place(item, destination.into()),
            Action::Swap(first, second) => {
                run(Routine::Swap.with(object(first)).with(object(second)))
            }
            Action::Set(flag) => set(flag, 255),
            Action::Clear(flag) => set(flag, 0),
            Action::Let(flag, value) => set(flag, value),
            Action::Plus(flag, amount) => arithmetic(Routine::Plus, flag, amount.into()),
            Action::Minus(flag, amount) => arithmetic(Routine::Minus, flag, amount.into()),
            Action::Add(flag, other) => arithmetic(Routine::Plus, flag, other.into()),
            Action::Subtract(flag, other) => arithmetic(Routine::Minus, flag, other.into()),
            Action::Beep(..) | Action::Sound(..) | Action::Music(..) => run(Host::Beep),
            Action::Palette(..)
            | Action::Sid(..)
            | Action::Volume(_)
            | Action::SystemCommand(_)
            | Action::MachineCode(..) => return,
        };
        code.push(statement);
    }

    fn say(self, text: TextId, number: u8, call: Call) -> Statement {
        run(if self.game.text(text).is_some() {
            call
        } else {
            Routine::Missing.with(Notice::NoMessage).with(number)
        })
    }

    fn colour(self, host: Host, number: u8) -> Option<Statement> {
        let screen = &self.game.interpreter.screen;
        if usize::from(number) >= screen.palette.len() && screen.bad_colour_restarts {
            return Some(run(Routine::Fault));
        }
        colour_code(screen, number).map(|code| run(host.with(code)))
    }
}

fn test(condition: Condition, turn: &TurnRules) -> Test {
    let room = Operand::Room;
    let present = |object| Routine::Present.with(Operand::Object(object));
    match condition {
        Condition::At(id) => equal(ROOM, room(id)),
        Condition::NotAt(id) => not_equal(ROOM, room(id)),
        Condition::AtGreater(id) => greater(ROOM, room(id)),
        Condition::AtLess(id) => less(ROOM, room(id)),
        Condition::Present(object) => holds(present(object)),
        Condition::Absent(object) => fails(present(object)),
        Condition::Worn(object) => equal(Cell::PlaceOf(object), Place::Worn),
        Condition::NotWorn(object) => not_equal(Cell::PlaceOf(object), Place::Worn),
        Condition::Carried(object) => equal(Cell::PlaceOf(object), Place::Carried),
        Condition::NotCarried(object) => not_equal(Cell::PlaceOf(object), Place::Carried),
        Condition::Created(object) => not_equal(Cell::PlaceOf(object), Place::NotCreated),
        Condition::Destroyed(object) => equal(Cell::PlaceOf(object), Place::NotCreated),
        Condition::Chance(percent) => {
            holds(Routine::Chance.with(turn.highest_passing_roll(percent)))
        }
        Condition::Zero(flag) => equal(flag, 0),
        Condition::NotZero(flag) => not_equal(flag, 0),
        Condition::Equal(flag, value) => equal(flag, value),
        Condition::NotEqual(flag, value) => not_equal(flag, value),
        Condition::Greater(flag, value) => greater(flag, value),
        Condition::Less(flag, value) => less(flag, value),
    }
}
