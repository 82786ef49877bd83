//! Hands out identifiers that Inform accepts, each unlike any other whatever its case.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::templates;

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

/// The reserved words, and everything that the templates declare, in lower case.
static FIXED: LazyLock<HashSet<String>> = LazyLock::new(|| {
    RESERVED.split(' ').chain(templates::declared_names()).map(str::to_ascii_lowercase).collect()
});

#[derive(Default)]
pub(super) struct Namer {
    taken: HashSet<String>,
}

impl Namer {
    pub(super) fn is_free(&self, name: &str) -> bool {
        let key = name.to_ascii_lowercase();
        !FIXED.contains(&key) && !self.taken.contains(&key)
    }

    pub(super) fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_ascii_lowercase());
    }

    /// The wished-for name as an identifier, with `number` added if that is taken.
    pub(super) fn name(&mut self, wish: &str, number: usize) -> String {
        let name = shortened(&clean(wish), "");
        if !self.is_free(&name) {
            return self.numbered(wish, number);
        }
        self.reserve(&name);
        name
    }

    /// The wished-for name as an identifier, always with `number` after it.
    pub(super) fn numbered(&mut self, wish: &str, number: usize) -> String {
        let stem = clean(wish);
        let (mut name, mut attempt) = (shortened(&stem, &format!("_{number}")), 1);
        while !self.is_free(&name) {
            attempt += 1;
            name = shortened(&stem, &format!("_{number}_{attempt}"));
        }
        self.reserve(&name);
        name
    }
}

/// Letters and digits, with one underscore for each run of anything else, starting with a letter.
fn clean(wish: &str) -> String {
    let parts = wish.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let stem = parts.collect::<Vec<_>>().join("_");
    match stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
        true => stem,
        false => format!("n{stem}"),
    }
}

fn shortened(stem: &str, ending: &str) -> String {
    let kept = &stem[..stem.len().min(LONGEST_IDENTIFIER - ending.len())];
    [kept.trim_end_matches('_'), ending].concat()
}

/// `KeyToClear` becomes `KEY_TO_CLEAR`.
pub(super) fn shouted(camel_case: &str) -> String {
    let mut name = String::new();
    for letter in camel_case.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_uppercase());
    }
    name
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
