type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;

/**
 * A union whose members forbid each other's options. TypeScript's own check for excess properties
 * misses those of a member that it cannot rule out, and options that are not written in the call.
 */
export type Exclusive<Union, Key extends PropertyKey = KeyOfAny<Union>> = Union extends unknown
  ? Union & Partial<Record<Exclude<Key, keyof Union>, undefined>>
  : never;
