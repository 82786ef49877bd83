//! The one loop behind every command that takes inputs: open each, hand its games to the command's
//! task, and give back the results in the order of the inputs.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::naming::{Naming, with_ending};
use super::{Fault, Input, Opener, Part, Plan, Refusal, Schedule, Walk, shown};
use crate::diag::counted;

pub(crate) struct Driver {
    pub(crate) plan: Plan,
    pub(crate) opener: Opener,
    pub(crate) schedule: Schedule,
    /// Whether to work out the path of each part's outputs, [`Part::stem`].
    pub(crate) names_outputs: bool,
}

/// What came of one input.
pub(crate) struct Processed<'a, T> {
    pub(crate) input: &'a Input,
    /// What the task gave for each part. There is at least one.
    pub(crate) result: Result<Vec<T>, Refusal>,
}

impl<'a, T> Processed<'a, T> {
    /// Runs the task for a part from [`Driver::pick`].
    pub(crate) fn of(input: &'a Input, task: impl FnOnce() -> T) -> Self {
        let result = Fault::catch(|| vec![task()]).map_err(|fault| Refusal::new(input, fault));
        Self { input, result }
    }
}

/// Why the inputs do not come down to the one game that a command needs.
/// `holder` is the subject and verb of a sentence, such as `saga.tzx holds`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PickError {
    /// The name of an input that failed, and why.
    #[error("{0}: {1}")]
    Failed(String, Fault),
    #[error("{holder} {count} games; pick one with --part N {purpose}")]
    Ambiguous { holder: String, count: usize, purpose: &'static str },
    #[error("there is no part {part}: {holder} {}", counted(*count, "game"))]
    NoSuchPart { holder: String, count: usize, part: NonZeroUsize },
    #[error("{holder} nothing to use")]
    Nothing { holder: String, skipped: Vec<(String, Fault)> },
}

type Opened = Result<Vec<Part>, Refusal>;

/// An input whose name clashes with another's, as `cave.tap` does with `cave.txt`. Naming the outputs
/// of one needs to know whether the other holds a game, so it may be opened early and kept here.
#[derive(Default)]
struct Rival {
    has_outputs: Option<bool>,
    opened: Option<Opened>,
}

impl Driver {
    /// For one file, archive or folder, on the calling thread.
    pub(crate) fn of_path(path: PathBuf, opener: Opener) -> Self {
        let schedule = Schedule::new(NonZeroUsize::new(1));
        let plan = Walk::default().plan(&[path], &schedule);
        Self { plan, opener, schedule, names_outputs: false }
    }

    /// For one file that needs no walk.
    pub(crate) fn of_input(input: Input, opener: Opener) -> Self {
        let mut plan = Plan::default();
        plan.inputs.push(input);
        Self { plan, opener, schedule: Schedule::new(None), names_outputs: false }
    }

