import { code, table, testRule } from "./support/tester.ts";

const LOGGER = "class Logger:\n    def info(self, text): print(text)\n";

testRule("inheritance-for-reuse", [
  table("a.js", [
    {
      name: "borrowing a tool",
      file: "a.py",
      before: `${LOGGER}class Shop(Logger):\n    def sell(self): self.info("sold")\n`,
      lines: [3],
      says: /only to call `info`/,
      sev: "high",
    },
    {
      name: "a kind of that tool",
      file: "a.py",
      before: `${LOGGER}class FileLogger(Logger):\n    def flush(self): self.info("")\n`,
    },
    {
      name: "overriding",
      file: "a.py",
      before: `${LOGGER}class Quiet(Logger):\n    def info(self, text): pass\n    def go(self): self.info("")\n`,
    },
    {
      name: "refusing what it inherits",
      before: code`
        class List { add() {} remove() {} }
        export class Frozen extends List {
          add() { throw new Error("not supported"); }
          remove() { throw new Error("not supported"); }
        }`,
      lines: [2],
      says: /refuses `add` and `remove`/,
    },
    {
      name: "a client that is only called",
      before:
        "class MailClient {\n  post(text) {}\n}\nexport class Signup extends MailClient {\n  finish() { this.post(1); }\n}\n",
      lines: [4],
      says: /only to call `post`/,
    },
    {
      name: "a base that is made to be extended",
      before:
        "class BaseClient {\n  post(text) {}\n}\nexport class Signup extends BaseClient {\n  finish() { this.post(1); }\n}\n",
    },
    {
      name: "an heir that overrides",
      before:
        "class FeedClient {\n  post(text) {}\n}\nexport class Signup extends FeedClient {\n  post(text) {}\n  finish() { this.post(1); }\n}\n",
    },
  ]),
]);
