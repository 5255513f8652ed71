import { bindDialogs } from "./lib/dialogs.js";
import { bindPreferences } from "./lib/preferences.js";
import { bindNudges } from "./lib/sharing.js";

bindDialogs();
bindNudges();
bindPreferences();
