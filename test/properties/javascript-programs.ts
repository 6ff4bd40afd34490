import fc from "fast-check";

/** Few names, so that shadowing, clashes and dead zones are common. */
const name = fc.constantFrom("a", "b", "x", "y", "result", "outer");
const literal = fc.constantFrom(
  "0",
  "1",
  "NaN",
  '""',
  '"s"',
  "null",
  "undefined",
  "true",
  "false",
  "[]",
  "loud",
);
const truth = fc.constantFrom("true", "false");
const tag = fc.nat(99);

/** Joins generated parts into text, as a template does. */
const t = (texts, ...parts) => fc.tuple(...parts).map((values) => String.raw({ raw: texts }, ...values));
const often = (arbitrary, weight = 3) => ({ arbitrary, weight });

const parameter = fc.constantFrom("a", "b");
const atom = fc.oneof(often(parameter, 8), often(literal, 4), name, fc.constant("outer"));

const { expression } = fc.letrec((tie) => {
  const part = tie("expression");
  const operator = fc.constantFrom("===", "!==", "==", "!=", ">", "<=", "&&", "||", "??", "+", ",");
  return {
    expression: fc.oneof(
      { maxDepth: 2 },
      often(atom, 6),
      t`log(${part})`,
      t`${atom} ${fc.constantFrom("===", "!==", ">", "&&", "||")} ${atom}`,
      t`(${part}) ${operator} (${part})`.map((text) => `(${text})`),
      t`!${atom}`,
      t`!!(${part})`,
      t`((${part}) ? ${truth} : ${truth})`,
      t`((${atom} > ${atom} || !${atom}) === ${truth})`,
      t`(${truth} ? ${part} : ${part})`,
      fc.oneof(
        t`${atom}?.length`,
        t`typeof ${name}`,
        t`(() => ${name})`,
        t`({ ${name} })`,
        t`(${parameter} = ${atom})`,
        t`(${parameter} ? ${atom} : ${part})`,
        t`(class { static field = ${part} })`,
        t`({ get length() { return log(${tag}) } })`,
        t`new Map([${fc.oneof(atom, t`[${atom}]`)}])`,
        t`[${atom}].includes(${atom})`,
        t`"-".repeat(${fc.oneof(atom, fc.constant("-1"))})`,
        t`\`${tag}\n  line\``,
      ),
    ),
  };
});

const chain = fc.oneof(
  t`${expression} ? ${expression} : ${expression} ? ${expression} : ${expression}`,
  t`${atom} ? ${atom} ? ${expression} : ${expression} : ${expression}`,
);
const test = fc.oneof(often(expression, 6), truth, t`false && ${atom}`);
const keyword = fc.constantFrom("const", "let", "let", "var");
const local = fc.constantFrom("x", "y", "result", "outer", "z", "w", "spare");
const helper = fc.constantFrom("help", "aid");

/** Longer spellings of everyday things. One name stands in several places, and holds any kind of value. */
const idiom = fc
  .tuple(parameter, atom, tag, expression)
  .chain(([same, other, number, value]) =>
    fc.constantFrom(
      `let z = ${other}§\nif (${value}) z = ${same}§\nelse z = ${number}§\nlog(z)§`,
      `let w = []§\nif (${same}) w = log(${number})§\nelse w = ${other}§\nlog(w)§`,
      `if (!${same} || !Array.isArray(${same})) log(${number})§`,
      `if (${value}) {\nlog(1)§\nlog(${number}, ${other})§\nlog(2, ${same})§\n} else {\nlog(3)§\nlog(${number}, ${other})§\nlog(2, ${same})§\n}`,
      `if (${same}) {\nif (${other}) {\nlog(1)§\n} else {\nlog(${number})§\n}\n} else {\nlog(${number})§\n}`,
      `for (const [key, item] of Object.entries({ first: ${same}, second: ${other} })) log(item)§`,
      `log({ first: ${number}, ...(${same} || {}) })§`,
      `log(${same} ? ${same} : ${other})§`,
      `if (${same} && ${same}.length) log(${number})§`,
      `if (${same} && ${same}.isOpen) log(${same}?.size)§`,
      `log({ ${same}: ${same} }, \`plain\`)§`,
    ),
  );

