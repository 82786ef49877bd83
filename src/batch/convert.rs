//! Takes every input through the back ends, and writes or checks the results.

use std::path::{Path, PathBuf};

use super::naming::{self, with_ending};
use super::report::{InputReport, Outcome, PartReport, Report};
use super::stale::{Claims, stale_files};
use super::{
    Destination, Durability, Input, Opener, Part, PickError, Plan, Schedule, ScriptFinder,
    Settings, check, shown, write_atomically,
};
use crate::back::{self, EmitError, Format, FormatOptions, Job, Output};
use crate::diag::{Diagnostic, Severity, counted};
use crate::ir::Origin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Write,
    /// Writes, and then removes stale files.
    Prune,
    /// Writes nothing, and reports differences.
    Check,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verbosity {
    /// Only errors.
    Quiet,
    Normal,
    /// A line for each input.
    Verbose,
}

pub(crate) struct Conversion<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) opener: Opener,
    pub(crate) formats: Vec<Format>,
    pub(crate) options: FormatOptions,
    pub(crate) mode: Mode,
    pub(crate) verbosity: Verbosity,
    /// Whether to spend the time that finding duplicates takes.
    pub(crate) find_duplicates: bool,
    pub(crate) scripts: ScriptFinder,
}

pub(crate) struct Finished {
    pub(crate) report: Report,
    /// The output, if the destination is standard output.
    pub(crate) bytes: Vec<u8>,
    /// Under `--check` they were found, and under `--prune` they are to be removed.
    pub(crate) stale: Vec<PathBuf>,
}

