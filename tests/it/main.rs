//! Tests that use quillsmith as its users do. They are one program, so that they link once.

mod batch;
mod cipher;
mod corpus;
mod damage;
mod engines;
mod golden;
mod html;
mod inform;
mod library;
mod lint;
mod listing;
mod machines;
mod manual;
mod media;
mod pack;
mod pictures;
mod player;
mod real_games;
mod safety;
mod source;
mod stories;
mod support;
mod tmux;
mod unquill;
mod words;
mod xml;
