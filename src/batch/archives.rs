//! Replaces an input that is an archive by the files in it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input::{Input, Location};
use super::walk::IGNORED_FOLDERS;
use crate::diag::printable;
use crate::front::Rejection;
use crate::media::zip::{self, Archive, ArchiveError};

const DEEPEST_NESTING: usize = 3;
/// The archives inside one archive may unpack to this much together.
const NESTED_BYTES: usize = 1 << 30;

/// Whether to leave a member out, given its place in the output tree and a path in its archive.
type Excludes<'a> = &'a dyn Fn(&Path, &Path) -> bool;

/// What one input stands for.
#[derive(Default)]
pub(super) struct Expansion {
    /// The members of an archive, or else the input itself.
    pub(super) inputs: Vec<Input>,
    /// The places in the output tree of the members that were left out.
    pub(super) excluded: Vec<PathBuf>,
}

/// Lists the files in an archive, and in the archives inside it.
pub(super) fn expand(input: Input, excludes: Excludes<'_>) -> Expansion {
    let mut expander =
        Expander { excludes, expansion: Expansion::default(), bytes_left: NESTED_BYTES };
    expander.add(input, 0);
    expander.expansion
}

struct Expander<'a> {
    excludes: Excludes<'a>,
    expansion: Expansion,
    bytes_left: usize,
}

impl Expander<'_> {
    /// `depth` is the number of archives around the input.
    fn add(&mut self, mut input: Input, depth: usize) {
        if is_archive(&input) {
            match self.open(&input, depth) {
                Ok(archive) => return self.add_members(&input, &Arc::new(archive), depth + 1),
                Err(rejection) => input.location = Location::Refused(rejection),
            }
        }
        self.expansion.inputs.push(input);
    }

    fn open(&mut self, input: &Input, depth: usize) -> Result<Archive, Rejection> {
        if depth == DEEPEST_NESTING {
            return Err(Rejection::unreadable("archives are nested past the limit of three deep"));
        }
        let opened = match &input.location {
            Location::File(path) => Archive::open(path),
            _ => {
                let bomb = || {
                    Rejection::unreadable("a zip bomb: the zips in one zip unpack to over 1 GiB")
                };
                let bytes = if self.bytes_left > 0 { input.read()? } else { return Err(bomb()) };
                self.bytes_left = self.bytes_left.saturating_sub(bytes.len());
                Archive::from_bytes(&bytes)
            }
        };
        match opened {
            Ok(archive) if archive.members().is_empty() => {
                Err(Rejection::holds_nothing("an empty zip"))
            }
            Ok(archive) => Ok(archive),
            Err(error @ ArchiveError::Unreadable(_)) => {
                Err(Rejection::may_hide_game(error.to_string()))
            }
            Err(error) => Err(Rejection::unreadable(error.to_string())),
        }
    }

    /// An archive counts as a folder of its own name, or as its file if it has only one.
    fn add_members(&mut self, outer: &Input, archive: &Arc<Archive>, depth: usize) {
        let mut members = archive.members();
        members
            .retain(|member| !member.name.split('/').any(|part| IGNORED_FOLDERS.contains(&part)));
        let alone = members.len() == 1;
        for member in members {
            let (inside, location) = match member.enclosed_path() {
                Ok(inside) => (inside, Location::Member(Arc::clone(archive), member.index)),
                Err(error) => {
                    (PathBuf::new(), Location::Refused(Rejection::unreadable(error.to_string())))
                }
            };
            let relative = match alone {
                true => outer.relative.clone(),
                false => outer.relative.with_extension("").join(&inside),
            };
            if inside
                .ancestors()
                .any(|part| part != Path::new("") && (self.excludes)(&relative, part))
            {
                self.expansion.excluded.push(relative);
                continue;
            }
            let name = format!("{}!{}", outer.name, printable(&member.name));
            let path = outer.path.clone().filter(|_| alone);
            self.add(Input { name, relative, path, named: outer.named && alone, location }, depth);
        }
    }
}

fn is_archive(input: &Input) -> bool {
    let mut start = [0; 4];
    match &input.location {
        Location::File(path) => {
            File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && zip::has_signature(&start)
        }
        Location::Member(archive, index) => zip::has_signature(&archive.signature(*index)),
        Location::Bytes(bytes) => zip::has_signature(bytes),
        Location::Refused(_) => false,
    }
}
