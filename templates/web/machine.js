// Carries out the code that `src/back/web/code.rs` writes. It knows nothing of any game's rules.

/** @import { Block, Game, Instruction, Operand } from "./types.js" */

/**
 * All that a running program is. It is plain data, so it can be copied and stored.
 * @typedef {object} Memory
 * @property {number[]} state The game's flags, its room and the places of its objects.
 * @property {Record<string, number>} globals
 * @property {Array<{ routine: string, at: number, locals: number[] }>} frames The call stack.
 */

/** @typedef {{ instruction: Instruction, blockStart: number, blockEnd: number }} Step */

/** @type {Record<string, (left: number, right: number) => number>} */
const ARITHMETIC = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => Math.trunc(left / right),
  "&": (left, right) => left & right,
};

/** @type {Record<string, (left: number, right: number) => boolean>} */
const COMPARISONS = {
  eq: (left, right) => left === right,
  ne: (left, right) => left !== right,
  lt: (left, right) => left < right,
  le: (left, right) => left <= right,
  gt: (left, right) => left > right,
  ge: (left, right) => left >= right,
};

/**
 * Lays nested blocks end to end, so that a place in a routine is one number.
 * @param {Block} block
 * @param {Step[]} steps The list to add to.
 * @returns {Step[]}
 */
function flatten(block, steps) {
  const blockStart = steps.length;
  /** @type {Step[]} */
  const own = [];
  for (const item of block) {
    if (typeof item[0] === "string") {
      const step = { instruction: /** @type {Instruction} */ (item), blockStart, blockEnd: 0 };
      own.push(step);
      steps.push(step);
    } else {
      flatten(/** @type {Block} */ (item), steps);
    }
  }
  for (const step of own) step.blockEnd = steps.length;
  return steps;
}

export class Machine {
  /** @type {Map<string, Step[]>} */
  #routines = new Map();
  /** The cell `r`. It is always read straight after it is written, so it is not in `memory`. */
  #result = 0;

  /** @param {Game} game */
  constructor(game) {
    for (const [name, block] of Object.entries(game.routines)) {
      this.#routines.set(name, flatten(block, []));
    }
    /** @type {Memory} */
    this.memory = { state: Array(game.layout.size).fill(0), globals: {}, frames: [] };
  }

  /**
   * Leaves every routine and starts another, which must never return.
   * @param {string} routine
   * @param {number[]} locals
   */
  jump(routine, ...locals) {
    this.memory.frames = [{ routine, at: 0, locals }];
  }

  /**
   * Runs to the next call to the host, which stays the next until `answer` gives its result.
   * @returns {{ name: string, values: number[] }}
   */
  run() {
    for (;;) {
      const frame = this.#frame;
      const { instruction, blockStart, blockEnd } = this.#step;
      const [operation, first, second, ...rest] = instruction;
      const values = () => rest.map((operand) => this.#read(operand));
      if (operation === "host") {
        return { name: String(second), values: values() };
      } else if (operation === "call") {
        this.memory.frames.push({ routine: String(second), at: 0, locals: values() });
      } else if (operation === "return") {
        const result = this.#read(first);
        this.memory.frames.pop();
        this.answer(result);
      } else if (operation === "again") {
        frame.at = blockStart;
      } else if (operation in COMPARISONS) {
        const holds = COMPARISONS[operation](this.#read(first), this.#read(second));
        frame.at = holds ? frame.at + 1 : blockEnd;
      } else if (operation === "=") {
        this.answer(this.#read(second));
      } else {
        this.answer(ARITHMETIC[operation](this.#read(second), this.#read(rest[0])));
      }
    }
  }

  /**
   * Finishes the current instruction, by storing its result in the cell that it names first.
   * @param {number} result
   */
  answer(result) {
    const cell = String(this.#step.instruction[1]);
    const signed16 = (result << 16) >> 16;
    const { state, globals } = this.memory;
    if (cell === "r") this.#result = signed16;
    else if (cell[0] === "l") this.#frame.locals[Number(cell.slice(1))] = signed16;
    else if (cell[0] === "g") globals[cell.slice(1)] = signed16;
    else if (this.#offset(cell) in state) state[this.#offset(cell)] = result & 255;
    this.#frame.at += 1;
  }

  get #frame() {
    return this.memory.frames[this.memory.frames.length - 1];
  }

  /** @returns {Step} */
  get #step() {
    const step = this.#routines.get(this.#frame.routine)?.[this.#frame.at];
    return step ?? { instruction: ["return", 0], blockStart: 0, blockEnd: 0 };
  }

  /**
   * @param {Operand} operand
   * @returns {number}
   */
  #read(operand) {
    if (typeof operand === "number") return operand;
    if (operand === "r") return this.#result;
    if (operand[0] === "l") return this.#frame.locals[Number(operand.slice(1))] ?? 0;
    if (operand[0] === "g") return this.memory.globals[operand.slice(1)] ?? 0;
    return this.memory.state[this.#offset(operand)] ?? 0;
  }

  /**
   * @param {string} cell A cell of the state.
   * @returns {number}
   */
  #offset(cell) {
    const [base, local] = cell.slice(1).split("+");
    return Number(base) + (local ? this.#read(`l${local}`) : 0);
  }
}
