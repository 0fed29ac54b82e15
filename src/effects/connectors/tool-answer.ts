import type { CallToolResult } from '@modelcontextprotocol/client';
import type { Value, Values } from '../../definition/value.ts';

const MAX_RESULT_LENGTH = 100_000;

type Block = CallToolResult['content'][number];

export function textOf({ content }: CallToolResult): string {
  const texts = content.flatMap((block) => {
    const holder = block.type === 'resource' ? block.resource : block;

    return 'text' in holder ? [holder.text] : [];
  });

  return texts.join('\n').slice(0, MAX_RESULT_LENGTH);
}

function fits(value: unknown): boolean {
  return JSON.stringify(value).length <= MAX_RESULT_LENGTH;
}

function attachmentOf(block: Block): Values {
  const given: Record<string, unknown> = block.type === 'resource' ? block.resource : block;
  const { uri = null, name = null, mimeType = null, text = null, blob = null, data = blob } = given;

  return { type: block.type, uri, name, mimeType, text, data } as Values;
}

export function valuesOf(answer: CallToolResult): Values {
  const { content, structuredContent = null } = answer;
  const values = {
    text: textOf(answer),
    result: fits(structuredContent) ? (structuredContent as Value) : null,
  };

  const whole = content.filter(({ type }) => type !== 'text').map(attachmentOf);
  if (whole.length === 0) return values;

  const attachments = fits(whole) ? whole : whole.map((each) => ({ ...each, text: null, data: null }));

  return { ...values, attachments: fits(attachments) ? attachments : null };
}
