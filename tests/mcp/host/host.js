// A host as the extension builds one: its own bridge, and the page in a sandbox with no network.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

// What the page asked of the host, by kind.
window.heard = { links: [], files: [], contexts: [], messages: [] };
// While `holding`, each tool's reply waits in `held` for the test to let it go.
window.holding = false;
window.held = [];

window.mount = async (html, capabilities, hostContext) => {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; height: 0; border: 0";
  document.body.style.margin = 0;
  document.body.append(frame);

  const bridge = (window.bridge = new AppBridge(null, { name: "test", version: "0" }, capabilities, { hostContext }));
  const hear = (kind) => async (params) => (heard[kind].push(params), {});
  bridge.onopenlink = hear("links");
  bridge.ondownloadfile = hear("files");
  bridge.onupdatemodelcontext = hear("contexts");
  bridge.onmessage = hear("messages");
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.onreadresource = ({ uri }) => readResource(uri);
  bridge.oncalltool = async (call) => {
    const result = await callTool(call.name, call.arguments);
    if (holding) await new Promise((release) => held.push(release));
    return result;
  };
  const isReady = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
  await isReady;
};
