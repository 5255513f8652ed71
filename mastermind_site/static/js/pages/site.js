// What every page has. It runs before the page's own module.

import { bindDialogs } from "../lib/dialogs.js";
import { embedded } from "../lib/dom.js";
import { learnFacts } from "../lib/facts.js";
import { followForgetting } from "../lib/forms.js";
import { bindPreferences } from "../lib/preferences.js";
import { bindNudges } from "../lib/sharing.js";

learnFacts(embedded("facts"));
bindDialogs();
bindNudges();
bindPreferences();
followForgetting();
for (const type of ["storage", "pageshow"]) addEventListener(type, followForgetting);

// Nothing on a page waits for this part. The offer to install may come before it has.
const installable = new Promise((resolve) => addEventListener("beforeinstallprompt", resolve));
addEventListener("load", () =>
  import("../lib/app.js").then(
    (app) => app.bindApp(installable),
    () => {},
  ),
);
