/** Rows for `ruleTable`, from the text of a file in which each line that must go starts with `- `. */
const rowIn =
  (defaultFile, header = "") =>
  (name, marked, more = {}) => {
    const before = header + marked.replace(/^- /gm, "");
    const after = header + marked.replace(/^- .*\r?\n/gm, "");
    return {
      name,
      file: defaultFile,
      before: `${before}\n`,
      ...(after !== before && { after: `${after}\n` }),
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
