//! Puts a rule into English, with a link for each thing that it names.

use super::links::Links;
use super::markup::{Markup, html};
use crate::analysis::{FlagRole, Thing};
use crate::ir::{
    Action, Colour, Condition, FlagId, PauseFunction, PauseSelector, Place, RoomId, Rule, Step,
    WordId,
};

const TICKS_PER_SECOND: f32 = 50.0;

impl Links<'_> {
    /// A line for each stretch of conditions, and a list for each stretch of actions.
    pub(super) fn narrate(&self, rule: &Rule) -> Markup {
        let mut selected = None;
        let mut stretch = |steps: &[Step]| {
            let sentences = steps.iter().map(|step| match *step {
                Step::If(condition) => self.condition(condition),
                Step::Do(action) => html!("<li>{}</li>", self.action(action, &mut selected)),
            });
            match steps {
                [Step::If(_), ..] => {
                    html!("<p><b>If</b> {}:</p>", Markup::join(sentences, " <b>and</b> "))
                }
                _ => html!("<ul>{}</ul>", sentences.collect::<Markup>()),
            }
        };
        let is_alike = |a: &Step, b: &Step| a.op().is_condition() == b.op().is_condition();
        rule.steps.chunk_by(is_alike).map(&mut stretch).collect()
    }

    fn condition(&self, condition: Condition) -> Markup {
        use Condition::*;
        let turn = &self.game.interpreter.turn;
        let room = |id| self.to(Thing::Room(id));
        let is = |id, state| html!("{} is {}", self.to(Thing::Object(id)), state);
        let flag = |id| self.to(Thing::Flag(id));
        match condition {
            At(id) => html!("the player is in {}", room(id)),
            NotAt(id) => html!("the player is not in {}", room(id)),
            AtGreater(id) => html!("the room's number is above {}", id.0),
            AtLess(id) => html!("the room's number is below {}", id.0),
            Present(id) => is(id, "present"),
            Absent(id) => is(id, "absent"),
            Worn(id) => is(id, "worn"),
            NotWorn(id) => is(id, "not worn"),
            Carried(id) => is(id, "carried"),
            NotCarried(id) => is(id, "not carried"),
            Created(id) => is(id, "somewhere"),
            Destroyed(id) => is(id, "nowhere"),
            Chance(percent) => html!("a {}% chance comes up", turn.highest_passing_roll(percent)),
            Zero(id) => html!("{} is {}", flag(id), self.value(id, 0)),
            NotZero(id) => html!("{} is not {}", flag(id), self.value(id, 0)),
            Equal(id, value) => html!("{} is {}", flag(id), self.value(id, value)),
            NotEqual(id, value) => html!("{} is not {}", flag(id), self.value(id, value)),
            Greater(id, value) => html!("{} is above {}", flag(id), value),
            Less(id, value) => html!("{} is below {}", flag(id), value),
        }
    }

    /// A number, or what it stands for in a flag that holds a room, a word or a place.
    fn value(&self, flag: FlagId, value: u8) -> Markup {
        match FlagRole::of(flag, self.game) {
            Some(FlagRole::Room) => self.to(Thing::Room(RoomId(value))).clone(),
            Some(FlagRole::Verb | FlagRole::Noun | FlagRole::ExtraWord) => {
                self.to(Thing::Word(WordId(value))).clone()
            }
            Some(FlagRole::PlaceOf(_)) => {
                self.place(self.game.interpreter.objects.places.decode(value))
            }
            _ => html!("{}", value),
        }
    }

    /// `selected` follows the PAUSE function that the rule has chosen so far.
    fn action(&self, action: Action, selected: &mut Option<u8>) -> Markup {
        use Action::*;
        let object = |id| self.to(Thing::Object(id));
        let flag = |id| self.to(Thing::Flag(id));
        let message = |id| self.to(Thing::Message(id));
        let mut set = |id, value| {
            if self.game.interpreter.pause.selector == PauseSelector::Flag(id) {
                *selected = Some(value);
            }
            html!("set {} to {}", flag(id), self.value(id, value))
        };
        match action {
            Inventory => html!("list what the player has"),
            Describe => html!("describe the room"),
            Quit => html!("ask whether to quit, and stop if not"),
            End => html!("end the game"),
            Done => html!("done"),
            Okay => html!("say OK, and done"),
            AnyKey => html!("wait for a key"),
            Save => html!("save the position"),
            Load => html!("load a position"),
            RamSave => html!("save the position in memory"),
            RamLoad => html!("load the position from memory"),
            Turns => html!("show the number of turns"),
            Score => html!("show the score"),
            ClearScreen => html!("clear the screen"),
            DropAll => html!("drop everything"),
            AutoGet => html!("get the object that was named"),
            AutoDrop => html!("drop the object that was named"),
            AutoWear => html!("wear the object that was named"),
            AutoRemove => html!("take off the object that was named"),
            Pause(ticks) => self.pause(ticks, selected.take()),
            Paper(colour) => html!("make the paper {}", self.colour(colour)),
            Ink(colour) => html!("make the ink {}", self.colour(colour)),
            Border(colour) => html!("make the border {}", self.colour(colour)),
            Palette(pen, colour) => html!("give pen {} colour {}", pen, colour),
            Goto(id) => html!("go to {}", self.to(Thing::Room(id))),
            Message(id) => html!("say {}", message(id)),
            Fragment(id) => html!("say {} with no new line", message(id)),
            SystemMessage(id) => html!("say {}", self.to(Thing::SystemMessage(id))),
            Print(id) => html!("print {}", flag(id)),
            Remove(id) => html!("take off {}", object(id)),
            Get(id) => html!("get {}", object(id)),
            Drop(id) => html!("drop {}", object(id)),
            Wear(id) => html!("wear {}", object(id)),
            Destroy(id) | Place(id, self::Place::NotCreated) => html!("destroy {}", object(id)),
            Create(id) => html!("bring {} here", object(id)),
            Swap(first, second) => html!("swap {} and {}", object(first), object(second)),
            Place(id, to @ self::Place::Room(_)) => {
                html!("put {} {}", object(id), self.place(to))
            }
            Place(id, to) => html!("make {} {}", object(id), self.place(to)),
            Set(id) => set(id, u8::MAX),
            Clear(id) => set(id, 0),
            Let(id, value) => set(id, value),
            Plus(id, amount) => html!("add {} to {}", amount, flag(id)),
            Minus(id, amount) => html!("take {} from {}", amount, flag(id)),
            Add(id, other) => html!("add {} to {}", flag(other), flag(id)),
            Subtract(id, other) => html!("take {} from {}", flag(other), flag(id)),
            Beep(a, b) | Sound(a, b) | Music(a, b) | Sid(a, b) => {
                html!("make a sound ({} {} {})", Step::Do(action).op().mnemonic(), a, b)
            }
            Volume(level) => html!("set the volume to {}", level),
            SystemCommand(id) => html!("pass {} to the operating system", message(id)),
            MachineCode(low, high) => {
                html!("call machine code at {}", u32::from(u16::from_le_bytes([low, high])))
            }
        }
    }

    /// Later interpreters give PAUSE other functions, chosen by its operand or by a flag.
    fn pause(&self, n: u8, selected: Option<u8>) -> Markup {
        use PauseFunction::*;
        let rules = &self.game.interpreter.pause;
        let selected = if rules.selector == PauseSelector::Operand { Some(n) } else { selected };
        let function = rules.functions.iter().find(|(number, _)| Some(*number) == selected);
        match function.map(|(_, function)| *function) {
            None => {
                let ticks = if n == 0 && rules.zero_is_longest { 256.0 } else { f32::from(n) };
                html!("pause for {} s", (ticks / TICKS_PER_SECOND).to_string())
            }
            Some(Nothing) => html!("run PAUSE function {} with {}", selected, n),
            Some(Sound) => html!("make a sound effect"),
            Some(FirstFont) => html!("use the first font"),
            Some(SecondFont) => html!("use the second font"),
            Some(ClearScreen) => html!("clear the screen"),
            Some(ObjectsHeading { .. }) => html!("head lists of objects with system message {}", n),
            Some(SetCarryLimit) => html!("set the carry limit to {}", n),
            Some(RaiseCarryLimit) => html!("raise the carry limit by {}", n),
            Some(LowerCarryLimit) => html!("lower the carry limit by {}", n),
            Some(NewGame) => html!("start a new game"),
            Some(Exit) => html!("reset the machine"),
            Some(SwitchPictures) if n == u8::MAX => html!("turn the pictures off"),
            Some(SwitchPictures) => html!("turn the pictures on"),
            Some(RamSaveOrLoad { load }) if n == load => html!("load the position from memory"),
            Some(RamLoad) => html!("load the position from memory"),
            Some(RamSave | RamSaveOrLoad { .. }) => html!("save the position in memory"),
            Some(TapeFlag) => html!("mark saved positions with {}", n),
        }
    }

    fn colour(&self, number: u8) -> String {
        match self.game.interpreter.screen.palette.get(usize::from(number)) {
            Some(Colour::Hue(hue)) => format!("{hue:?}").to_lowercase(),
            Some(Colour::Keep) => "transparent".into(),
            Some(Colour::Contrast) => "contrast".into(),
            None => format!("colour {number}"),
        }
    }
}
