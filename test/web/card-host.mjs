// A stand-in for an assistant's window, on the extension's own host bridge. The test bundles it for the browser.
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

window.showCard = async (html, result) => {
  const frame = Object.assign(document.createElement('iframe'), {
    title: 'Card',
    style: 'width:100%;height:400px',
  });
  const bridge = new AppBridge(null, { name: 'host', version: '1' }, { serverTools: {}, openLinks: {} });

  frame.sandbox = 'allow-scripts';
  document.body.replaceChildren(frame);
  bridge.oncalltool = (call) => window.callTool(call);
  bridge.onopenlink = ({ url }) => window.openLink(url).then(() => ({}));
  bridge.oninitialized = () =>
    bridge.sendToolInput({ arguments: {} }).then(() => bridge.sendToolResult(result));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
};
