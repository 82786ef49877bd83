//! Dictionary compression for the Press, an add-on in which 90 codes stand for runs of characters.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::back::pack::image::Image;
use crate::back::pack::texts::EncodedTexts;
use crate::ir::{Entity, Game, Phrase, TextId};

const FIRST_TOKEN: u8 = 0xA5;
const TOKENS: usize = 90;
/// The bytes that all entries share.
const ROOM: usize = 220;
const DUMMY_ENTRY: u8 = 0x80;
/// Marks the last code of an entry, so an entry holds only codes below it.
const LAST_BYTE: u8 = 0x80;
const SHORTEST_ENTRY: usize = 2;
const LONGEST_ENTRY: usize = 12;
/// How much text the entries are chosen from. No more than this could be made to fit.
const LONGEST_SAMPLE: usize = 1 << 17;
/// Texts that are not compressed, since the interpreter reads their length or first letter.
const LEFT_PLAIN: [Phrase; 3] = [Phrase::WornSuffix, Phrase::Yes, Phrase::No];

pub(super) struct Dictionary(Vec<Vec<u8>>);

impl Dictionary {
    /// Puts tokens in the texts, or says what prevents that.
    pub(super) fn compress(game: &Game, texts: &mut EncodedTexts) -> Result<Self, String> {
        if game.response.values().all(|rule| rule.damaged) {
            return Err("the Press finds its dictionary by the first response".into());
        }
        let tokens = FIRST_TOKEN..FIRST_TOKEN + TOKENS as u8;
        let has_token = |codes: &[u8]| codes.iter().any(|code| tokens.contains(code));
        if let Some((id, _)) = texts.0.iter().find(|(_, codes)| has_token(codes)) {
            return Err(format!("{} holds a BASIC keyword", Entity::from(*id)));
        }
        let is_plain =
            |id: TextId| LEFT_PLAIN.iter().any(|p| game.interpreter.phrases.find(*p) == Some(id));
        let mut texts: Vec<_> =
            texts.0.iter_mut().filter(|(id, _)| !is_plain(*id)).map(|text| &mut text.1).collect();
        let sample = texts.iter().flat_map(|codes| codes.iter().copied().chain([LAST_BYTE]));
        let dictionary = Self::choose(&sample.take(LONGEST_SAMPLE).collect::<Vec<_>>());
        texts.iter_mut().for_each(|codes| **codes = dictionary.shortest_form(codes));
        Ok(dictionary)
    }

    /// Takes the run that saves most for the room that it takes, again and again.
    fn choose(sample: &[u8]) -> Self {
        let run_at = |start: usize| {
            let rest = &sample[start..];
            &rest[..rest.iter().take(LONGEST_ENTRY).take_while(|code| **code < LAST_BYTE).count()]
        };
        let mut runs: Vec<(&[u8], usize)> =
            (0..sample.len()).map(|start| (run_at(start), start)).collect();
        runs.sort_unstable();
        // A candidate is a length and the sorted runs that agree so far. Its score only ever falls.
        let mut candidates = BinaryHeap::new();
        for len in SHORTEST_ENTRY..=LONGEST_ENTRY {
            let groups =
                runs.chunk_by(|a, b| a.0.get(..len).is_some_and(|run| b.0.starts_with(run)));
            let repeated = groups.filter(|group| group.len() > 1);
            candidates.extend(
                repeated.map(|group| (score(group.len(), len), Reverse(group[0].1), len, group)),
            );
        }

        let (mut entries, mut room) = (Vec::new(), ROOM);
        let mut is_taken = vec![false; sample.len()];
        while entries.len() < TOKENS
            && let Some((believed, order, len, group)) = candidates.pop()
        {
            if len + SHORTEST_ENTRY * (TOKENS - entries.len() - 1) > room {
                continue;
            }
            let starts = free_places(group, len, &is_taken);
            let actual = score(starts.len(), len);
            if actual < believed {
                candidates.extend((actual > 0).then_some((actual, order, len, group)));
                continue;
            }
            starts.iter().for_each(|&start| is_taken[start..start + len].fill(true));
            entries.push(group[0].0[..len].to_vec());
            room -= len;
        }
        Self(entries)
    }

    /// Works back from the end, keeping the shortest form of each rest.
    fn shortest_form(&self, codes: &[u8]) -> Vec<u8> {
        // The length of the rest, its first stored code, and how many codes that stands for.
        let mut best = vec![(0, 0, 1); codes.len() + 1];
        for start in (0..codes.len()).rev() {
            let entries = self.0.iter().zip(FIRST_TOKEN..=u8::MAX);
            let matching = entries
                .filter(|(entry, _)| entry[0] == codes[start] && codes[start..].starts_with(entry));
            let forms = matching
                .map(|(entry, token)| (best[start + entry.len()].0 + 1, token, entry.len()));
            best[start] = forms.fold((best[start + 1].0 + 1, codes[start], 1), Ord::min);
        }
        let (mut form, mut start) = (Vec::with_capacity(best[0].0), 0);
        while start < codes.len() {
            form.push(best[start].1);
            start += best[start].2;
        }
        form
    }

    /// `fonts` is the number of fonts that follow it.
    pub(super) fn put(&self, image: &mut Image, fonts: u8) {
        let mut area = Vec::with_capacity(ROOM);
        for entry in &self.0 {
            let mark = |index: usize| if index + 1 == entry.len() { LAST_BYTE } else { 0 };
            area.extend(entry.iter().enumerate().map(|(index, code)| code | mark(index)));
        }
        area.resize(ROOM, DUMMY_ENTRY);
        image.put(&[fonts, DUMMY_ENTRY]);
        image.put(&area);
    }
}

/// The bytes that an entry saves, over its cost: its length, and one of the scarce codes.
fn score(uses: usize, len: usize) -> usize {
    const TOKEN_COST: usize = 2;
    64 * uses * (len - 1) / (len + TOKEN_COST)
}

/// Where a run can still be used, with no two uses overlapping.
fn free_places(group: &[(&[u8], usize)], len: usize, is_taken: &[bool]) -> Vec<usize> {
    let is_free = |start: &usize| !is_taken[*start..*start + len].contains(&true);
    let mut starts: Vec<usize> = group.iter().map(|run| run.1).filter(is_free).collect();
    starts.sort_unstable();
    starts.dedup_by(|later, earlier| *later < *earlier + len);
    starts
}
