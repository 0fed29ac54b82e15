/** The package has no types. */
declare module 'saxen' {
  export class Parser {
    ns(prefixByUri: Record<string, string>): void;
    on(event: 'error' | 'warn', handler: (error: Error, place: () => { line: number }) => void): void;
    on(event: 'openTag', handler: (name: string, readAttributes: () => unknown) => void): void;
    on(event: 'closeTag' | 'attention', handler: () => void): void;
    parse(xml: string): void;
  }
}
