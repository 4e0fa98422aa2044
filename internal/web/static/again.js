// Deals with two ways in which a browser does a thing again: Back, and the second half of a double click.

// A page from the back-forward cache shows the collection as it was. The server keeps pages out of the other cache.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  if ("posted" in document.body.dataset) location.replace(location.pathname);
  else location.reload();
});

// The second click would send a form again, or press whatever the next page has in the same place.
addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (event.detail > 1 && button && (button.formMethod || button.form?.method) === "post") event.preventDefault();
});
