import { distance } from 'fastest-levenshtein';

const MAX_WORD_LENGTH = 200;
const MAX_LISTED = 20;

function simplified(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}

/** The choice that `word` is probably a misspelling of. */
export function closest(word: string, choices: string[]): string | undefined {
  if (word.length > MAX_WORD_LENGTH) return undefined;

  const wanted = simplified(word);
  const allowedEdits = Math.max(Math.min(2, wanted.length - 2), Math.floor(wanted.length / 3));
  const ranked = choices
    .map((choice) => ({ choice, edits: distance(wanted, simplified(choice)) }))
    .filter(({ edits }) => edits <= allowedEdits)
    .sort((left, right) => left.edits - right.edits);

  return ranked[0]?.choice;
}

/** A sentence that offers the nearest choice, or else lists them. */
export function suggestionFor(word: string, choices: string[]): string {
  const match = closest(word, choices);
  if (match !== undefined) return `Did you mean "${match}"?`;
  if (choices.length === 0) return 'There are none to choose from.';

  const more = choices.length > MAX_LISTED ? ` and ${choices.length - MAX_LISTED} more` : '';

  return `Choose from: ${choices.slice(0, MAX_LISTED).join(', ')}${more}.`;
}
