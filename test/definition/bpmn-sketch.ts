/** `'a>b>c g>d'` draws flows. A `?` before a target gives that flow a condition. */
export function flows(chains: string): string {
  return chains
    .split(' ')
    .flatMap((chain) => {
      const ids = chain.split('>');

      return ids.slice(1).map((target, index) => {
        const [from, to] = [ids[index], target].map((id) => id?.replace('?', ''));
        const condition = target.startsWith('?')
          ? `<conditionExpression>wants ${to}</conditionExpression>`
          : '';

        return `<sequenceFlow id="${from}.${to}" sourceRef="${from}" targetRef="${to}">${condition}</sequenceFlow>`;
      });
    })
    .join('');
}

/** `all('task', 'a b')` */
export function all(kind: string, ids: string, inside = ''): string {
  return ids
    .split(' ')
    .map((id) => `<${kind} id="${id}" name="${id.toUpperCase()}">${inside}</${kind}>`)
    .join('');
}

export function timer(duration: string): string {
  return `<timerEventDefinition><timeDuration>${duration}</timeDuration></timerEventDefinition>`;
}

export function boundary(id: string, host: string, trigger: string, interrupts = true): string {
  return `<boundaryEvent id="${id}" name="${id.toUpperCase()}" attachedToRef="${host}" cancelActivity="${interrupts}">${trigger}</boundaryEvent>`;
}

/** A file whose process `p` has the start event `s` and the end event `e`. */
export function sketch(body: string[], beside = ''): string {
  return `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="file">
    <message id="paid" name="Paid"/>${beside}
    <process id="p" name="Sketch"><startEvent id="s"/>${all('endEvent', 'e')}${body.join('')}</process>
  </definitions>`;
}

export const TWO_POOLS: string = sketch(
  [all('task', 'a'), boundary('late', 'a', timer('P1D'), false), flows('s>a>e late>e')],
  `<collaboration id="all">
    <participant id="shop" name="Shop" processRef="p"/><participant id="bank" name="Bank" processRef="q"/>
    <participant id="buyer" name="Buyer"/><participant id="post" name="Post" processRef="empty"/>
    <messageFlow id="m" name="Invoice" sourceRef="a" targetRef="b"/>
  </collaboration>
  <process id="q">${all('task', 'b')}</process><process id="empty"/>`,
);

export const lanes = (members: Record<string, string>) =>
  `<laneSet>${Object.entries(members)
    .map(
      ([name, ids]) =>
        `<lane name="${name}">${ids.replace(/(\w+) ?/g, '<flowNodeRef>$1</flowNodeRef>')}</lane>`,
    )
    .join('')}</laneSet>`;

export const tasks = (ids: string, inside = '') => all('task', ids, inside);
