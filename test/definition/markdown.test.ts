import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/definition/markdown/render.ts';

const tagsOf = (html: string) => html.replaceAll('<br>', '').match(/<\/?\w+/g);
const TABLE = '| Track | Price |\n| --- | --: |\n';

test('no value is markup, wherever it stands', () => {
  const pieces = [
    '*',
    '_',
    '`',
    '[x](https://example.com)',
    '<b>',
    '<https://example.com>',
    '\n',
    '\n\n',
    '|',
    '# ',
    '- ',
    '\\',
    '"',
    '&lt;',
    'zvalue1z',
    '$&',
    '~~',
    '    ',
    'a',
  ];
  const around = [
    '',
    '\n\n**',
    '** `',
    '` [pay](https://example.com/?to=',
    ` "`,
    `")\n\n${TABLE}| `,
    ' | 1 |\n\n```\n',
    '\n```',
  ];
  const tagsWith = (value) =>
    tagsOf(renderMarkdown(around.flatMap((text) => [text, value]).slice(0, -1)).html);

  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces)), (chosen) => {
      expect(tagsWith(chosen.join(''))).toEqual(tagsWith('word'));
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(renderMarkdown(['Hello ', '<b>*x*</b> &amp; zvalue1z', '']).html).toBe(
    '<p>Hello &lt;b&gt;*x*&lt;/b&gt; &amp;amp; zvalue1z</p>\n',
  );
});

test("a list alone in a table's row or a list's item repeats it", () => {
  const { html, text } = renderMarkdown([
    TABLE,
    [
      ['A | *B*', '1.50'],
      ['C', '2.00'],
    ],
    '\n| **Total** | ',
    '3.50',
    ' |\n\n- ',
    ['x', 'y'],
    '\n\nOn ',
    ['x', 'y'],
    '',
  ]);

  expect(html).toContain('<tr>\n<td>A | *B*</td>\n<td align="right">1.50</td>\n</tr>');
  expect(text).toBe('Track | Price\nA | *B* | 1.50\nC | 2.00\nTotal | 3.50\n\n- x\n- y\n\nOn x, y');
  expect(renderMarkdown([TABLE, [], '']).text).toBe('Track | Price');
  expect(() => renderMarkdown([TABLE, [['a', 'b', 'c']], ''])).toThrow(
    '3 cells, and its table has 2 columns',
  );
});

test("a value fills in a link's path, and never its site", () => {
  expect(renderMarkdown(['[Pay](https://example.com/pay/', 'a/b?"', ')']).text).toBe(
    'Pay (https://example.com/pay/a%2Fb%3F%22)',
  );

  for (const [before, after] of [
    ['[Pay](', ')'],
    ['[Pay](https://example.com', ')'],
    ['<https://', '>'],
    ['[Pay]\n\n[Pay]: ', ''],
  ])
    expect(() => renderMarkdown([before, '.example.org', after])).toThrow('cannot say where a link leads');
});
