// Print on a table that is cut short leads here, to the whole table, which then prints.

if (location.hash === "#print") {
  // Otherwise a reload would print it again.
  history.replaceState(null, "", location.search);
  addEventListener("load", () => print());
}
