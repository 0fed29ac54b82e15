import type { Database } from 'better-sqlite3';

/** The reader processes get this function as source text, so it may use nothing outside itself. */
export function addFunctions(database: Database): void {
  database.function('countersign_lower', { deterministic: true }, (text: string | null) =>
    text === null ? null : text.toLowerCase(),
  );

  let last = { pattern: '', compiled: /(?:)/ };

  database.function('countersign_match', { deterministic: true }, (text: string | null, pattern: string) => {
    if (pattern !== last.pattern) last = { pattern, compiled: new RegExp(pattern, 's') };

    return text === null ? null : Number(last.compiled.test(text));
  });

  // SQLite keeps a decimal as a double. These add the numerals that the doubles are shown as, in whole units.
  const PLACES = 40;

  function unitsOf(value: unknown, scale: unknown): bigint {
    const [, sign, whole = '', fraction = '', exponent = '0'] =
      /^(-?)(\d*)\.?(\d*)(?:e([+-]?\d{1,3}))?$/i.exec(String(value)) ?? [];
    const places = scale === null ? PLACES : Math.min(Number(scale), PLACES);
    const shift = places + Number(exponent) - fraction.length;
    const divisor = 10n ** BigInt(Math.max(0, -shift));
    const rounded = (BigInt(whole + fraction) * 10n ** BigInt(Math.max(0, shift)) + divisor / 2n) / divisor;

    return (sign ? -rounded : rounded) * 10n ** BigInt(PLACES - places);
  }

  function numeralOf(units: bigint): string {
    const digits = (units < 0n ? -units : units).toString().padStart(PLACES + 1, '0');
    const numeral = `${units < 0n ? '-' : ''}${digits.slice(0, -PLACES)}.${digits.slice(-PLACES)}`;

    return numeral.replace(/\.?0*$/, '');
  }

  const options = { deterministic: true, safeIntegers: true };

  database.function('countersign_add', options, (one: unknown, other: unknown, scale: unknown) => {
    const numeral = numeralOf(unitsOf(one, scale) + unitsOf(other, scale));

    return /^-?\d{1,18}$/.test(numeral) ? BigInt(numeral) : Number(numeral);
  });

  const widened = (units: unknown, places: unknown): bigint =>
    (units as bigint) * 10n ** (BigInt(PLACES) - (places as bigint));

  database.aggregate('countersign_correct', {
    ...options,
    varargs: true,
    start: 0n,
    step: (total: bigint, ...[counted, places, value, scale]: unknown[]) =>
      total + unitsOf(value, scale) - widened(counted, places),
    result: String,
  });
  database.function(
    'countersign_total',
    options,
    (units: bigint | null, places: bigint, correction: string) =>
      units === null ? null : numeralOf(widened(units, places) + BigInt(correction)),
  );
}
