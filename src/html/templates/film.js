// Draws each picture on its canvases, up to the step that its slider shows.

/**
 * @typedef {object} Board
 * @property {number} rows
 * @property {number} cols
 * @property {number} origin the number of the first row and column
 * @property {string} symbols one for each cell
 * @property {string} tones a digit for each cell, an index into TONES
 * @property {number[] | null} deadlines when each cell is swallowed
 */

/**
 * @typedef {object} Film
 * @property {string} mover
 * @property {Board[]} boards
 * @property {number[]} steps board, row, column and time of each step
 * @property {string} symbols one for each step
 */

const TONES = ["--plain", "--solid", "--hazard", "--portal", "--landmark"];
const HAZARD = 2;
const BOARD_PIXELS = 500;
const MAX_CELL_PIXELS = 44;
const LEGIBLE_PIXELS = 9;
/** @type {Record<string, string>} */
const MOVERS = { "^": "▲", ">": "▶", v: "▼", "<": "◀", "@": "●" };

/**
 * @param {Film} film
 * @param {number} index
 * @returns {{ board: number, row: number, col: number, time: number }}
 */
function stepAt(film, index) {
  const [board = -1, row = 0, col = 0, time = index] = film.steps.slice(4 * index, 4 * index + 4);
  return { board, row, col, time };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Film} film
 * @param {number} index which board
 * @param {number} position the slider's value
 */
function draw(canvas, film, index, position) {
  const { rows, cols, symbols, tones, deadlines } = film.boards[index];
  const cell = Math.max(1, Math.min(MAX_CELL_PIXELS, Math.floor(BOARD_PIXELS / Math.max(rows, cols, Math.min(2 * cols, 20)))));
  const pen = canvas.getContext("2d");
  if (!pen) return;
  canvas.width = 2 * cols * cell;
  canvas.height = 2 * rows * cell;
  canvas.style.width = `${cols * cell}px`;
  pen.scale(2 * cell, 2 * cell);
  pen.font = "0.6px ui-monospace, monospace";
  pen.textAlign = "center";
  pen.textBaseline = "middle";

  const style = getComputedStyle(canvas);
  const fills = TONES.map((tone) => style.getPropertyValue(tone));
  const now = stepAt(film, position);
  const side = cell >= LEGIBLE_PIXELS ? 1 - 1 / cell : 1;
  for (let at = 0; at < rows * cols; at++) {
    pen.fillStyle = fills[deadlines && deadlines[at] <= now.time ? HAZARD : Number(tones[at])];
    pen.fillRect(at % cols, Math.floor(at / cols), side, side);
  }

  pen.strokeStyle = style.getPropertyValue("--trail");
  pen.lineWidth = Math.max(0.06, Math.min(0.3, 2 / cell));
  pen.lineJoin = "round";
  pen.beginPath();
  for (let step = 0, wasHere = false; step <= position; step++) {
    const { board, row, col } = stepAt(film, step);
    if (board === index) pen[wasHere ? "lineTo" : "moveTo"](col + side / 2, row + side / 2);
    wasHere = board === index;
  }
  pen.stroke();

  pen.fillStyle = style.getPropertyValue("--ink");
  for (let at = 0; cell >= LEGIBLE_PIXELS && at < rows * cols; at++) {
    if (!".#".includes(symbols[at])) pen.fillText(symbols[at], (at % cols) + side / 2, Math.floor(at / cols) + 0.5);
  }
  if (now.board === index) {
    pen.font = `${Math.max(0.45, 14 / cell)}px sans-serif`;
    pen.fillStyle = pen.strokeStyle;
    pen.fillText(MOVERS[film.symbols[position]], now.col + side / 2, now.row + 0.5);
  }
}

/** @param {Element} element */
function animate(element) {
  /** @type {Film} */
  const film = JSON.parse(element.getAttribute("data-film") ?? "");
  const slider = element.querySelector("input");
  const caption = element.querySelector("output");
  if (!slider || !caption) return;
  const update = () => {
    const position = slider.valueAsNumber;
    element.querySelectorAll("canvas").forEach((canvas, index) => draw(canvas, film, index, position));
    const { board, row, col, time } = stepAt(film, position);
    const origin = film.boards[board]?.origin;
    const place = origin === undefined ? "" : `: the ${film.mover} is at (${row + origin},${col + origin})`;
    caption.value = `Time ${time}${place}`;
  };
  slider.addEventListener("input", update);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update);
  update();
}

document.querySelectorAll(".film").forEach(animate);
