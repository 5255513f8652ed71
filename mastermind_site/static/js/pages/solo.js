// The solo record. `start.js` has the page's form.

import { completeTrends } from "../coach/skill-trend.js";

completeTrends(document);
