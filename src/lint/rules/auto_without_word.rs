//! `auto-without-word`.

use crate::analysis::{ByteSet, Role, Thing, lowest_automatic_word, typed_words};
use crate::ir::{
    Action, Entity, Object, ObjectId, Place, Rule, RuleTable, Step, TextId, Word, WordId,
};
use crate::lint::context::actions;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, wording};

pub(super) static LINT: Lint = Lint {
    name: "auto-without-word",
    what: "An AUTO action has no object word to work with.",
    why: "AUTOG, AUTOD, AUTOW and AUTOR find their object by its word, and AUTOW and AUTOR only \
        by a word numbered 200 or more. With no such object they always refuse. An object is \
        reported too if it alone starts in a room without a word, and its text has a word of the \
        vocabulary that is used for nothing else.",
    example: Example::Source {
        game: "
/VOC
GET 20
LAMP 30
/LTX
/hall
A hall.
/OTX
/lamp
a lamp
/OBJ
/lamp hall
/PRO 0
GET _  AUTOG  OK",
        replace: "/lamp hall",
        with: "/lamp hall LAMP",
    },
    remedy: "Give the object its word, and number that word from 200 up if it can be worn.",
    check: Check::Whole(check),
};

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    let words: ByteSet = context.game.objects.values().map(|object| object.word.0).collect();
    let words = words - ByteSet::of(WordId::ANY.0);
    let typed = typed_words(context.game);
    let mut gets_anything = false;
    for (table, id, rule) in context.rules() {
        let automatic =
            |(index, action)| Some((index, action, lowest_automatic_word(context.game, action)?));
        let Some((index, action, lowest)) = actions(rule).find_map(automatic) else { continue };
        let noun = fixed_noun(context, table, rule);
        let named = words & noun.map_or(typed, |noun| ByteSet::of(noun.0));
        if !(named - ByteSet::below(lowest)).is_empty() {
            gets_anything |= action == Action::AutoGet && noun.is_none();
            continue;
        }
        let cause = match noun {
            _ if !named.is_empty() => {
                format!("it knows only `wearable` words, numbered {lowest} or more")
            }
            Some(noun) => format!("no object has the word `{}`", context.word(noun)),
            None => "no object has a word".into(),
        };
        let message = format!("{} never finds an object", context.step_in_entry(table, id, index));
        findings.add(Finding::on(Entity::Step(table, id, index), message, cause));
    }
    let is_wordless = |(_, object): &(ObjectId, &Object)| {
        object.word == WordId::ANY && matches!(object.start, Place::Room(_))
    };
    let mut wordless = context.game.objects.iter().filter(is_wordless);
    if let (true, Some((object, _)), None) = (gets_anything, wordless.next(), wordless.next()) {
        check_object(context, object, findings);
    }
}

/// The second word with which a rule's actions run, if that is always the same.
fn fixed_noun(context: &Context<'_>, table: RuleTable, rule: &Rule) -> Option<WordId> {
    let noun = context.game.interpreter.state.noun;
    let changes_noun =
        actions(rule).any(|(_, action)| context.names_flag_at(Step::Do(action), noun));
    let is_matched = table == RuleTable::Response && ![rule.verb, rule.noun].contains(&WordId::ANY);
    (is_matched && !changes_noun).then_some(rule.noun)
}

/// Scenery has no word either, so this asks for a sign that a word was meant for the object.
fn check_object(context: &Context<'_>, id: ObjectId, findings: &mut Findings<'_>) {
    const LONGEST_NAME: usize = 256;
    let object = &context.game.objects[id];
    if context.references.to(Thing::Object(id)).iter().any(|r| r.role == Role::Changes) {
        return;
    }
    let name = wording::spelling(&object.text.elements().take(LONGEST_NAME).collect());
    let name = name.to_ascii_uppercase();
    let is_in_name = |spelling: &str| {
        let mut parts = name.split(|c: char| !c.is_ascii_alphanumeric());
        parts.any(|part| part.get(..Word::LETTERS).unwrap_or(part) == spelling)
    };
    let first_noun = context.game.interpreter.turn.first_non_direction;
    let idle = context.words.iter().flatten().find(|word| {
        (first_noun..WordId::ANY.0).contains(&word.id.0)
            && context.references.to(Thing::Word(word.id)).is_empty()
            && word.spelling.as_chars().is_some_and(|s| s.len() > 2 && is_in_name(s))
    });
    if let Some(word) = idle {
        let message = format!("{} has no word for AUTOG", context.titled(TextId::Object(id)));
        let label =
            format!("`{}` is in the vocabulary, but is not given here", context.word(word.id));
        findings.add(Finding::new(Entity::Object(id), message).at(Entity::ObjectWord(id), label));
    }
}
