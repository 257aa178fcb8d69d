// Tells the user of a browser that is too old. Such a browser must be able to parse this file, so
// it is a classic script in ES5. It asks for the newest features that the pages cannot do without.
(function () {
  var isNewEnough =
    "HTMLDialogElement" in window &&
    "at" in Array.prototype &&
    "supportedValuesOf" in Intl &&
    CSS.supports("translate", "0") &&
    CSS.supports("selector(:has(a))");
  var notice = document.getElementById("old-browser");
  if (notice) notice.hidden = isNewEnough;
})();
