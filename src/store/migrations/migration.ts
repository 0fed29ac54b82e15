/** The column types that the two dialects spell differently. */
export interface ColumnTypes {
  serialKey: string;
  bytes: string;
}

/** A released migration is never edited: a change is a new one. */
export interface Migration {
  name: string;
  statements(types: ColumnTypes): string[];
}
