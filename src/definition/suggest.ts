import { distance } from 'fastest-levenshtein';

const MAX_WORD_LENGTH = 200;
const MAX_LISTED = 20;

/** One slip from three letters on, a second from eight, a third from sixteen. */
const LENGTHS_THAT_ALLOW_A_SLIP = [3, 8, 16];

function simplified(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}_-]/gu, '');
}

/** Two neighbouring letters that are swapped count as one slip. */
function slipsBetween(word: string, choice: string): number {
  const edits = distance(word, choice);
  const at = [...word].findIndex((letter, index) => letter !== choice[index]);
  if (edits < 2 || at === -1) return edits;

  const swapped = word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);

  return Math.min(edits, 1 + distance(swapped, choice));
}

function nearestFirst(word: string, choices: string[]): { choice: string; slips: number }[] {
  const wanted = simplified(word.slice(0, MAX_WORD_LENGTH));

  return choices
    .map((choice) => ({ choice, slips: slipsBetween(wanted, simplified(choice)) }))
    .sort((left, right) => left.slips - right.slips);
}

/** The choice that `word` is probably a misspelling of. */
export function closest(word: string, choices: string[]): string | undefined {
  if (word.length > MAX_WORD_LENGTH) return undefined;

  const { length } = simplified(word);
  const allowedSlips = LENGTHS_THAT_ALLOW_A_SLIP.filter((least) => length >= least).length;
  const [nearest] = nearestFirst(word, choices);

  return nearest && nearest.slips <= allowedSlips ? nearest.choice : undefined;
}

/** Where a word looks just like the choice, and is not. */
function hiddenDifference(word: string): string {
  if (/(?! )\p{Zs}/u.test(word)) return ' Replace the no-break space with an ordinary one.';
  if (/\p{Cf}/u.test(word)) return ' It has a character that cannot be seen: type it again.';

  return word === word.trim() ? '' : ' Remove the space around it.';
}

/** A sentence that offers the nearest choice, or else lists them. */
export function suggestionFor(word: string, choices: string[]): string {
  const match = closest(word, choices);
  if (match !== undefined) return `Did you mean "${match}"?${hiddenDifference(word)}`;
  if (choices.length === 0) return 'There are none to choose from.';

  if (choices.length <= MAX_LISTED) return `Choose from: ${choices.join(', ')}.`;

  const listed = nearestFirst(word, choices)
    .slice(0, MAX_LISTED)
    .map(({ choice }) => choice);

  return `Choose from: ${listed.join(', ')} and ${choices.length - MAX_LISTED} more.`;
}
