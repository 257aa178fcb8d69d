import assert from "node:assert/strict";
import { test } from "node:test";
import { oneAtATime } from "static/one-at-a-time.js";
import { openPage, wait } from "./support/page.js";

test("calls during a slow request make one more, after it", async () => {
  const answers = [];
  const refresh = oneAtATime(() => new Promise((resolve) => answers.push(resolve)));
  const first = refresh();
  refresh();
  refresh();
  assert.equal(answers.length, 1);
  answers[0]();
  await first;
  assert.equal(answers.length, 2);
  answers[1]();
  await new Promise(setImmediate);
  assert.equal(answers.length, 2);
});

test("a request that hangs is told to give up", () => {
  openPage();
  let signal;
  oneAtATime((given) => {
    signal = given;
    return new Promise(() => {});
  })();
  wait(29_000);
  assert.equal(signal.aborted, false);
  wait(1000);
  assert.equal(signal.aborted, true);
});
