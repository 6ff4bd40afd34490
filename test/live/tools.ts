import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";

const AGENT_PACKAGES = [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.3",
  "@google/gemini-cli@0.72.0",
];
const LLAMA = "llama.cpp=9222=cpu*";
const CONVERTER_PACKAGES = ["gguf==0.19.0", "huggingface_hub==2.8.0", "safetensors==0.8.0"];
const MODEL = ["HuggingFaceTB/SmolLM2-360M-Instruct", "a10cc1512eabd3dde888204e902eca88bddb4951"];

const INSTALLER_SETTINGS =
  /^(npm_config_(registry|cafile|userconfig|cache)|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|\w+_CA_BUNDLE|(PIP|CONDA|MAMBA|HF_HUB)_\w+|HF_ENDPOINT|(https?|no)_proxy|HOME|PATH)$/i;
const installerEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => INSTALLER_SETTINGS.test(name)),
);

/** Fills a folder, unless it already has these versions. What cannot be installed is a failure, not a skip. */
async function installOnce(folder, versions, install) {
  const receipt = join(folder, `installed-${encodeURIComponent(versions.join(" "))}`);
  if (existsSync(receipt)) return;
  console.error(`Installing ${versions.join(" ")}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const env = { ...installerEnv, HF_HOME: join(folder, "downloads") };
  await install((program, ...args) => execa(program, args, { cwd: folder, env, extendEnv: false }));
  writeFileSync(receipt, "");
}

/** Where `installAgents` and `installLlama` put things in a scratch folder. */
export const toolsIn = (scratch) => ({
  // The package's own entry is only made by an install script.
  claude: join(scratch, `agents/node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`),
  codex: join(scratch, "agents/node_modules/.bin/codex"),
  gemini: join(scratch, "agents/node_modules/.bin/gemini"),
  llamaServer: join(scratch, "llama/prefix/bin/llama-server"),
  model: join(scratch, "model/model.gguf"),
});

export const installAgents = (scratch) =>
  installOnce(join(scratch, "agents"), AGENT_PACKAGES, (run) =>
    run("npm", "install", "--prefix", ".", "--ignore-scripts", "--no-audit", ...AGENT_PACKAGES),
  );

export async function installLlama(scratch) {
  await installOnce(join(scratch, "llama"), [LLAMA], (run) =>
    run("micromamba", "create", "--yes", "--prefix", "./prefix", "--channel", "conda-forge", LLAMA),
  );
  await installOnce(join(scratch, "model"), MODEL, async (run) => {
    await run("python3", "-m", "venv", "venv");
    await run("venv/bin/pip", "install", ...CONVERTER_PACKAGES);
    await run("venv/bin/python", join(import.meta.dirname, "to-gguf.py"), ...MODEL, toolsIn(scratch).model);
  });
}
