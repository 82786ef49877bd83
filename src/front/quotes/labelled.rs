//! Lines such as `Quote: …` and `Author: …`, in either order.

use super::collector::{Quotes, Unclear};
use super::columns::Role;
use super::plain_text::{File, Line};

fn value(line: &Line, role: Role) -> Option<&str> {
    line.words().split_once(": ").filter(|(label, _)| role.is_surely(label)).map(|(_, value)| value)
}

pub(super) fn fits(file: &File<'_>) -> bool {
    let fields = || file.text.lines().take(20).filter_map(|line| line.split_once(": "));
    let has = |role: Role| fields().any(|(label, _)| role.is_surely(label));
    has(Role::Quote) && has(Role::Author) && !super::markdown::fits(file)
}

pub(super) fn read(file: &File<'_>, quotes: &mut Quotes) -> Result<(), Unclear> {
    let lines = file.plain().0;
    // Whichever label comes first starts each entry.
    let roles = [Role::Quote, Role::Author];
    let first =
        lines.iter().find_map(|line| roles.into_iter().find(|role| value(line, *role).is_some()));
    let is_labelled = |line: &Line| {
        line.text.split_once(':').is_some_and(|(label, _)| label.split(' ').count() < 3)
    };
    for entry in lines.chunk_by(|_, line| first.and_then(|role| value(line, role)).is_none()) {
        let author = entry.iter().find_map(|line| value(line, Role::Author)).unwrap_or_default();
        for field in entry.chunk_by(|_, line| !line.follows_gap && !is_labelled(line)) {
            let place = field[0].place.start..field[field.len() - 1].place.end;
            if let Some(start) = value(&field[0], Role::Quote) {
                let quote = field[1..].iter().fold(start.to_owned(), |all, l| all + " " + &l.text);
                quotes.add_folded(place, &quote, author);
            } else if value(&field[0], Role::Author).is_none() {
                quotes.add_stray(place, "the line is not labelled as a quote or an author");
            }
        }
    }
    Ok(())
}
