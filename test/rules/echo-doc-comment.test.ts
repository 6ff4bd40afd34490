import { table, testRule } from "./support/tester.ts";

const doc = (...lines) => `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */\n`;
const GET_USER = "export function getUser(id) {}\n";

testRule("echo-doc-comment", [
  table("a.ts", [
    { name: "the name in words", before: doc("Gets the user.") + GET_USER, after: GET_USER, lines: [2] },
    {
      name: "with tags that echo too",
      before: doc("Get a user by id", "@param id - The id", "@returns The user") + GET_USER,
      after: GET_USER,
    },
    {
      name: "a method",
      before: "export class Server {\n  /** Start the server */\n  start() {}\n}\n",
      after: "export class Server {\n  start() {}\n}\n",
    },
    {
      name: "a field",
      before: "export interface A {\n  /** The user name */\n  userName: string;\n}\n",
      after: "export interface A {\n  userName: string;\n}\n",
    },
    { name: "keeps one more word", before: doc("Gets the current user.") + GET_USER },
    { name: "keeps one that refers back", before: doc("Gets those users.") + GET_USER },
    { name: "keeps a second line", before: doc("Gets the user.", "Throws when there is none.") + GET_USER },
    {
      name: "keeps a parameter that is explained",
      before: doc("Gets the user.", "@param id - from the session cookie") + GET_USER,
    },
    { name: "keeps a type", file: "a.js", before: doc("Gets the user.", "@param {string} id") + GET_USER },
    { name: "keeps other tags", before: doc("Gets the user.", "@public") + GET_USER },
    {
      name: "keeps a heading",
      before: "export const codes = {\n  /** Hooks */\n  ERR_HOOK_BAD_TYPE: 1,\n};\n",
    },
    { name: "keeps a docstring", file: "a.py", before: 'def get_user(id):\n    """Get the user."""\n' },
  ]),
]);
