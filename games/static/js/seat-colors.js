// A player's colour, which goes by their seat.

import { element } from "./dom.js";

/** As many as `seat-colors.css` has. */
const COLORS = 8;

/** @param {number} seat The class that sets `--seat` for an element and all inside it. */
export const seatClass = (seat) => `seat-${seat % COLORS}`;

/** @param {{seat: number, name: string}} player Their initial on their colour, for the eye only. */
export const seatChip = ({ seat, name }) =>
  element("i", {
    class: `seat-chip ${seatClass(seat)}`,
    "data-initial": name.match(/[\p{L}\p{N}]/u)?.[0] ?? [...name][0] ?? "",
    "aria-hidden": "true",
  });
