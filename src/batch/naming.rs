//! Names outputs after their inputs, so that no two share a name.
//!
//! A stem is the path of an input's outputs below the output folder, without their endings. It is
//! usually the input's own path without its extension. Stems are compared without regard to case,
//! so that a tree gives the same names on every system.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use super::Input;
use crate::back::Format;

/// A stem in lower case.
type Key = String;

pub(super) struct Naming<'a> {
    inputs: &'a [Input],
    /// The family of each input whose stem may clash with another's.
    contested: HashMap<usize, usize>,
    families: Vec<Family>,
    /// The stems that end like a numbered copy, such as `cave-2`.
    numbered: HashSet<Key>,
}

/// Contested inputs whose names agree up to the first dot. They are named together.
#[derive(Default)]
struct Family {
    members: Vec<usize>,
    /// Of the members that have outputs.
    stems: OnceLock<HashMap<usize, PathBuf>>,
}

impl<'a> Naming<'a> {
    pub(super) fn new(inputs: &'a [Input]) -> Self {
        let mut keys: Vec<Key> = inputs.iter().map(|input| key(&short_stem(input))).collect();
        let related = |index: usize| {
            let relative = &inputs[index].relative;
            let whole = relative.extension().map(|_| key(&enclosed(relative)));
            shorter_rival(&keys[index]).into_iter().chain(whole)
        };
        let (mut contested, mut families) = (HashMap::new(), Vec::<Family>::new());
        let mut by_name: HashMap<PathBuf, usize> = HashMap::new();
        for index in clashing(&keys, related) {
            let stem = Path::new(&keys[index]);
            let name = stem.with_file_name(stem.file_prefix().unwrap_or_default());
            let family = *by_name.entry(name).or_insert(families.len());
            families.resize_with(by_name.len(), Family::default);
            families[family].members.push(index);
            contested.insert(index, family);
        }
        let is_number = |(_, last): (&str, &str)| last.parse::<usize>().is_ok();
        keys.retain(|key| !families.is_empty() && key.rsplit_once('-').is_some_and(is_number));
        Self { inputs, contested, families, numbered: keys.into_iter().collect() }
    }

    pub(super) fn contested(&self) -> impl Iterator<Item = usize> {
        self.contested.keys().copied()
    }

    /// The stem of an input that has outputs. `has_outputs` is asked only about contested inputs:
    /// `cave.txt` takes no name from `cave.tap` unless it holds a game too.
    pub(super) fn stem(&self, index: usize, has_outputs: impl Fn(usize) -> bool) -> PathBuf {
        let settled = self.contested.get(&index).and_then(|&family| {
            let Family { members, stems } = &self.families[family];
            let productive = || members.iter().copied().filter(|&it| has_outputs(it)).collect();
            stems.get_or_init(|| self.settle(productive())).get(&index).cloned()
        });
        settled.unwrap_or_else(|| short_stem(&self.inputs[index]))
    }

    fn settle(&self, members: Vec<usize>) -> HashMap<usize, PathBuf> {
        let mut stems: Vec<_> = members.iter().map(|&it| short_stem(&self.inputs[it])).collect();
        let keys: Vec<Key> = stems.iter().map(|stem| key(stem)).collect();
        for place in clashing(&keys, |place| shorter_rival(&keys[place])) {
            stems[place] = enclosed(&self.inputs[members[place]].relative);
        }
        // What still clashes has the same whole name in two input folders, or a name like `a.sna.tap`.
        let mut copies: HashMap<Key, usize> = HashMap::new();
        for stem in &mut stems {
            let (first, own) = (stem.clone(), key(stem));
            let mut copy = copies.get(&own).copied().unwrap_or(0) + 1;
            if copy > 1 {
                while self.numbered.contains(&format!("{own}-{copy}")) {
                    copy += 1;
                }
                *stem = with_ending(&first, &format!("-{copy}"));
            }
            copies.insert(own, copy);
        }
        members.into_iter().zip(stems).collect()
    }
}

pub(super) fn with_ending(stem: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(stem);
    name.push(ending);
    name.into()
}

fn short_stem(input: &Input) -> PathBuf {
    let whole = enclosed(&input.relative);
    match whole.file_stem() {
        // Without its extension, a file named `...sna` would stand for the folder above.
        Some(stem) if stem != "." && stem != ".." => whole.with_extension(""),
        _ => whole,
    }
}

/// A path that cannot lead out of the output folder, as the members of `...zip` otherwise would.
fn enclosed(path: &Path) -> PathBuf {
    let harmless = |part| match part {
        Component::Normal(name) => name,
        _ => "_".as_ref(),
    };
    path.components().map(harmless).collect()
}

fn key(path: &Path) -> Key {
    super::shown(path).to_lowercase()
}

/// The stem whose outputs could take the names of this one's: `a` may give `a.part1.z5` and
/// `a.br.zxml`, and so clashes with `a.part1` and `a.br`.
fn shorter_rival(stem: &str) -> Option<Key> {
    let (shorter, last) = stem.rsplit_once('.')?;
    let starts_extension = |format: &Format| {
        format.extension().split_once('.').is_some_and(|(first, _)| first == last)
    };
    let is_part = last.strip_prefix("part").is_some_and(|number| number.parse::<u32>().is_ok());
    (is_part || Format::ALL.iter().any(starts_extension)).then(|| shorter.to_owned())
}

/// The places of the keys that occur twice, that are related to another, or that another is
/// related to.
fn clashing<R: IntoIterator<Item = Key>>(keys: &[Key], related: impl Fn(usize) -> R) -> Vec<usize> {
    let mut owners: HashMap<&str, usize> = HashMap::with_capacity(keys.len());
    keys.iter().for_each(|key| *owners.entry(key).or_default() += 1);
    let mut claimants = HashSet::new();
    for place in 0..keys.len() {
        for key in related(place) {
            if let Some(count) = owners.get_mut(key.as_str()) {
                *count += 1;
                claimants.insert(place);
            }
        }
    }
    let clashes = |place: &usize| owners[keys[*place].as_str()] > 1 || claimants.contains(place);
    (0..keys.len()).filter(clashes).collect()
}
