// The talk with the host: JSON-RPC over postMessage, as the MCP Apps extension lays down.

const answerBox = element("div.answer", { ariaLive: "polite" });
const controls = element("div.controls");
const noticeBox = element("div.notices", { role: "status" });
const evidence = element("div.evidence");
const footer = element("footer");
const main = document.querySelector("main");
main.append(answerBox, controls, noticeBox, evidence, footer);

let host = {}; // its capabilities
let words = SERVER.words.en;
let asked = {}; // the arguments of the assistant's own call
let shown = null; // the answer on the card: its view, the call that gave it, and any report
let latest = 0; // counts the calls, so that a late reply never replaces a newer one

// Messages

const waiting = new Map();
let lastId = 0;
const send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

function request(method, params) {
  send({ id: ++lastId, method, params });
  return new Promise((resolve, reject) => waiting.set(lastId, { resolve, reject }));
}

const NOTIFICATIONS = {
  "ui/notifications/host-context-changed": applyContext,
  "ui/notifications/tool-input": (input) => {
    asked = input.arguments ?? {};
    speak(asked.language);
    notify(drawNotice("working", "", [words.working]));
  },
  "ui/notifications/tool-result": (result) => {
    latest++;
    shown = null;
    for (const box of [answerBox, controls, evidence, footer]) box.replaceChildren();
    showResult(result, asked);
  },
  "ui/notifications/tool-cancelled": () => notify(!shown && drawNotice("quiet", "", [words.cancelled])),
};

addEventListener("message", ({ source, data }) => {
  if (source !== parent || data?.jsonrpc !== "2.0") return;
  const { id, method, params, result, error } = data;
  if (!method) {
    if (error) waiting.get(id)?.reject(error);
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  } else if (id === undefined) NOTIFICATIONS[method]?.(params ?? {});
  else if (method === "ping" || method === "ui/resource-teardown") send({ id, result: {} });
  else send({ id, error: { code: -32601, message: "Method not found" } });
});

// The host's look and language

function applyContext({ theme, styles }) {
  const root = document.documentElement;
  if (theme) root.style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) root.style.setProperty(name, value ?? "");
}

function speak(tag) {
  const language = String(tag).slice(0, 2).toLowerCase();
  if (!SERVER.words[language]) return;
  words = SERVER.words[language];
  document.documentElement.lang = language;
}

// Answers

const notify = (notice) => noticeBox.replaceChildren(notice || "");
const textOf = (result) => result.content?.find((block) => block.type === "text")?.text ?? "";
const open = (url) => /^https?:\/\//i.test(url) && request("ui/open-link", { url }).catch(fail);

function fail() {
  main.classList.remove("stale");
  notify(drawNotice("refused", "", [words.failed]));
}

// Whether the result had an answer to draw. A question or a refusal leaves the earlier answer in place.
function showResult(result, call) {
  const view = result._meta?.[SERVER.viewKey];
  const { question, candidates, report } = result.structuredContent ?? {};
  const earlier = shown ? [words.unchanged] : [];
  speak(view?.language);
  main.classList.remove("stale");
  if (result.isError) {
    const [cause] = textOf(result).split("\n\n"); // what follows is for the model
    notify(drawNotice("refused", words.refused, [cause, ...earlier]));
  } else if (question) {
    const canChoose = host.message && !shown;
    const unlisted = question.replace(candidates.join("; "), "");
    const choices = element("div.choices", {}, canChoose ? candidates.map(choice) : candidates.join("; "));
    notify(drawNotice("question", words.question, [...earlier, unlisted], choices));
  } else if (!view) {
    notify(drawNotice("plain", "", [textOf(result)]));
  } else {
    showView(view, call, report);
    return true;
  }
  return false;
}

function choice(text) {
  const message = { role: "user", content: [{ type: "text", text }] };
  return button("choice", text, () => request("ui/message", message).catch(fail));
}