    /// Runs `task` on every part, in parallel, and calls `receive` for every input, in order.
    /// An error from `receive` stops the run.
    pub(crate) fn run<'a, T: Send, E: Send>(
        &'a self,
        task: impl Fn(&'a Input, Part) -> T + Sync,
        receive: impl FnMut(Processed<'a, T>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let inputs = &self.plan.inputs;
        let naming = self.names_outputs.then(|| Naming::new(inputs));
        let rivals: HashMap<usize, Mutex<Rival>> = (naming.iter().flat_map(Naming::contested))
            .map(|index| (index, Mutex::default()))
            .collect();
        let examine = |index: usize, now: usize| {
            let mut rival = rivals[&index].lock().unwrap_or_else(PoisonError::into_inner);
            if rival.has_outputs.is_none() {
                let opened = self.open(&inputs[index]);
                rival.has_outputs = Some(opened.is_ok());
                // Keeping games until a distant turn would make memory grow with the run.
                let is_kept = opened.is_err() || index <= now + Schedule::MOST_AHEAD;
                rival.opened = is_kept.then_some(opened);
            }
            rival
        };
        let work = |index: usize| {
            let kept = rivals.contains_key(&index).then(|| examine(index, index).opened.take());
            let mut parts = kept.flatten().unwrap_or_else(|| self.open(&inputs[index]))?;
            if let Some(naming) = &naming {
                let stem =
                    naming.stem(index, |other| examine(other, index).has_outputs == Some(true));
                for part in &mut parts {
                    part.stem = match part.is_one_of_several {
                        true => with_ending(&stem, &format!(".part{}", part.number)),
                        false => stem.clone(),
                    };
                }
            }
            Ok(parts.into_iter().map(|part| task(&inputs[index], part)).collect())
        };
        let process = |index: usize| {
            let input = &inputs[index];
            let result = Fault::catch(|| work(index)).map_err(|fault| Refusal::new(input, fault));
            Processed { input, result: result.flatten() }
        };
        self.schedule.in_order(inputs.len(), process, receive)
    }

    /// Finds the only game in the inputs, or the one that `--part` names, counting across them.
    /// `purpose` finishes the sentence "pick one with --part N …".
    pub(crate) fn pick(&self, purpose: &'static str) -> Result<(&Input, Part), PickError> {
        let wanted = self.opener.part.map_or(1, NonZeroUsize::get);
        let (mut picked, mut count, mut skipped) = (None, 0, Vec::new());
        for input in &self.plan.inputs {
            match self.open_all(input) {
                Ok(parts) => {
                    let numbered = (count + 1..).zip(parts).inspect(|_| count += 1);
                    let found = numbered.filter(|(number, _)| *number == wanted).last();
                    picked = picked.or(found.map(|(_, part)| (input, part)));
                }
                Err(refusal) if refusal.fails => {
                    return Err(PickError::Failed(input.name.clone(), refusal.fault));
                }
                Err(refusal) => skipped.push((input.name.clone(), refusal.fault)),
            }
        }
        let holder = match self.plan.roots.as_slice() {
            [root] => format!("{} holds", shown(root)),
            _ => "the inputs hold".to_owned(),
        };
        match (picked, self.opener.part) {
            (Some(_), None) if count > 1 => Err(PickError::Ambiguous { holder, count, purpose }),
            (Some(picked), _) => Ok(picked),
            (None, Some(part)) if count > 0 => Err(PickError::NoSuchPart { holder, count, part }),
            (None, _) => Err(PickError::Nothing { holder, skipped }),
        }
    }

    fn open_all(&self, input: &Input) -> Opened {
        let opened =
            Fault::catch(|| self.opener.open(input, self.plan.may_have_sidecars)).flatten();
        opened.map_err(|fault| Refusal::new(input, fault))
    }

    /// The parts of an input, or the one that `--part` names.
    pub(super) fn open(&self, input: &Input) -> Opened {
        let mut parts = self.open_all(input)?;
        match self.opener.part {
            None => Ok(parts),
            Some(part) if part.get() <= parts.len() => Ok(vec![parts.swap_remove(part.get() - 1)]),
            Some(part) => Err(Refusal::new(input, Fault::NoSuchPart(part, parts.len()))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::batch::Settings;
    use crate::front::Wanted;

    #[test]
    fn a_panic_fails_one_input_and_the_rest_arrive_in_order() {
        let mut plan = Plan::default();
        let game =
            |number| Input::in_memory(&format!("{number}.sce"), b"/VOC\nN 1\n/LTX\n/0\nHall\n");
        plan.inputs.extend((0..600).map(game));
        let opener = Opener::new(Wanted::GAMES, Settings::default());
        let schedule = Schedule::new(NonZeroUsize::new(4));
        let driver = Driver { plan, opener, schedule, names_outputs: false };
        let mut results = Vec::new();
        let task = |_, part: Part| if part.title == "7" { panic!("seven") } else { part.title };
        let receive = |done: Processed<'_, String>| {
            results.push(done.result.map_or_else(|no| no.fault.to_string(), |it| it.concat()));
            Ok::<(), ()>(())
        };
        driver.run(task, receive).unwrap();
        let mut expected: Vec<String> = (0..600).map(|number| number.to_string()).collect();
        expected[7] = "a bug in quillsmith stopped the work on it: seven".into();
        assert_eq!(results, expected);
    }
}
