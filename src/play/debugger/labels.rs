//! What the debugger calls the parts of a game, and where it says that they are.

use crate::diag::printable;
use crate::ir::{Entity, Game, Origin, Provenance, RuleTable, Step, TextId, WordId};
use crate::play::Session;

/// How many characters of a text stand for it, where it has no name.
const QUOTED: usize = 40;

/// Where a game was read from. The default knows nothing, so that only numbers are shown.
#[derive(Debug, Default)]
pub(crate) struct Source {
    file_name: String,
    pub(super) provenance: Provenance,
    /// The offset of each line break, if it is a text.
    line_ends: Vec<usize>,
}

impl Source {
    /// The input's folder is dropped, so that a transcript does not vary with the paths given.
    pub(crate) fn new(input_name: &str, provenance: &Provenance) -> Self {
        let file_name = input_name.rsplit(std::path::is_separator).next().unwrap_or_default();
        let line_ends = match &provenance.origin {
            Origin::Text(text) => text.match_indices('\n').map(|(offset, _)| offset).collect(),
            Origin::Memory(_) | Origin::Unknown => Vec::new(),
        };
        Self { file_name: printable(file_name).into(), provenance: provenance.clone(), line_ends }
    }

    /// `cave.sce:57: ` in a source, or an address such as `$8A3C: ` in a binary.
    fn place(&self, entity: Entity) -> String {
        match (&self.provenance.origin, self.provenance.spans.get(entity)) {
            (Origin::Text(_), Some(span)) => {
                let line = 1 + self.line_ends.partition_point(|&end| end < span.range().start);
                format!("{}:{line}: ", self.file_name)
            }
            (Origin::Memory(_), Some(span)) => format!("${:04X}: ", span.start),
            _ => String::new(),
        }
    }

    /// An entity as its author wrote it.
    fn written(&self, entity: Entity) -> Option<&str> {
        let Origin::Text(text) = &self.provenance.origin else { return None };
        text.get(self.provenance.spans.get(entity)?.range())
    }
}

impl Session {
    /// `room 3 (cellar)`, `object 2 ("a rusty key")` or `response 4 (GET LAMP)`.
    pub(super) fn label(&self, entity: Entity) -> String {
        let game = &self.prepared.game;
        let name = self.source.provenance.names.of(entity).map(str::to_owned);
        let gloss = name.or_else(|| match entity {
            Entity::Room(id) => self.quoted(TextId::Room(id)),
            Entity::Object(id) => self.quoted(TextId::Object(id)),
            Entity::Message(id) => self.quoted(TextId::Message(id)),
            Entity::Rule(RuleTable::Response, id) => {
                let rule = game.response.get(id)?;
                let written = self.source.written(entity).unwrap_or_default();
                Some(match written.split_whitespace().collect::<Vec<_>>()[..] {
                    [verb, noun, ..] => printable(&format!("{verb} {noun}")).into(),
                    _ => format!("{} {}", spelling(game, rule.verb), spelling(game, rule.noun)),
                })
            }
            _ => None,
        });
        gloss.map_or_else(|| entity.to_string(), |gloss| format!("{entity} ({gloss})"))
    }

    /// The label, after the place in the source.
    pub(crate) fn located(&self, entity: Entity) -> String {
        self.source.place(entity) + &self.label(entity)
    }

    /// `PRESENT key` from a source, or else `PRESENT 2`.
    pub(super) fn spelled_step(&self, entity: Entity, step: Step) -> String {
        if let Some(written) = self.source.written(entity) {
            return written.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        let places = &self.prepared.game.interpreter.objects.places;
        let operands = step.operands().map(|operand| format!(" {}", operand.encode(places)));
        step.op().mnemonic().to_owned() + &operands.collect::<String>()
    }

    /// The start of a text in quotation marks, or `None` if it is blank or missing.
    pub(crate) fn quoted(&self, id: TextId) -> Option<String> {
        let words: Vec<_> = self.prepared.flows.get(&id)?.text().split_whitespace().collect();
        let text = words.join(" ");
        match text.char_indices().nth(QUOTED) {
            Some((cut, _)) => Some(format!("\"{}…\"", text[..cut].trim_end())),
            None => (!text.is_empty()).then(|| format!("\"{text}\"")),
        }
    }
}

pub(super) fn spelling(game: &Game, word: WordId) -> String {
    match game.word(word).and_then(|word| word.spelling.as_chars()) {
        _ if word == WordId::ANY => "_".into(),
        Some(spelling) => printable(spelling).into(),
        None => format!("#{word}"),
    }
}
