// A name that was typed into a form is forgotten too.

import { forgetForms } from "../lib/forms.js";

forgetForms();
