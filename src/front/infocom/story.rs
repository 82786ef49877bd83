//! Recognises a story, and lifts as much of its dictionary as can be read.

use std::borrow::Cow;
use std::ops::Range;

use super::alphabets::Alphabets;
use super::dictionary::{ADDRESS_LIMIT, Dictionary, Entry};
use super::grammar;
use super::header::{HEADER_LEN, Header, field};
use super::zchars::Speller;
use crate::diag::{Diagnostic, counted};
use crate::front::{Content, Item, Rejection};
use crate::ir::{ListedWord, Memory, Origin, Provenance, WordFlaw, WordList};

/// More words with macros than this are only counted.
const MACROS_SHOWN: usize = 5;

pub(super) struct Story<'a> {
    pub(super) bytes: Cow<'a, [u8]>,
    /// The parts that could not be read, in order of address.
    pub(super) gaps: Vec<Gap>,
    /// False where the rest is on another side, so that the checksum says nothing.
    pub(super) is_all_here: bool,
    /// The faults that were met in finding it on its disk.
    pub(super) diagnostics: Vec<Diagnostic>,
}

/// A stretch of a story that its disk does not give.
pub(super) struct Gap {
    pub(super) range: Range<usize>,
    /// A clause: `track 3, sector 4 cannot be read`.
    pub(super) cause: String,
}

/// Whether a file is a story. There is no signature, so two signs in its header must agree.
pub(super) fn is_story(bytes: &[u8]) -> bool {
    let Some(header) = Header::read(bytes) else { return false };
    let dictionary = Dictionary::read(bytes, header).ok().flatten();
    let dictionary = dictionary.filter(Dictionary::has_usual_head);
    let has_words = dictionary.as_ref().is_some_and(Dictionary::starts_with_words);
    let sum_agrees =
        || header.sum(bytes).is_some_and(|sum| sum != 0 && sum == header.word(field::CHECKSUM));
    match (header.tables_are_in_place(), dictionary) {
        (true, _) => has_words || header.serial_is_a_date() || sum_agrees(),
        (false, Some(_)) => {
            (has_words && header.serial_is_text_or_blank())
                || header.serial_is_a_date()
                || sum_agrees()
        }
        (false, None) => header.serial_is_a_date() && sum_agrees(),
    }
}

