import { availableParallelism, homedir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { version } from "@/package.json";
import { readFiles } from "./files";
import { failOnOption, formatOption, list, notEmpty, option, toggle, webAddress, wholeNumber } from "./options";

function userDataFolder(): string {
  if (process.platform === "win32") return join(process.env.LOCALAPPDATA ?? homedir(), "plansift");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "plansift");
  return join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "plansift");
}

const FILES = "a plan, and optionally its state, apply log and lock file, in any order; - is standard input";

const dataOption = (): Option => option("--data <dir>", "the data folder").default(userDataFolder());
const publicUrlOption = (description: string): Option =>
  option("--public-url <url>", description).argParser(webAddress);

const withServer = (command: Command): Command =>
  command
    .addOption(option("--url <url>", "the server's address").argParser(webAddress).makeOptionMandatory())
    .addOption(
      option(
        "--token <token>",
        "an API token, for a server in team mode; prefer the variable, which other users cannot see",
      ),
    )
    .addOption(
      option("--retries <count>", "how often to try again after a passing failure")
        .argParser(wholeNumber(0, 100))
        .default(5),
    );

/** Each command loads its own code when it runs, so that `analyze` never loads the server. */
export function makeProgram(): Command {
  const program = new Command("plansift")
    .description("Tells the real changes in a Terraform or OpenTofu plan from permadiffs.")
    .version(version);

  program
    .command("serve")
    .description("run the dashboard")
    .addOption(
      option("--port <port>", "the port to listen on; 0 takes any free one")
        .argParser(wholeNumber(0, 65_535))
        .default(3000),
    )
    .addOption(
      option("--host <host>", "the address to listen on; any but loopback turns sign-in on").default("127.0.0.1"),
    )
    .addOption(dataOption())
    .addOption(publicUrlOption("the address at which the team reaches it; turns sign-in on"))
    .addOption(toggle("--trust-proxy", "take a client's address from X-Forwarded-For, for rate limits"))
    .addOption(
      option("--slots <count>", "how many uploads are analyzed at once")
        .argParser(wholeNumber(1, 64))
        .default(Math.min(4, Math.max(2, availableParallelism()))),
    )
    .addOption(
      option("--analysis-seconds <seconds>", "the longest that one analysis may take")
        .argParser(wholeNumber(1, 86_400))
        .default(120),
    )
    .addOption(
      option("--analysis-memory <megabytes>", "the heap of one analysis")
        .argParser(wholeNumber(16, 65_536))
        .default(2048),
    )
    .addOption(
      option("--retention-days <days>", "remove the trees of older runs, keeping their items' history").argParser(
        wholeNumber(1, 36_500),
      ),
    )
    .addOption(option("--oidc-issuer <url>", "an OpenID Connect provider to sign in with").argParser(webAddress))
    .addOption(option("--oidc-client-id <id>", "the client id at that provider"))
    .addOption(option("--oidc-client-secret <secret>", "its secret; prefer the variable, which other users cannot see"))
    .addOption(option("--oidc-domains <list>", "the e-mail domains that may sign in that way").argParser(list))
    .addOption(new Option("--dev", "compile pages on demand, in a checkout").hideHelp())
    .action(async (options) => (await import("./serve")).serveCommand(options));

  program
    .command("analyze")
    .description("analyze a plan here, with no server; nothing is stored")
    .argument("<file...>", FILES)
    .addOption(option("--previous <plan>", "the plan that was applied just before this one"))
    .addOption(formatOption())
    .addOption(failOnOption())
    .action(async (paths, options) => {
      // The files are read while the code loads.
      const [files, { analyzeCommand }] = await Promise.all([
        readFiles(options.previous === undefined ? paths : [options.previous, ...paths]),
        import("./analyze"),
      ]);
      analyzeCommand(files, options);
    });

  withServer(program.command("push"))
    .description("upload a plan, and print the server's report and its link")
    .argument("<file...>", FILES)
    .addOption(
      option("--stack <name>", "the stack that it is a plan of, such as prod/network")
        .argParser(notEmpty)
        .makeOptionMandatory(),
    )
    .addOption(
      toggle("--proposed", "it is a pull request's plan (detected in the common CI systems)").conflicts("tracked"),
    )
    .addOption(toggle("--tracked", "it is not, whatever the CI system says"))
    .addOption(toggle("--after-apply", "the stack's latest tracked plan was applied just before this one"))
    .addOption(option("--commit <hash>", "the commit that was planned (detected in CI)"))
    .addOption(option("--branch <name>", "its branch (detected in CI)"))
    .addOption(option("--ci-url <url>", "a link to the job (detected in CI)").argParser(webAddress))
    .addOption(option("--idempotency-key <key>", "a second push to the stack with this key gives the first one's run"))
    .addOption(formatOption())
    .addOption(failOnOption())
    .action(async (files, options) => (await import("./push")).pushCommand(files, options));

  withServer(program.command("applied"))
    .description("record that a run's plan was applied")
    .argument("<run-id>", "the id or the link that push printed")
    .addOption(toggle("--just-now", "the apply has only just ended, so it came after every plan that the stack has"))
    .action(async (id, options) => (await import("./push")).appliedCommand(id, options));

  program
    .command("backup")
    .description("write the database and the server's keys to one file; safe while serving")
    .argument("<file>")
    .addOption(dataOption())
    .action(async (file, options) => (await import("./maintenance")).backupCommand(file, options));

  program
    .command("restore")
    .description("fill an empty data folder from a backup")
    .argument("<file>")
    .addOption(dataOption())
    .action(async (file, options) => (await import("./maintenance")).restoreCommand(file, options));

  program
    .command("admin-link")
    .description("print a one-time link that sets an admin's password, for when you are locked out")
    .argument("<email>")
    .addOption(dataOption())
    .addOption(publicUrlOption("the server's address, to print a whole link"))
    .action(async (email, options) => (await import("./maintenance")).adminLinkCommand(email, options));

  return program;
}
