// Thirty defects, each a piece of CSS added to one page of a stock application, with the rules that should report it.

const PHONE = "mobile";

/** `[name, path, rules, css, viewport]`, by application. The viewport is the desktop's unless it is given. */
export const DEFECTS = {
  gitea: [
    ["title-on-meta", "/demo/shop/issues/1", ["collision"], ".issue-title-meta { margin-top: -34px !important }"],
    ["tabs-pile-up", "/demo/shop", ["collision"], ".overflow-menu-items .item { margin-right: -60px !important }"],
    [
      "fixed-navbar",
      "/demo/shop",
      ["collision"],
      "#navbar { position: fixed !important; top: 0; left: 0; right: 0; z-index: 99 }",
    ],
    [
      "dead-buttons",
      "/demo/shop/issues",
      ["collision"],
      ".list-header { position: relative } .list-header::after { content: ''; position: absolute; inset: 0; z-index: 99 }",
    ],
    [
      "short-header",
      "/user/settings",
      ["protrusion", "collision"],
      ".user-setting-content .attached.segment { height: 120px }",
    ],
    ["wide-list", "/demo/shop/issues", ["viewport-overflow"], "#issue-list { min-width: 700px }", PHONE],
    [
      "hidden-overflow",
      "/user/settings",
      ["viewport-overflow"],
      "html, body { overflow-x: hidden !important } .user-setting-content { min-width: 620px }",
      PHONE,
    ],
    [
      "cut-button",
      "/demo/shop/issues",
      ["clipped-text"],
      ".issue-list-new { width: 48px; overflow: hidden; white-space: nowrap; justify-content: start !important }",
    ],
    ["pale-titles", "/demo/shop/issues", ["contrast"], "#issue-list .issue-title { color: #c4c4c4 !important }"],
    [
      "gradient-navbar",
      "/explore/repos",
      ["contrast"],
      "#navbar { background: linear-gradient(to right, #223, #556) !important }",
    ],
    [
      "tiny-text",
      "/demo/shop/issues",
      ["small-text"],
      "#issue-list .flex-item-body { font-size: 8px !important }",
      PHONE,
    ],
    [
      "undefined-count",
      "/demo/shop",
      ["placeholder-text"],
      ".repo-header .flex-item-title::after { content: 'undefined stars' }",
    ],
    ["blank", "/explore/repos", ["blank-page"], "body > * { display: none !important }"],
  ],
  "django-admin": [
    ["tools-on-brand", "/admin/", ["collision"], "#user-tools { position: absolute; left: 60px; top: 20px }"],
    [
      "sidebar-over-list",
      "/admin/",
      ["collision"],
      "#content-related { margin-right: 60px !important; margin-left: -400px; position: relative }",
    ],
    [
      "tight-lines",
      "/admin/auth/user/add/",
      ["collision"],
      "form .help, form .help li { line-height: 4px !important }",
      PHONE,
    ],
    [
      "narrow-filter",
      "/admin/auth/user/",
      ["protrusion"],
      "#changelist-filter { flex: 0 0 70px; min-width: 0; white-space: nowrap } #changelist-filter * { overflow: visible !important }",
    ],
    [
      "short-submit-row",
      "/admin/auth/group/add/",
      ["protrusion"],
      ".submit-row { height: 4px; overflow: visible !important }",
    ],
    [
      "wide-field",
      "/admin/auth/user/add/",
      ["viewport-overflow", "clipped-text"],
      "#content { width: 640px !important }",
      PHONE,
    ],
    ["cut-heading", "/admin/auth/user/", ["clipped-text"], "#content h1 { height: 13px; overflow: hidden }"],
    ["faded-breadcrumbs", "/admin/auth/user/", ["contrast"], "div.breadcrumbs a { opacity: .3 }"],
    [
      "no-focus",
      "/admin/auth/group/add/",
      ["focus-visible"],
      ".submit-row input:focus { outline: none !important; background: var(--button-bg) !important }",
    ],
    [
      "missing-font",
      "/admin/",
      ["failed-font"],
      "@font-face { font-family: Brand; src: url(/static/brand.woff2) } h1 { font-family: Brand, serif }",
    ],
    [
      "cramped-links",
      "/admin/",
      ["tap-target"],
      "#content-main td { width: 14px; padding: 0 !important } #content-main td a { display: block; width: 0; height: 14px; font-size: 0 }",
      PHONE,
    ],
  ],
  "node-red": [
    [
      "panel-over-palette",
      "/",
      ["collision"],
      "#red-ui-palette::after { content: ''; position: absolute; top: 70px; left: 60px; width: 110px; height: 200px; background: #ddd; z-index: 9 }",
    ],
    ["deploy-off-screen", "/", ["viewport-overflow"], ".red-ui-header-toolbar { position: relative; left: 130px }"],
    [
      "cut-palette-labels",
      "/",
      ["clipped-text"],
      ".red-ui-palette-label { width: 26px; overflow: hidden; white-space: nowrap }",
    ],
    ["dark-categories", "/", ["contrast"], ".red-ui-palette-header { background: #555 !important }"],
    [
      "lost-icon-font",
      "/",
      ["missing-glyph"],
      ".fa { font-family: serif !important } .fa::before { content: '\\10f0c9' !important }",
    ],
    [
      "raw-template",
      "/",
      ["placeholder-text"],
      ".red-ui-header-logo::after { content: '{{ project.name }}'; color: #fff }",
    ],
  ],
};