/** `§` ends a statement: a semicolon or nothing, as the program's style has it. */
function statementsIn(isLoop, depth) {
  const exit = fc.oneof(
    often(t`return ${expression}§`),
    often(fc.constant("return§")),
    t`throw ${atom}§`,
    ...(isLoop ? [often(fc.constant("continue§")), fc.constant("break§")] : []),
  );
  const call = t`log(${tag}, ${expression})§`;
  const simple = fc.oneof(
    often(call, 10),
    often(idiom, 4),
    often(t`${keyword} ${local} = ${expression}§`, 4),
    t`${fc.oneof(name, parameter)} = ${expression}§`,
    t`${keyword} ${local} = ${chain}§`,
    t`if (${test}) ${exit}`,
    fc.oneof(
      t`;[${atom}].forEach((item) => log(item))§`,
      t`(log)(${tag})§`,
      fc.constant('"use strict"§'),
      t`let ${local} = ${atom}, ${local} = ${expression}§`,
      t`const { length: ${local}, ...${local} } = [${atom}]§`,
      t`log(typeof ${helper} === "function" && ${helper}())§`,
      t`log(eval("typeof ${name}"))§`,
      t`arguments[0] = ${literal}§`,
      t`// Order matters for case ${tag}.`,
    ),
    fc.oneof(
      t`${parameter} = ${chain}§`,
      t`${keyword} ${local} = () => (${parameter} = ${literal})§`,
      t`log(typeof ${local} === "function" && ${local}())§`,
      t`const [${local} = ${parameter} ? 1 : 2] = (${parameter} = ${literal}, [])§`,
      fc.tuple(local, expression).map(([to, value]) => `let ${to}§\n${to} = ${value}§`),
      t`let spare = 0§\nspare++§\nspare += ${atom}§`,
      t`class ${helper} {\nstatic field = ${expression}§\n}`,
      fc
        .tuple(name, test, truth, truth)
        .map(([to, is, yes, no]) => `if (${is}) ${to} = ${yes}§\nelse ${to} = ${no}§`),
    ),
  );
  const ending = fc.oneof(
    often(exit),
    t`return ${chain}§`,
    t`${keyword} result = ${expression}§\nreturn result§`,
    t`if (${test}) {\nreturn ${truth}§\n}\nreturn ${truth}§`,
    t`if (${test}) return ${truth}§\nelse return ${truth}§`,
    t`${exit}\n${simple}`,
  );
  const listOf = (statement) =>
    fc
      .tuple(
        fc.array(statement, { minLength: 1, maxLength: depth > 1 ? 3 : 2 }),
        fc.option(ending, { freq: 2 }),
      )
      .map(([statements, last]) => [...statements, last ?? []].flat().join("\n"));
  if (depth === 0) return listOf(simple);

  const list = statementsIn(isLoop, depth - 1);
  const block = t`{\n${list}\n}`;
  const body = fc.oneof(often(block), call, exit);
  const leaving = t`{\n${call}\n${exit}\n}`;
  const choice = fc.oneof(t`if (${test}) ${body}`, t`if (${test}) ${body}\nelse ${body}`);
  const guard = fc.oneof(
    t`!${name}`,
    t`${parameter} === ${literal}`,
    t`${parameter} == null`,
    t`${parameter} > 0`,
    t`${parameter}?.length`,
    t`typeof ${parameter} !== "string"`,
    t`!${parameter} || ${parameter} === ${literal}`,
  );
  const loopBody = t`{\n${statementsIn(true, depth - 1)}\n}`;
  const askingAgain = (same, again) => [
    `if (${same}) ${again}`,
    `if (!(${same})) ${again}`,
    `if (log(1, b) && !(${same})) ${again}`,
    `if ((${same}) || log(2, a)) ${again}`,
    `log((${same}) ? a : b)§`,
    `for (const turn of [0, 1]) {\nif (${same}) ${again}\na = turn§\n}`,
  ];
  const compound = fc.oneof(
    often(choice),
    t`if (${test}) {\n${choice}\n}`,
    t`if (${test}) {\n${call}\n${choice}\n${list}\n}`,
    t`if (${test}) ${block} else {\n${choice}\n}`,
    t`if (${test})\nif (${test}) ${block} else {\n${choice}\n}\nelse ${body}`,
    t`if (${test}) ${leaving} else ${body}`,
    t`if (${test}) ${fc.oneof(leaving, block)} else if (${test}) ${leaving} else ${block}`,
    fc.tuple(guard, exit, simple, body, fc.nat()).map(([same, out, between, again, pick]) => {
      const ways = askingAgain(same, again);
      return `if (${same}) ${out}\n${between}\n${ways[pick % ways.length]}`;
    }),
    t`try ${block} catch (error) {\nthrow error§\n}`,
    t`try ${block} catch (${fc.constantFrom("error", "x")}) ${fc.oneof(block, fc.constant("{\nthrow error§\n}"))} finally ${block}`,
    t`try ${block} catch (${fc.constantFrom("error", "x")}) ${block}`,
    t`for (${keyword} ${local} of [0, 1]) ${loopBody}`,
    fc.oneof(
      t`do ${loopBody} while (false)§`,
      t`while (false) ${loopBody}`,
      t`for (let turn = 0; ; turn++) {\nif (turn > 1) break§\n${statementsIn(true, depth - 1)}\n}`,
      t`rows: for (const row of [0, 1]) {\nfor (const cell of [0, 1]) {\n${call}\nif (${test}) continue rows§\n${list}\n}\n${call}\n}`,
      t`with ({ ${name}: ${literal} }) ${block}`,
      t`log([...(function* () {\nyield ${tag}§\n${statementsIn(false, depth - 1)}\n})()])§`,
      t`;[0, 1].forEach((b) => {\n${statementsIn(false, depth - 1)}\n})§`,
      t`try ${block} finally ${block}`,
      block,
    ),
    t`switch (${atom}) {\ncase 1:\n${list}\ncase 0:\n${call}\nbreak§\ndefault:\n${list}\n}`,
    t`found: {\nif (${test}) break found§\n${list}\n}`,
    t`function ${helper}(${fc.constantFrom("", "a")}) {\n${statementsIn(false, depth - 1)}\n}`,
    t`const ${helper} = (b) => ${chain}§`,
  );
  return listOf(fc.oneof(simple, often(compound, 2)));
}

function indented(text) {
  let depth = 0;
  const lines = text.split("\n").map((line) => {
    if (line.startsWith("}")) depth -= 1;
    const written = "  ".repeat(depth) + line;
    if (line.endsWith("{")) depth += 1;
    return written;
  });
  return `${lines.join("\n")}\n`;
}

/** A CommonJS file that exports one function of two parameters. It sees the globals `log` and `loud`. */
export const programs = fc
  .record({
    body: statementsIn(false, 2),
    end: fc.constantFrom(";", ";", ""),
    directive: fc.constantFrom("", '"use strict";\n'),
    lineBreak: fc.constantFrom("\n", "\n", "\n", "\r\n"),
  })
  .map(({ body, end, directive, lineBreak }) =>
    indented(`${directive}let outer = 7§\nmodule.exports = function (a, b) {\n${body}\n}§`)
      .replaceAll("§", end)
      .replaceAll("\n", lineBreak),
  );
