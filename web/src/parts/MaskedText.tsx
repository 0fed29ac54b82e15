import { Fragment, type ReactNode } from 'react';
import { MASK } from '../../../src/definition/masks/mask.ts';

/** Text in which each mask stands out from the characters around it, and is read aloud as "masked". */
export function MaskedText({ text }: { text: string }): ReactNode {
  const [start, ...rest] = text.split(MASK);

  return (
    <span className="exact">
      {start}
      {Object.entries(rest).map(([position, after]) => (
        <Fragment key={position}>
          <span className="masked" role="img" aria-label="masked" title="Masked for your role">
            {MASK}
          </span>
          {after}
        </Fragment>
      ))}
    </span>
  );
}
