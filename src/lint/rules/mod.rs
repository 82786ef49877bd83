//! The lints, one to a file.

mod auto_without_word;
mod bad_colour;
mod dead_action;
mod dead_entry;
mod duplicate_word;
mod endless_description;
mod flag_never_set;
mod flag_never_tested;
mod goto_without_desc;
mod impossible_goal;
mod missing_command;
mod missing_done;
mod missing_reference;
mod needs_position;
mod no_ending;
mod no_light;
mod no_way_out;
mod picture_fault;
mod place_carried;
mod repeatable_score;
mod special_flag;
mod split_word;
pub(super) mod too_complex;
mod undroppable_object;
mod unknown_rule;
mod unreachable_room;
mod unseen_object;
mod untypeable_word;
mod unused_message;
mod unused_word;
mod wildcard_noun;

/// In the order of the manual.
pub(super) static ALL: &[&super::Lint] = &[
    &missing_reference::LINT,
    &duplicate_word::LINT,
    &untypeable_word::LINT,
    &unreachable_room::LINT,
    &no_way_out::LINT,
    &unseen_object::LINT,
    &unused_message::LINT,
    &dead_entry::LINT,
    &dead_action::LINT,
    &flag_never_set::LINT,
    &flag_never_tested::LINT,
    &special_flag::LINT,
    &wildcard_noun::LINT,
    &place_carried::LINT,
    &auto_without_word::LINT,
    &endless_description::LINT,
    &goto_without_desc::LINT,
    &no_light::LINT,
    &split_word::LINT,
    &no_ending::LINT,
    &impossible_goal::LINT,
    &bad_colour::LINT,
    &picture_fault::LINT,
    &unknown_rule::LINT,
    &needs_position::LINT,
    &too_complex::LINT,
    &missing_command::LINT,
    &unused_word::LINT,
    &undroppable_object::LINT,
    &missing_done::LINT,
    &repeatable_score::LINT,
];
