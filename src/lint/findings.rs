//! Gathers findings, places them in their file, and leaves out those that are silenced.

use std::collections::HashMap;

use super::causes::{Links, first_causes};
use super::{Levels, Lint};
use crate::diag::{Diagnostic, Severity};
use crate::ir::{Entity, Origin, Provenance, RuleId, RuleTable, Span};

/// A rule's further findings in one game are only counted.
const MOST_FOR_A_RULE: usize = 1000;

/// What a lint has found, in terms of the game alone.
pub(super) struct Finding {
    entity: Option<Entity>,
    message: String,
    labels: Vec<(Place, String)>,
    notes: Vec<String>,
    links: Links,
}

/// A finding as it is reported.
pub(crate) struct Reported {
    pub(crate) diagnostic: Diagnostic,
    /// The index of the finding that this one follows from, and which has no cause of its own.
    pub(crate) cause: Option<usize>,
}

#[derive(Clone, Copy)]
enum Place {
    Of(Entity),
    Exactly(Span),
}

impl Finding {
    pub(super) fn new(entity: Entity, message: impl Into<String>) -> Self {
        Self { entity: Some(entity), ..Self::about_the_game(message) }
    }

    pub(super) fn about_the_game(message: impl Into<String>) -> Self {
        let (labels, notes, links) = Default::default();
        Self { entity: None, message: message.into(), labels, notes, links }
    }

    /// A finding whose place is its entity.
    pub(super) fn on(entity: Entity, message: impl Into<String>, label: impl Into<String>) -> Self {
        Self::new(entity, message).at(entity, label)
    }

    /// The first label is the place of the finding.
    pub(super) fn at(mut self, part: Entity, label: impl Into<String>) -> Self {
        self.labels.push((Place::Of(part), label.into()));
        self
    }

    pub(super) fn at_span(mut self, span: Span, label: impl Into<String>) -> Self {
        self.labels.push((Place::Exactly(span), label.into()));
        self
    }

    /// Marks it as saying that its entity is never reached, seen, set or run, so that it can be
    /// the cause of other findings.
    pub(super) fn ruling_out(mut self) -> Self {
        self.links.rules_out = self.entity.map(owner);
        self
    }

    /// Makes it a consequence of any finding that rules out one of these.
    pub(super) fn depending_on(mut self, parts: impl IntoIterator<Item = Entity>) -> Self {
        self.links.depends_on.extend(parts.into_iter().map(owner));
        self
    }

    pub(super) fn likely_cause(mut self) -> Self {
        self.links.is_likely_cause = true;
        self
    }

    pub(super) fn with_notes(mut self, notes: impl IntoIterator<Item: Into<String>>) -> Self {
        self.notes.extend(notes.into_iter().map(Into::into));
        self
    }
}

pub(super) struct Findings<'a> {
    provenance: &'a Provenance,
    levels: &'a Levels,
    /// For each lint, the spans that `allow` comments cover, sorted and not overlapping.
    silenced: HashMap<&'a str, Vec<Span>>,
    /// The rule that is running, and how many findings it has had.
    running: (&'static str, Severity, usize),
    from_reading: Vec<Diagnostic>,
    from_lints: Vec<(Diagnostic, Links)>,
}

impl<'a> Findings<'a> {
    pub(super) fn new(provenance: &'a Provenance, levels: &'a Levels) -> Self {
        let mut allowances: Vec<_> = provenance.allowances.iter().collect();
        allowances.sort_by_key(|allowance| allowance.covers);
        let mut silenced: HashMap<&str, Vec<Span>> = HashMap::new();
        for allowance in allowances {
            let spans = silenced.entry(&allowance.rule).or_default();
            match spans.last_mut().filter(|last| allowance.covers.start <= last.end) {
                Some(last) => last.end = last.end.max(allowance.covers.end),
                None => spans.push(allowance.covers),
            }
        }
        let (from_reading, from_lints) = (Vec::new(), Vec::new());
        let running = ("", Severity::Warning, 0);
        Self { provenance, levels, silenced, running, from_reading, from_lints }
    }

    /// Takes a front end's diagnostic. An error in a source stays one, since no game came of it.
    pub(super) fn adopt(&mut self, diagnostic: &Diagnostic) {
        let Diagnostic { code, severity, labels, .. } = diagnostic;
        let severity = match self.provenance.origin {
            Origin::Text(_) if diagnostic.is_error() => Some(*severity),
            _ if labels.first().is_some_and(|label| self.is_silenced(code, label.span)) => None,
            _ => self.levels.severity(code, *severity),
        };
        self.from_reading
            .extend(severity.map(|severity| Diagnostic { severity, ..diagnostic.clone() }));
    }

