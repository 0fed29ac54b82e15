import type { Channel, TriggerType } from '../../../src/vocabulary.ts';

export { counted, countInDigits } from '../../../src/definition/counts.ts';

const ACRONYMS = new Set(['id', 'url', 'uuid', 'api', 'kyc', 'vat', 'iban', 'sku', 'ip', 'mcp', 'ai', 'pdf']);

/** `kyc_status` and `kycStatus` both become "KYC status". */
export function humanize(name: string): string {
  const words = name
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .split(/[\s_-]+/)
    .filter((word) => word !== '');
  const text = words.map((word) => (ACRONYMS.has(word) ? word.toUpperCase() : word)).join(' ');

  return text.charAt(0).toUpperCase() + text.slice(1) || name;
}

export function recordName(collection: string, id: string, label?: string): string {
  return label ?? `${humanize(collection)} ${id === '' ? 'with a blank key' : `#${id}`}`;
}

export const TRIGGER_NAMES: Record<TriggerType, string> = {
  manual: 'By hand',
  webhook: 'Webhook',
  mcp: 'Assistant',
  schedule: 'Schedule',
  watch: 'Watch',
};

export const CHANNEL_NAMES: Record<Channel, string> = {
  mcp: 'Assistant (MCP)',
  webhook: 'Webhook',
  web: 'Web app',
  slack: 'Slack',
  api: 'API',
  cli: 'Command line',
  system: 'System',
  schedule: 'Schedule',
  watch: 'Watch',
};

/** A scope names a tag in its exact letter case, so that is how it is shown. */
export function tagsAsTyped(tags: Record<string, string>): string[] {
  return Object.entries(tags).map((tag) => tag.join('='));
}
