import { bindDialogs } from "./lib/dialogs.js";
import { bindPreferences } from "./lib/preferences.js";

bindDialogs();
bindPreferences();
