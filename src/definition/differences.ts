/** How a past run would have gone under another version, the gravest first. */
export const DIFFERENCES = [
  'fewer-people',
  'other-people',
  'more-people',
  'another-way',
  'other-values',
  'cannot-tell',
] as const;
