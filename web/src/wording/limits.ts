import type { FormField } from '../../../src/definition/form-schema.ts';
import { counted } from './names.ts';

/** What a field takes, as a sentence. Empty if it takes anything of its type. */
export function limitsInWords({
  min,
  max,
  decimals,
  accept,
}: Pick<FormField, 'min' | 'max' | 'decimals' | 'accept'>): string {
  const sentence = [
    min !== undefined && `from ${min}`,
    max !== undefined && `up to ${max}`,
    decimals === 0 ? 'a whole number' : decimals && `at most ${counted(decimals, 'decimal')}`,
    accept && `takes ${accept.join(', ')}`,
  ]
    .filter(Boolean)
    .join(', ');

  return sentence && `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`;
}
