//! Hands out identifiers that Inform accepts, each unlike any other whatever its case.

use std::collections::HashSet;
use std::sync::LazyLock;

use foldhash::fast::RandomState;

use super::{symbols, templates};

const LONGEST_IDENTIFIER: usize = 32;

/// Inform's keywords, and the names that its compiler and its built-in routines define or look for. Those
/// with two underscores in a row are left out, since no name that is handed out has them.
const RESERVED: &str = "abbreviate action additive address alias array assembly attribute bold box \
    break buffer call cdefart char child children cindefart class constant continue copy create \
    creature data debug debug_flag default defart destroy dict_entry_bytes dict_is_unicode \
    dict_word_size dictionary do elder eldest else end endif englishnumber error expressions extend \
    fake_action false fatalerror first fixed font for from give glk global has hasnt headline held \
    if ifdef iffalse ifndef ifnot iftrue ifv3 ifv5 import in include indefart indirect infix \
    informlibrary initial initstr inversion jump last libserial lines link linker long lowstring \
    main message meta metaclass module_mode move multi multiexcept multiheld multiinside name near \
    nearby new_line nothing notin noun num_attr_bytes number object objectloop objects ofclass off \
    on only or origsource parent print print_ret print_to_array printshortname private property \
    provides quit r_process random read recreate release remaining remove replace restore return \
    reverse rfalse roman routine rtrue save scope score self sender serial short_name sibling \
    spaces special static statusline story strict_mode string stub style switch switches symbols \
    system_file table target_glulx target_zcode temp_global terminating the time to tokens topic \
    trace true undef underline until use_modules verb verbs version warning while with wordsize \
    younger youngest zcharacter sp a an";

/// An identifier in lower case, padded with zeros. Numbers hash faster than strings.
pub(super) type Key = (u128, u128);

pub(super) fn key(name: &str) -> Key {
    let (mut halves, len) = ([[0; 16]; 2], name.len().min(LONGEST_IDENTIFIER));
    halves.as_flattened_mut()[..len].copy_from_slice(&name.as_bytes()[..len]);
    halves.as_flattened_mut().make_ascii_lowercase();
    halves.map(u128::from_le_bytes).into()
}

/// The reserved words, and everything that the templates and the library declare.
static FIXED: LazyLock<HashSet<Key, RandomState>> = LazyLock::new(|| {
    RESERVED.split(' ').chain(templates::declared_names()).chain(symbols::all()).map(key).collect()
});

pub(super) struct Namer {
    taken: HashSet<Key, RandomState>,
}

impl Default for Namer {
    fn default() -> Self {
        Self { taken: FIXED.clone() }
    }
}

impl Namer {
    /// The wished-for name as an identifier, with `number` added if that is taken.
    pub(super) fn name(&mut self, wish: &str, number: usize) -> String {
        let name = identifier(wish, "");
        if self.taken.insert(key(&name)) { name } else { self.numbered(wish, number) }
    }

    /// The wished-for name as an identifier, always with `number` after it.
    pub(super) fn numbered(&mut self, wish: &str, number: usize) -> String {
        let (mut name, mut attempt) = (identifier(wish, &format!("_{number}")), 1);
        while !self.taken.insert(key(&name)) {
            attempt += 1;
            name = identifier(wish, &format!("_{number}_{attempt}"));
        }
        name
    }
}

/// A wish's letters and digits, with one underscore for each run of anything else, starting with a
/// letter, and cut to leave room for an ending.
fn identifier(wish: &str, ending: &str) -> String {
    let mut name = String::with_capacity(wish.len() + ending.len() + 1);
    let wish = wish.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
    if !wish.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name.push('n');
    }
    for byte in wish.bytes() {
        match byte.is_ascii_alphanumeric() {
            true => name.push(byte.into()),
            false if name.ends_with('_') => {}
            false => name.push('_'),
        }
    }
    name.truncate(LONGEST_IDENTIFIER - ending.len());
    name.truncate(name.trim_end_matches('_').len());
    name + ending
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_dodge_keywords_the_templates_and_each_other_in_any_case() {
        let mut namer = Namer::default();
        let wishes = ["box", "Paper", "lamp", "LAMP", "lamp 3", "lamp", "2 __coins!", ""];
        assert_eq!(
            wishes.map(|wish| namer.name(wish, 3)),
            ["box_3", "Paper_3", "lamp", "LAMP_3", "lamp_3_3", "lamp_3_2", "n2_coins", "n"]
        );
    }

    #[test]
    fn long_names_differ_within_32_characters() {
        let mut namer = Namer::default();
        let names = [7, 255].map(|number| namer.name(&"x".repeat(40), number));
        assert_eq!(names, ["x".repeat(32), "x".repeat(28) + "_255"]);
    }
}
