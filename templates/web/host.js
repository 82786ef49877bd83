// The calls that the compiled code makes for input, output and the game's data.
// `src/lower/host.rs` says what each must do.

import { CONTRAST } from "./screen.js";

/** @import { Session } from "./session.js" */
/** @import { Flow } from "./types.js" */

/** @typedef {(...values: number[]) => number | boolean | void} HostCall */

const TICK_MILLISECONDS = 20;
const SCREEN_ROWS = 24;
const ROW_PIXELS = 8;
const FEWEST_TEXT_ROWS = 4;

/**
 * Every call but `ReadLine`, for which the session waits. One that returns nothing gives 0.
 * @param {Session} session
 * @returns {Record<string, HostCall>}
 */
export function hostCalls(session) {
  const { game, machine, screen } = session;
  const { layout, texts } = game;
  const state = () => machine.memory.state;

  /** @type {(flows: Flow[]) => HostCall} */
  const showFrom = (flows) => (number) => {
    if (!screen.print(flows[number & 255] ?? [])) machine.jump("Fault");
  };

  return {
    ShowRoom: showFrom(texts.rooms),
    ShowObject: showFrom(texts.objects),
    ShowMessage: showFrom(texts.messages),
    ShowSystemMessage: showFrom(texts.system),
    ShowWornSuffix: showFrom(texts.worn),
    ShowNumber: (number) => screen.print([String(number & 0xffff)]),
    NewLine: () => screen.print(["\n"]),
    Notify: (notice) => screen.notify(notice),

    ClearScreen: () => screen.clear(),
    WaitForKey: () => screen.show({ kind: "key" }),
    Wait: (ticks) => screen.show({ kind: "pause", milliseconds: ticks * TICK_MILLISECONDS }),
    Beep: () => {},
    Ink: (colour) => (screen.colours.ink = colour),
    Paper: (colour) =>
      (screen.colours.paper = colour === CONTRAST ? screen.against(screen.colours.ink) : colour),
    Border: (colour) => (screen.colours.border = colour % CONTRAST),
    Picture: (room, drawing) => showPicture(session, room, game.names.drawings[drawing]),
    ForgetPictures: () => void (session.kept.seen = []),

    FirstLetter: () => session.line.firstLetter,
    NextWord: () => session.line.words.shift() ?? -1,
    Seed: () => game.options.seed ?? Math.floor(Math.random() * 256),

    StartPlace: (object) => game.objects[object]?.[0],
    ObjectNamed: (word) => game.objects.findIndex(([, name]) => name === word),
    ExitTo: (room, word) => game.exits[room]?.find(([name]) => name === word)?.[1] ?? -1,
    FindPlace: (place, from, end) => {
      const found = state().indexOf(place & 255, layout.firstObject + from);
      return found < 0 ? end : Math.min(found - layout.firstObject, end);
    },

    Store: (bank) => void (session.kept.banks[bank] = session.position.state),
    Recall: (bank) => void Object.assign(state(), session.kept.banks[bank]),
    Matches: (bank) => String(session.kept.banks[bank]) === String(session.position.state),
    WritePosition: () => session.writePosition(),
    ReadPosition: () => session.readPosition(),

    Jump: (outcome) => session.playFrom(game.names.outcomes[outcome]),
    Exit: () => session.end(),
  };
}

/**
 * @param {Session} session
 * @param {number} room
 * @param {string} drawing When to draw it: `Never`, `IfUnseen` or `Always`.
 */
function showPicture({ game, machine, screen, kept }, room, drawing) {
  const picture = game.pictures[room];
  if (!picture) return;
  let { height } = picture;
  if (game.split) {
    const { row, heightAt } = game.split;
    const textRows = heightAt === null ? 0 : machine.memory.state[heightAt];
    const isSet = textRows >= FEWEST_TEXT_ROWS && textRows <= SCREEN_ROWS;
    height = Math.min(height, ROW_PIXELS * (isSet ? SCREEN_ROWS - textRows : row));
    // On a split screen the text takes its colours from the picture, drawn or not.
    const { paper } = picture;
    screen.colours = { ink: CONTRAST, paper, border: paper, background: paper };
    screen.repaint();
  }
  const isNew = !kept.seen.includes(room);
  if (drawing === "Always" || (drawing === "IfUnseen" && isNew)) {
    if (isNew) kept.seen.push(room);
    if (height > 0) screen.show({ kind: "picture", room, height });
  }
}
