import { firstIndexWhere } from "../system/collections.ts";
import type { Construct } from "./outline.ts";
import type { Span } from "./text.ts";

/** The root of a use of `this` or `self`. */
export const SELF = "this";
/** The member of a use that is looked up by a computed key. */
export const ANY_MEMBER = "[]";

/** An expression, as far as a rule about design cares. */
export interface Value extends Span {
  kind: "number" | "string" | "boolean" | "null" | "collection" | "spread" | "use" | "other";
  use?: Use | undefined;
  /** The parameter that an argument names. */
  keyword?: string | undefined;
}

/** A name with the members that follow it, such as `order.lines.push(line)`, and what is done with it. */
export interface Use extends Span {
  root: string;
  /** Undefined for a global, a builtin and `SELF`. */
  variable: Variable | undefined;
  members: string[];
  /** An `update` reads and writes, as `+=` does. Deleting is a `write`, and constructing a `call`. */
  action: "read" | "write" | "update" | "call";
  /** The arguments of a call, or what is written. */
  values: Value[];
  /** It stands as a statement, so nothing takes its result. */
  isStatement: boolean;
}

export interface Variable {
  name: string;
  /** The name in its first declaration. */
  head: Span;
  /** An `option` is a key of a destructured parameter. A `part` comes from a pattern, a loop or a handler. */
  kind: "parameter" | "rest" | "option" | "variable" | "part" | "function" | "class" | "import" | "other";
  isTopLevel: boolean;
  /** The name by which other files are meant to use it. */
  exportedAs: string | undefined;
  /** The text of its annotation. */
  type: string | undefined;
  /** Its first value, or a parameter's default. */
  initial: Value | undefined;
  /** Where an import comes from. A whole module has no member. */
  origin: { module: string; member: string | undefined } | undefined;
  /** In order, without its first declaration and without exports. */
  uses: Use[];
  /** Whether `eval`, `arguments`, `locals()` or the like may use it without naming it. */
  isOpen(): boolean;
}

export interface Returned extends Value {
  statement: Span;
}

/** A function with a name, or at the top level. A callback counts as part of the code that passes it. */
export interface Routine extends Span {
  construct: Construct;
  /** Empty when it has none. */
  name: string;
  /** The variable that holds it. A method has none. */
  variable: Variable | undefined;
  owner: Class | undefined;
  role: "function" | "method" | "static" | "constructor" | "accessor";
  /** Without `self`. */
  parameters: Variable[];
  /** The parameter at each position, where that is a plain name. */
  positions: (Variable | undefined)[];
  returned: Returned[];
  /** The text of its return annotation. */
  type: string | undefined;
  isAsync: boolean;
  isPrivate: boolean;
  /** A decorator, an overload or a declared type has a say in its signature. */
  isConstrained: boolean;
}

export interface Class extends Span {
  name: string;
  head: Span;
  bases: Use[];
  methods: Routine[];
  isAbstract: boolean;
  /** It says that it implements an interface. */
  hasContract: boolean;
}

/** An `if` or a conditional expression. After a branch that returns, `otherwise` is the rest of the block. */
export interface Choice extends Span {
  test: Span;
  branch: Span;
  otherwise: Span | undefined;
}

/** Arithmetic or a comparison. */
export interface Operation extends Span {
  operator: string;
  operands: Value[];
}

/** What scopes add to the outline: what a file defines, and how it uses names. Each list is in the order of the text. */
export interface Symbols {
  variables: Variable[];
  uses: Use[];
  routines: Routine[];
  classes: Class[];
  choices: Choice[];
  operations: Operation[];
  /** A default is made once, when its function is defined, and not for each call. */
  sharesDefaults: boolean;
}

export const NO_SYMBOLS: Symbols = {
  variables: [],
  uses: [],
  routines: [],
  classes: [],
  choices: [],
  operations: [],
  sharesDefaults: false,
};

/** The members of a list, sorted by start, that start inside a span. */
export function startingIn<Item extends Span>(sorted: readonly Item[], span: Span): Item[] {
  const from = (offset: number): number => firstIndexWhere(sorted, ({ start }) => start >= offset);
  return sorted.slice(from(span.start), from(span.end));
}

/** The innermost routine around a piece of code. */
export function routineAround({ routines }: Symbols, span: Span): Routine | undefined {
  for (let at = firstIndexWhere(routines, ({ start }) => start > span.start) - 1; at >= 0; at -= 1) {
    const routine = routines[at];
    if (routine && routine.end >= span.end) return routine;
  }
  return undefined;
}

export const pathOf = ({ root, members }: Pick<Use, "root" | "members">): string =>
  [root, ...members].join(".");

export const lastNameOf = ({ root, members }: Use): string => members.at(-1) ?? root;
