/** The second step: getting the module into Foundry, wherever that runs, and keeping it current. */

/** @import {Greeting} from "./frames.js" */
/** @import {OwnerSession} from "./session.js" */

import { button, field, form } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";

const UNZIP = t("Unzip into it, so that module.json lies directly inside.");
const BY_ZIP = [
  [
    "The Forge",
    t("Under Games Configuration, press Summon Import Wizard."),
    t("Turn off “Install found packages from the Bazaar”, choose the zip, and import it."),
    t("Stop and start your Forge server."),
  ],
  [
    "Docker",
    t("In the folder that you mount as Foundry's data, make Data/modules/vttbridge."),
    UNZIP,
    t("Restart the container."),
  ],
  [
    t("A server"),
    t("Under Foundry's User Data Path, make Data/modules/vttbridge."),
    UNZIP,
    t("Restart Foundry."),
  ],
];

/**
 * @param {OwnerSession} session
 * @param {Greeting} server
 */
export function updateOffer(session, server) {
  const { module, version } = server;
  if (!module || module.version === version) return undefined;
  const done = t("The module is now version {version}. If Foundry is open, restart it.", {
    version,
  });
  return h(
    "div.aside.offer",
    { key: "update", "data-tone": "warning" },
    h(
      "p",
      {},
      t(
        "Foundry on this computer has version {module} of the module, and vttbridge is {version}.",
        {
          module: module.version,
          version,
        },
      ),
    ),
    button(t("Update the module"), () => install(session, server, "", done), {
      "data-look": "primary",
    }),
  );
}

/** @param {OwnerSession} session */
export function installStep(session) {
  let hasZip = false;
  let needsFolder = false;

  /** @param {Greeting} server */
  function here(server) {
    const { module, version } = server;
    const installIn = async (/** @type {string} */ folder) => {
      needsFolder = !(await install(session, server, folder));
    };
    return [
      updateOffer(session, server) ??
        h(
          "div.buttons",
          {},
          button(t("Install in Foundry on this computer"), () => installIn(""), {
            "data-look": !module && "primary",
          }),
        ),
      (needsFolder || module) &&
        h(
          "details",
          { key: String(needsFolder), open: needsFolder },
          h("summary", {}, t("Foundry is in another folder")),
          form(
            "form.inline",
            (fields) => installIn(String(fields.get("folder"))),
            field(t("Foundry's User Data Path"), h("input", { name: "folder", required: true })),
            h("button", {}, t("Install there")),
          ),
        ),
      module?.version === version &&
        h(
          "p.aside",
          { role: "status", "data-tone": "up" },
          t("Installed in {folder}. If Foundry is open, restart it.", { folder: module.folder }),
        ),
    ];
  }

  function elsewhere() {
    const onclick = () => {
      hasZip = true;
    };
    const zip = h(
      "a",
      { href: "foundry/vttbridge.zip", download: true, onclick },
      t("For a Foundry on another computer, download the zip."),
    );
    const hosts = BY_ZIP.map(([host, ...steps]) => {
      const items = steps.map((step) => h("li", {}, step));
      return h("details", { name: "host" }, h("summary", {}, host), h("ol.howto", {}, items));
    });
    return h("div", {}, h("p", {}, zip), hosts);
  }

  return {
    /**
     * @param {Greeting} server
     * @param {boolean} hasConnected Whether a world has, which takes the module.
     */
    isDone: ({ module, version }, hasConnected) =>
      hasZip || (module ? module.version === version : hasConnected),
    draw: (/** @type {Greeting} */ server) => [
      ...(server.offers.includes("install") ? here(server) : []),
      elsewhere(),
    ],
  };
}

/**
 * @param {OwnerSession} session
 * @param {Greeting} server
 * @param {string} folder Empty for the usual one.
 * @param {string} [done]
 */
async function install(session, server, folder, done) {
  const module = await session.do({ type: "install", folder }, done);
  server.module = module ?? server.module;
  return Boolean(module);
}
