//! The task of `convert`: takes a game through the back ends, and writes or checks the results.

use std::path::{Path, PathBuf};

use super::naming::with_ending;
use super::report::PartReport;
use super::stale::{Claims, Stale};
use super::writing::record_named;
use super::{
    Destination, Driver, Fault, Input, OutputFolder, Part, Processed, Refusal, ScriptFinder, check,
    write_named,
};
use crate::back::html::{self, IndexEntry};
use crate::back::transcript::ScriptFault;
use crate::back::{Emitted, Format, FormatOptions, Job, Output};
use crate::diag::Findings;
use crate::front::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Write,
    /// Writes, and then removes stale files.
    Prune,
    /// Writes nothing, and reports differences.
    Check,
}

/// The options of one run of `convert`.
pub(crate) struct Order {
    pub(crate) destination: Destination,
    pub(crate) formats: Vec<Format>,
    pub(crate) options: FormatOptions,
    pub(crate) mode: Mode,
    pub(crate) force: bool,
}

pub(crate) struct Conversion<'a> {
    order: &'a Order,
    driver: &'a Driver,
    /// `None` if the destination is one file or standard output.
    pub(crate) folder: Option<OutputFolder<'a>>,
    /// The file name of the index of the HTML pages, if there is to be one.
    index: Option<String>,
    scripts: ScriptFinder,
}

/// What came of one part.
pub(crate) struct Converted {
    pub(crate) report: PartReport,
    pub(crate) findings: Findings,
    pub(crate) script_faults: Vec<ScriptFault>,
    pub(crate) delivery: Delivery,
    /// Why the first format that gave nothing did so.
    nothing: Option<Fault>,
    index_entry: Option<IndexEntry>,
}

/// What became of some outputs.
#[derive(Default)]
pub(crate) struct Delivery {
    pub(crate) outputs: Vec<PathBuf>,
    pub(crate) faults: Vec<Fault>,
    /// What `--check` found, one entry for each file.
    pub(crate) differences: Vec<String>,
    /// The old and new paths of files that may be originals, and were moved out of the way.
    pub(crate) moved: Vec<(PathBuf, PathBuf)>,
    /// The output, if the destination is standard output.
    pub(crate) bytes: Vec<u8>,
}

/// What came of one input.
pub(crate) struct Settled<'a> {
    pub(crate) input: &'a Input,
    pub(crate) parts: Vec<Converted>,
    /// Why it gave no output, unless its parts have faults that say so.
    pub(crate) refusal: Option<Refusal>,
}

/// What has to be remembered from each input until the run's end.
#[derive(Default)]
pub(crate) struct Ledger {
    claims: Claims,
    /// The games that the index is to list.
    pages: Vec<IndexEntry>,
}

impl<'a> Conversion<'a> {
    pub(crate) fn new(order: &'a Order, driver: &'a Driver) -> Self {
        let open = |path| OutputFolder::open(path, &driver.plan, order.force);
        let folder = order.destination.folder().map(open);
        let has_index = order.formats.iter().any(|format| format.extension().ends_with("html"))
            && driver.plan.inputs.iter().any(|input| !input.named);
        let index = (has_index && folder.is_some()).then(|| index_name(driver));
        Self { order, driver, folder, index, scripts: ScriptFinder::default() }
    }

    pub(crate) fn convert(&self, input: &Input, part: Part) -> Converted {
        let mut done = Converted {
            report: PartReport::new(&part),
            findings: part.findings(),
            script_faults: Vec::new(),
            delivery: Delivery::default(),
            nothing: None,
            index_entry: None,
        };
        done.delivery.faults.extend(part.admit().err());
        let mut formats = self.order.formats.clone();
        formats.retain(|&format| format.takes(part.item.content.subject()) && part.allows(format));
        let scripts = match formats.iter().any(|format| format.plays_scripts()) {
            true => self.scripts.beside(input, &part).unwrap_or_else(|reason| {
                done.delivery.faults.push(Fault::Script(reason));
                formats.retain(|format| !format.plays_scripts());
                Vec::new()
            }),
            false => Vec::new(),
        };
        let play = part.settings.play_options();
        let job = Job {
            scripts: &scripts,
            formats: &formats,
            index: self.index.as_deref(),
            ..part.job(&play, &self.order.options)
        };
        let mut written = Vec::new();
        for &format in &formats {
            let before = done.delivery.outputs.len();
            match part.emit(format, &job) {
                Ok(emitted) => self.take(emitted, format, &part.stem, &mut done),
                Err(fault @ Fault::NothingToWrite(_)) => drop(done.nothing.get_or_insert(fault)),
                Err(fault) => done.delivery.faults.push(fault),
            }
            written.extend((done.delivery.outputs.len() > before).then_some(format));
        }
        let listed = part.item.game().filter(|_| self.index.is_some());
        done.index_entry = listed.and_then(|game| IndexEntry::new(game, &job, &written));
        done
    }

