import MarkdownIt, { type Token } from 'markdown-it';
import { CountersignError } from '../../errors.ts';
import type { Value } from '../value.ts';
import { isAuthorsLink, LINK_RULE, type MarkdownParts, PLACE, sourceOf } from './source.ts';

/** An image would be fetched from elsewhere, so the approver could not see what the reader will. */
const markdown = new MarkdownIt({ breaks: true }).disable('image');
const { escapeHtml } = markdown.utils;

markdown.renderer.rules.text = (tokens, index) =>
  escapeHtml(tokens[index]?.content ?? '').replace(/\r?\n/g, '<br>\n');
// Mail programs drop style sheets, and keep these attributes.
markdown.renderer.rules.table_open = () => '<table border="1" cellpadding="6" cellspacing="0">\n';

const ENDS_OF_REPEATS: Record<string, string> = { tr_open: 'tr_close', list_item_open: 'list_item_close' };

function spelt(value: Value | undefined): string {
  return Array.isArray(value) ? value.map(spelt).join(', ') : String(value ?? '');
}

function copyOf(token: Token, keys: Partial<Token>): Token {
  return Object.assign(Object.create(Object.getPrototypeOf(token)), token, keys);
}

/** The list that is all that a table's row or a list's item holds. */
function listAloneIn(block: Token[], parts: MarkdownParts): Value[] | undefined {
  const [first = '', ...others] = block.filter(({ type }) => type === 'inline').map(({ content }) => content);
  const [before, index, after, ...more] = first.split(PLACE);
  const value = parts[Number(index)];

  return `${before}${after}${more.join('')}${others.join('')}` === '' && Array.isArray(value)
    ? value
    : undefined;
}

function blockWith(block: Token[], item: Value): Token[] {
  const cells = block[0]?.type === 'tr_open' && Array.isArray(item) ? item : [item];
  const places = block.filter(({ type }) => type === 'inline');
  const text = places[0]?.children?.[0];
  if (cells.length > places.length)
    throw new CountersignError(
      'unprocessable',
      `A row has ${cells.length} cells, and its table has ${places.length} columns. Nothing was sent.`,
    );

  return block.map((token) =>
    text && token.type === 'inline'
      ? copyOf(token, { children: [copyOf(text, { content: spelt(cells[places.indexOf(token)]) })] })
      : token,
  );
}

function filledAttribute([name, given]: [string, string | number], parts: MarkdownParts): [string, string] {
  const text = String(given);
  if (name === 'style') return ['align', text.replace('text-align:', '')];
  if (name !== 'href') return [name, text.replace(PLACE, (_, index) => spelt(parts[index]))];
  if (!isAuthorsLink(text)) throw new CountersignError('unprocessable', LINK_RULE);

  return [
    name,
    text.replace(PLACE, (_, index) =>
      encodeURIComponent(spelt(parts[index]).replace(/\p{Surrogate}/gu, '\uFFFD')),
    ),
  ];
}

function filled(token: Token, parts: MarkdownParts): Token {
  return copyOf(token, {
    content: token.content.replace(PLACE, (_, index) => spelt(parts[index])),
    attrs: token.attrs?.map((attribute) => filledAttribute(attribute, parts)) ?? null,
    children: token.children?.map((child) => filled(child, parts)) ?? null,
  });
}

/** The author's text is parsed alone, and the values go into what comes of it. So no value can be markup. */
function tokensOf(parts: MarkdownParts): Token[] {
  const parsed = markdown.parse(sourceOf(parts), {});
  const tokens: Token[] = [];
  let next = 0;

  for (const [index, token] of parsed.entries()) {
    if (index < next) continue;

    const closing = ENDS_OF_REPEATS[token.type];
    const end = closing
      ? parsed.findIndex(({ type, level }, at) => at > index && type === closing && level === token.level)
      : index;
    const block = parsed.slice(index, end + 1);
    const items = closing && listAloneIn(block, parts);
    if (!items) {
      tokens.push(filled(token, parts));
      continue;
    }

    const blank = block.map((each) => filled(each, []));
    for (const item of items) tokens.push(...blockWith(blank, item));
    next = end + 1;
  }

  return tokens;
}

function plainInline(tokens: Token[]): string {
  let link: { address: string; from: number } | undefined;
  let text = '';

  for (const token of tokens) {
    if (token.type === 'link_open') link = { address: String(token.attrGet('href')), from: text.length };
    if (token.type === 'link_close' && link && text.slice(link.from) !== link.address)
      text += ` (${link.address})`;
    text += token.type.endsWith('break') ? '\n' : token.content;
  }

  return text;
}

function plainBlock(token: Token, following: Token | undefined): string {
  switch (token.type) {
    case 'inline':
      return plainInline(token.children ?? []);
    case 'list_item_open':
      return token.info ? `${token.info}. ` : '- ';
    case 'th_close':
    case 'td_close':
      return following?.type === 'tr_close' ? '\n' : ' | ';
    case 'paragraph_close':
      return token.hidden ? '\n' : '\n\n';
    case 'heading_close':
      return '\n\n';
    default:
      return token.content + (/^(table_close|.*_list_close|fence|code_block)$/.test(token.type) ? '\n' : '');
  }
}

/** An email's body, for programs that show HTML and for those that do not. */
export function renderMarkdown(parts: MarkdownParts): { html: string; text: string } {
  const tokens = tokensOf(parts);

  return {
    html: markdown.renderer.render(tokens, markdown.options, {}),
    text: tokens
      .map((token, index) => plainBlock(token, tokens[index + 1]))
      .join('')
      .trimEnd(),
  };
}
