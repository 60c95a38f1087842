// The products' pictures, drawn so that the shop needs no files from elsewhere.

const steam = `<path d="M185 92c-12-16 12-22 0-40M215 92c-12-16 12-22 0-40" fill="none" stroke="#fff" stroke-width="6" stroke-linecap="round"/>`;

const shapes = {
  pot: `<path d="M266 140c58-22 62 62 4 66" fill="none" stroke="currentColor" stroke-width="13"/>
    <path d="M140 212c-44-6-36-56-62-80l20-7c22 14 20 40 42 42z"/>
    <path d="M158 112h84c50 34 50 104 8 134H150c-42-30-42-100 8-134z"/>
    <path d="M162 106c12-20 64-20 76 0z"/><circle cx="200" cy="84" r="10"/>
    <path d="M152 150c-12 18-12 42-4 60" fill="none" stroke="#fff" stroke-opacity=".35" stroke-width="8" stroke-linecap="round"/>`,
  tin: `<rect x="142" y="92" width="116" height="154" rx="10"/><rect x="137" y="62" width="126" height="26" rx="7"/>
    <circle cx="200" cy="168" r="38" fill="#fffaf0"/><path d="M181 187c-4-28 14-40 38-38 2 26-12 42-38 38z"/>
    <path d="M178 190l28-28" stroke="#fffaf0" stroke-width="3"/>`,
  cup: `${steam}<path d="M258 138c52-8 48 62-6 62" fill="none" stroke="currentColor" stroke-width="13"/>
    <path d="M134 112h132v74c0 38-24 60-52 60h-28c-28 0-52-22-52-60z"/>
    <path d="M134 132h132" stroke="#fff" stroke-opacity=".45" stroke-width="7"/>`,
};

/** @param {import("./catalogue.mjs").Product} product */
export const picture = ({ shape, color, tint }) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300" width="400" height="300" color="${color}" fill="${color}">
    <rect width="400" height="300" fill="${tint}"/><ellipse cx="200" cy="248" rx="104" ry="10" opacity=".15"/>${shapes[shape]}
  </svg>`;
