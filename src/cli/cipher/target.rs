//! The file that `cipher build` writes, and the numbered ones that a large collection runs on into.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::lock::Lock;
use super::{Console, Failure, puzzle_file};
use crate::back::cpz::numbering::numbered;
use crate::batch::{Durability, OutputFolder, shown, write_atomically};
use crate::diag::counted;
use crate::ir::cipher_board::MOST_PUZZLES;
use crate::ir::{Puzzle, PuzzleKind};

#[derive(Default)]
pub(super) struct Target {
    /// `None` for standard output.
    path: Option<PathBuf>,
    /// The files that are added to, in their order.
    pub(super) appended: Vec<PathBuf>,
    pub(super) heading: String,
    /// What those files hold.
    pub(super) existing: Vec<Puzzle>,
    /// Held from reading those files until they are written, so that two runs take turns.
    lock: Option<Lock>,
}

impl Target {
    pub(super) fn new(given: &Path, kind: PuzzleKind) -> Result<Self, Failure> {
        let name = shown(given);
        let path = if name == "-" {
            None
        } else if puzzle_file::has_extension(given) && !given.is_dir() {
            Some(given.to_owned())
        } else if given.extension().is_some()
            || given.is_dir()
            || name.ends_with(std::path::is_separator)
        {
            return Err(Failure::Usage(format!("-o {name} must name a .cpz file")));
        } else {
            Some(puzzle_file::with_extension(given).unwrap_or_else(|| given.with_extension("cpz")))
        };
        Ok(Self { path, heading: kind.heading().into(), ..Self::default() })
    }

    /// Reads the named file, or the first numbered one, and each that follows a full one.
    pub(super) fn read_existing(&mut self, console: &Console) -> Result<(), Failure> {
        let usage = || Failure::Usage("--append adds to a file, so -o cannot be -".into());
        let path = self.path.as_ref().ok_or_else(usage)?;
        let cannot_lock = |error| format!("cannot lock {}: {error}", shown(path));
        self.lock = Some(Lock::on(path).map_err(cannot_lock)?);
        let mut next = if path.exists() { path.clone() } else { numbered(path, 1) };
        while next.exists() {
            let set = puzzle_file::read(&next, console)?;
            let wanted = PuzzleKind::of_heading(&self.heading);
            if set.kind().is_some_and(|kind| kind != wanted) {
                let advice = match wanted {
                    PuzzleKind::Standard => {
                        "a user file; add to it with --ciphertext or --encipher"
                    }
                    PuzzleKind::User => {
                        "a standard file; add to it without --ciphertext or --encipher"
                    }
                };
                return Err(format!("{}: {advice}", shown(&next)).into());
            }
            let is_full = set.puzzles.len() == MOST_PUZZLES;
            if self.appended.is_empty() {
                self.heading = set.heading.unwrap_or_default();
            }
            self.existing.extend(set.puzzles);
            self.appended.push(next);
            if !is_full {
                break;
            }
            next = numbered(path, self.appended.len() + 1);
        }
        Ok(())
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    /// `inputs` are resolved paths, and nothing is written if one of them is in the way.
    pub(super) fn write(
        &self,
        added: usize,
        files: impl Iterator<Item = Vec<u8>>,
        inputs: &HashSet<PathBuf>,
        folder: &OutputFolder<'_>,
        console: &Console,
    ) -> Result<(), Failure> {
        let total = self.existing.len() + added;
        let count = total.div_ceil(MOST_PUZZLES);
        let Some(path) = &self.path else {
            if count > 1 {
                let message = format!(
                    "{total} puzzles take {count} files; name one with -o, or give --limit {MOST_PUZZLES}"
                );
                return Err(Failure::Error(message));
            }
            return files.into_iter().try_for_each(|bytes| console.result(bytes));
        };
        let path_of = |index: usize| match self.appended.get(index) {
            Some(appended) => appended.clone(),
            None if count == 1 => path.clone(),
            None => numbered(path, index + 1),
        };
        let paths: Vec<PathBuf> = (0..count).map(path_of).collect();
        paths
            .iter()
            .skip(self.appended.len())
            .try_for_each(|path| self.check_free(path, inputs))?;
        // Full files before the last that was read gain nothing.
        let unchanged = self.appended.len().saturating_sub(1);
        let mut files: Vec<_> = paths.iter().zip(files).skip(unchanged).collect();
        // Puzzles only move on to later files, so writing those first can lose none.
        while let Some((path, bytes)) = files.pop() {
            if count == 1 || !self.appended.is_empty() {
                write_atomically(path, &bytes, Durability::Synced)
                    .map_err(|error| format!("cannot write {}: {error}", shown(path)))?;
                continue;
            }
            // The user did not name the numbered files, so one that is there may be another's.
            if let Some(moved) =
                folder.write(path.file_name().unwrap_or_default().as_ref(), &bytes)?
            {
                console.error(&format!("moved the earlier {} to {}\n", shown(path), shown(&moved)));
            }
        }
        folder.finish()?;
        let names = match paths.as_slice() {
            [first, .., last] => format!("{count} files, {} to {}", shown(first), shown(last)),
            _ => shown(&path_of(0)),
        };
        console.remark(&match self.appended.is_empty() {
            true => format!("wrote {} to {names}\n", counted(added, "puzzle")),
            false => format!("added {} to {names}, making {total}\n", counted(added, "puzzle")),
        });
        let others = [path.clone(), numbered(path, 1), numbered(path, count + 1)];
        if let Some(other) = others.iter().find(|other| other.exists() && !paths.contains(other)) {
            console.remark(&format!("note: {} is not part of this build\n", shown(other)));
        }
        Ok(())
    }

    fn check_free(&self, path: &Path, inputs: &HashSet<PathBuf>) -> Result<(), Failure> {
        let problem = match path.canonicalize() {
            Ok(resolved) if inputs.contains(&resolved) => {
                "is an input, and is never overwritten; choose another -o, or give --append"
            }
            Ok(_) if !self.appended.is_empty() => "is in the way of the puzzles that run over",
            _ => return Ok(()),
        };
        Err(Failure::Error(format!("{} {problem}", shown(path))))
    }
}