impl<'a> Story<'a> {
    pub(super) fn whole(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.into(), gaps: Vec::new(), is_all_here: true, diagnostics: Vec::new() }
    }

    pub(super) fn gap_in(&self, range: Range<usize>) -> Option<&Gap> {
        let next = self.gaps.partition_point(|gap| gap.range.end <= range.start);
        self.gaps.get(next).filter(|gap| gap.range.start < range.end)
    }

    /// The entries that no gap touches.
    pub(super) fn readable_entries<'d>(&self, dictionary: &Dictionary<'d>) -> Vec<Entry<'d>> {
        dictionary.entries().filter(|entry| self.gap_in(entry.range()).is_none()).collect()
    }

    pub(super) fn lift(&self) -> Result<Item, Rejection> {
        let header = self.header()?;
        let mut diagnostics = self.diagnostics.clone();
        diagnostics.extend(self.check_sum(header));
        let words = match self.dictionary(header)? {
            Some(dictionary) => self.words(header, &dictionary, &mut diagnostics),
            None => Vec::new(),
        };
        // Only diagnostics look at the bytes again, and none points further than this.
        let shown = if diagnostics.is_empty() { 0 } else { self.bytes.len().min(ADDRESS_LIMIT) };
        let origin = Origin::Memory(Memory::new(0, &self.bytes[..shown]));
        Ok(Item {
            content: Content::Words(WordList { owner: header.owner(), words }),
            provenance: Provenance { origin, ..Provenance::default() },
            diagnostics,
        })
    }

    fn header(&self) -> Result<Header<'_>, Rejection> {
        Header::read(&self.bytes).ok_or_else(|| {
            Rejection::unreadable(match (self.bytes.len(), self.bytes.first()) {
                (HEADER_LEN.., Some(version)) => {
                    format!("a damaged story: its first byte gives version {version}, not 1 to 8")
                }
                (len, _) => format!("a cut-off story: it ends at byte {len}, inside its header"),
            })
        })
    }

    fn dictionary(&self, header: Header<'_>) -> Result<Option<Dictionary<'_>>, Rejection> {
        let damaged = |cause: String| {
            Rejection::unreadable(format!("a damaged version {} story: {cause}", header.version()))
        };
        let dictionary =
            Dictionary::read(&self.bytes, header).map_err(|e| damaged(e.to_string()))?;
        match dictionary.as_ref().and_then(|dictionary| self.gap_in(dictionary.head.clone())) {
            Some(gap) => Err(damaged(format!("its dictionary's start is lost, as {}", gap.cause))),
            None => Ok(dictionary),
        }
    }

    fn words(
        &self,
        header: Header<'_>,
        dictionary: &Dictionary<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<ListedWord> {
        let readable = |range: Range<usize>| {
            self.bytes.get(range.clone()).filter(|_| self.gap_in(range).is_none())
        };
        let alphabets = Alphabets::read(header, readable, diagnostics);
        let speller = Speller::new(header.version(), alphabets, dictionary.separators);
        let entries = self.readable_entries(dictionary);
        let mut words: Vec<ListedWord> = entries.iter().map(|entry| speller.word(entry)).collect();
        grammar::classify(header, &entries, &mut words);
        diagnostics.extend(macro_warnings(&entries, &words));
        diagnostics.extend(self.check_gaps(dictionary, entries.len()));
        diagnostics.extend(self.check_end(dictionary));
        words
    }

    fn check_sum(&self, header: Header<'_>) -> Option<Diagnostic> {
        let stated_len = header.story_len().filter(|_| self.is_all_here)?;
        let (sum, stated) = (header.sum(&self.bytes)?, header.word(field::CHECKSUM));
        let len = self.bytes.len();
        let (code, field, message) = match self.gap_in(0..stated_len) {
            _ if sum == stated => return None,
            Some(gap) => {
                let message = format!("the checksum cannot be checked, as {}", gap.cause);
                ("bad-checksum", field::CHECKSUM, message)
            }
            None if len < stated_len => {
                let message = format!("the story is cut off after {len} of its {stated_len} bytes");
                ("cut-off-story", field::LENGTH, message)
            }
            None => {
                let message = format!(
                    "the story's checksum is ${stated:04X}, but its bytes add up to ${sum:04X}"
                );
                ("bad-checksum", field::CHECKSUM, message)
            }
        };
        Some(Diagnostic::warning(code, message).at(field..field + 2, "stated here"))
    }

    fn check_gaps(&self, dictionary: &Dictionary<'_>, listed: usize) -> Option<Diagnostic> {
        let gap = dictionary.entries().find_map(|entry| self.gap_in(entry.range()))?;
        let lost = counted(dictionary.entries().len() - listed, "word");
        let message = format!("the list lacks {lost}, the first because {}", gap.cause);
        Some(Diagnostic::error("lost-words", message))
    }

    fn check_end(&self, dictionary: &Dictionary<'_>) -> Option<Diagnostic> {
        let (present, stated) = (dictionary.entries().len(), dictionary.stated_count);
        if present == stated {
            return None;
        }
        let end = match self.bytes.len() {
            len @ ..ADDRESS_LIMIT => format!("the end of the file at ${len:04X}"),
            _ => "the end of the 64K that can hold one".into(),
        };
        let message = format!("the dictionary runs off {end}, after {}", counted(present, "word"));
        let count = dictionary.head.end - 2..dictionary.head.end;
        Some(
            Diagnostic::error("cut-off-dictionary", message)
                .at(count, format!("this counts {stated}")),
        )
    }
}

fn macro_warnings(entries: &[Entry<'_>], words: &[ListedWord]) -> Vec<Diagnostic> {
    let mut marked =
        entries.iter().zip(words).filter(|(_, word)| word.flaw == Some(WordFlaw::Macro));
    let warning = |(entry, word): (&Entry<'_>, &ListedWord)| {
        Diagnostic::warning(
            "macro-in-word",
            format!("the word `{}` holds a macro code", word.spelling),
        )
        .at(entry.address..entry.address + entry.text.len(), "no typed word can match this")
    };
    let mut warnings: Vec<Diagnostic> = marked.by_ref().take(MACROS_SHOWN).map(warning).collect();
    if let Some(last) = warnings.last_mut() {
        let more = marked.count();
        last.notes
            .extend((more > 0).then(|| format!("and so on in {}", counted(more, "more word"))));
        last.notes.push(format!("{} marks each macro; the story may be damaged", ListedWord::MARK));
    }
    warnings
}