    pub(super) fn wants(&self, lint: &Lint) -> bool {
        self.levels.of_lint(lint).is_some()
    }

    /// Runs a lint's check, unless the lint is allowed.
    pub(super) fn run(&mut self, lint: &Lint, check: impl FnOnce(&mut Self)) {
        let Some(severity) = self.levels.of_lint(lint) else { return };
        self.running = (lint.name, severity, 0);
        check(self);
        if let more @ 1.. = self.running.2.saturating_sub(MOST_FOR_A_RULE) {
            let message = format!("{more} more findings of this rule are not shown");
            self.from_lints.push((Diagnostic::new(severity, lint.name, message), Links::default()));
        }
    }

    pub(super) fn add(&mut self, finding: Finding) {
        let (code, severity, count) = self.running;
        if self.is_finding_silenced(code, &finding) {
            return;
        }
        self.running.2 += 1;
        if count >= MOST_FOR_A_RULE {
            return;
        }
        let Finding { entity, message, labels, notes, links } = finding;
        let mut diagnostic =
            Diagnostic { entity, notes, ..Diagnostic::new(severity, code, message) };
        for (place, label) in labels {
            if let Some(span) = self.span(place) {
                diagnostic = diagnostic.at(self.first_line(span), label);
            }
        }
        self.from_lints.push((diagnostic, links));
    }

    /// How many findings the lints have had.
    pub(super) fn count(&self) -> usize {
        self.from_lints.len()
    }

    /// Withdraws the later ones.
    pub(super) fn keep_first(&mut self, count: usize) {
        self.from_lints.truncate(count);
        self.running.2 = 0;
    }

    /// Gives each finding in an entry a first note with the entry's text, which a hex dump lacks.
    pub(super) fn spell_out(&mut self, entry: impl Fn(RuleTable, RuleId) -> String) {
        for (finding, _) in &mut self.from_lints {
            if let Some(Entity::Rule(table, id)) = finding.entity.map(owner) {
                finding.notes.insert(0, entry(table, id));
            }
        }
    }

    /// The front end's first, and then the lints' in the order of the file.
    pub(super) fn finish(mut self) -> Vec<Reported> {
        self.from_lints
            .sort_by_key(|(found, _)| found.labels.first().map_or(u32::MAX, |l| l.span.start));
        let from_reading = self.from_reading.into_iter().map(|found| (found, Links::default()));
        let all: Vec<_> = from_reading.chain(self.from_lints).collect();
        let links: Vec<_> = all.iter().map(|(found, links)| (found.severity, links)).collect();
        let caused = first_causes(&links).into_iter().zip(all);
        caused.map(|(cause, (diagnostic, _))| Reported { diagnostic, cause }).collect()
    }

    fn span(&self, place: Place) -> Option<Span> {
        let spans = &self.provenance.spans;
        match place {
            Place::Of(entity) => spans.get(entity).or_else(|| spans.get(owner(entity))),
            Place::Exactly(span) => Some(span),
        }
    }

    fn first_line(&self, span: Span) -> Span {
        let Origin::Text(text) = &self.provenance.origin else { return span };
        let len = text.get(span.range()).and_then(|text| text.find(['\r', '\n']));
        len.map_or(span, |len| Span { end: span.start + len as u32, ..span })
    }

    /// A comment counts at the finding's place, at its entity, and at any label on that entity.
    fn is_finding_silenced(&self, rule: &str, finding: &Finding) -> bool {
        let entity = finding.entity.map(owner);
        let labels = finding.labels.iter().enumerate().filter(|(index, (place, _))| {
            *index == 0 || matches!(place, Place::Of(part) if Some(owner(*part)) == entity)
        });
        (labels.map(|(_, (place, _))| *place).chain(entity.map(Place::Of)))
            .filter_map(|place| self.span(place))
            .any(|span| self.is_silenced(rule, span))
    }

    fn is_silenced(&self, rule: &str, place: Span) -> bool {
        let spans = self.silenced.get(rule).map_or(&[][..], Vec::as_slice);
        let started = spans.partition_point(|span| span.start <= place.start);
        spans[..started].last().is_some_and(|span| place.start < span.end)
    }
}

/// The room, object, rule or picture that a part belongs to.
pub(super) fn owner(entity: Entity) -> Entity {
    match entity {
        Entity::Exits(id) | Entity::Exit(id, _) => Entity::Room(id),
        Entity::StartPlace(id) | Entity::ObjectWord(id) => Entity::Object(id),
        Entity::Step(table, id, _) => Entity::Rule(table, id),
        Entity::PictureFlags(id) | Entity::Draw(id, _) => Entity::Picture(id),
        _ => entity,
    }
}
