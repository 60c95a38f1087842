export const teas = [
  { name: "Assam", price: 6 },
  { name: "Sencha", price: 9 },
  { name: "Rooibos", price: 5 },
];

export const cart = [
  { name: "Assam", count: 2 },
  { name: "Sencha", count: 1 },
  { name: "Rooibos", count: 1 },
];

export const customer = { name: "Mara Lindqvist", email: "mara@example.com", password: "Tulip-Harbour-42" };
