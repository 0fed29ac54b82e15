/** How a database spells a quoted name and the place of a parameter, which is counted from 1. */
export interface Syntax {
  quote: '"' | '`';
  placeholder(number: number): string;
}

/** A statement or a part of one: text around values. A value that is no `Sql` is sent as a parameter. */
export class Sql {
  readonly #texts: readonly string[];
  readonly #values: readonly unknown[];

  constructor(texts: readonly string[], values: readonly unknown[] = []) {
    this.#texts = texts;
    this.#values = values;
  }

  /** Adds its parameters to those given. */
  textIn(syntax: Syntax, parameters: unknown[]): string {
    let text = this.#texts[0] ?? '';

    for (let index = 0; index < this.#values.length; index++) {
      const value = this.#values[index];
      text +=
        value instanceof Sql ? value.textIn(syntax, parameters) : syntax.placeholder(parameters.push(value));
      text += this.#texts[index + 1] ?? '';
    }

    return text;
  }
}

class Name extends Sql {
  constructor(private readonly path: string[]) {
    super([]);
  }

  override textIn({ quote }: Syntax): string {
    let text = '';

    for (const name of this.path) {
      const escaped = name.includes(quote) ? name.replaceAll(quote, quote + quote) : name;
      text += `${text && '.'}${quote}${escaped}${quote}`;
    }

    return text;
  }
}

/** A part with no parameters that is kept for many statements, and so is spelt out only once. */
class Kept extends Sql {
  readonly #texts: Partial<Record<Syntax['quote'], string>> = {};

  constructor(private readonly part: Sql) {
    super([]);
  }

  override textIn(syntax: Syntax, parameters: unknown[]): string {
    const before = parameters.length;
    const text = this.#texts[syntax.quote] ?? this.part.textIn(syntax, parameters);
    if (parameters.length === before) this.#texts[syntax.quote] = text;

    return text;
  }
}

/** A query builder's tree costs more to make and walk than SQLite takes to answer, and nothing here needs one. */
export function sql(texts: TemplateStringsArray, ...values: unknown[]): Sql {
  return new Sql(texts, values);
}

sql.id = (...path: string[]): Sql => new Name(path);

sql.keep = (part: Sql): Sql => new Kept(part);

sql.raw = (text: string): Sql => new Sql([text]);

/** For numbers and for names from a fixed list, where a parameter would hide them from the planner. */
sql.lit = (value: number | string): Sql =>
  sql.raw(typeof value === 'number' ? String(value) : `'${value.replaceAll("'", "''")}'`);

sql.join = (items: readonly unknown[], separator = ', '): Sql =>
  new Sql(
    items.map((_, index) => (index === 0 ? '' : separator)),
    items,
  );

export function compile(syntax: Syntax, statement: Sql): { text: string; values: unknown[] } {
  const values: unknown[] = [];

  return { text: statement.textIn(syntax, values), values };
}
