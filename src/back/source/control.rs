//! `/CTL`: the dialect, the colours of a new game, and other settings.

use super::{Writer, end_line, put_attribute, put_colour};
use crate::ir::{Attribute, Colours, PictureRules, PictureScreen};
use crate::source_syntax::{Heading, Setting, Spelled, default_messages, default_system_messages};

impl Writer<'_> {
    pub(super) fn control(&mut self) {
        let (game, definition) = (self.game, self.game.dialect().definition());
        self.section(Heading::Control, "settings");
        self.out += "Q\n_\n";
        put!(self.out, "{} {}", Setting::Dialect.word(), definition.name);
        end_line(&mut self.out, definition.title);
        self.setting(Setting::CarryLimit, game.carry_limit);
        self.colours();
        if self.writes_paragraphs {
            self.setting(Setting::Wrap, true.word());
        }
        if !self.has_default_messages() {
            self.setting(Setting::DefaultMessages, false.word());
        }
        if let Some([third, fourth]) = game.interpreter.flags.extra_words {
            self.setting(Setting::ExtraWords, format_args!("{third} {fourth}"));
        }
        let usual = definition.interpreter.pictures;
        match game.interpreter.pictures {
            None if usual.is_some() || !game.pictures.is_empty() => {
                self.setting(Setting::Pictures, false.word());
            }
            rules @ Some(PictureRules {
                screen: PictureScreen::Split { default_row, .. }, ..
            }) if rules != usual => {
                self.setting(Setting::SplitRow, default_row);
            }
            _ => {}
        }
    }

    /// Whether the game has a text for each that the reader would otherwise supply.
    pub(super) fn has_default_messages(&self) -> bool {
        let definition = self.game.dialect().definition();
        self.game.system_messages.len() >= default_system_messages(definition).len()
            && self.game.messages.len() >= default_messages(definition).len()
    }

    fn setting(&mut self, setting: Setting, value: impl std::fmt::Display) {
        put!(self.out, "{} {value}\n", setting.word());
    }

    fn colours(&mut self) {
        let screen = &self.game.interpreter.screen;
        let Colours { ink, paper, flash, bright, inverse, over, border } = self.game.colours;
        for (attribute, value) in
            Attribute::ALL.into_iter().zip([ink, paper, flash, bright, inverse, over])
        {
            if value != 0 || matches!(attribute, Attribute::Ink | Attribute::Paper) {
                put_attribute(&mut self.out, screen, attribute, value);
                self.out.push('\n');
            }
        }
        put!(self.out, "{} ", Setting::Border.word());
        put_colour(&mut self.out, screen, border);
        self.out.push('\n');
    }
}
