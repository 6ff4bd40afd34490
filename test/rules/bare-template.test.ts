import { javaScriptTable, jsBody } from "./support/javascript.ts";
import { testRule } from "./support/tester.ts";

/** The rows write `~` for a backtick and `#` for a dollar sign, and end with strings that show the file's habit. */
const row = (name, text, habit = 'g("a", "b", "c");') =>
  jsBody(name, `${text}\n${habit}`.replaceAll("~", "`").replaceAll("#", "$"));

testRule("bare-template", [
  javaScriptTable([
    row("writes a string", '\n-g(~Started\\n~, a);\n+g("Started\\n", a);'),
    row("uses the file's quotation mark", "\n-a.title = ~Done~;\n+a.title = 'Done';", "g('a', 'b');"),
    row("leaves a placeholder", "\ng(~Hello #{a}~);"),
    row("leaves quotation marks", '\ng(~<a href="/">~, ~don\'t~);'),
    row("leaves the escapes of a template", "\ng(~\\~a\\~~, ~\\#{a}~);"),
    row("leaves a line break", "\ng(~one\ntwo~);"),
    row("leaves a tag", "\ng(a~one~, /* html */ ~<br>~);"),
    row("leaves what would become a directive", "\n~use strict~;"),
    row("leaves a part of a longer text", "\ng(~one ~ + ~#{a}~, [~two~, ~#{b}~]);"),
    row("leaves what a tool reads", "\nexpect(require(~x~)).toMatchInlineSnapshot(~1~);"),
    row("leaves a file that prefers backticks", "\ng(~one~, ~two~);", 'g("a");'),
    row("leaves a table of code", '\ng("a name", "a kind", ~a + b~);'.repeat(10)),
  ]),
]);
