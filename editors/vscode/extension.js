// Starts `ordc lsp` for .ord files. Every feature comes from that server.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const sources = vscode.workspace.createFileSystemWatcher("**/*.ord");
let client;

async function start() {
  const command = vscode.workspace.getConfiguration("ordc").get("path") || "ordc";
  const options = { documentSelector: [{ language: "ord" }], synchronize: { fileEvents: sources } };
  client = new LanguageClient("ordc", "ordc", { command, args: ["lsp"] }, options);
  try {
    await client.start();
  } catch {
    const message = `"${command} lsp" could not be started. Install ordc, or give its full path in the setting ordc.path.`;
    if (await vscode.window.showErrorMessage(message, "Open the setting")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "ordc.path");
    }
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

async function restart() {
  await stop();
  await start();
}

exports.activate = (context) => {
  context.subscriptions.push(
    sources,
    vscode.commands.registerCommand("ordc.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ordc.path") && restart()),
  );
  return start();
};

exports.deactivate = stop;
