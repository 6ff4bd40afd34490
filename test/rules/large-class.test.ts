import { java } from "./support/outline-languages.ts";
import { table, testRule } from "./support/tester.ts";

const methods = (count, lines) =>
  `export class A {\n${`m() {\n${"use();\n".repeat(lines)}}\n`.repeat(count)}}\n`;

const at = (line, says) => ({ lines: [line], says });

const METHODS = `  void step() {\n${"    next();\n".repeat(30)}  }\n`.repeat(21);

testRule("large-class", [
  table("a.js", [
    {
      name: "many methods and much code",
      before: methods(25, 25),
      lines: [1],
      says: /677 lines of code in 25 methods/,
    },
    { name: "many short methods", before: methods(60, 2) },
    { name: "a few long ones", before: methods(10, 70) },
    {
      name: "in Python",
      file: "a.py",
      before: `class App:\n${`    def step(self):\n${"        self.advance()\n".repeat(30)}`.repeat(21)}`,
      lines: [1],
      says: /652 lines of code in 21 methods/,
    },
    {
      name: "long only by its comments",
      file: "a.py",
      before: `class App:\n${`    def step(self):\n${"        # why\n".repeat(30)}        self.advance()\n`.repeat(21)}`,
    },
  ]),
  table("A.java", [
    java(
      "a nested class, and not the one around it",
      `class A {\n  class B {\n${METHODS}  }\n${"  void f() {}\n".repeat(20)}}`,
      at(2),
    ),
  ]),
]);
