import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { takeTo } from "static/calls.js";
import { returnToEvent } from "static/following.js";
import { openPage, wait } from "./support/page.js";

const TABLE = `${location.origin}/games/next/`;

let asked;
let pages = 0;

beforeEach(() => {
  const kept = new Map();
  globalThis.sessionStorage = { getItem: (key) => kept.get(key), setItem: kept.set.bind(kept) };
  asked = [];
  location.assign = (address) => asked.push(address);
});

/** The module as another page of the same tab has it. */
function onPage(path) {
  location.pathname = path;
  return import(`../../accounts/static/js/calls.js?page=${pages++}`);
}

test("a result leads back to the event, unless the next table's page is on its way", () => {
  openPage("following", "stay");
  returnToEvent("cup");
  wait(6000);
  assert.deepEqual(asked.splice(0), ["/tournaments/cup/"]);
  returnToEvent("cup");
  wait(5000);
  takeTo(TABLE);
  takeTo(TABLE);
  wait(5000);
  assert.deepEqual(asked, [TABLE]);
});

test("a player is taken to their table until they have been there", async () => {
  (await onPage("/games/last/")).takeTo(TABLE);
  (await onPage("/games/another/")).noteArrival();
  (await onPage("/tournaments/cup/")).takeTo(TABLE);
  (await onPage("/games/next/")).noteArrival();
  (await onPage("/tournaments/cup/")).takeTo(TABLE);
  assert.deepEqual(asked, [TABLE, TABLE]);
});