/// Where one part's outputs go.
enum Target<'a> {
    /// Each has this path, followed by its own ending.
    Stem(PathBuf),
    File(&'a Path),
    Memory(&'a mut Vec<u8>),
}

impl Conversion<'_> {
    pub(crate) fn run(
        &self,
        destination: &Destination,
        schedule: &Schedule,
    ) -> Result<Finished, PickError> {
        let mut bytes = Vec::new();
        let (mut inputs, mut stale) = (Vec::new(), Vec::new());
        match destination {
            Destination::Folder(folder) => (inputs, stale) = self.fill_folder(folder, schedule),
            Destination::File(path) => inputs.push(self.convert_one(Target::File(path))?),
            Destination::StandardOutput => {
                inputs.push(self.convert_one(Target::Memory(&mut bytes))?)
            }
        }
        Ok(Finished { report: Report::new(inputs, self.mode == Mode::Check), bytes, stale })
    }

    fn convert_one(&self, target: Target<'_>) -> Result<InputReport, PickError> {
        let picked = self.opener.pick(self.plan, "or give -o a folder")?;
        let mut report = InputReport::converted(picked.input, picked.container);
        self.convert_part(picked.input, &picked.part, &picked.settings, target, &mut report);
        Ok(report)
    }

    fn fill_folder(&self, folder: &Path, schedule: &Schedule) -> (Vec<InputReport>, Vec<PathBuf>) {
        let inputs = &self.plan.inputs;
        let has_outputs = |input: &Input| self.opener.open(input).is_ok();
        let stems: Vec<PathBuf> = naming::stems(inputs, schedule, has_outputs)
            .iter()
            .map(|stem| folder.join(stem))
            .collect();
        let mut reports = schedule.map(inputs.iter().zip(&stems).collect(), |(input, stem)| {
            self.convert_input(input, stem)
        });
        if self.formats.contains(&Format::Html) && self.plan.has_many_sources() {
            self.write_index(folder, &mut reports);
        }
        if self.mode == Mode::Write {
            return (reports, Vec::new());
        }

        let unsure = |report: &InputReport| {
            report.outcome == Outcome::Failed || report.may_hide_game || self.opener.part.is_some()
        };
        let unsure_inputs = inputs.iter().zip(&reports).filter(|(_, report)| unsure(report));
        let unsure_paths =
            unsure_inputs.map(|(input, _)| &input.relative).chain(&self.plan.excluded);
        let claims = Claims {
            produced: reports.iter().flat_map(|report| report.outputs.clone()).collect(),
            stems: unsure_paths
                .flat_map(|path| [folder.join(path), folder.join(path.with_extension(""))])
                .collect(),
        };
        let stale = stale_files(folder, &self.formats, self.plan, &claims);
        (reports, stale)
    }

    /// The index of a folder's pages counts as an output of the last input that has one.
    fn write_index(&self, folder: &Path, reports: &mut [InputReport]) {
        let pages: Vec<_> = (reports.iter().flat_map(|report| &report.games))
            .filter_map(|part| {
                let page =
                    part.outputs.iter().find(|path| Format::of_file(path) == Some(Format::Html))?;
                Some((page.strip_prefix(folder).ok()?, part.index_entry.as_ref()?))
            })
            .collect();
        let Some((name, bytes)) = back::html::index(&pages) else { return };
        if let Some(last) = reports.iter_mut().rfind(|report| !report.outputs.is_empty()) {
            self.deliver(folder.join(name), &bytes, Format::Html, "the index", last);
        }
    }

    fn convert_input(&self, input: &Input, stem: &Path) -> InputReport {
        let opened = match self.opener.open(input) {
            Ok(opened) => opened,
            Err(refusal) => {
                let is_shown = refusal.fails || self.verbosity > Verbosity::Quiet;
                let text =
                    is_shown.then(|| refusal.render(input, self.verbosity == Verbosity::Verbose));
                let mut text = text.unwrap_or_default();
                if is_shown
                    && self.formats.contains(&Format::Transcript)
                    && self.scripts.is_orphan(input)
                {
                    text += &format!(
                        "warning: {}: not played, as no game beside it has its name\n",
                        input.name
                    );
                }
                return InputReport::refused(input, &refusal, text);
            }
        };
        let mut report = InputReport::converted(input, opened.container);
        if stem.to_str().is_none() && self.verbosity > Verbosity::Quiet {
            report.messages += &format!(
                "note: {}: its name is not UTF-8, and its outputs keep the same bytes\n",
                input.name
            );
        }
        for part in &opened.parts {
            let ending = if part.is_one_of_several {
                format!(".part{}", part.number)
            } else {
                String::new()
            };
            self.convert_part(
                input,
                part,
                &opened.settings,
                Target::Stem(with_ending(stem, &ending)),
                &mut report,
            );
        }
        if report.outputs.is_empty() && report.outcome == Outcome::Converted {
            let reason =
                report.reason.take().unwrap_or_else(|| "it holds nothing for these formats".into());
            if input.named {
                report.fail(&input.name, reason);
            } else {
                (report.outcome, report.reason) = (Outcome::Skipped, Some(reason));
            }
        } else if report.outcome == Outcome::Converted {
            report.reason = None;
        }
        if self.verbosity == Verbosity::Verbose {
            report.messages += &report.verbose_line();
        }
        report
    }

    fn convert_part(
        &self,
        input: &Input,
        part: &Part,
        settings: &Settings,
        mut target: Target<'_>,
        report: &mut InputReport,
    ) {
        let (name, item) = (part.name(input), &part.item);
        let (mut diagnostics, mut failures) = (item.diagnostics.clone(), Vec::new());
        let mut formats = self.formats_allowed(part, settings, &mut diagnostics, &mut failures);
        let scripts = match formats.contains(&Format::Transcript) {
            true => self.scripts.beside(input, part).unwrap_or_else(|reason| {
                failures.push(reason);
                formats.retain(|format| *format != Format::Transcript);
                Vec::new()
            }),
            false => Vec::new(),
        };
        let job = Job {
            title: &title(input, part),
            provenance: &item.provenance,
            play: &settings.play_options(),
            options: &self.options,
            scripts: &scripts,
        };

        let mut part_report = PartReport::new(input, part, self.find_duplicates);
        let first_output = report.outputs.len();
        for format in formats {
            let emitted = match back::emit(format, item.content.subject(), &job) {
                Ok(emitted) => emitted,
                Err(EmitError::NothingToWrite(reason)) => {
                    match target {
                        Target::Stem(_) => drop(report.reason.get_or_insert(reason)),
                        _ => failures.push(reason),
                    }
                    continue;
                }
                Err(EmitError::Failed(reason)) => {
                    failures.push(format!("cannot be written as {format}: {reason}"));
                    continue;
                }
            };
            match (&mut target, emitted.outputs.as_slice()) {
                (Target::Stem(stem), outputs) => {
                    for Output { ending, bytes } in outputs {
                        self.deliver(with_ending(stem, ending), bytes, format, &name, report);
                    }
                }
                (Target::File(path), [only]) => {
                    self.deliver(path.to_owned(), &only.bytes, format, &name, report)
                }
                (Target::Memory(bytes), [only]) => {
                    bytes.clone_from(&only.bytes);
                    report.outputs.push("-".into());
                }
                (_, outputs) => failures.push(format!(
                    "gives {} as {format}, so -o must be a folder",
                    counted(outputs.len(), "file")
                )),
            }
            for diagnostic in emitted.diagnostics {
                if !diagnostics.contains(&diagnostic) {
                    diagnostics.push(diagnostic);
                }
            }
            report
                .messages
                .extend(emitted.script_faults.iter().map(|fault| fault.render(self.opener.colour)));
            failures.extend(emitted.failure);
            part_report.index_entry = part_report.index_entry.or(emitted.index_entry);
        }
        part_report.outputs = report.outputs[first_output..].to_vec();
        report.games.push(part_report);

        diagnostics.retain(|diagnostic| diagnostic.is_error() || self.verbosity > Verbosity::Quiet);
        report.messages += &part.render(input, &diagnostics, self.opener.colour);
        failures.into_iter().for_each(|reason| report.fail(&name, reason));
    }

    /// The formats that an item's errors leave open. Salvaging turns those errors into warnings.
    fn formats_allowed(
        &self,
        part: &Part,
        settings: &Settings,
        diagnostics: &mut [Diagnostic],
        failures: &mut Vec<String>,
    ) -> Vec<Format> {
        let item = &part.item;
        let mut formats = self.formats.clone();
        formats.retain(|format| format.takes(item.content.subject()));
        if let Err(reason) = admit(part, settings.salvage, diagnostics) {
            formats.retain(|format| format.tolerates_errors_in(&item.provenance.origin));
            failures.push(reason);
        }
        formats
    }

    fn deliver(
        &self,
        path: PathBuf,
        bytes: &[u8],
        format: Format,
        name: &str,
        report: &mut InputReport,
    ) {
        if self.mode == Mode::Check {
            report.differences.extend(check::difference(&path, bytes, format.is_text()));
        } else if self.plan.protects(&path, format) {
            return report.fail(
                name,
                format!(
                    "{} is an input, and is never overwritten; choose another -o",
                    shown(&path)
                ),
            );
        } else if let Err(error) = write_atomically(&path, bytes, Durability::Renamed) {
            return report.fail(name, format!("cannot write {}: {error}", shown(&path)));
        }
        report.outputs.push(path);
    }
}

