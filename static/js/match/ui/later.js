// The parts of the page that are loaded after its first drawing.

import { bindDragging } from "../input/drag.js";
import { bindAttention } from "./attention.js";
import { bindMenu } from "./menu.js";
import { bindResult } from "./result.js";
import { bindRounds } from "./rounds.js";
import { bindTalk } from "./talk.js";

export const parts = [bindAttention, bindDragging, bindMenu, bindResult, bindRounds, bindTalk];
