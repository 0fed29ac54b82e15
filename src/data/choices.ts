import { distance } from 'fastest-levenshtein';

const MAX_CHOICES = 60;
const MAX_QUOTED_LENGTH = 100;

export function quoted(name: string): string {
  return JSON.stringify(name.length > MAX_QUOTED_LENGTH ? `${name.slice(0, MAX_QUOTED_LENGTH)}…` : name);
}

/** Where there are too many to show, those nearest to what was asked for are kept. */
export function listChoices(choices: readonly string[], asked = ''): string {
  if (choices.length === 0) return 'none';
  if (choices.length <= MAX_CHOICES) return choices.join(', ');

  const wanted = asked.slice(0, MAX_QUOTED_LENGTH).toLowerCase();
  const nearest = choices
    .map((choice) => ({ choice, gap: distance(wanted, choice.toLowerCase()) }))
    .sort((one, other) => one.gap - other.gap)
    .slice(0, MAX_CHOICES);

  return `${nearest.map(({ choice }) => choice).join(', ')} and ${choices.length - MAX_CHOICES} more`;
}
