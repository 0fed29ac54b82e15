// The BPMN reader takes other tools' elements only inside `extensionElements`, and some tools put them elsewhere.

/** For the parser, so that it gives these names whatever the file's own prefixes are. */
export const PREFIXES: Record<string, string> = {
  'http://www.w3.org/XML/1998/namespace': 'xml',
  'http://www.omg.org/spec/BPMN/20100524/MODEL': 'bpmn',
  'http://www.omg.org/spec/BPMN/20100524/DI': 'bpmndi',
};

const TOKEN =
  /<!--[\s\S]*?-->|<!\[CDATA\[[\s\S]*?\]\]>|<\?[\s\S]*?\?>|<[^'">]*(?:(?:"[^"]*"|'[^']*')[^'">]*)*>|[^<]+/g;

type Kept = 'all' | 'text' | 'nothing';

function keptOf(name: string, parent: { name: string; kept: Kept } | undefined): Kept {
  if (parent?.kept !== 'all') return parent?.kept ?? 'all';
  if (
    /^bpmn(di)?:/.test(name) ||
    !parent.name.startsWith('bpmn:') ||
    parent.name === 'bpmn:extensionElements'
  )
    return 'all';

  return parent.name === 'bpmn:documentation' || parent.name === 'bpmn:text' ? 'text' : 'nothing';
}

/** Leaves those elements out of well-formed XML, and keeps its lines. `names` are those of its opening tags, in order. */
export function withoutStrays(xml: string, names: string[]): string {
  const open: { name: string; kept: Kept }[] = [];
  let count = 0;

  return xml.replace(TOKEN, (token) => {
    const isTag = /^<[^!?]/.test(token);
    const closes = isTag && token.startsWith('</');
    if (isTag && !closes) {
      const name = names[count++] ?? '';
      open.push({ name, kept: keptOf(name, open.at(-1)) });
    }

    const kept = open.at(-1)?.kept ?? 'all';
    if (closes || (isTag && token.endsWith('/>'))) open.pop();

    return kept === 'all' || (kept === 'text' && !isTag) ? token : token.replace(/[^\n]+/g, '');
  });
}
