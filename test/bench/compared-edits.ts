const both = (file, text) => [
  file,
  ...["$1", "$2"].map((side) => `${text.replace(/«(.*?)¦(.*?)»/gs, side)}\n`),
];

/** Right edits that no proof covers, as `[file, before, after]`. Each text has `«old¦new»` where they differ. */
export const EDITS = {
  JavaScript: [
    both(
      "a.ts",
      "export function f(xs: number[]) { «const ys = []; for (const x of xs) if (x > 3) ys.push(x); return ys;¦return xs.filter((x) => x > 3);» }",
    ),
    both("a.ts", 'export const f = (name: string) => «"Hi, " + name¦`Hi, ${name}`»;'),
    both(
      "a.ts",
      `export async function fetchAll(client: { get(url: string): Promise<{ status: number; body: string }> }, url: string) {
  for (let attempt = 1; attempt <= 3; attempt++) {
    const { status, body } = await client.get(url);
    if (status === 200) return body;
    if («status !== 429 && status !== 503¦![429, 503].includes(status)») throw new Error(\`failed with \${status}\`);
  }
  return undefined;
}`,
    ),
    both(
      "a.js",
      `export class Billing {
  async remind(account) {
    const invoices = await this.store.findOpen(account);
    «let late = 0;
    for (let i = 0; i < invoices.length; i++) if (invoices[i].days >= 30) late++;¦const late = invoices.filter(({ days }) => days >= 30).length;»
    try {
      await this.mailer.send(account, late);
    } catch (error) {
      this.logger.warn(error.message);
    }
  }
}`,
    ),
    both(
      "a.jsx",
      "export const List = ({ items, pick }) => <ul onClick={() => pick(«items[items.length - 1]¦items.at(-1)»)} />;",
    ),
  ],
  Python: [
    both(
      "a.py",
      "def f(xs: list[int]):\n    «n = 0\n    for x in xs:\n        if x > 3:\n            n += x\n    return n¦return sum(x for x in xs if x > 3)»",
    ),
    both("a.py", 'def f(name: str):\n    return «"Hi, {}".format(name)¦f"Hi, {name}"»'),
    both(
      "a.py",
      `async def fetch_all(client, url: str):
    for _ in range(3):
        response = await client.get(url)
        if response.status == 200:
            return response.body
        if «response.status != 429 and response.status != 503¦response.status not in (429, 503)»:
            raise ValueError(f"failed with {response.status}")
    return None`,
    ),
    both(
      "a.py",
      `class Billing:
    def remind(self, account: str):
        invoices = self.store.find_open(account)
        «late = 0
        for invoice in invoices:
            if invoice.days >= 30:
                late += 1¦late = sum(1 for invoice in invoices if invoice.days >= 30)»
        try:
            self.mailer.send(account, late)
        except OSError as error:
            self.logger.warning(error)`,
    ),
    both(
      "a.py",
      "def f(prices: dict[str, int]):\n    return «[name for name, _ in prices.items()]¦list(prices)»",
    ),
  ],
};
