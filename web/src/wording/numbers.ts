const SAMPLE = 1234567.5;

function marksOf(locale: string): { decimal: string; group: string } {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(SAMPLE);
  const mark = (type: string): string => parts.find((part) => part.type === type)?.value ?? '';

  return { decimal: mark('decimal'), group: mark('group') };
}

export function numberInLocale(numeral: string, locale = navigator.language): string {
  return numeral.replace('.', marksOf(locale).decimal);
}

/**
 * The numeral that was typed, digit for digit. Thousands may be set off with spaces, or with the locale's own mark where
 * that cannot be a decimal one: `1,250` could be meant either way, and is not guessed at.
 */
export function readNumber(typed: string, locale = navigator.language): string | undefined {
  const { decimal, group } = marksOf(locale);
  const [, sign = '', digits = ''] = /^([+-]?)(.*)$/s.exec(typed.trim().replace('−', '-')) ?? [];
  // Where a point sets off no thousands, it can only be a decimal one.
  const [whole = '', fraction, ...more] = digits.split(group === '.' ? decimal : new RegExp(`[.${decimal}]`));
  const groups = whole.split(/\s/).length > 1 ? whole.split(/\s/) : whole.split(group);
  const isAmbiguous = /[.,]/.test(whole) && groups.length === 2 && fraction === undefined;
  const isGrouped = /^[1-9]\d{0,2}( \d{2,3})* \d{3}$/.test(groups.join(' '));
  const numeral = `${groups.join('') || (fraction ? '0' : '')}${fraction === undefined ? '' : `.${fraction}`}`;

  return more.length === 0 &&
    !isAmbiguous &&
    (groups.length === 1 || isGrouped) &&
    /^\d+(\.\d+)?$/.test(numeral)
    ? sign.replace('+', '') + numeral
    : undefined;
}

export function sizeInWords(bytes: number): string {
  if (bytes < 1000) return `${bytes} ${bytes === 1 ? 'byte' : 'bytes'}`;

  return bytes < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1_000_000).toFixed(1)} MB`;
}
