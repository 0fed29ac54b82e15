import type {
  Button,
  Logger,
  LogLevel,
  PlainTextElement,
  SectionBlock,
  WebClient,
  WebClientOptions,
} from '@slack/web-api';
import type { Parts } from '../core.ts';

export const SLACK_TIMEOUT_MS = 5000;
/** Of the text in one block. */
export const MAX_TEXT_LENGTH = 3000;
/** The `action_id` of a button whose value is a `TaskRef`. */
export const OPEN_TASK = 'open-task';

/** A call is made once: whoever makes it knows whether, and when, to try again. */
export function clientOptionsOf({ settings }: Parts<'settings'>): WebClientOptions {
  return {
    slackApiUrl: settings.slack?.apiUrl,
    timeout: SLACK_TIMEOUT_MS,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
  };
}

/** The libraries' own lines would hold what people type. Their failures are thrown, and logged where they are caught. */
export const NO_LOG: Logger = {
  debug() {},
  info() {},
  warn() {},
  error() {},
  setLevel() {},
  setName() {},
  getLevel: () => 'error' as LogLevel,
};

export async function slackOf(core: Parts<'settings'>): Promise<WebClient> {
  const { WebClient } = await import('@slack/web-api');

  return new WebClient(core.settings.slack?.botToken, { ...clientOptionsOf(core), logger: NO_LOG });
}

/** The `Retry-After` of a call that met a rate limit. */
export function askedMsOf(error: unknown): number | undefined {
  const { retryAfter } = (error ?? {}) as { retryAfter?: number };

  return retryAfter === undefined ? undefined : retryAfter * 1000;
}

/** Slack reads no markup, mention or emoji in it. */
export function plain(text: string): PlainTextElement {
  return { type: 'plain_text', text, emoji: false };
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function paragraph(text: string): SectionBlock {
  return { type: 'section', text: plain(shortened(text, MAX_TEXT_LENGTH)) };
}

export function linkButton(label: string, url: string): Button {
  return { type: 'button', action_id: 'link', text: plain(label), url };
}
