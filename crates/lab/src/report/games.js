// In a report that the app serves, each game's link goes to that same app, wherever it is.

if (location.protocol !== "file:" && location.pathname.startsWith("/api/studies/")) {
  for (const link of document.querySelectorAll(".games a")) {
    if (link instanceof HTMLAnchorElement) link.href = link.pathname + link.search + link.hash;
  }
  for (const note of document.querySelectorAll(".needs-app")) note.remove();
}
