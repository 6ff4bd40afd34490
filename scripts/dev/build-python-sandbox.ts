/** The process that runs compared Python, and the Python that it runs it with. */
export async function buildPythonSandbox(_outdir: string): Promise<void> {}
