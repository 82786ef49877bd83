//! `special-flag`.

use crate::analysis::{FlagRole, Meaning, Reference, Role, Thing};
use crate::ir::{Action, Condition, Entity, Step};
use crate::lint::{Check, Context, Example, Finding, Findings, Lint};

pub(super) static LINT: Lint = Lint {
    name: "special-flag",
    what: "A flag that the interpreter uses is treated as an ordinary one.",
    why: "On the Spectrum, flag 1 counts the objects carried, 2 to 10 count down by themselves, 30 \
        is the score, 31 and 32 count the turns, and 33 to 36 hold the words and the room. With \
        the Patch, 28 turns the next PAUSE into another function. A switch that is kept in one of \
        these changes by itself, or upsets the game. Uses that suit the flag, such as starting a \
        timer or adding to the score, are not reported.",
    example: Example::Source {
        game: "
/VOC
OPEN 20
/LTX
/0
A hall.
/FLG
/5 door-open
/PRO 0
OPEN _  ZERO door-open  SET door-open  OK",
        replace: "/5 door-open",
        with: "/11 door-open",
    },
    remedy: "Use a free flag. On the Spectrum, 11 to 24 are free with every interpreter.",
    check: Check::Whole(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    for (thing, references) in context.references.iter() {
        let Thing::Flag(flag) = thing else { continue };
        let Some(role) = FlagRole::of(flag, context.game) else { continue };
        let uses = Uses { context, references };
        if let Some((site, step)) = uses.misuse(role) {
            let name = context.name(Entity::Flag(flag));
            let message = format!("{name} is used as an ordinary flag, but is {role}");
            let label = format!("{} in {}", context.step(step), context.name(site));
            findings.add(Finding::new(Entity::Flag(flag), message).at(site, label));
        }
    }
}

/// The steps that name one flag.
struct Uses<'a> {
    context: &'a Context<'a>,
    references: &'a [Reference],
}

impl Uses<'_> {
    fn steps(&self, role: Role) -> impl Iterator<Item = (Entity, Step)> {
        let sites = self.references.iter().filter(move |r| r.role == role).map(|r| r.site);
        sites.filter_map(|site| Some((site, self.context.step_at(site)?)))
    }

    fn first_change(&self, is_odd: impl Fn(Entity, Action) -> bool) -> Option<(Entity, Step)> {
        (self.steps(Role::Changes))
            .find(|(site, step)| matches!(step, Step::Do(action) if is_odd(*site, *action)))
    }

    /// The step that best shows that the flag's meaning has been overlooked.
    fn misuse(&self, role: FlagRole) -> Option<(Entity, Step)> {
        use FlagRole::*;
        let set = || self.first_change(|_, action| matches!(action, Action::Set(_)));
        match role {
            Timer(_) | Verb | Noun | ExtraWord | PictureHeight => self.as_switch(),
            Turns | CarriedCount => self.as_switch().or_else(set),
            Score | Room => set(),
            RoomHighByte => self.first_change(|_, action| self.stored(action) != Some(0)),
            PauseFunction => self
                .first_change(|site, action| {
                    self.stored(action) != Some(0) && !self.is_followed_by_pause(site)
                })
                .filter(|_| self.steps(Role::Tests).next().is_some()),
            _ => None,
        }
    }

    /// Where it is first turned on, if it is only ever turned on and off, and tested for that.
    fn as_switch(&self) -> Option<(Entity, Step)> {
        let (site, on) =
            self.first_change(|_, action| matches!(self.stored(action), Some(1 | 255)))?;
        let is_other_value = |_, action| !matches!(self.stored(action), Some(0 | 1 | 255));
        let is_plain_test = |step: Step| match (step, on) {
            (Step::If(Condition::Zero(_) | Condition::NotZero(_)), _) => true,
            (Step::If(Condition::Equal(_, value)), Step::Do(on)) => {
                value == 0 || Some(value) == self.stored(on)
            }
            _ => false,
        };
        let is_switch = self.first_change(is_other_value).is_none()
            && self.steps(Role::Tests).next().is_some()
            && self.steps(Role::Tests).all(|(_, step)| is_plain_test(step));
        is_switch.then_some((site, on))
    }

    fn stored(&self, action: Action) -> Option<u8> {
        Meaning::of(action, self.context.game).stored()
    }

    fn is_followed_by_pause(&self, site: Entity) -> bool {
        const NEAR: usize = 16;
        let Entity::Step(table, id, index) = site else { return false };
        let mut later = self.context.game.table(table)[id].steps.iter().skip(index).take(NEAR);
        later.any(|step| matches!(step, Step::Do(Action::Pause(_))))
    }
}
