import type { Column, Constraint } from './description.ts';

const TOKENS =
  /'(?:[^']|'')*'|"(?:[^"]|"")*"|`(?:[^`]|``)*`|\[[^\]]*\]|--.*|\/\*[\s\S]*?\*\/|[\p{L}\p{N}_$]+|\S/gu;

/** Splits SQL that the database itself has stored into words, quoted names, literals and signs. */
export function tokenize(text: string): string[] {
  return (text.match(TOKENS) ?? []).filter((token) => !token.startsWith('--') && !token.startsWith('/*'));
}

export function unquote(token: string): string {
  const quote = token.charAt(0);
  if (quote === '[') return token.slice(1, -1);

  return `'"\``.includes(quote) ? token.slice(1, -1).replaceAll(quote + quote, quote) : token;
}

export function namesColumn(token: string, column: Column): boolean {
  return !token.startsWith("'") && unquote(token).toLowerCase() === column.name.toLowerCase();
}

/** Whether a trigger's body assigns to the new row's column, as in `new.name := …` or `into new.name`. */
export function assignsTo(body: string[], column: Column): boolean {
  return body.some(
    (token, at) =>
      namesColumn(token, column) &&
      body[at - 1] === '.' &&
      unquote(body[at - 2] ?? '').toLowerCase() === 'new' &&
      (body[at + 1] === ':' ||
        /^(into|strict)$/i.test(body[at - 3] ?? '') ||
        (body[at + 1] === '=' && /^(set|begin|then|else|loop|[;,])$/i.test(body[at - 3] ?? ''))),
  );
}

/** The columns that a CHECK clause mentions. */
export function checkOn(columns: Column[], clause: string[]): Constraint {
  const mentioned = columns.filter((column) => clause.some((token) => namesColumn(token, column)));

  return { columns: mentioned.map((column) => column.name) };
}

/** The items of a list, up to the parenthesis that closes it, if there is one. */
export function splitAtCommas(tokens: string[]): string[][] {
  const items: string[][] = [[]];
  let depth = 0;

  for (const token of tokens) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth < 0) break;

    if (depth === 0 && token === ',') items.push([]);
    else items.at(-1)?.push(token);
  }

  return items;
}
