const NUMERAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,3}))?$/;
const MAX_NUMERAL_LENGTH = 1000;
const SMALL_INTEGER = /^(?:0|-?[1-9]\d{0,14})$/;

/** A numeral with no exponent and no leading zeros, or `undefined` for anything else. No digit is lost. */
export function plainDecimal(value: unknown): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'bigint') return undefined;

  if (Number.isSafeInteger(value)) return String(value);

  const text = String(value).trim();
  const match = text.length <= MAX_NUMERAL_LENGTH ? NUMERAL.exec(text) : null;
  const [, sign, whole = '', fraction = '', exponent = '0'] = match ?? [];
  if (whole + fraction === '') return undefined;

  const point = whole.length + Number(exponent);
  const digits = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');

  return assemble(sign === '-', digits.slice(0, Math.max(0, point)), digits.slice(Math.max(0, point)));
}

/** Rounds half away from zero, as PostgreSQL and MySQL do when they store a decimal. */
export function withScale(decimal: string, scale: number): string {
  const [whole = '', fraction = ''] = decimal.replace('-', '').split('.');
  const carry = fraction.charAt(scale) >= '5' ? 1n : 0n;
  const units = BigInt(whole + fraction.slice(0, scale).padEnd(scale, '0')) + carry;
  const digits = units.toString().padStart(scale + 1, '0');
  const point = digits.length - scale;

  return assemble(decimal.startsWith('-'), digits.slice(0, point), digits.slice(point));
}

export function addDecimals(one: string, other: string): string {
  if (SMALL_INTEGER.test(one) && SMALL_INTEGER.test(other)) return String(Number(one) + Number(other));

  const scale = Math.max(...[one, other].map((decimal) => decimal.split('.')[1]?.length ?? 0));
  const unitsOf = (decimal: string): bigint => BigInt(withScale(decimal, scale).replace('.', ''));
  const sum = unitsOf(one) + unitsOf(other);
  const digits = (sum < 0n ? -sum : sum).toString().padStart(scale + 1, '0');
  const point = digits.length - scale;

  return assemble(sum < 0n, digits.slice(0, point), digits.slice(point));
}

export function withoutTrailingZeros(decimal: string): string {
  return decimal.includes('.') ? decimal.replace(/\.?0*$/, '') : decimal;
}

export function fitsDouble(decimal: string): boolean {
  return plainDecimal(Number(decimal)) === withoutTrailingZeros(decimal);
}

/** The number that a plain numeral of at most 15 digits spells, which a double holds exactly. */
export function smallInteger(text: string): number | undefined {
  return SMALL_INTEGER.test(text) ? Number(text) : undefined;
}

export function exactInteger(integer: bigint): number | string {
  const number = Number(integer);

  return Number.isSafeInteger(number) ? number : integer.toString();
}

/** The numeral as an integer, if it is one that fits 64 bits. */
export function asInt64(decimal: string): bigint | undefined {
  const small = smallInteger(decimal);
  if (small !== undefined) return BigInt(small);

  const trimmed = withoutTrailingZeros(decimal);
  if (!/^-?\d+$/.test(trimmed)) return undefined;

  const integer = BigInt(trimmed);

  return BigInt.asIntN(64, integer) === integer ? integer : undefined;
}

function assemble(isNegative: boolean, whole: string, fraction: string): string {
  const sign = isNegative && /[1-9]/.test(whole + fraction) ? '-' : '';

  return `${sign}${whole.replace(/^0+/, '') || '0'}${fraction && `.${fraction}`}`;
}
