/** Latin, Greek and Cyrillic letters beyond ASCII. */
const BLOCKS = [
  [0xc0, 0x24f],
  [0x370, 0x52f],
  [0x1e00, 0x1eff],
] as const;

/** Unicode does not take these apart into a letter and a mark. */
const STRUCK: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ħ: 'h', ı: 'i', ς: 'σ' };

const MARKS = '[\\u0300-\\u036f]*';

function plainLetter(letter: string): string {
  const lower = letter
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');

  return STRUCK[lower] ?? lower;
}

const variants = new Map<string, string>();

for (const [first, last] of BLOCKS) {
  for (let code = first; code <= last; code += 1) {
    const plain = plainLetter(String.fromCharCode(code));
    variants.set(plain, `${variants.get(plain) ?? ''}\\u${code.toString(16).padStart(4, '0')}`);
  }
}

function patternOf(character: string): string {
  const plain = plainLetter(character);
  const others = variants.get(plain) ?? '';
  if (/^[a-z]$/.test(plain) && character < '\x80') return `[${plain}${plain.toUpperCase()}${others}]${MARKS}`;
  if (character < '\x80') return character.replace(/\W/, '\\$&');

  const cases = others ? `[${/^[a-z]$/.test(plain) ? plain + plain.toUpperCase() : ''}${others}]` : undefined;
  const choices = cases ? [character, cases] : [character, character.toLowerCase(), character.toUpperCase()];

  return `(?:${[...new Set(choices)].join('|')})${MARKS}`;
}

/**
 * A regular expression, for JavaScript and PostgreSQL alike, that finds the word in any case and with any accents.
 * The variants are escapes, which a database in any encoding can be sent.
 */
export function wordPattern(word: string): string {
  return [...word.normalize('NFC')].map(patternOf).join('');
}
