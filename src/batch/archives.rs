//! Replaces an input that is an archive by the files in it, and unwraps one that is compressed.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::input::{Input, Location, archive_fault, cannot_read, member_fault, unpacked_path};
use super::walk::IGNORED_FOLDERS;
use crate::diag::printable;
use crate::front::{self, Cause, Rejection, file_type};
use crate::media::archive::{
    ArchiveError, Blob, Budget, Compression, Data, Format, Listing, START_LEN,
};

const DEEPEST_NESTING: usize = 3;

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
    let mut expander = Expander { excludes, expansion: Expansion::default(), budget: None };
    let (name, relative, path) = (input.name.clone(), input.relative.clone(), input.path.clone());
    let named = input.named;
    match expander.add(input, Depth::default()) {
        Ok(()) => expander.expansion,
        Err(Bomb) => {
            let location = Location::Refused(member_fault(ArchiveError::Bomb));
            let inputs = vec![Input { name, relative, path, named, location }];
            Expansion { inputs, excluded: Vec::new() }
        }
    }
}

/// The outermost archive has used up its budget, and is refused whole.
struct Bomb;

/// How many archives and how many compressed streams are around a file.
#[derive(Clone, Copy, Default)]
struct Depth {
    archives: usize,
    streams: usize,
}

struct Expander<'a> {
    excludes: Excludes<'a>,
    expansion: Expansion,
    /// Set by the size of the outermost archive or compressed file.
    budget: Option<Budget>,
}

impl Expander<'_> {
    fn add(&mut self, input: Input, depth: Depth) -> Result<(), Bomb> {
        let start = start_of(&input.location, START_LEN);
        let extension = front::extension(input.file_name());
        if let Some(compression) = Compression::of(&start) {
            self.add_compressed(input, compression, depth)
        } else if let Some(format) = Format::of(&start, extension)
            && !file_type::is_zipped_document(extension)
        {
            self.add_archive(input, format, depth)
        } else if let Some(rejection) =
            file_type::rejection_by_start(&start, extension, |len| start_of(&input.location, len))
        {
            self.refuse(input, rejection)
        } else {
            // The size of a compressed member is not known from its archive's directory.
            if let (Location::Packed(data @ Data::Compressed(..)), Some(budget), 1..) =
                (&input.location, &mut self.budget, depth.archives)
            {
                budget.charge_by_unpacking(data).map_err(|_| Bomb)?;
            }
            self.expansion.inputs.push(input);
            Ok(())
        }
    }

    fn refuse(&mut self, input: Input, rejection: Rejection) -> Result<(), Bomb> {
        self.expansion.inputs.push(Input { location: Location::Refused(rejection), ..input });
        Ok(())
    }

    /// `cave.tap.gz` keeps its name in messages, and counts as `cave.tap` in the output tree.
    fn add_compressed(
        &mut self,
        mut input: Input,
        compression: &Compression,
        depth: Depth,
    ) -> Result<(), Bomb> {
        let packed = match data_of(&input.location) {
            Ok(_) if depth.streams > DEEPEST_NESTING => {
                return self.refuse(input, member_fault(ArchiveError::TooDeep));
            }
            Ok(packed) => packed,
            Err(rejection) => return self.refuse(input, rejection),
        };
        self.budget.get_or_insert_with(|| Budget::for_archive(&packed));
        input.relative = unpacked_path(&input.relative);
        input.location = Location::Packed(compression.unpacked(packed));
        self.add(input, Depth { streams: depth.streams + 1, ..depth })
    }

    fn add_archive(&mut self, input: Input, format: &Format, depth: Depth) -> Result<(), Bomb> {
        let data = match data_of(&input.location) {
            Ok(data) => data,
            Err(rejection) => return self.refuse(input, rejection),
        };
        let budget = self.budget.get_or_insert_with(|| Budget::for_archive(&data));
        match format.list(&data, budget) {
            Err(ArchiveError::Bomb) => Err(Bomb),
            Err(ArchiveError::NoArchive) => {
                self.expansion.inputs.push(input);
                Ok(())
            }
            _ if depth.archives == DEEPEST_NESTING => {
                self.refuse(input, member_fault(ArchiveError::TooDeep))
            }
            Err(error) => self.refuse(input, archive_fault(format.name, error)),
            Ok(listing) => self.add_members(input, format, listing, depth),
        }
    }

    /// An archive counts as a folder of its own name, or as its file if it has only one.
    fn add_members(
        &mut self,
        outer: Input,
        format: &Format,
        Listing { mut members, fault }: Listing,
        depth: Depth,
    ) -> Result<(), Bomb> {
        members
            .retain(|member| !member.name.split('/').any(|part| IGNORED_FOLDERS.contains(&part)));
        let (is_empty, alone) = (members.is_empty(), members.len() == 1 && fault.is_none());
        for member in members {
            let inside = member.enclosed_path();
            let relative = match alone {
                true => outer.relative.clone(),
                false => outer.relative.with_extension("").join(&inside),
            };
            let is_excluded =
                |part: &Path| part != Path::new("") && (self.excludes)(&relative, part);
            if inside.ancestors().any(is_excluded) {
                self.expansion.excluded.push(relative);
                continue;
            }
            let data = member.data.map_err(member_fault);
            let input = Input {
                name: format!("{}!{}", outer.name, printable(&member.name)),
                relative,
                path: outer.path.clone().filter(|_| alone),
                named: outer.named && alone,
                location: data.map_or_else(Location::Refused, Location::Packed),
            };
            self.add(input, Depth { archives: depth.archives + 1, ..depth })?;
        }
        match fault {
            Some(fault) => self.refuse(outer, archive_fault(format.name, fault)),
            None if is_empty => {
                let reason = format!("an empty {}", format.name);
                self.refuse(outer, Rejection::holds_nothing(reason).because(Cause::Empty))
            }
            None => Ok(()),
        }
    }
}

/// As much of a file's first bytes as can be read. A fault shows when it is read whole.
fn start_of(location: &Location, len: usize) -> Vec<u8> {
    match location {
        Location::File(path) => {
            let mut start = Vec::with_capacity(len);
            let file = File::open(path).map(|file| file.take(len as u64));
            let _ = file.and_then(|mut file| file.read_to_end(&mut start));
            start
        }
        Location::Packed(data) => data.start(len),
        Location::Bytes(bytes) => bytes[..bytes.len().min(len)].to_vec(),
        Location::Refused(_) => Vec::new(),
    }
}

fn data_of(location: &Location) -> Result<Data, Rejection> {
    match location {
        Location::File(path) => Blob::of_file(path).map(Data::Stored).map_err(cannot_read),
        Location::Packed(data) => Ok(data.clone()),
        Location::Bytes(bytes) => Ok(Data::Stored(Blob::of_bytes(bytes.clone()))),
        Location::Refused(rejection) => Err(rejection.clone()),
    }
}
