// Where the page starts. Each module ties itself to the state, which is then restored.

import "./tabs.js";
import "./settings.js";
import "./answers.js";
import "./stale_note.js";
import "./lists.js";
import "./hand.js";
import "./rows.js";
import "./swaps.js";
import "./pictures.js";
import { startKeeping } from "./keeping.js";

startKeeping();
