// Takes a player to a game that waits for them. Once they have been there, the back button works.

const [SET_OUT_FOR, BEEN_AT] = ["set-out-for", "taken-to"];

/** A page lives on until the next has come, which takes seconds on a busy server. */
let destination = "";

export const isOnTheWay = () => destination !== "";

/** @param {string} address */
export const hasBeenAt = (address) => sessionStorage.getItem(BEEN_AT) === address;

/** @param {string} address */
export function takeTo(address) {
  if (address === destination || hasBeenAt(address)) return;
  destination = address;
  sessionStorage.setItem(SET_OUT_FOR, address);
  location.assign(address);
}

/** For a game's page. Whoever turned off on the way to it is taken there again. */
export function noteArrival() {
  const here = location.origin + location.pathname;
  if (sessionStorage.getItem(SET_OUT_FOR) === here) sessionStorage.setItem(BEEN_AT, here);
}

// The back button can bring a page back as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) destination = "";
});
