// Saved positions, as `src/ir/position.rs` reads and writes them: the game's state as one tape
// block with no header, in a `.tap` file.

/** @typedef {{ tapeFlag: number, state: number[] }} Position */

const SHORTEST_BLOCK = 258;
const LONGEST_BLOCK = 522;
const HEADER_BLOCK = 19;

/**
 * @param {number[]} bytes
 * @returns {number}
 */
function checkByte(bytes) {
  return bytes.reduce((sum, byte) => sum ^ byte, 0);
}

/**
 * @param {Position} position
 * @returns {number[]}
 */
export function toTap({ tapeFlag, state }) {
  const length = state.length + 2;
  return [length & 255, length >> 8, tapeFlag, ...state, tapeFlag ^ checkByte(state)];
}

/**
 * Reads the last position on a tape, since an emulator adds each save to the end.
 * @param {number[]} bytes
 * @param {number} savedSize The size of the state that the game saves.
 * @returns {Position | string} The position, or why there is none.
 */
export function fromTap(bytes, savedSize) {
  let last = null;
  let followsHeader = false;
  for (let at = 0; at + 2 <= bytes.length; ) {
    const length = bytes[at] + 256 * bytes[at + 1];
    const block = bytes.slice(at + 2, at + 2 + length);
    if (length >= SHORTEST_BLOCK && length <= LONGEST_BLOCK && !followsHeader) {
      last = { block, length };
    } else if (block.length < length || checkByte(block) !== 0) {
      break;
    }
    followsHeader = length === HEADER_BLOCK;
    at += 2 + length;
  }
  if (!last) return "it is not a saved position, which is a .tap file of one block with no header";
  const { block, length } = last;
  if (block.length < length) {
    return `it is cut off: it has ${block.length + 2} of its ${length + 2} bytes`;
  }
  if (checkByte(block) !== 0) return "it is damaged: its check byte is wrong";
  if (length - 2 !== savedSize) {
    return `it is from another machine's game: it holds ${length - 2} bytes, not ${savedSize}`;
  }
  return { tapeFlag: block[0], state: block.slice(1, -1) };
}
