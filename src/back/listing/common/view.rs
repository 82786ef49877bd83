//! Answers what a listing needs beyond the game itself: which sections it has, where things lie in
//! memory, and how UnQuill numbers them.

use std::borrow::Cow;

use crate::back::listing::{ListingOptions, Section};
use crate::back::{Job, pack};
use crate::dialect::spectrum::TEXTS_IN_A;
use crate::ir::{
    Bitmap, Element, Entity, Font, FontRole, Game, Machine, Origin, PhraseBook, PictureId,
    Provenance, Span, SystemMessageId, Table, Text, TextId, UDG_COUNT, WordId,
};

/// The bit of a picture's flag byte that is set until the picture has been drawn.
const NOT_SEEN: u8 = 0x40;

pub(in crate::back) struct View<'a> {
    pub(in crate::back) game: &'a Game,
    options: &'a ListingOptions,
    /// Addresses in memory. `None` for a source that does not fit in its machine.
    provenance: Option<Cow<'a, Provenance>>,
    /// The first spelling of each word number.
    spellings: [Option<&'a Text>; 256],
}

impl<'a> View<'a> {
    pub(in crate::back) fn new(game: &'a Game, job: &Job<'a>) -> Self {
        let provenance = match job.provenance.origin {
            Origin::Memory(_) => Some(Cow::Borrowed(job.provenance)),
            Origin::Text(_) | Origin::Unknown => pack::addresses(game).map(Cow::Owned),
        };
        let spellings = game.words_by_number().map(|word| Some(&word?.spelling));
        Self { game, options: &job.options.listing, provenance, spellings }
    }

    /// Whether a section is wanted, and is one that this kind of game has.
    pub(in crate::back) fn shows(&self, section: Section) -> bool {
        let game = self.game;
        // UnQuill has these headings for a Spectrum game even when there is nothing under them.
        let is_spectrum = game.dialect().machine().id == Machine::Spectrum;
        let exists = match section {
            Section::SystemMessages => game.interpreter.phrases == PhraseBook::SystemMessages,
            Section::Udgs => !self.udgs().is_empty(),
            Section::Fonts => is_spectrum || !game.fonts.is_empty(),
            Section::Pictures => {
                (is_spectrum && self.stores(Table::ObjectWords)) || !game.pictures.is_empty()
            }
            _ => true,
        };
        exists && !self.options.skip.contains(&section)
    }

    pub(in crate::back) fn stores(&self, table: Table) -> bool {
        self.game.dialect().definition().layout.has(table)
    }

    /// Where a thing lies in the machine's memory.
    pub(in crate::back) fn span(&self, entity: Entity) -> Option<Span> {
        self.provenance.as_ref()?.spans.get(entity)
    }

    pub(in crate::back) fn spelling(&self, word: WordId) -> Option<&'a Text> {
        self.spellings[usize::from(word.0)]
    }

    /// In the order in which the machine holds them, which is how they are numbered here.
    pub(in crate::back) fn system_messages(&self) -> Vec<(TextId, &'a Text)> {
        let all = &self.game.system_messages;
        let with_text = |id| Some((TextId::System(id), all.get(id)?));
        if self.stores(Table::SystemMessages) {
            return all.keys().filter_map(with_text).collect();
        }
        TEXTS_IN_A.iter().map_while(|text| with_text(SystemMessageId(text.number))).collect()
    }

    /// The user-defined graphics. UnQuill lists them even if their memory holds only zeros.
    pub(in crate::back) fn udgs(&self) -> &'a [Bitmap] {
        match self.span(Entity::Table(Table::Udgs)) {
            Some(_) if self.game.udgs.is_empty() => &[[0; 8]; UDG_COUNT],
            _ => &self.game.udgs,
        }
    }

    /// Each font with its number: the two that a game can select, and then the one in use.
    pub(in crate::back) fn fonts(&self) -> impl Iterator<Item = (usize, &'a Font)> + use<'a> {
        self.game.fonts.iter().enumerate().map(|(index, font)| match font.role {
            FontRole::First => (1, font),
            FontRole::Second => (2, font),
            FontRole::Current => (index + 1, font),
        })
    }

    /// Whether a picture is yet to be drawn. A snapshot taken during play remembers this.
    pub(in crate::back) fn is_unseen(&self, picture: PictureId) -> bool {
        let flags = self.span(Entity::PictureFlags(picture)).and_then(|span| {
            let Origin::Memory(memory) = &self.provenance.as_ref()?.origin else { return None };
            memory.byte(span.range().start)
        });
        flags.is_none_or(|flags| flags & NOT_SEEN != 0)
    }
}

/// A word as one character for each stored code. `other` stands in for what is not a character.
pub(in crate::back) fn flat_spelling(spelling: &Text, other: fn(Element) -> char) -> Cow<'_, str> {
    let flatten = |element| if let Element::Char(c) = element { c } else { other(element) };
    spelling.as_chars().map_or_else(|| spelling.elements().map(flatten).collect(), Cow::Borrowed)
}
