// A view as elements. Every text becomes a text node, so none of it can be markup.

const ROWS_SHOWN = 4;

// An amount or an area stays on one line.
const unbroken = (child) => (child.replace ? child.replace(/(?<=R\$) | (?=m²)/g, "\u00a0") : child);

function element(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.flat().filter(Boolean).map(unbroken));
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const withBoldAmounts = (line) =>
  line.split(/(R\$ \d(?:[\d.,]*\d)?)/).map((part, at) => (at % 2 ? element("b", {}, part) : part));
const paragraphs = (lines) => lines.map((line) => element("p", {}, withBoldAmounts(line)));
const button = (kind, text, onclick) => element(`button.${kind}`, { type: "button", onclick }, text);
const placed = (name, at, ...children) => element(name, { style: `--at: ${at}%` }, ...children);

function drawHeader({ home, value, verdict }, before) {
  return element("header", {},
    home && element("p.home", {}, home),
    verdict && element(`h1.verdict.${verdict.grade ?? "none"}`, {}, verdict.text),
    value && element("p.label", {}, value.label),
    value && element("p.value", {},
      element("strong", {}, value.text),
      element("span", {}, value.unit_price),
      before && element("span.before", {}, before)));
}

function drawBell({ title, reach, zones, cuts, marks }) {
  const height = (at) => 100 - 96 * Math.exp(-((((at - 50) * reach) / 50) ** 2) / 2);
  const edges = [0, ...cuts.map((cut) => cut.at), 100];
  const areas = zones.map((_, zone) => {
    const [left, right] = edges.slice(zone);
    const along = Array.from({ length: 25 }, (_, step) => left + ((right - left) * step) / 24);
    const points = [[left, 100], ...along.map((at) => [at, height(at)]), [right, 100]];
    return shape("polygon", { points: points.join(" "), class: `zone${Math.abs(zone - 2)}` });
  });
  const [estimate, asking] = marks;
  const side = !asking ? "unpriced" : asking.at < estimate.at ? "under" : "over";
  return element("figure", {},
    element(`div.bell.${side}`, {},
      shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true }, ...areas),
      marks.flatMap(({ kind, at, text }) => [placed(`i.pin.${kind}`, at), placed(`b.mark.${kind}`, at, text)])),
    element("div.cuts", {}, cuts.map(({ at, text }) => placed("span", at, text))),
    element("div.zones", {}, zones.map((text, zone) => placed("span", (edges[zone] + edges[zone + 1]) / 2, text))),
    element("figcaption", {}, title));
}

function drawDrivers({ title, rows }) {
  const items = rows.map(({ text, amount, ends: [from, to] }, row) => {
    const kind = row === 0 ? "base" : to >= from ? "up" : "down";
    const style = `margin-left: ${Math.min(from, to)}%; width: ${Math.abs(to - from)}%`;
    return element(`li.driver.${kind}`, {},
      element("span", {}, text), element("b", {}, amount), element("div", {}, element("i", { style })));
  });
  return element("section", {}, element("h2", {}, title), element("ul", {}, items));
}

// `open` is absent where the host opens no links.
function drawSection({ title, rows }, words, open) {
  const items = rows.map(({ text, link }) =>
    element("li.row", {}, withBoldAmounts(text), link && " ",
      link && (open ? element("button.link", { title: link, onclick: () => open(link) }, words.link) : link)));
  const isLong = items.length > ROWS_SHOWN + 1;
  const list = element("ul", {}, isLong ? items.slice(0, ROWS_SHOWN) : items);
  const more = button("link", `${words.more} (${items.length})`, () => {
    list.append(...items);
    more.remove();
  });
  return element("section", {}, element("h2", {}, title), list, isLong && more);
}

function drawAnswer(view, words, before) {
  return [
    drawHeader(view, before),
    view.bell && drawBell(view.bell),
    element("div.lines", {}, paragraphs(view.lines)),
    view.warnings.length && element("div.warnings", {}, paragraphs(view.warnings)),
    view.more?.length &&
      element("details", {}, element("summary", {}, words.advice), element("div.lines", {}, paragraphs(view.more))),
  ].filter(Boolean);
}

function drawEvidence({ drivers, sections }, words, open) {
  return drivers ? [drawDrivers(drivers), ...sections.map((section) => drawSection(section, words, open))] : [];
}

// In either language, a mark before three digits parts thousands, and one before fewer starts the decimals.
function readNumber(text) {
  const [, whole, decimals = 0] = text.match(/^(\d+|[1-9]\d{0,2}(?:[.,]\d{3})+)(?:[.,](\d\d?))?$/) ?? [];
  return Number(`${whole?.replace(/\D/g, "")}.${decimals}`);
}

// `submit` gets the facts that were changed; one that was emptied is undefined.
// There is no <form>, since a sandbox may forbid its submission.
function drawFacts({ fields, hint, again }, words, submit) {
  const changes = {};
  const send = () => inputs.every((input) => input.reportValidity()) && submit({ ...changes });
  const inputs = fields.map(({ name, text, choices, whole, required = false }) => {
    if (!choices) {
      const oninput = ({ target }) => {
        const typed = target.value.trim();
        changes[name] = typed ? readNumber(typed) : undefined;
        const isGood = !typed || (whole ? Number.isInteger : Number.isFinite)(changes[name]);
        target.setCustomValidity(isGood ? "" : whole ? words.whole : words.number);
      };
      const onkeydown = ({ key }) => {
        if (key === "Enter") send();
      };
      return element("input", { name, value: text, required, inputMode: "decimal", oninput, onkeydown });
    }
    const all = [[undefined, words.unknown], ...choices];
    const options = all.map(([value, label]) => element("option", { selected: value === again[name] }, label));
    return element("select", { name, onchange: ({ target }) => (changes[name] = all[target.selectedIndex][0]) }, options);
  });
  return element("div.facts", {},
    hint && element("p", {}, hint),
    fields.map(({ label }, at) => element("label", {}, element("span", {}, label), inputs[at])),
    button("primary", words.again, send));
}

function drawNotice(kind, title, lines, ...rest) {
  return element(`div.notice.${kind}`, {}, title && element("h2", {}, title), paragraphs(lines), ...rest);
}
