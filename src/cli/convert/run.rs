//! Carries out a conversion, and tells the user how it goes.

use crate::batch::convert::{Conversion, Delivery, Ledger, Mode, Order, Settled};
use crate::batch::report::{Counts, Report};
use crate::batch::{Destination, Driver, ORIGINALS_FOLDER, Ownership, Processed, Stale, shown};
use crate::cli::summary::{Fate, Summary, Why};
use crate::cli::{Console, Failure, Status};
use crate::diag::counted;

pub(super) struct Run<'a> {
    pub(super) order: &'a Order,
    pub(super) driver: &'a Driver,
    pub(super) console: &'a Console,
    pub(super) summary: Summary<'a>,
    pub(super) report: Report,
    /// How many files `--check` has found to be different or missing.
    pub(super) differences: usize,
}

impl Run<'_> {
    /// `earlier_outputs` is the number of files that were left out of the inputs as our own.
    pub(super) fn finish(mut self, earlier_outputs: usize) -> Result<(Status, Report), Failure> {
        let (console, driver) = (self.console, self.driver);
        let (conversion, mut ledger) = (Conversion::new(self.order, driver), Ledger::default());
        let mut receive = |done| {
            let settled = conversion.settle(done, &mut ledger);
            self.narrate(&settled, &conversion).map(|()| self.report.add(settled))
        };
        if conversion.folder.is_some() {
            console.drive(driver, |input, part| conversion.convert(input, part), receive)?;
        } else {
            let (input, part) = driver.pick("or give -o a folder")?;
            receive(Processed::of(input, || conversion.convert(input, part)))?;
        }
        let index = conversion.deliver_index(&mut ledger);
        self.narrate_delivery("the index", &index)?;
        self.report.add_index(&index);

        let mut stale = 0;
        if self.order.mode == Mode::Check {
            let line = |stale: &Stale| format!("stale: {}{}\n", shown(&stale.path), caveat(stale));
            let lines: Vec<String> = conversion.stale_files(ledger).iter().map(line).collect();
            console.result(lines.concat())?;
            stale = lines.len();
        } else if self.order.mode == Mode::Prune {
            self.prune(&conversion, ledger);
        }
        if let Some(Err(error)) = conversion.folder.as_ref().map(|folder| folder.finish()) {
            console.remark(&format!("warning: {error}; a later run here may need --force\n"));
        }
        let has_failed = self.summary.count(Fate::Failed) > 0;
        let found_nothing = self.report.summary.outputs == 0 && !has_failed;
        self.conclude(found_nothing, earlier_outputs, stale);
        let fails = has_failed || found_nothing || self.differences + stale > 0;
        Ok((Status::failed_if(fails), self.report))
    }

    fn narrate(
        &mut self,
        settled: &Settled<'_>,
        conversion: &Conversion<'_>,
    ) -> Result<(), Failure> {
        let (Settled { input, parts, refusal }, console) = (settled, self.console);
        let name = &input.name;
        if input.relative.to_str().is_none() && !parts.is_empty() {
            self.summary.remark(Fate::Warned, "a name that is not UTF-8".into(), || {
                format!(
                    "note: {name}: its name is not UTF-8, and its outputs keep the same bytes\n"
                )
            });
        }
        for part in parts {
            part.script_faults
                .iter()
                .for_each(|fault| console.error(&fault.render(console.colour)));
            self.summary.findings(input, &part.findings);
            self.narrate_delivery(&part.findings.name, &part.delivery)?;
        }
        if let Some(refusal) = refusal {
            self.summary.refused(input, refusal);
            if conversion.is_orphan_script(input) {
                console.remark(&format!(
                    "warning: {name}: not played, as no game beside it has its name; \
                     GAME.sce takes GAME.commands and GAME.*.commands, spelt exactly so\n"
                ));
            }
        } else if console.is_verbose() {
            let outputs = parts.iter().flat_map(|part| &part.delivery.outputs);
            let outputs: Vec<String> = outputs.map(|path| shown(path)).collect();
            if !outputs.is_empty() {
                console.remark(&format!("{name} -> {}\n", outputs.join(", ")));
            }
        }
        Ok(())
    }

    fn narrate_delivery(&mut self, name: &str, delivery: &Delivery) -> Result<(), Failure> {
        for (from, to) in &delivery.moved {
            let why = Why::Clause(format!("may be originals; now in {ORIGINALS_FOLDER}"));
            self.summary.remark(Fate::Moved, why, || {
                format!("note: moved {}, which may be an original, to {}\n", shown(from), shown(to))
            });
        }
        delivery.faults.iter().for_each(|fault| self.summary.failed(name, fault));
        self.differences += delivery.differences.len();
        self.console.result(delivery.differences.concat())?;
        self.console.result(&delivery.bytes)
    }

    fn prune(&mut self, conversion: &Conversion<'_>, ledger: Ledger) {
        if let Some(root) = &self.driver.plan.missing_root {
            let root = shown(root);
            return self
                .console
                .remark(&format!("note: nothing is pruned, as {root} is missing or empty\n"));
        }
        let Some(folder) = conversion.folder.as_ref().filter(|_| self.report.summary.outputs > 0)
        else {
            return;
        };
        for stale in conversion.stale_files(ledger) {
            let name = shown(&stale.path);
            match folder.prune(&stale) {
                Ok(true) => self
                    .summary
                    .remark(Fate::Removed, "stale".into(), || format!("removed stale {name}\n")),
                Ok(false) => self.summary.remark(Fate::Kept, "edited, or not ours".into(), || {
                    format!("kept {name}{}\n", caveat(&stale))
                }),
                Err(error) => self.summary.failed("--prune", &error.into()),
            }
        }
    }

    fn conclude(&self, found_nothing: bool, earlier_outputs: usize, stale: usize) {
        let counts = &self.report.summary;
        self.summary.print_table();
        if found_nothing {
            let advice = match earlier_outputs {
                0 => "--verbose says what each is".into(),
                count => format!(
                    "it left out {} in the output folder; name one, or choose another -o",
                    counted(count, "earlier output")
                ),
            };
            let files = counted(counts.files, "file");
            self.console.error(&format!("error: found nothing to convert in {files}; {advice}\n"));
        }
        if self.order.destination != Destination::StandardOutput {
            self.console.remark(&match (self.order.mode, totals(counts), self.differences) {
                (Mode::Check, totals, differences) => {
                    format!("checked {totals}; {differences} differing or missing, {stale} stale\n")
                }
                (_, totals, _) => format!("wrote {totals}\n"),
            });
        }
    }
}

/// Why `--prune` leaves a stale file, to follow its name.
fn caveat(stale: &Stale) -> &'static str {
    match stale.ownership {
        Ownership::Ours => "",
        Ownership::Edited => " (it has been edited, so --prune removes it only with --force)",
        Ownership::MaybeOriginal => {
            " (it may be an original, so --prune leaves it, even with --force)"
        }
        Ownership::Foreign => " (it is not our output, so --prune leaves it, even with --force)",
    }
}

fn totals(counts: &Counts) -> String {
    let Counts { converted, skipped, may_hide_game, not_read, failed, .. } = *counts;
    let (outputs, files) = (counted(counts.outputs, "output"), counted(counts.files, "file"));
    let games = counted(counts.games, if counts.has_other_items { "item" } else { "game" });
    let none = skipped - may_hide_game - not_read;
    let unread = if not_read > 0 { format!("{not_read} not read, ") } else { String::new() };
    let skipped = match skipped {
        0 => String::new(),
        _ => format!(
            "{skipped} skipped ({may_hide_game} may hide a game, {unread}{none} hold none), "
        ),
    };
    format!("{outputs} for {games}; of {files}, {converted} converted, {skipped}{failed} failed")
}
