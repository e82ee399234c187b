// Calls as text. A turn is a call's slug, in brackets if it is the opponents': "1N", "(X)".
const SUITS = { "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades" };
const STRAINS = { C: "♣", D: "♦", H: "♥", S: "♠", N: "NT" };
const TURN = /^(?:[1-7][CDHSN]|P|XX?|\((?:[1-7][CDHSN]|P|XX?)\))$/;

const isTheirs = (turn) => turn.startsWith("(");
const callOf = (turn) => turn.replace(/[()]/g, "");
const isBid = (call) => /^\d/.test(call);
const rank = (bid) => 5 * bid[0] + "CDHSN".indexOf(bid[1]);

function printed(turn) {
  return turn.replace("P", "Pass").replace(/(\d)([CDHSN])/, (_, level, strain) => level + STRAINS[strain]);
}

// The calls of all four seats, with the passes that notes leave out.
function atTable(turns) {
  return turns.flatMap((turn, index) => {
    const sameSide = index > 0 && isTheirs(turn) === isTheirs(turns[index - 1]);
    return sameSide ? [isTheirs(turn) ? "P" : "(P)", turn] : [turn];
  });
}

// The one spelling of an auction: only a dealer's pass is written for the opponents.
const asWritten = (turns) => atTable(turns).filter((turn, index) => turn !== "(P)" || index === 0);

const endsInPasses = (calls) => calls.length >= 4 && calls.slice(-3).every((call) => call === "P");

function isFinished(turns) {
  const calls = atTable(turns).map(callOf);
  return endsInPasses(calls) || (calls.length > 0 && !isTheirs(turns[turns.length - 1]) && endsInPasses([...calls, "P"]));
}

// Why the laws forbid an auction, or "" if they allow it.
function objection(turns) {
  const calls = atTable(turns).map(callOf);
  let bid = null;
  let last = -1;
  for (const [index, call] of calls.entries()) {
    if (endsInPasses(calls.slice(0, index))) return `${printed(call)} comes after the end of the auction`;
    if (call === "P") continue;
    const byOpponent = last >= 0 && (index - last) % 2 === 1;
    if (call === "X" && !(byOpponent && isBid(calls[last]))) return "there is no opponent’s bid to double";
    if (call === "XX" && !(byOpponent && calls[last] === "X")) return "a redouble needs an opponent’s double";
    if (isBid(call) && bid && rank(call) <= rank(bid)) return `${printed(call)} is not higher than ${printed(bid)}`;
    if (isBid(call)) bid = call;
    last = index;
  }
  return "";
}

// The passes before the opening, the calls from it on, and the seat that opened.
function split(turns) {
  const opening = turns.findIndex((turn) => callOf(turn) !== "P");
  if (opening < 0) return { passes: turns, sequence: [], seat: 0 };
  const seat = atTable(turns.slice(0, opening + 1)).length;
  return { passes: turns.slice(0, opening), sequence: turns.slice(opening), seat };
}

// A sequence as it is written when it is opened in this seat, or the passes before our turn there.
function inSeat(sequence, seat) {
  const theyOpen = sequence.length > 0 && isTheirs(sequence[0]);
  const passes = Array.from({ length: seat - 1 }, (_, n) => ((seat - n) % 2 === 0) === theyOpen ? "P" : "(P)");
  return asWritten([...passes, ...sequence]);
}

// The auctions that a text may be: ours alone, or with the calls of all four seats.
function readAuctions(text, spellings) {
  const words = text.toLowerCase()
    .replace(/[\ufe0e\ufe0f!*]/g, "")
    .replace(/[♣♦♥♠]/g, (symbol) => SUITS[symbol][0])
    .replace(/([1-7]) ?(?:(n)t?|([cdhs]))(?![a-z])/g, "$1$2$3 ")
    .replace(/\s*\)/g, ") ").replace(/\(\s*/g, " (")
    .split(/[\s,;:–—-]+/).filter(Boolean);
  const turns = words.map((word) => word.replace(/[a-z\d]+/, (call) => (isBid(call) ? call.toUpperCase() : spellings[call])));
  if (!turns.length || !turns.every((turn) => TURN.test(turn))) return [];
  if (turns.some(isTheirs)) return [asWritten(turns)];
  const dealtBy = (side) => turns.map((turn, index) => (index % 2 === side ? turn : `(${turn})`));
  return [turns, dealtBy(0), dealtBy(1)].map(asWritten);
}
