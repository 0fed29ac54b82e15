/** Wording, and limits, which are compared apart. */
const PROSE = ['description', 'summary', 'title', 'pattern'];
const UPPER_LIMITS = ['maximum', 'maxLength', 'maxItems'];
const LOWER_LIMITS = ['minimum', 'minLength', 'minItems'];
const INPUT_KEYS = ['inputSchema', 'requestBody', 'parameters', 'program'];

const isObject = (value: unknown) => typeof value === 'object' && value !== null;

/** What a program that was written against `released` would miss in `today`. Additions are no loss. */
export function lossesOf(released, today, path: string[] = []): string[] {
  const place = path.join(' > ');
  if (today === undefined) return [`${place} is gone`];
  if (!isObject(released) || !isObject(today)) return released === today ? [] : [`${place} has changed`];

  const isInput = path.some((key) => INPUT_KEYS.includes(key));
  const demands = isInput ? newDemands(released, today).map((name) => `${place} now requires ${name}`) : [];

  if (Array.isArray(released)) {
    const lost = released.flatMap((item) => {
      const name = item?.name ?? (isObject(item) ? 'an alternative' : item);
      const attempts = [today].flat().map((each) => lossesOf(item, each, [...path, name]));
      const nearest = attempts.sort((one, other) => one.length - other.length)[0];

      return isObject(item) && nearest ? nearest : nearest?.length === 0 ? [] : [`${place} lost ${name}`];
    });

    return [...lost, ...demands];
  }

  const holdsNames = path.at(-1) === 'properties';
  const lost = Object.keys(released).flatMap((key) => {
    const [before, after] = [released[key], today[key]];
    if (holdsNames) return lossesOf(before, after, [...path, key]);
    if (PROSE.includes(key) || (isInput && (key === 'required' || key === 'isRequired'))) return [];
    if (UPPER_LIMITS.includes(key)) return isInput && after < before ? [`${place} has a lower ${key}`] : [];
    if (LOWER_LIMITS.includes(key)) return isInput && after > before ? [`${place} has a higher ${key}`] : [];

    return lossesOf(before, after, [...path, key]);
  });

  // A schema that has become one alternative among several is still there.
  const alternatives = holdsNames ? [] : (today.anyOf ?? today.oneOf ?? []);
  if (alternatives.some((each) => lossesOf(released, each, path).length === 0)) return [];

  return [...lost, ...demands];
}

function newDemands(released, today): string[] {
  const isDemanded = (input) => input?.required === true || input?.isRequired === true;
  const namesIn = (inputs) => [
    ...(Array.isArray(inputs.required) ? inputs.required : []),
    ...Object.keys(inputs).flatMap((key) => (isDemanded(inputs[key]) ? [inputs[key].name ?? key] : [])),
  ];

  return namesIn(today).filter((name) => !namesIn(released).includes(name));
}
