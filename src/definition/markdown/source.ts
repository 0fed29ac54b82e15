import { parseTemplate } from '../cel/template.ts';
import type { Value } from '../value.ts';

/** The author's Markdown and the values between its pieces, in turn. A value is text, or a list. It is never parsed. */
export type MarkdownParts = Value[];

/** Holds a value's place while the author's text is parsed. It is all letters and digits, as a word is. */
export const PLACE = /zvalue(\d+)z/g;

export const LINK_RULE =
  'A value cannot say where a link leads. Write its site out, as in [Pay](https://example.com/pay/${{ record.id }}).';

export function partsOfMarkdown<Part>(
  template: string,
  partFor: (expression: string) => Part,
): (string | Part)[] {
  const parts: (string | Part)[] = [''];

  for (const part of parseTemplate(template)) {
    if ('text' in part) parts.splice(-1, 1, part.text);
    else parts.push(partFor(part.expression), '');
  }

  return parts;
}

/** One with an expression that is not closed has none: that is reported where expressions are checked. */
export function unevaluatedPartsOf(template: string): string[] {
  try {
    return partsOfMarkdown(template, String);
  } catch {
    return [];
  }
}

export function sourceOf(parts: MarkdownParts): string {
  return parts.map((part, index) => (index % 2 === 1 ? `zvalue${index}z` : part)).join('');
}

/** Whether the author has written out the site, whatever values follow it. */
export function isAuthorsLink(address: string): boolean {
  const [fixed = '', value] = address.split(PLACE);

  return value === undefined || /^(https?:\/\/[^/?#]+[/?#]|mailto:[^?]+\?)/i.test(fixed);
}
