// What the driver may call inside a page.

import { readAssets } from "./assets.js";
import { axeKeys, runAxe } from "./axe.js";
import { probeFocus } from "./focus.js";
import { concealMasks, indexOf, readLayout, secrets, setMasks } from "./layout.js";
import { hasContainerQueries, mediaQueries } from "./media.js";
import { measureSymptoms, settle } from "./symptoms.js";

export const api = {
  axeKeys,
  concealMasks,
  hasContainerQueries,
  indexOf,
  measureSymptoms,
  mediaQueries,
  probeFocus,
  readAssets,
  readLayout,
  runAxe,
  secrets,
  setMasks,
  settle,
};
