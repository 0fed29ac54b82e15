import type { Chat } from '../config/settings.ts';

const MAX_DISCORD_LENGTH = 2000;
const SUPPRESS_EMBEDS = 4;

/** By host and path. Any other address gets Slack's form, which Mattermost and Rocket.Chat take too. */
const ADDRESSES: [Chat, RegExp][] = [
  [
    'teams',
    /^[^/]*\.(logic\.azure\.(com|us)|api\.powerplatform\.com|webhook\.office\.com)\/|\/triggers\/manual\/paths\/invoke/,
  ],
  ['google-chat', /^chat\.googleapis\.com\//],
  ['discord', /^(\w+\.)?discord(app)?\.com\/(?!.*\/slack$)/],
];

/** Slack reads these three as markup, which would let a title mention a channel or fake a link. */
export function escapeForSlack(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** An Adaptive Card. A `TextRun` is never read as Markdown, so the link at the message's end becomes a button. */
function teamsCard(message: string): object {
  const [ending, url] = / (https?:\/\/\S+)$/.exec(message) ?? [];
  const text = ending ? message.slice(0, -ending.length) : message;
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: [{ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text }] }],
    actions: url ? [{ type: 'Action.OpenUrl', title: 'Open', url }] : [],
  };

  return {
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }],
  };
}

const PAYLOADS: Record<Chat, (message: string) => object> = {
  slack: (message) => ({ text: escapeForSlack(message), unfurl_links: false }),
  teams: teamsCard,
  // It has no escape for the bracket that begins a mention or a link.
  'google-chat': (message) => ({ text: message.replaceAll('<', '‹') }),
  discord: (message) => ({
    content: message.replace(/[\\[<]/g, '\\$&').slice(-MAX_DISCORD_LENGTH),
    allowed_mentions: { parse: [] },
    flags: SUPPRESS_EMBEDS,
  }),
};

export function payloadOf(message: string, url: string, format?: Chat): object {
  const { hostname, pathname } = new URL(url);
  const chat = format ?? ADDRESSES.find(([, address]) => address.test(hostname + pathname))?.[0] ?? 'slack';

  return PAYLOADS[chat](message);
}
