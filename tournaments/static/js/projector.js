// Scrolls the projector page's long lists by themselves, a screen at a time.

import { all } from "./dom.js";

const SCREEN_SECONDS = 8;
let step = 0;

setInterval(() => {
  step += 1;
  for (const list of all(".rolls")) {
    const stride = list.clientHeight * 0.9;
    const screens = 1 + Math.ceil((list.scrollHeight - list.clientHeight - 1) / stride);
    list.scrollTo({ top: (step % screens) * stride, behavior: "smooth" });
  }
}, SCREEN_SECONDS * 1000);
