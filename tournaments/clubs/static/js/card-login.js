// A card's link has its key after the #, which no server is sent. This sends it as the form does.

function useKeyInAddress() {
  const field = document.getElementById("key");
  if (!location.hash || !(field instanceof HTMLInputElement)) return;
  field.value = location.hash.slice(1);
  // The next child at this tablet must not get the key from the Back button.
  history.replaceState(null, "", location.pathname);
  field.form?.submit();
}

useKeyInAddress();
// A scanner may open the link in a tab that already shows this page.
addEventListener("hashchange", useKeyInAddress);
