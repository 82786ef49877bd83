// Zooms and drags the map, and highlights the lines of a room. The page can be read without this.

const STEP = 1.3;
const LARGEST = 2.5;
/** At a smaller scale than this the captions are hard to read. */
const LEGIBLE = 0.8;
/** A pointer that moves fewer pixels than this has clicked, and not dragged. */
const CLICK_SLACK = 5;
/** The button that each key stands for. */
const KEYS = new Map([["+", "in"], ["=", "in"], ["-", "out"], ["0", "fit"], ["1", "full"]]);

const sheet = /** @type {HTMLElement} */ (document.querySelector(".sheet"));
const map = /** @type {SVGSVGElement} */ (sheet.firstElementChild);
const buttons = /** @type {HTMLElement} */ (document.querySelector(".zoom"));
const size = map.viewBox.baseVal;
let scale = 1;

/** @returns {number} The scale at which the whole map shows. */
function fittingScale() {
  return Math.min(1, sheet.clientWidth / size.width, sheet.clientHeight / size.height);
}

/**
 * @param {number} wanted The new scale.
 * @param {{clientX: number, clientY: number}} [fixed] The point that stays still; by default the middle.
 */
function zoom(wanted, fixed) {
  const frame = sheet.getBoundingClientRect();
  const x = fixed?.clientX ?? frame.left + frame.width / 2;
  const y = fixed?.clientY ?? frame.top + frame.height / 2;
  const before = map.getBoundingClientRect();
  scale = Math.max(fittingScale(), Math.min(LARGEST, wanted));
  map.style.width = `${Math.floor(size.width * scale)}px`;
  const after = map.getBoundingClientRect();
  const growth = after.width / before.width;
  sheet.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
}

/** @param {string | undefined} name A button's `data-zoom`. */
function zoomBy(name) {
  const scales = { in: scale * STEP, out: scale / STEP, fit: 0, full: 1 };
  const wanted = Object.entries(scales).find(([key]) => key === name);
  if (wanted) zoom(wanted[1]);
}

/** @param {Element} room Its box is brought to the middle of the sheet. */
function centre(room) {
  const box = room.getBoundingClientRect();
  const frame = sheet.getBoundingClientRect();
  const across = box.left + box.right - frame.left - frame.right;
  const down = box.top + box.bottom - frame.top - frame.bottom;
  sheet.scrollBy(across / 2, down / 2);
}

/** @param {Element | null} room Its lines, and the rooms at their other ends, stand out. */
function highlight(room) {
  map.querySelectorAll(".lit, .chosen").forEach((shape) => shape.classList.remove("lit", "chosen"));
  map.classList.toggle("dimmed", room !== null);
  if (!room) return;
  room.classList.add("chosen");
  for (const line of map.querySelectorAll(`[data-rooms~="${room.id.replace("map-", "")}"]`)) {
    line.classList.add("lit");
    for (const number of line.getAttribute("data-rooms")?.split(" ") ?? []) {
      document.getElementById(`map-${number}`)?.classList.add("lit");
    }
  }
}

/**
 * @param {Event} event
 * @returns {Element | null} The room's box in which it happened.
 */
function roomOf(event) {
  return event.target instanceof Element ? event.target.closest(".room") : null;
}

/** Brings the target of a link into view, and a room's box to the middle at a readable size. */
function reveal() {
  const target = document.querySelector(":target");
  if (!target || !map.contains(target)) return target?.scrollIntoView();
  document.getElementById("map")?.scrollIntoView();
  if (scale < LEGIBLE) zoom(1);
  centre(target);
  highlight(target);
}

buttons.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement) zoomBy(target.dataset.zoom);
});
sheet.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) zoomBy(KEYS.get(event.key));
});
// A touchpad reports a pinch as the wheel with Ctrl.
sheet.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoom(scale * STEP ** Math.max(-1, Math.min(1, -event.deltaY / 40)), event);
}, { passive: false });

/** The distance between two fingers when they last moved, or 0. */
let pinch = 0;
sheet.addEventListener("touchstart", () => (pinch = 0), { passive: true });
sheet.addEventListener("touchmove", (event) => {
  const [one, other] = Array.from(event.touches);
  if (!one || !other) return;
  if (event.cancelable) event.preventDefault();
  const distance = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  const middle = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
  if (pinch > 0) zoom((scale * distance) / pinch, middle);
  pinch = distance;
}, { passive: false });

/** How far the mouse has dragged since its button went down. */
let dragged = 0;
/** A finger cannot hover, so its first tap on a room only highlights it. */
let isFirstTap = false;
sheet.addEventListener("pointerdown", (event) => {
  dragged = 0;
  isFirstTap = event.pointerType === "touch" && roomOf(event)?.classList.contains("chosen") === false;
});
sheet.addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch") return;
  if (event.buttons === 1 && event.target !== sheet) {
    dragged += Math.hypot(event.movementX, event.movementY);
    sheet.scrollBy(-event.movementX, -event.movementY);
  } else if (!roomOf(event)?.classList.contains("chosen")) {
    highlight(roomOf(event));
  }
});
sheet.addEventListener("click", (event) => {
  if (dragged > CLICK_SLACK || isFirstTap) event.preventDefault();
  dragged = 0;
  isFirstTap = false;
  highlight(roomOf(event));
});
sheet.addEventListener("dragstart", (event) => event.preventDefault());
sheet.addEventListener("focusin", (event) => highlight(roomOf(event)));
sheet.addEventListener("mouseleave", () => highlight(null));
window.addEventListener("hashchange", () => map.querySelector(":target") && reveal());

buttons.hidden = false;
// The frame keeps its height while the map inside it shrinks and grows.
sheet.style.height = `${size.height + 2}px`;
zoom(fittingScale() >= LEGIBLE ? 0 : Math.max(LEGIBLE, Math.min(1, sheet.clientWidth / size.width)));
map.querySelectorAll(".start.room").forEach(centre);
// The game's font changes the height of texts, which moves whatever a link has just led to.
const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (load?.type === "navigate") document.fonts.ready.then(reveal);
