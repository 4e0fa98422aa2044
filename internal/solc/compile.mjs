// Compiles the contracts. With --check it writes nothing, and fails if a
// committed output differs from what its source gives.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import solc from "solc";

const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * @typedef {{object: string}} Code
 * @typedef {{abi: object[], evm: {bytecode: Code, deployedBytecode: Code}}} Contract
 * @typedef {{errorCode: string, severity: string, formattedMessage: string}} Problem
 */

/**
 * @param {"Solidity" | "Yul"} language
 * @param {string[]} files from the project's root
 * @param {object} settings of the compiler's standard JSON input
 * @returns {Record<string, Contract>} by name
 */
function compile(language, files, settings) {
  /** @type {Record<string, {content: string}>} */
  const sources = {};
  for (const file of files) {
    sources[path.basename(file)] = { content: fs.readFileSync(path.join(root, file), "utf8") };
  }
  const outputSelection = { "*": { "*": ["abi", "evm.bytecode.object", "evm.deployedBytecode.object"] } };
  const input = { language, sources, settings: { optimizer: { enabled: true, runs: 10000 }, outputSelection, ...settings } };
  /** @type {{errors?: Problem[], contracts: Record<string, Record<string, Contract>>}} */
  const output = JSON.parse(solc.compile(JSON.stringify(input)));
  const noLicenceLine = "1878";
  const problems = (output.errors ?? []).filter((problem) => problem.errorCode !== noLicenceLine);
  problems.forEach((problem) => console.error(problem.formattedMessage));
  if (problems.some((problem) => problem.severity === "error")) process.exit(1);
  return Object.assign({}, ...Object.values(output.contracts));
}

// Paris has no PUSH0, so the scanner runs on any node that can serve the game.
function scanner() {
  return compile("Yul", ["chain/internal/scanner/scanner.yul"], { evmVersion: "paris" }).Scanner.evm.bytecode.object + "\n";
}

function standIns() {
  const dir = "internal/devnet/contracts";
  const files = fs.readdirSync(path.join(root, dir)).filter((name) => name.endsWith(".sol")).sort();
  const settings = { evmVersion: "cancun", viaIR: true, metadata: { appendCBOR: false } };
  const lines = Object.entries(compile("Solidity", files.map((name) => `${dir}/${name}`), settings)).map(
    ([name, { abi, evm }]) => `"${name}": ${JSON.stringify({ abi, code: "0x" + evm.deployedBytecode.object })}`,
  );
  return `{\n${lines.join(",\n")}\n}\n`;
}

const outputs = { "chain/internal/scanner/scanner.hex": scanner(), "internal/devnet/contracts/compiled.json": standIns() };
for (const [file, content] of Object.entries(outputs)) {
  const target = path.join(root, file);
  if (!process.argv.includes("--check")) {
    fs.writeFileSync(target, content);
  } else if (!fs.existsSync(target) || fs.readFileSync(target, "utf8") !== content) {
    console.error(`${file} is stale: run go generate ./internal/solc`);
    process.exitCode = 1;
  }
}
