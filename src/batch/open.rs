//! Reads one input and parses what it holds, with the options that apply to it.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::{Fault, Input, Part, Settings};
use crate::front::quotes::QuoteOptions;
use crate::front::{self, Request, Wanted};

/// What every input of a run is opened with.
pub(crate) struct Opener {
    pub(crate) wanted: Wanted,
    pub(crate) settings: Arc<Settings>,
    /// The value of `--part`.
    pub(crate) part: Option<NonZeroUsize>,
    pub(crate) quotes: QuoteOptions,
    /// Whether to spend the time that identifying each game takes.
    pub(crate) is_for_catalogue: bool,
}

impl Opener {
    pub(crate) fn new(wanted: Wanted, settings: Settings) -> Self {
        let (settings, quotes) = (settings.into(), QuoteOptions::default());
        Self { wanted, settings, part: None, quotes, is_for_catalogue: false }
    }

    /// Gives at least one part, and takes no notice of `--part`.
    pub(super) fn open(&self, input: &Input, may_have_sidecar: bool) -> Result<Vec<Part>, Fault> {
        let bytes = input.read()?;
        let path = input.path.as_ref().filter(|_| may_have_sidecar);
        let sidecar = path.map_or(Ok(None), |path| self.settings.with_sidecar(path));
        let (settings, bad_options) = match sidecar {
            Ok(Some(merged)) => (Arc::new(merged), None),
            other => (Arc::clone(&self.settings), other.err()),
        };
        let request = Request {
            wanted: self.wanted,
            file_name: input.file_name(),
            named: input.named,
            dialect: settings.dialect,
            salvage: settings.salvage,
            quotes: &self.quotes,
        };
        let found = front::load(&bytes, &request)?;
        // Bad options matter only beside a file that they could apply to.
        if let Some(findings) = bad_options {
            return Err(Fault::BadOptions(findings));
        }
        let file_stem = input.relative.file_stem().unwrap_or_default().to_string_lossy();
        let title = settings.title.as_deref().unwrap_or(&file_stem);
        let is_one_of_several = found.items.len() > 1;
        let sha256 = self.is_for_catalogue.then(|| Sha256::digest(&bytes).into());
        let part = |(number, item)| {
            let (name, title) = match is_one_of_several {
                true => {
                    (format!("{} (part {number})", input.name), format!("{title}, part {number}"))
                }
                false => (input.name.clone(), title.to_owned()),
            };
            let (container, settings) = (found.container, Arc::clone(&settings));
            let stem = PathBuf::new();
            Part { name, title, number, is_one_of_several, container, stem, sha256, settings, item }
        };
        Ok((1..).zip(found.items).map(part).collect())
    }
}
