// The auction so far, and the calls that can come next.
const LATEST = 3; // Earlier calls fold away, so that the next ones stay on the first screen.
const LEFT_OUT = {
  relay: "What follows is not in this file. It has a relay as far as the count, with the opponents silent, and leaves out the honour scan, interference and the replies to a stop. The site has them.",
  convention: "What follows is not in this file. A convention may go on from here, and the site has it.",
  cut: "What follows is not in this file: the system is too large to fit. The site has it.",
};

function choices(label, links) {
  const drawn = links.map(([text, href, isCurrent]) => element("a", { href, "aria-current": isCurrent && "true" }, text));
  return [element("span", {}, label), element("div", { class: "switch", role: "group", "aria-label": label }, drawn)];
}

function settings(turns, vul) {
  const { passes, sequence, seat } = split(turns);
  const current = seat || 1 + passes.length + passes.filter((turn) => turn === "P").length;
  const seats = ["1st", "2nd", "3rd", "4th"].map((name, n) => [name, hashFor(inSeat(sequence, n + 1), vul), current === n + 1]);
  const vuls = ["None", "We", "They", "Both"].map((name, n) => [name, hashFor(turns, VULS[n]), vul === VULS[n]]);
  const rows = element("div", { class: "settings" }, choices("Opener", seats), choices("Vulnerable", vuls));
  if (!sequence.length) return rows;
  const title = `Opened in ${seats[seat - 1][0]} seat · vulnerable: ${vul}`;
  return element("details", { class: "fold" }, element("summary", {}, title), rows);
}

function soFar(turns, vul) {
  const made = explained(turns, vul);
  const earlier = made.length > LATEST + 1 ? made.slice(0, -LATEST) : [];
  const cards = turns.map((turn, n) => element("a", { href: hashFor(turns.slice(0, n + 1), vul) }, card(turn)));
  return element(
    "section", { class: "panel", "aria-label": "The auction so far" },
    earlier.length > 0 && element("div", { class: "so-far" }, cards),
    folded(`What the first ${earlier.length} calls meant`, earlier),
    callList(made.slice(earlier.length)),
    element(
      "div", { class: "actions" },
      element("a", { class: "button", href: hashFor(turns.slice(0, -1), vul) }, "Undo"),
      element("a", { class: "button", href: hashFor([], vul) }, "Restart"),
    ),
  );
}

function leftOutRemarks(turns, vul, why) {
  const without = undoubled(turns, vul);
  const instead = without && element("a", { href: hashFor(without, vul) }, inPrint(without));
  return [instead && remark("Their double changes no step of the relay, so follow it as ", instead, "."), remark(LEFT_OUT[why])];
}

function nextCalls(turns, vul, opensRelay = true) {
  const { page, leftOut } = lookUp(turns, vul);
  const isOver = isFinished(turns);
  const over = element("p", { class: "empty" }, "The auction is over.");
  if (!page) return isOver ? over : leftOutRemarks(turns, vul, leftOut);
  const rows = Object.entries(page[0]).map(([turn, meaning]) => (
    { turn, meaning: data().meanings[meaning], href: hashFor([...turns, turn], vul) }
  ));
  const theirs = rows.filter((row) => isTheirs(row.turn));
  const stops = rows.filter((row) => row.meaning[2] === "stop");
  const ours = rows.filter((row) => !theirs.includes(row) && !stops.includes(row));
  // A lone relay comes with its answers, so that one tap plays a round.
  const ask = opensRelay && ours.length === 1 && ours[0].meaning[2] === "relay" && ours[0].turn;
  const hasNone = !ours.length && !stops.length;
  return [
    page[1].map((text) => remark(coloured(text))),
    callList(ours),
    ask && [element("h2", {}, "Answers to ", inPrint([ask])), nextCalls([...turns, ask], vul, false)],
    hasNone && (isOver ? over : element("p", { class: "empty" }, "The notes have no agreement for the next call.")),
    folded("Ways to stop", stops, !ours.length),
    folded("If the opponents call", theirs, hasNone),
  ];
}

function auctionView(turns, vul) {
  const fault = turns.every((turn) => TURN.test(turn)) ? objection(turns) : "it has something that is no call";
  if (fault) {
    const restart = element("a", { href: hashFor([], vul) }, "Restart");
    return [element("p", { class: "error" }, coloured(`That is no auction: ${fault}. `), restart)];
  }
  turns = asWritten(turns);
  return [settings(turns, vul), turns.length > 0 && soFar(turns, vul), panel("Next", nextCalls(turns, vul))].filter(Boolean);
}
