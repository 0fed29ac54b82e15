const MAX_NAME_LENGTH = 100;

/** The name is the assistant's own claim: line breaks and invisible characters are taken out of it. */
export function displayNameOf(claimed: unknown): string | undefined {
  if (typeof claimed !== 'string') return undefined;

  const visible = claimed.replace(/[\p{C}\s]+/gu, ' ').trim();

  return [...visible].slice(0, MAX_NAME_LENGTH).join('') || undefined;
}
