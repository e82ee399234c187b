// Search over the notes, the examples and the meanings. Case, accents and hyphens are ignored.
const MOST_HITS = 30;
const [SNIPPET, LEAD_IN] = [150, 40];
const UNACCENTED = { ł: "l", ø: "o", đ: "d", "–": "-", "—": "-", "−": "-", "‑": "-", "’": "'" };

// It keeps the text's length, so that a match can be marked in the original.
const fold = (text) => text.replace(/[^ -@[-~]/g, (letter) => {
  const small = letter.toLowerCase();
  return UNACCENTED[small] ?? small.normalize("NFD")[0];
});

function strainPattern(mark) {
  if (mark[0] === "n") return "nt?\\b";
  const letter = SUITS[mark]?.[0] ?? mark;
  return `(?:${STRAINS[letter.toUpperCase()]}|${letter}\\b)`;
}

// A bid matches any spelling of it. A word matches whether it is joined, hyphened or apart.
function termPattern(word) {
  const parts = word.split(/([1-7](?:[♣♦♥♠]|(?:nt?|[cdhs])\b))/).map((part, n) => {
    if (n % 2) return part[0] + strainPattern(part.slice(1));
    const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    if (!/[a-z]/.test(part)) return escaped(part);
    const letters = [...part.replace(/[-']/g, "")].map(escaped);
    const hyphened = letters.join("[-']?");
    // Only from the start of a word to the end of one, or "there" would find "the relay".
    const apart = `\\b${letters.join("[-' ]?")}(?=(?:s|\\w?(?:ing|ed|ers?))?\\b)`;
    return `(?:${hyphened}|${apart})`;
  });
  return new RegExp(parts.join(""));
}

function readTerms(query) {
  const plain = fold(query.normalize("NFC")).replace(/[\ufe0e\ufe0f]/g, "").replace(/!([cdhs])/g, (_, suit) => STRAINS[suit.toUpperCase()]);
  // More words than this add nothing, and each can double a pattern's work.
  return plain.split(/\s+/).map((word) => word.replace(/^["',;.?-]+|["',;.?-]+$/g, "").slice(0, 40)).filter(Boolean).slice(0, 12).map(termPattern);
}

const hasAll = (folded, terms) => terms.every((term) => term.test(folded));

function marked(text, terms) {
  const any = new RegExp(terms.map((term) => term.source).join("|"), "g");
  const first = Math.max(fold(text).search(any), 0);
  const start = text.length > SNIPPET && first > LEAD_IN ? text.lastIndexOf(" ", first - LEAD_IN / 2) + 1 : 0;
  const shown = text.slice(start, start + SNIPPET);
  const parts = [start > 0 && "… "];
  let done = 0;
  for (const match of fold(shown).matchAll(any)) {
    const end = match.index + match[0].length;
    parts.push(coloured(shown.slice(done, match.index)), element("mark", {}, coloured(shown.slice(match.index, end))));
    done = end;
  }
  return [parts, coloured(shown.slice(done)), start + SNIPPET < text.length && " …"];
}

// An article's words. Those of neighbouring cells and rows would run together in `textContent`.
function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches(".needs-script, .exact")) return "";
  const words = [...node.childNodes].map(wordsOf).join("");
  return node.matches("em, strong, a, code, .clubs, .diamonds, .hearts, .spades") ? words : ` ${words} `;
}

let index = null;
function searchIndex() {
  return (index ??= {
    articles: [...document.querySelectorAll("article.view")].map((article) => {
      const [title, ...rest] = [...article.children].map(wordsOf);
      const text = rest.join(" ").replace(/\s+/g, " ").trim();
      return { id: article.id, tab: article.dataset.tab, title: title.trim(), text, folded: fold(`${title} ${text}`) };
    }),
    meanings: data().meanings.map(([summary, lines]) => fold([summary, ...lines.flat()].join(" "))),
  });
}

const hit = (href, title, words) => element("li", {}, element("a", { href }, element("b", {}, title), element("small", {}, words)));

function hitPanel(title, hits) {
  const more = hits.length > MOST_HITS && element("p", { class: "aside" }, `These are the first ${MOST_HITS}. Add a word to narrow them.`);
  return hits.length > 0 && panel(title, element("ul", {}, hits.slice(0, MOST_HITS)), more);
}

function articleHits(tab, terms) {
  const found = searchIndex().articles.filter((each) => each.tab === tab && hasAll(each.folded, terms));
  found.sort((a, b) => hasAll(fold(b.title), terms) - hasAll(fold(a.title), terms));
  return found.slice(0, MOST_HITS + 1).map((each) => hit(`#${each.id}`, marked(each.title, terms), marked(each.text, terms)));
}

function meaningHits(terms, vul) {
  const fits = searchIndex().meanings.map((folded) => hasAll(folded, terms));
  const hits = new Map();
  const tables = [vul, ...VULS].flatMap((each) => [1, 2, 3, 4].map((seat) => [seat, each]));
  eachCall((before, turn, meaning, situations) => {
    if (!fits[meaning]) return true;
    const sequence = [...before, turn];
    if (hits.has(sequence.join())) return true;
    const [seat, itsVul] = tables.find((table) => situations & situationBit(...table));
    const turns = inSeat(sequence, seat);
    const title = [inPrint(turns), itsVul !== vul && ` (vulnerable: ${itsVul})`];
    hits.set(sequence.join(), hit(hashFor(turns, itsVul), title, marked(data().meanings[meaning][0], terms)));
    return hits.size <= MOST_HITS;
  });
  return [...hits.values()];
}

// A typed auction as it stands, and as the calls of all four seats if the file explains that better.
function auctionHits(query, vul) {
  const readings = readAuctions(query, data().spellings);
  const legal = [...new Map(readings.filter((turns) => !objection(turns)).map((turns) => [turns.join(), turns])).values()];
  if (readings.length && !legal.length) return remark(coloured(`That is no auction: ${objection(readings[0])}.`));
  const scored = legal.map((turns) => {
    const made = explained(turns, vul);
    const ours = made.filter((each) => !isTheirs(each.turn));
    const known = ours.filter((each) => each.meaning).length;
    return { turns, last: made[made.length - 1], score: 2 * known - ours.length };
  });
  const likely = scored.filter((each, n) => n === 0 || (each.last.meaning && each.score > scored[0].score));
  return hitPanel("Auction", likely.map(({ turns, last }) => {
    const words = last.meaning?.[0] ?? (isTheirs(last.turn) ? "" : last.leftOut ? "Not in this file" : "No agreement");
    return hit(hashFor(turns, vul), inPrint(turns), coloured(words));
  }));
}

function searchView(query, vul) {
  const terms = readTerms(query);
  if (!terms.length) return [];
  const parts = [
    auctionHits(query, vul),
    hitPanel("Notes", articleHits("notes", terms)),
    hitPanel("Calls", meaningHits(terms, vul)),
    hitPanel("Examples", articleHits("examples", terms)),
  ].filter(Boolean);
  return parts.length ? parts : [element("p", { class: "empty" }, "Nothing in this file matches.")];
}
