// Finds auctions among the positions that were written out. pages/offline/packing.py has the format.
const VULS = ["none", "we", "they", "both"];
const NO_CALLS = [{}, [], 0];

function unpacked(packed) {
  const text = (index) => packed.texts[index];
  const meanings = packed.meanings.map(([summary, lines, kind]) => [text(summary), lines.map((line) => line.map(text)), kind]);
  const pages = packed.pages.map(([calls, remarks, ignoresDoubles]) => [calls, remarks.map(text), ignoresDoubles]);
  return { ...packed, meanings, pages };
}

let written = null;
const data = () => (written ??= unpacked(JSON.parse(document.getElementById("positions").textContent)));

const situationBit = (seat, vul) => 1 << (4 * (seat - 1) + VULS.indexOf(vul));

// Gives `page` where the file knows what is agreed, even if that is nothing. Otherwise `leftOut` says why.
function lookUp(turns, vul) {
  const { starts, openings, places, pages } = data();
  const { passes, sequence, seat } = split(turns);
  if (!sequence.length) return { page: pages[starts[passes.join("-")]?.[VULS.indexOf(vul)]] ?? NO_CALLS };
  let [variants, onward, beyond] = [[], openings, ""];
  for (const turn of sequence) {
    if (!(turn in onward)) return beyond ? { leftOut: beyond } : { page: NO_CALLS };
    [variants, onward, beyond] = places[onward[turn]];
  }
  const variant = variants.find(([situations]) => situations & situationBit(seat, vul));
  return variant ? { page: pages[variant[1]] } : { leftOut: beyond };
}

// Each call of an auction, with its meaning or with why the file has none.
function explained(turns, vul) {
  return turns.map((turn, index) => {
    const { page, leftOut } = lookUp(turns.slice(0, index), vul);
    return { turn, leftOut, meaning: data().meanings[page?.[0][turn]] };
  });
}

// The same auction without a double that changes no step of its relay, if it has one.
function undoubled(turns, vul) {
  const { sequence } = split(turns);
  if (!sequence.includes("(X)") || !sequence.every((turn) => isBid(turn) || turn === "(X)")) return null;
  const without = turns.filter((turn) => turn !== "(X)");
  const plain = explained(without, vul);
  // A table may give a call another meaning over a double.
  const ours = explained(turns, vul).filter((made) => made.turn !== "(X)");
  const agrees = ours.every((made, n) => made.leftOut || made.meaning?.[0] === plain[n].meaning?.[0]);
  return agrees && lookUp(without, vul).page?.[2] ? without : null;
}

// Visits every call in the file, the shortest auctions first, for as long as `visit` returns true.
function eachCall(visit) {
  const { starts, openings, places, pages } = data();
  const opened = new Map();
  for (const [passes, byVul] of Object.entries(starts)) {
    for (const [index, page] of byVul.entries()) {
      for (const [turn, meaning] of Object.entries(pages[page][0])) {
        if (turn === "P" && passes) continue;
        const key = `${turn} ${meaning}`;
        const seat = split([...passes.split("-").filter(Boolean), turn]).seat || 1;
        opened.set(key, [turn, meaning, (opened.get(key)?.[2] ?? 0) | situationBit(seat, VULS[index])]);
      }
    }
  }
  for (const [turn, meaning, situations] of opened.values()) if (!visit([], turn, meaning, situations)) return;
  const waiting = Object.entries(openings).map(([turn, place]) => [[turn], place]);
  for (const [sequence, place] of waiting) {
    const [variants, onward] = places[place];
    for (const [situations, page] of variants) {
      const calls = pages[page][0];
      for (const turn in calls) if (!visit(sequence, turn, calls[turn], situations)) return;
    }
    for (const turn in onward) waiting.push([[...sequence, turn], onward[turn]]);
  }
}
