export interface Reported {
  file: string;
  line: number;
  name: string;
  seconds: number;
  /** Each begins with its file and line. */
  failures: string[];
}

/** XML 1.0 cannot hold control characters, even as references. */
function escaped(text: string): string {
  return text
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function countsOf(cases: Reported[]): string {
  return `tests="${cases.length}" failures="${cases.filter(({ failures }) => failures.length > 0).length}"`;
}

function caseOf({ file, line, name, seconds, failures }: Reported): string {
  const [first] = failures;
  const failure =
    first === undefined
      ? ''
      : `<failure message="${escaped(first.split('\n', 1).join(''))}">${escaped(failures.join('\n'))}</failure>`;

  return `    <testcase name="${escaped(name)}" classname="${escaped(file)}" file="${escaped(file)}" line="${line}" time="${seconds.toFixed(3)}">${failure}</testcase>`;
}

export function junitOf(cases: Reported[]): string {
  const suites = [...new Set(cases.map(({ file }) => file))].flatMap((file) => {
    const own = cases.filter((each) => each.file === file);

    return [`  <testsuite name="${escaped(file)}" ${countsOf(own)}>`, ...own.map(caseOf), '  </testsuite>'];
  });

  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${countsOf(cases)}>`,
    ...suites,
    '</testsuites>',
    '',
  ].join('\n');
}
