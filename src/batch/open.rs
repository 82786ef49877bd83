//! Reads one input and lifts what it holds, with the options that apply to it.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{Input, Plan, Schedule, Settings, UsageError, Walk, shown};
use crate::diag::{Diagnostic, Renderer, counted};
use crate::front::quotes::QuoteOptions;
use crate::front::{self, Item, Rejection, Request, Verdict, Wanted};

/// What every input of a run is opened with.
pub(crate) struct Opener {
    pub(crate) wanted: Wanted,
    pub(crate) settings: Settings,
    pub(crate) part: Option<NonZeroUsize>,
    pub(crate) quotes: QuoteOptions,
    /// Whether diagnostics are rendered in colour.
    pub(crate) colour: bool,
}

pub(crate) struct Opened<'a> {
    pub(crate) container: &'static str,
    pub(crate) settings: Cow<'a, Settings>,
    /// At least one.
    pub(crate) parts: Vec<Part>,
}

pub(crate) struct Part {
    /// Counted from 1.
    pub(crate) number: usize,
    /// Whether the file holds others, even if `--part` left them out.
    pub(crate) is_one_of_several: bool,
    pub(crate) item: Item,
}

/// Why an input gave nothing.
pub(crate) struct Refusal {
    pub(crate) rejection: Rejection,
    /// Rendered diagnostics that say more.
    pub(crate) details: String,
    /// Whether this fails the run, or the file is only skipped.
    pub(crate) fails: bool,
}

/// The one game, list or collection that a command works on.
pub(crate) struct Picked<'a> {
    pub(crate) input: &'a Input,
    pub(crate) container: &'static str,
    pub(crate) settings: Settings,
    pub(crate) part: Part,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum PickError {
    #[error(transparent)]
    Usage(#[from] UsageError),
    /// Rendered, ready to print.
    #[error("{0}")]
    Failed(String),
}

impl Part {
    /// The input's name, with the part if it has several.
    pub(crate) fn name(&self, input: &Input) -> String {
        match self.is_one_of_several {
            true => format!("{} (part {})", input.name, self.number),
            false => input.name.clone(),
        }
    }

    pub(crate) fn render(&self, input: &Input, diagnostics: &[Diagnostic], colour: bool) -> String {
        if diagnostics.is_empty() {
            return String::new();
        }
        let name = self.name(input);
        let renderer = Renderer::new(&name, &self.item.provenance.origin, colour);
        diagnostics.iter().map(|diagnostic| renderer.render(diagnostic)).collect()
    }
}

impl Refusal {
    /// The text for standard error. Files that plainly hold nothing are named only when `verbose`.
    pub(crate) fn render(&self, input: &Input, verbose: bool) -> String {
        let (name, reason, details) = (&input.name, &self.rejection.reason, &self.details);
        match self.rejection.verdict {
            _ if self.fails => format!("{details}error: {name}: {reason}\n"),
            Verdict::HoldsNothing if !verbose => String::new(),
            _ => format!("skipped {name}: {reason}\n"),
        }
    }
}

impl Opener {
    pub(crate) fn new(wanted: Wanted, settings: Settings, colour: bool) -> Self {
        Self { wanted, settings, part: None, quotes: QuoteOptions::default(), colour }
    }

    pub(crate) fn open(&self, input: &Input) -> Result<Opened<'_>, Refusal> {
        let mut opened = self.open_all(input)?;
        let count = opened.parts.len();
        opened.parts.retain(|part| self.part.is_none_or(|wanted| wanted.get() == part.number));
        match self.part {
            Some(part) if opened.parts.is_empty() => {
                let reason = format!("has no part {part}: it holds {}", counted(count, "game"));
                Err(refusal(input, Rejection::holds_nothing(reason)))
            }
            _ => Ok(opened),
        }
    }

    fn open_all(&self, input: &Input) -> Result<Opened<'_>, Refusal> {
        let bytes = input.read().map_err(|rejection| refusal(input, rejection))?;
        let sidecar = input
            .path
            .as_ref()
            .map_or(Ok(None), |path| self.settings.with_sidecar(path, self.colour));
        let settings = match &sidecar {
            Ok(Some(merged)) => Cow::Owned(merged.clone()),
            _ => Cow::Borrowed(&self.settings),
        };
        let request = Request {
            wanted: self.wanted,
            file_name: input.file_name(),
            named: input.named,
            dialect: settings.dialect,
            salvage: settings.salvage,
            quotes: &self.quotes,
        };
        let found = front::load(&bytes, &request).map_err(|rejection| refusal(input, rejection))?;
        // Bad options matter only beside a file that they could apply to.
        if let Err(details) = sidecar {
            let rejection =
                Rejection::unreadable("the options in the .toml file beside it are wrong");
            return Err(Refusal { rejection, details, fails: true });
        }
        let is_one_of_several = found.items.len() > 1;
        let parts =
            (1..).zip(found.items).map(|(number, item)| Part { number, is_one_of_several, item });
        Ok(Opened { container: found.container, settings, parts: parts.collect() })
    }

    /// Lists the files at a path, for [`Self::pick`].
    pub(crate) fn plan(path: PathBuf) -> Plan {
        Walk::default().plan(&[path], &Schedule::new(NonZeroUsize::new(1), false))
    }

    /// Finds the one item in some inputs, or the one that `--part` names, counting across them.
    /// `purpose` finishes the sentence "pick one with --part N …".
    pub(crate) fn pick<'a>(&self, plan: &'a Plan, purpose: &str) -> Result<Picked<'a>, PickError> {
        let (mut picked, mut count, mut refusals) = (None, 0, String::new());
        for input in &plan.inputs {
            match self.open_all(input) {
                Ok(Opened { container, settings, parts }) => {
                    for part in parts {
                        count += 1;
                        if count == self.part.map_or(1, NonZeroUsize::get) {
                            picked = Some(Picked {
                                input,
                                container,
                                settings: settings.as_ref().clone(),
                                part,
                            });
                        }
                    }
                }
                Err(refusal) if refusal.fails => {
                    return Err(PickError::Failed(refusal.render(input, true)));
                }
                Err(refusal) => refusals += &refusal.render(input, true),
            }
        }
        let holder = match plan.roots.as_slice() {
            [root] => format!("{} holds", shown(root)),
            _ => "the inputs hold".to_owned(),
        };
        match (picked, self.part) {
            (Some(_), None) if count > 1 => {
                Err(UsageError(format!("{holder} {count} games; pick one with --part N {purpose}"))
                    .into())
            }
            (Some(picked), _) => Ok(picked),
            (None, Some(part)) if count > 0 => Err(PickError::Failed(format!(
                "error: there is no part {part}: {holder} {}\n",
                counted(count, "game")
            ))),
            (None, _) => {
                Err(PickError::Failed(format!("{refusals}error: {holder} nothing to use\n")))
            }
        }
    }
}

fn refusal(input: &Input, rejection: Rejection) -> Refusal {
    Refusal {
        fails: input.named || rejection.verdict == Verdict::Unreadable,
        rejection,
        details: String::new(),
    }
}
