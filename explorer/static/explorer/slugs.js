// Django's script fills in the name in links, and would drop the suit of “1♥ opening”.
if (window.URLify) {
  const urlify = window.URLify;
  const letters = { "♣": "c", "♦": "d", "♥": "h", "♠": "s" };
  window.URLify = (title, ...rest) => urlify(title.replace(/[♣♦♥♠]/g, (suit) => letters[suit]), ...rest);
}
