// What the shop sells, and what it has sold.

/** @typedef {{ id: string, name: string, note: string, price: number, shape: "pot" | "tin" | "cup", color: string, tint: string }} Product */

/** @type {Product[]} */
export const products = [
  { id: "teapot", name: "Stoneware teapot", note: "Holds four cups", price: 48, shape: "pot", color: "#2f5d50", tint: "#dfeae2" },
  { id: "sencha", name: "Spring sencha", note: "Grassy and sweet, 100 g", price: 16, shape: "tin", color: "#7d9a45", tint: "#edf0d9" },
  { id: "cup", name: "Terracotta cup", note: "Glazed inside", price: 19, shape: "cup", color: "#b9593a", tint: "#f6e2d6" },
  { id: "oolong", name: "Charcoal-roasted high mountain oolong", note: "Toasty, 75 g", price: 24, shape: "tin", color: "#59433a", tint: "#ece2d8" },
  { id: "kettle", name: "Enamel kettle", note: "For any stove", price: 64, shape: "pot", color: "#35567d", tint: "#dde6f0" },
  { id: "mug", name: "Breakfast mug", note: "A generous 400 ml", price: 22, shape: "cup", color: "#c8962e", tint: "#f8edd2" },
];

export const orders = [
  { id: 1, placed: "2 March 2026", item: "Stoneware teapot", status: "delivered", total: 48 },
  { id: 2, placed: "18 April 2026", item: "Spring sencha", status: "overdue", total: 32 },
  { id: 3, placed: "9 May 2026", item: "Enamel kettle", status: "shipped", total: 64 },
];
