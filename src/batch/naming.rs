//! Names outputs after their inputs, so that no two share a name.
//!
//! Names are compared without regard to case, so a tree gives the same names on every system.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Input, Schedule};

/// The path of each input's outputs below the output folder, without their endings.
/// `has_outputs` is asked only about inputs whose names clash, since most files hold nothing.
pub(super) fn stems(
    inputs: &[Input],
    schedule: &Schedule,
    has_outputs: impl Fn(&Input) -> bool + Sync,
) -> Vec<PathBuf> {
    let mut stems: Vec<PathBuf> =
        inputs.iter().map(|input| input.relative.with_extension("")).collect();
    let suspects = clashing(&stems, 0..inputs.len(), |index| family(&stems[index], &inputs[index]));
    let productive =
        schedule.map_quietly(suspects, |index| has_outputs(&inputs[index]).then_some(index));
    let productive: Vec<usize> = productive.into_iter().flatten().collect();
    for index in clashing(&stems, productive.iter().copied(), |index| rivals(&stems[index])) {
        stems[index] = inputs[index].relative.clone();
    }

    // What still clashes has the same whole name in two input folders, or a name like `a.sna.tap`.
    let mut taken: HashSet<Key> = HashSet::new();
    for index in productive {
        let stem = stems[index].clone();
        for copy in 2.. {
            if taken.insert(key(&stems[index])) {
                break;
            }
            stems[index] = with_ending(&stem, &format!("-{copy}"));
        }
    }
    stems
}

pub(super) fn with_ending(stem: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(stem);
    name.push(ending);
    name.into()
}

type Key = String;

fn key(path: &Path) -> Key {
    super::shown(path).to_lowercase()
}

/// The other stem whose outputs one could be taken for: `a.part1` for those of `a`.
fn rivals(stem: &Path) -> Vec<Key> {
    let is_part =
        |extension: &str| extension.strip_prefix("part").is_some_and(|n| n.parse::<u32>().is_ok());
    let stem = key(stem);
    Vec::from_iter(
        stem.rsplit_once('.').filter(|(_, last)| is_part(last)).map(|(whole, _)| whole.to_owned()),
    )
}

/// As [`rivals`], with the name that an input takes if it keeps its extension.
fn family(stem: &Path, input: &Input) -> Vec<Key> {
    let mut keys = rivals(stem);
    keys.extend(input.relative.extension().map(|_| key(&input.relative)));
    keys
}

/// Those of some inputs that share a stem, or that have a stem among another's `related` ones.
fn clashing(
    stems: &[PathBuf],
    among: impl Iterator<Item = usize> + Clone,
    related: impl Fn(usize) -> Vec<Key>,
) -> Vec<usize> {
    let mut owners: HashMap<Key, usize> = HashMap::new();
    among.clone().for_each(|index| *owners.entry(key(&stems[index])).or_default() += 1);
    let claimed: HashSet<Key> = among.clone().flat_map(&related).collect();
    let clashes = |&index: &usize| {
        let own = key(&stems[index]);
        owners[&own] > 1
            || claimed.contains(&own)
            || related(index).iter().any(|k| owners.contains_key(k))
    };
    among.filter(clashes).collect()
}
