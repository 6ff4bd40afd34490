/** A place where a program takes the source of a function, a class or a module. */
export interface Reading {
  /** The last name in the expression: `total` for `cart.total`. */
  name: string;
  at: number;
  /** The value may have been handed in, so that the callers decide what is read. */
  mayBeParameter?: boolean;
  mayBeModule?: boolean;
  /** It is a method of the reader's own object. */
  isOnSelf?: boolean;
  /** It is a compiler that also takes the functions which this one calls. */
  followsCalls?: boolean;
}

/** How one language's programs read source. */
export interface Readings {
  find(text: string): Reading[];
  /** False only when a text spells the name of everything that it reads. This spares a small diff most files. */
  mayReadUnnamed(text: string): boolean;
}
