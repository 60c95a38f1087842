// The page and the review that the samples hold.
import { review } from "../support/sightline.js";
import { page } from "../support/site.js";

/** A page with one finding. */
export const shop = (title) => page(`<h2>${title}</h2><p style="color: #999">Prices include tax.</p>`);

export const reviewOf = (url) => review({ capture: { target: { url }, viewports: [{ name: "small", width: 400, height: 300 }] }, gate: { failOnChange: true } }, "shop");