    fn take(&self, emitted: Emitted, format: Format, stem: &Path, done: &mut Converted) {
        if self.folder.is_none() && emitted.outputs.len() != 1 {
            done.delivery.faults.push(Fault::NeedsFolder { format, files: emitted.outputs.len() });
        } else {
            for Output { ending, bytes } in emitted.outputs {
                self.deliver(&with_ending(stem, &ending), bytes, format, &mut done.delivery);
            }
        }
        for diagnostic in emitted.diagnostics {
            if !done.findings.diagnostics.contains(&diagnostic) {
                done.findings.diagnostics.push(diagnostic);
            }
        }
        done.script_faults.extend(emitted.script_faults);
        done.delivery.faults.extend(emitted.failure.map(Fault::Reported));
    }

    /// `relative` is the output's path if the destination is a folder.
    fn deliver(&self, relative: &Path, bytes: Vec<u8>, format: Format, delivery: &mut Delivery) {
        let plan = &self.driver.plan;
        let path = match &self.order.destination {
            Destination::Folder(folder) => folder.join(relative),
            Destination::File(path) => path.clone(),
            Destination::StandardOutput => {
                delivery.bytes = bytes;
                return delivery.outputs.push("-".into());
            }
        };
        let moved = match &self.folder {
            _ if self.order.mode == Mode::Check => {
                delivery.differences.extend(check::difference(&path, &bytes, format));
                Ok(None)
            }
            Some(folder) => folder.write(relative, &bytes),
            None => write_named(&path, &bytes, plan).map(|()| {
                record_named(&path, &bytes, plan);
                None
            }),
        };
        match moved {
            Ok(moved) => {
                delivery.moved.extend(moved.map(|moved| (path.clone(), moved)));
                delivery.outputs.push(path);
            }
            Err(error) => delivery.faults.push(error.into()),
        }
    }

    /// Decides the outcome of an input, and notes in `ledger` what the end of the run needs.
    pub(crate) fn settle<'i>(
        &self,
        Processed { input, result }: Processed<'i, Converted>,
        ledger: &mut Ledger,
    ) -> Settled<'i> {
        let (mut parts, mut refusal) = match result {
            Ok(parts) => (parts, None),
            Err(refusal) => (Vec::new(), Some(refusal)),
        };
        let has_faults = parts.iter().any(|part| !part.delivery.faults.is_empty());
        if refusal.is_none() && !has_faults && parts.iter().all(|it| it.delivery.outputs.is_empty())
        {
            let general = || Fault::NothingToWrite("it holds nothing for these formats".into());
            let fault =
                parts.iter_mut().find_map(|part| part.nothing.take()).unwrap_or_else(general);
            refusal = Some(Refusal { fault, fails: input.named || self.folder.is_none() });
        }
        if let Some(folder) = &self.folder {
            let is_doubtful =
                |it: &Refusal| it.fails || it.fault.verdict() != Verdict::HoldsNothing;
            let is_partial = has_faults || self.driver.opener.part.is_some();
            if is_partial || refusal.as_ref().is_some_and(is_doubtful) {
                ledger.claims.reserve(&input.relative);
            }
            for Converted { delivery, index_entry, .. } in &mut parts {
                let outputs = delivery.outputs.iter().flat_map(|it| it.strip_prefix(&folder.path));
                if self.order.mode != Mode::Write {
                    ledger.claims.produced.extend(outputs.map(Path::to_owned));
                }
                ledger.pages.extend(index_entry.take());
            }
        }
        Settled { input, parts, refusal }
    }

    /// Whether an input is a command script that no game will find.
    pub(crate) fn is_orphan_script(&self, input: &Input) -> bool {
        self.order.formats.iter().any(|format| format.plays_scripts())
            && self.scripts.is_orphan(input)
    }

    /// Writes or checks the index of the HTML pages, if there is to be one.
    pub(crate) fn deliver_index(&self, ledger: &mut Ledger) -> Delivery {
        let mut delivery = Delivery::default();
        if let Some(name) = self.index.as_ref().filter(|_| !ledger.pages.is_empty()) {
            self.deliver(name.as_ref(), html::index(&ledger.pages), Format::Html, &mut delivery);
            ledger.claims.produced.insert(name.into());
        }
        delivery
    }

    pub(crate) fn stale_files(&self, mut ledger: Ledger) -> Vec<Stale> {
        self.driver.plan.excluded.iter().for_each(|path| ledger.claims.reserve(path));
        let stale =
            |folder: &OutputFolder<'_>| folder.stale_files(&self.order.formats, &ledger.claims);
        self.folder.as_ref().map(stale).unwrap_or_default()
    }
}

/// `index.html`, unless the page of a game takes that name.
fn index_name(driver: &Driver) -> String {
    let is_taken = |stem: &String| {
        let has_stem =
            |it: &&Input| it.relative.with_extension("").as_os_str().eq_ignore_ascii_case(stem);
        driver.plan.inputs.iter().filter(has_stem).any(|input| driver.open(input).is_ok())
    };
    let mut stems =
        std::iter::once("index".into()).chain((2..).map(|copy| format!("index-{copy}")));
    stems.find(|stem| !is_taken(stem)).unwrap_or_default() + ".html"
}