/// Decides whether an item may be played as it is. If salvaging lets it, the errors among its
/// diagnostics become warnings that say what was dropped.
pub(crate) fn admit(
    part: &Part,
    salvage: bool,
    diagnostics: &mut [Diagnostic],
) -> Result<(), String> {
    let item = &part.item;
    let errors = counted(item.error_count(), "error");
    let is_binary_game =
        item.game().is_some() && !matches!(item.provenance.origin, Origin::Text(_));
    match (item.error_count(), is_binary_game, salvage) {
        (0, ..) => return Ok(()),
        (_, false, _) => return Err(format!("it has {errors}")),
        (_, true, false) => {
            return Err(format!(
                "a damaged Quill game, with {errors}; --salvage drops the parts that cannot be read"
            ));
        }
        (_, true, true) => {}
    }
    for diagnostic in diagnostics.iter_mut().filter(|diagnostic| diagnostic.is_error()) {
        diagnostic.severity = Severity::Warning;
        let dropped = diagnostic.entity.map(|entity| match diagnostic.is_mended {
            true => format!("--salvage dropped nothing of {}", entity.with_article()),
            false => format!("--salvage dropped what cannot be read of {}", entity.with_article()),
        });
        diagnostic.notes.extend(dropped);
    }
    Ok(())
}

/// What to call a game in its own outputs. It holds no folder, so that outputs do not vary.
pub(crate) fn title(input: &Input, part: &Part) -> String {
    let stem = input.relative.file_stem().unwrap_or_default().to_string_lossy();
    if part.is_one_of_several { format!("{stem}, part {}", part.number) } else { stem.into_owned() }
}
