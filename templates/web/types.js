// The shapes of the data in a page. `src/back/web` writes it. This file holds no code.

/**
 * A constant, or a cell: `s7` is byte 7 of the state, `s7+0` is byte 7 plus local 0, `l0` is a
 * local, `gSeed` is a global, and `r` holds the result of a call.
 * @typedef {number | string} Operand
 */

/**
 * An operation and its operands. `Machine.run` lists the operations.
 * @typedef {[string, ...Operand[]]} Instruction
 */

/**
 * Instructions and inner blocks. A comparison that fails leaves its block.
 * @typedef {Array<Instruction | NestedBlock>} Block
 * @typedef {{ length: number, [index: number]: Instruction | NestedBlock }} NestedBlock
 */

/**
 * A text of the game: strings, each in the style of the last number before it (`Style::packed`).
 * A `null` is a bad control code, at which the original starts a new game.
 * @typedef {Array<string | number | null>} Flow
 */

/**
 * @typedef {object} Picture
 * @property {number} paper The colour of its background.
 * @property {string | null} address A PNG, or `null` if the picture is blank.
 * @property {number} height In pixels.
 */

/**
 * Offsets in the state, which is one block of bytes, and its sizes.
 * @typedef {object} Layout
 * @property {number} size
 * @property {number} savedSize A saved position holds this many bytes from the start.
 * @property {number} room
 * @property {number} firstFlag
 * @property {number} flagsShown How many flags `#state` prints.
 * @property {number} firstObject
 * @property {number | null} font Holds 255 while the second font is in use.
 * @property {number | null} listEnd The value that follows the last object's place.
 */

/**
 * @typedef {object} Options
 * @property {number} scripted The value of every roll in scripted play, or else 0.
 * @property {number | null} seed
 * @property {number[] | null} position A `.tap` file for LOAD to fall back on.
 * @property {boolean} keepsRows Whether the texts have the rows of the original screen.
 * @property {boolean} mono
 */

/**
 * @typedef {object} Game
 * @property {Record<string, Block>} routines The interpreter's routines and the game's two tables.
 * @property {Record<"rooms" | "objects" | "messages" | "system" | "worn", Flow[]>} texts
 * @property {Layout} layout
 * @property {Options} options
 * @property {Array<[string, number]>} words Each spelling with its word's number.
 * @property {number} wordLength A typed word is cut to this length.
 * @property {number} lineLength A typed line is cut to this length.
 * @property {[string, string]} keys The keys that count, and what each puts in the line.
 * @property {Array<[number, number]>} objects Each object's first place, and its word.
 * @property {Array<Array<[number, number]>>} exits For each room, words and where they lead.
 * @property {Record<number, Picture>} pictures By room.
 * @property {{ row: number, heightAt: number | null } | null} split Set if text shares the screen
 *   with the picture: the row where it starts, unless the byte at `heightAt` gives its height.
 * @property {number} columns The width of the original screen.
 * @property {number[][]} legible For each paper and each ink, an ink that can be read on it.
 * @property {string[]} fonts The first font and any second, as addresses.
 * @property {Record<string, string>} graphics For each character that stands in for a drawn
 *   graphic, the nearest ordinary character.
 * @property {Array<{ name: string, text: string, isAdvice: boolean }>} notices
 * @property {Record<"outcomes" | "requests" | "drawings", string[]>} names Of the values of the
 *   enums in `src/lower`.
 */

/**
 * Something for the log to show. A `screen` starts a new background, as a screen clear does.
 * @typedef {{ kind: "text", text: string, classes: string }
 *   | { kind: "command", text: string, classes: string }
 *   | { kind: "screen", paper: number, border: number }
 *   | { kind: "picture", room: number, height: number }} Entry
 */

/**
 * What a running game asks of the page.
 * @typedef {Entry | { kind: "key" } | { kind: "pause", milliseconds: number }
 *   | { kind: "transcript" }} GameEvent
 */

export {};