function showView(view, call, report) {
  const earlier = shown?.view.value;
  const before = earlier && earlier.text !== view.value?.text && earlier.as_before;
  const isOpen = controls.querySelector(".facts")?.hidden === false;
  shown = { view, call, report };
  answerBox.replaceChildren(...drawAnswer(view, words, before));
  evidence.replaceChildren(...drawEvidence(view, words, host.openLinks && open));
  footer.replaceChildren(view.footer);
  controls.replaceChildren(...(view.again && host.serverTools ? drawControls(view, isOpen) : []));
  notify(report && whereItIs(report));
}

function drawControls(view, isOpen) {
  const facts = drawFacts(view, words, (changes) => valueAgain(view, changes).catch(fail));
  const setOpen = (is) => ([facts.hidden, toggle.ariaExpanded] = [!is, is]);
  const toggle = button("toggle", words.change, () => setOpen(facts.hidden));
  const download = button("report", words.report, async () => {
    download.disabled = true;
    await giveReport().catch(fail);
    download.disabled = false;
  });
  setOpen(isOpen);
  return [element("div.buttons", {}, toggle, download), facts];
}

async function valueAgain(view, changes) {
  const call = JSON.parse(JSON.stringify({ ...view.again, ...changes })); // without the emptied facts
  const mine = ++latest;
  main.classList.add("stale");
  notify(drawNotice("working", "", [words.working]));
  const result = await request("tools/call", { name: "appraise", arguments: call }).catch(() => null);
  if (mine !== latest) return;
  if (!result) return fail();
  if (showResult(result, call) && host.updateModelContext) {
    const text = `${words.changed}\n\n${textOf(result)}`;
    await request("ui/update-model-context", { content: [{ type: "text", text }] });
  }
}

// The report

// Of the answer on the card. The server keeps a report for a while; after that, it is written again.
async function giveReport() {
  let answer = shown;
  notify(drawNotice("working", "", [words.writing]));
  const canDownload = host.downloadFile && host.serverResources;
  const read = ({ uri }) => request("resources/read", { uri }).then(({ contents }) => contents[0], () => null);
  const hasExpired = answer.report?.expires_at && new Date(answer.report.expires_at) < new Date();
  let file = answer.report && canDownload && (await read(answer.report));
  if (!answer.report || hasExpired || (canDownload && !file)) {
    const { client, photo_base64, photo_path } = asked;
    const given = JSON.parse(JSON.stringify({ ...answer.call, client, photo_base64, photo_path, report: true }));
    const name = answer.call === asked ? answer.view.tool : "appraise";
    const result = await request("tools/call", { name, arguments: given });
    answer.report = result.structuredContent?.report;
    if (!answer.report) return notify(drawNotice("refused", "", [textOf(result)]));
    const view = result._meta?.[SERVER.viewKey];
    // The model or the listing may have changed since. The card must agree with its report.
    if (answer === shown && view && view.value?.text !== answer.view.value.text) {
      showView(view, answer.call, answer.report);
      answer = shown;
    }
    file = canDownload && (await read(answer.report));
  }
  if (answer !== shown) return;
  const { name, url } = answer.report;
  notify(whereItIs(answer.report));
  if (file) {
    const resource = { uri: `file:///${name}`, mimeType: file.mimeType, blob: file.blob };
    await request("ui/download-file", { contents: [{ type: "resource", resource }] });
  } else if (url && host.openLinks) await open(url);
}

const whereItIs = ({ note }) => drawNotice("quiet", "", [note]);

// The start

const started = await request("ui/initialize", {
  appInfo: { name: "avm-brasil", version: SERVER.version },
  appCapabilities: { availableDisplayModes: ["inline"] },
  protocolVersion: "2026-01-26",
});
host = started.hostCapabilities;
applyContext(started.hostContext);
speak(started.hostContext.locale);
notify(drawNotice("working", "", [words.working]));
send({ method: "ui/notifications/initialized" });
new ResizeObserver(() => {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  send({ method: "ui/notifications/size-changed", params: { height } });
}).observe(document.body);
