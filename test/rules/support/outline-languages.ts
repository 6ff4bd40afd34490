/** Rows for `table`, from the text of a file in which each comment to report starts its lines with `- `. */
const rowIn =
  (defaultFile, header = "") =>
  (name, marked, more = {}) => {
    const lines = (header + marked).split("\n");
    const isMarked = (index) => lines[index]?.startsWith("- ");
    return {
      name,
      file: defaultFile,
      before: `${header}${marked.replace(/^- /gm, "")}\n`,
      lines: lines.flatMap((_, index) => (isMarked(index) && !isMarked(index - 1) ? index + 1 : [])),
      ...more,
    };
  };

export const go = rowIn("a.go", "package a\n\n");
export const bareGo = rowIn("a.go");
export const rust = rowIn("a.rs");
export const java = rowIn("A.java");

/** Statements, in a function. */
export const inGo = (body) => `func run(user User) {\n${body}\n}`;
export const inRust = (body) => `fn run(user: User) {\n${body}\n}`;
export const inJava = (body) => `class A {\n  void run(User user) {\n${body}\n  }\n}`;
